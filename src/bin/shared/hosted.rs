//! The standard streams through `std`.

use std::io::{self, ErrorKind, Read, Write};

pub use std::io::Error;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdin = 0,
    Stdout = 1,
    Stderr = 2,
}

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

/// As a plain file, because `std`'s own handles report a bad descriptor as success.
#[cfg(unix)]
fn direct(stream: impl std::os::fd::AsFd) -> Result<std::fs::File, Error> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
fn direct<T>(stream: T) -> Result<T, Error> {
    Ok(stream)
}

/// Sleeps until `stream` is ready. `std` has no call for that.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn wait(stream: Stream) -> Result<(), Error> {
    use std::ffi::{c_int, c_short, c_ulong};

    /// `struct pollfd`: the descriptor, events wanted, events found.
    #[repr(C)]
    struct Request(c_int, c_short, c_short);
    unsafe extern "C" {
        // Where the count is an `unsigned int`, as on macOS, it is passed in the same register.
        fn poll(requests: *mut Request, count: c_ulong, timeout: c_int) -> c_int;
    }
    const POLLIN: c_short = 1;
    const POLLOUT: c_short = 4;
    const FOREVER: c_int = -1;

    let mut request = match stream {
        Stream::Stdin => Request(0, POLLIN, 0),
        _ => Request(stream as c_int, POLLOUT, 0),
    };
    // SAFETY: `poll` touches only the one request.
    match unsafe { poll(&mut request, 1, FOREVER) } {
        0.. => Ok(()),
        _ => Err(Error::last_os_error()),
    }
}

#[cfg(not(unix))]
pub fn wait(_: Stream) -> Result<(), Error> {
    Err(ErrorKind::WouldBlock.into())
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
