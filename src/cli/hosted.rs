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

/// What `std`'s streams lack on Unix. On wasm, `std` cannot duplicate a descriptor.
#[cfg(all(unix, not(target_family = "wasm")))]
#[allow(unsafe_code)]
mod os {
    use std::env::consts::{ARCH, OS};
    use std::ffi::{c_int, c_ulong};

    use super::Error;
    use crate::stream::{PollRequest, Stream};

    unsafe extern "C" {
        fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
        // Where the count is an `unsigned int`, as on the BSDs, it is passed in the same register.
        fn poll(requests: *mut PollRequest, count: c_ulong, timeout: c_int) -> c_int;
    }

    /// As a plain file, because `std`'s own handles report a bad descriptor as success.
    pub fn open(stream: impl std::os::fd::AsFd) -> Result<std::fs::File, Error> {
        Ok(stream.as_fd().try_clone_to_owned()?.into())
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

/// Everywhere else, `std`'s streams are used as they are.
#[cfg(any(not(unix), target_family = "wasm"))]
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
