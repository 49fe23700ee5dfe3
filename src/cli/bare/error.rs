//! Linux's error numbers, the same on both processors, in the words that `std` gets from glibc.

use core::fmt;

/// An `errno`, with as much of `std::io::Error`'s interface as the command uses.
pub struct Error(pub u16);

#[derive(PartialEq)]
pub struct ErrorKind(u16);

#[allow(non_upper_case_globals, reason = "named as in `std`")]
impl ErrorKind {
    pub const Interrupted: Self = Self(4);
    pub const WouldBlock: Self = Self(11);
    pub const StorageFull: Self = Self(28);
    pub const BrokenPipe: Self = Self(32);
}

impl Error {
    pub fn kind(&self) -> ErrorKind {
        ErrorKind(self.0)
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(kind.0)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What a read, write or close can meet on a file, device or socket.
        let cause = match self.0 {
            1 => "Operation not permitted",
            4 => "Interrupted system call",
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
            32 => "Broken pipe",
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
