//! The standard streams through `std`.

use std::io::{self, ErrorKind, Read, Write};

pub use std::io::Error;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    direct(io::stdin())?.read(buffer)
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
    let writer: &mut dyn Write = match stream {
        Stream::Stdout => &mut direct(io::stdout())?,
        Stream::Stderr => &mut direct(io::stderr())?,
    };
    let count = writer.write(bytes)?;
    writer.flush()?;
    Ok(count)
}

/// As a plain file, because `std`'s own handles report a bad descriptor as success.
#[cfg(unix)]
fn direct(stream: impl std::os::fd::AsFd) -> Result<std::fs::File, Error> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
fn direct<T>(stream: T) -> Result<T, Error> {
    Ok(stream)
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
