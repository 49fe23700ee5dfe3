//! The hosted start-up path: the standard streams through `std`.

pub use std::io::{Error, ErrorKind};

#[allow(unused_imports, reason = "only `coinflip-submission` opens a file")]
pub use os::close_file;
pub use os::{close_stdout, is_non_blocking, read, wait, write};

/// On Unix, `std`'s streams report a bad descriptor as success, so they are used as plain files.
#[cfg(unix)]
#[allow(unsafe_code)]
mod os {
    use std::env::consts::{ARCH, OS};
    use std::ffi::{c_int, c_ulong};
    use std::fs::File;
    use std::io::{Error, Read, Write};
    use std::mem::ManuallyDrop;
    use std::os::fd::{FromRawFd, IntoRawFd};

    use crate::stream::{PollRequest, Stream};

    unsafe extern "C" {
        fn close(descriptor: c_int) -> c_int;
        fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
        // Where the count is an `unsigned int`, as on the BSDs, it is passed in the same register.
        fn poll(requests: *mut PollRequest, count: c_ulong, timeout: c_int) -> c_int;
    }

    pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
        borrow_file(Stream::Stdin).read(buffer)
    }

    pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
        borrow_file(stream).write(bytes)
    }

    fn borrow_file(stream: Stream) -> ManuallyDrop<File> {
        // SAFETY: a `Stream` is a standard descriptor, which is open for as long as the command
        // uses it: see `close_stdout`. The file is never dropped, so it closes nothing.
        ManuallyDrop::new(unsafe { File::from_raw_fd(stream as c_int) })
    }

    /// Must be the last use of standard output, because the next file opened gets descriptor 1.
    /// It closes that descriptor, not a duplicate: a failed write may show only at the last close.
    pub fn close_stdout() -> Result<(), Error> {
        // SAFETY: descriptor 1 is open, and nothing else closes it. Nothing uses it after this
        // call, so the file can own it.
        close_file(unsafe { File::from_raw_fd(Stream::Stdout as c_int) })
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

/// Everywhere else, `std`'s streams and files are used as they are: no close is checked, and no
/// stream is waited for.
#[cfg(not(unix))]
mod os {
    use std::fs::File;
    use std::io::{self, Error, ErrorKind, Read, Write};

    use crate::stream::Stream;

    pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
        io::stdin().read(buffer)
    }

    pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
        let writer: &mut dyn Write = match stream {
            Stream::Stderr => &mut io::stderr(),
            _ => &mut io::stdout(),
        };
        let count = writer.write(bytes)?;
        writer.flush()?;
        Ok(count)
    }

    pub fn close_stdout() -> Result<(), Error> {
        Ok(())
    }

    #[allow(dead_code, reason = "only `coinflip-submission` opens a file")]
    pub fn close_file(file: File) -> Result<(), Error> {
        drop(file);
        Ok(())
    }

    pub fn is_non_blocking(_: Stream) -> bool {
        false
    }

    pub fn wait(_: Stream) -> Result<(), Error> {
        Err(ErrorKind::Unsupported.into())
    }
}
