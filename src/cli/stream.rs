//! Reads and writes that outlast signals, short writes and non-blocking streams.
//!
//! `sys` is the name that each program's root gives to its start-up path, `bare` or `hosted`.

use crate::sys::{self, Error, ErrorKind};

#[derive(Clone, Copy)]
pub enum Stream {
    Stdin = 0,
    Stdout = 1,
    Stderr = 2,
}

#[allow(dead_code, reason = "only `coinflip` reads")]
pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    retry(Stream::Stdin, || sys::read(buffer))
}

pub fn write_all(stream: Stream, mut bytes: &[u8]) -> Result<(), Error> {
    while !bytes.is_empty() {
        match retry(stream, || sys::write(stream, bytes))? {
            0 => return Err(ErrorKind::StorageFull.into()),
            count => bytes = &bytes[count..],
        }
    }
    Ok(())
}

fn retry(stream: Stream, mut call: impl FnMut() -> Result<usize, Error>) -> Result<usize, Error> {
    loop {
        let result = match call() {
            // On a blocking socket, the same error means that its owner's timeout has run out.
            Err(error) if error.kind() == ErrorKind::WouldBlock && sys::is_non_blocking(stream) => {
                sys::wait(stream)
            }
            Err(error) => Err(error),
            Ok(count) => return Ok(count),
        };
        match result {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
    }
}

/// C's `struct pollfd`, which `sys::wait` hands to the kernel on both start-up paths.
#[cfg(unix)]
#[repr(C)]
pub struct PollRequest {
    descriptor: i32,
    wanted: i16,
    found: i16,
}

#[cfg(unix)]
impl PollRequest {
    pub fn until_ready(stream: Stream) -> Self {
        const POLLIN: i16 = 1;
        const POLLOUT: i16 = 4;
        let wanted = match stream {
            Stream::Stdin => POLLIN,
            Stream::Stdout | Stream::Stderr => POLLOUT,
        };
        Self {
            descriptor: stream as i32,
            wanted,
            found: 0,
        }
    }
}
