//! The standard streams as the kernel knows them, for both start-up paths.

#[derive(Clone, Copy)]
pub enum Stream {
    Stdin = 0,
    Stdout = 1,
    Stderr = 2,
}

/// C's `struct pollfd`.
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
