//! The standard streams through `std`.

#[cfg_attr(unix, path = "unix.rs", allow(unsafe_code))]
#[cfg_attr(not(unix), path = "other.rs")]
mod os;

use std::io::{self, ErrorKind, Read, Write};

pub use std::io::Error;

use crate::shared::descriptor::Stream;
use os::direct;
pub use os::{is_non_blocking, wait};

pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    direct(io::stdin())?.read(buffer)
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
    let writer: &mut dyn Write = match stream {
        Stream::Stderr => &mut direct(io::stderr())?,
        _ => &mut direct(io::stdout())?,
    };
    let count = writer.write(bytes)?;
    writer.flush()?;
    Ok(count)
}

pub fn would_block(error: &Error) -> bool {
    error.kind() == ErrorKind::WouldBlock
}

pub fn is_interruption(error: &Error) -> bool {
    error.kind() == ErrorKind::Interrupted
}

pub fn is_closed_pipe(error: &Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

pub fn no_space() -> Error {
    ErrorKind::StorageFull.into()
}
