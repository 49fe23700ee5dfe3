//! The hosted start-up path: the standard streams through `std`.

use std::io::{self, Read, Write};
pub use std::io::{Error, ErrorKind};
use std::mem::ManuallyDrop;

use crate::stream::Stream;
pub use os::*;

pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    os::open(io::stdin()).read(buffer)
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
    let writer: &mut dyn Write = match stream {
        Stream::Stderr => &mut *os::open(io::stderr()),
        _ => &mut *os::open(io::stdout()),
    };
    let count = writer.write(bytes)?;
    writer.flush()?;
    Ok(count)
}

pub fn close_stdout() -> Result<(), Error> {
    close_file(ManuallyDrop::into_inner(os::open(io::stdout())))
}

/// What `std`'s streams and files lack on Unix.
#[cfg(unix)]
#[allow(unsafe_code)]
mod os {
    use std::env::consts::{ARCH, OS};
    use std::ffi::{c_int, c_ulong};
    use std::fs::File;
    use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};

    use super::{Error, ManuallyDrop};
    use crate::stream::{PollRequest, Stream};

    unsafe extern "C" {
        fn close(descriptor: c_int) -> c_int;
        fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
        // Where the count is an `unsigned int`, as on the BSDs, it is passed in the same register.
        fn poll(requests: *mut PollRequest, count: c_ulong, timeout: c_int) -> c_int;
    }

    /// As a plain file, because `std`'s own handles report a bad descriptor as success.
    /// Not a duplicate, because a failed write may show only when the last descriptor is closed.
    pub fn open(stream: impl AsRawFd) -> ManuallyDrop<File> {
        // SAFETY: only `close_stdout` closes a standard stream, and nothing uses that one later.
        ManuallyDrop::new(unsafe { File::from_raw_fd(stream.as_raw_fd()) })
    }

    /// Dropping `file` would close it too, but discard the result.
    pub fn close_file(file: File) -> Result<(), Error> {
        // SAFETY: `file` gives up its descriptor, so nothing closes it again.
        match unsafe { close(file.into_raw_fd()) } {
            0 => Ok(()),
            _ => Err(Error::last_os_error()),
        }
    }

    pub fn is_non_blocking(stream: Stream) -> bool {
        const F_GETFL: c_int = 3;
        // `O_NONBLOCK`. Name a system only if it shares `F_GETFL` and `PollRequest`'s constants.
        let non_blocking = match OS {
            "linux" if ARCH.starts_with("mips") => 0o200,
            "linux" if ARCH.starts_with("sparc") => 0o40000,
            "linux" | "android" => 0o4000,
            "macos" | "dragonfly" | "freebsd" | "netbsd" | "openbsd" => 4,
            _ => return false,
        };
        // SAFETY: this command takes no argument and touches no memory.
        let flags = unsafe { fcntl(stream as c_int, F_GETFL) };
        flags >= 0 && flags & non_blocking != 0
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

/// Everywhere else, `std`'s streams and files are used as they are, so no close is checked.
#[cfg(not(unix))]
mod os {
    use super::{Error, ManuallyDrop};

    pub fn open<T>(stream: T) -> ManuallyDrop<T> {
        ManuallyDrop::new(stream)
    }

    pub fn close_file<T>(_: T) -> Result<(), Error> {
        Ok(())
    }
}
