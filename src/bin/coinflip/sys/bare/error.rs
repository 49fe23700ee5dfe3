//! Linux's error numbers, the same on both processors, in the words that `std` gets from glibc.

use core::fmt;

/// An `errno`.
pub struct Error(pub u16);

pub fn is_interruption(error: &Error) -> bool {
    const EINTR: u16 = 4;
    error.0 == EINTR
}

pub fn would_block(error: &Error) -> bool {
    const EAGAIN: u16 = 11;
    error.0 == EAGAIN
}

pub fn is_closed_pipe(error: &Error) -> bool {
    const EPIPE: u16 = 32;
    error.0 == EPIPE
}

pub fn no_space() -> Error {
    const ENOSPC: u16 = 28;
    Error(ENOSPC)
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What a read or write can meet on a file, device or socket.
        let cause = match self.0 {
            1 => "Operation not permitted",
            5 => "Input/output error",
            6 => "No such device or address",
            9 => "Bad file descriptor",
            11 => "Resource temporarily unavailable",
            12 => "Cannot allocate memory",
            13 => "Permission denied",
            19 => "No such device",
            21 => "Is a directory",
            22 => "Invalid argument",
            27 => "File too large",
            28 => "No space left on device",
            30 => "Read-only file system",
            89 => "Destination address required",
            90 => "Message too long",
            100 => "Network is down",
            101 => "Network is unreachable",
            103 => "Software caused connection abort",
            104 => "Connection reset by peer",
            105 => "No buffer space available",
            107 => "Transport endpoint is not connected",
            110 => "Connection timed out",
            111 => "Connection refused",
            113 => "No route to host",
            116 => "Stale file handle",
            122 => "Disk quota exceeded",
            _ => "The system refused",
        };
        formatter.write_str(cause)?;
        write!(formatter, " (os error {})", self.0)
    }
}
