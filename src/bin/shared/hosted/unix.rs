//! What `std`'s streams lack on Unix.

use std::ffi::{c_int, c_ulong};

use super::{Error, Stream};
use crate::shared::descriptor::PollRequest;

unsafe extern "C" {
    fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
    // Where the count is an `unsigned int`, as on macOS, it is passed in the same register.
    fn poll(requests: *mut PollRequest, count: c_ulong, timeout: c_int) -> c_int;
}

/// As a plain file, because `std`'s own handles report a bad descriptor as success.
pub fn direct(stream: impl std::os::fd::AsFd) -> Result<std::fs::File, Error> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

pub fn is_non_blocking(stream: Stream) -> bool {
    const F_GETFL: c_int = 3;
    const IS_LINUX: bool = cfg!(any(target_os = "linux", target_os = "android"));
    /// The second is that of macOS and the BSDs.
    const O_NONBLOCK: c_int = if IS_LINUX { 0o4000 } else { 4 };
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
