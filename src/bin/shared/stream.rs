//! Reads and writes that outlast signals, short writes and non-blocking streams.

use super::descriptor::Stream;
use crate::sys::{self, Error};

#[allow(dead_code, reason = "only `coinflip` reads")]
pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    persist(Stream::Stdin, || sys::read(buffer))
}

pub fn write_all(stream: Stream, mut bytes: &[u8]) -> Result<(), Error> {
    while !bytes.is_empty() {
        match persist(stream, || sys::write(stream, bytes))? {
            0 => return Err(sys::no_space()),
            count => bytes = &bytes[count..],
        }
    }
    Ok(())
}

fn persist(stream: Stream, mut call: impl FnMut() -> Result<usize, Error>) -> Result<usize, Error> {
    loop {
        let result = match call() {
            // On a blocking socket, the same error means that its owner's timeout has run out.
            Err(error) if sys::would_block(&error) && sys::is_non_blocking(stream) => {
                sys::wait(stream)
            }
            Err(error) => Err(error),
            Ok(count) => return Ok(count),
        };
        match result {
            Err(error) if !sys::is_interruption(&error) => return Err(error),
            _ => {}
        }
    }
}
