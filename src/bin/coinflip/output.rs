//! The three ways for a command to end. Each writes its text and returns the exit status.

use core::fmt::{self, Display, Write};

use crate::sys::{self, Stream};

const NAME: &str = env!("CARGO_BIN_NAME");
pub const VERSION: &str = concat!(env!("CARGO_BIN_NAME"), " ", env!("CARGO_PKG_VERSION"), "\n");

pub fn print(text: &str) -> u8 {
    let written = write_all(Stream::Stdout, text.as_bytes());
    report("write to standard output", written)
}

/// For a read or write that may have failed.
pub fn report(action: &str, result: Result<(), sys::Error>) -> u8 {
    match result {
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if !sys::is_closed_pipe(&error) => {
            complain(format_args!("cannot {action}: {error}"));
            1
        }
        _ => 0,
    }
}

/// For bad input or usage.
pub fn refuse(reason: impl Display) -> u8 {
    complain(reason);
    2
}

fn complain(message: impl Display) {
    // If standard error fails too, only the exit status is left to tell.
    let _ = writeln!(Stream::Stderr, "{NAME}: {message}");
}

impl Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write_all(*self, text.as_bytes()).map_err(|_| fmt::Error)
    }
}

fn write_all(stream: Stream, mut bytes: &[u8]) -> Result<(), sys::Error> {
    while !bytes.is_empty() {
        match sys::write(stream, bytes) {
            Ok(0) => return Err(sys::no_space()),
            Ok(count) => bytes = &bytes[count..],
            Err(error) if sys::is_interruption(&error) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
