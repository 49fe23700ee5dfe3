//! The hosted start-up path: the standard streams through `std`.

use std::io::{self, Read, Write};
pub use std::io::{Error, ErrorKind};

use crate::stream::Stream;
pub use os::{is_non_blocking, wait};

pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    os::open(io::stdin())?.read(buffer)
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
    let writer: &mut dyn Write = match stream {
        Stream::Stderr => &mut os::open(io::stderr())?,
        _ => &mut os::open(io::stdout())?,
    };
    let count = writer.write(bytes)?;
    writer.flush()?;
    Ok(count)
}

/// What `std`'s streams lack, on the systems whose constants are known.
#[cfg(any(target_os = "linux", target_os = "macos"))]
#[allow(unsafe_code)]
mod os {
    use std::env::consts::ARCH;
    use std::ffi::{c_int, c_ulong};

    use super::Error;
    use crate::stream::{PollRequest, Stream};

    unsafe extern "C" {
        fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
        // On macOS the count is an `unsigned int`, which is passed in the same register.
        fn poll(requests: *mut PollRequest, count: c_ulong, timeout: c_int) -> c_int;
    }

    /// As a plain file, because `std`'s own handles report a bad descriptor as success.
    pub fn open(stream: impl std::os::fd::AsFd) -> Result<std::fs::File, Error> {
        Ok(stream.as_fd().try_clone_to_owned()?.into())
    }

    pub fn is_non_blocking(stream: Stream) -> bool {
        const F_GETFL: c_int = 3;
        const O_NONBLOCK: c_int = if cfg!(target_os = "linux") { 0o4000 } else { 4 };
        // Linux has another `O_NONBLOCK` on these processors, so there nothing is waited for.
        if ARCH.starts_with("mips") || ARCH.starts_with("sparc") {
            return false;
        }
        // SAFETY: this command takes no argument and touches no memory.
        let flags = unsafe { fcntl(stream as c_int, F_GETFL) };
        flags >= 0 && flags & O_NONBLOCK != 0
    }

    /// Sleeps until `stream` is ready.
    pub fn wait(stream: Stream) -> Result<(), Error> {
        const FOREVER: c_int = -1;
        let mut request = PollRequest::until_ready(stream);
        // SAFETY: `poll` touches only the one request.
        match unsafe { poll(&mut request, 1, FOREVER) } {
            0.. => Ok(()),
            _ => Err(Error::last_os_error()),
        }
    }
}

/// Everywhere else, `std`'s streams are used as they are.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod os {
    use super::{Error, ErrorKind, Stream};

    pub fn open<T>(stream: T) -> Result<T, Error> {
        Ok(stream)
    }

    pub fn is_non_blocking(_: Stream) -> bool {
        false
    }

    pub fn wait(_: Stream) -> Result<(), Error> {
        Err(ErrorKind::Unsupported.into())
    }
}
