//! Off Unix, `std`'s streams are used as they are.

use super::{Error, ErrorKind, Stream};

pub fn direct<T>(stream: T) -> Result<T, Error> {
    Ok(stream)
}

pub fn is_non_blocking(_: Stream) -> bool {
    false
}

pub fn wait(_: Stream) -> Result<(), Error> {
    Err(ErrorKind::Unsupported.into())
}
