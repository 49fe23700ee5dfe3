//! The ways for a command to end. Each writes its text and returns the exit status.

use core::fmt::{self, Display, Write};

use crate::stream::{Stream, write_all};
use crate::sys::{self, Error, ErrorKind};

const NAME: Text<'_> = Text(env!("CARGO_BIN_NAME"));
const VERSION: &str = concat!(env!("CARGO_BIN_NAME"), " ", env!("CARGO_PKG_VERSION"), "\n");
/// How much of an unknown argument a message repeats.
const SHOWN_BYTES: usize = 40;
/// Linux's `PIPE_BUF`, the most that a pipe is sure to keep in one piece.
const MESSAGE_LIMIT: usize = 4096;

/// Writes `text` and closes standard output. Nothing may use that stream afterwards, because the
/// next file opened gets descriptor 1.
pub fn print(text: &str) -> u8 {
    let written = write_all(Stream::Stdout, text.as_bytes());
    report_write("write to standard output", written, sys::close_stdout())
}

/// Prints the help or the version, and refuses any other option.
pub fn help_or_version(option: &[u8], help: &str) -> u8 {
    match option {
        b"-h" | b"--help" => print(help),
        b"-V" | b"--version" => print(VERSION),
        _ => refuse_unknown("option", option),
    }
}

/// For a write and the close after it. On NFS, often only the close reports a full disk or quota.
pub fn report_write(action: &str, written: Result<(), Error>, closed: Result<(), Error>) -> u8 {
    match (written, closed) {
        // A reader that has seen enough, such as `head`, is no failure.
        (Err(error), _) if error.kind() != ErrorKind::BrokenPipe => fail(action, error),
        // Even an interrupted close cannot be tried again: Linux has released the descriptor.
        (_, Err(error)) => fail(action, error),
        _ => 0,
    }
}

/// For input or output that failed.
pub fn fail(action: &str, error: Error) -> u8 {
    write_message(format_args!("cannot {}: {error}", Text(action)));
    1
}

/// For bad input or usage.
pub fn refuse(reason: &str) -> u8 {
    write_message(format_args!("{}", Text(reason)));
    2
}

pub fn refuse_unknown(noun: &str, argument: &[u8]) -> u8 {
    let (shown, rest) = argument.split_at(argument.len().min(SHOWN_BYTES));
    let (noun, shown) = (Text(noun), shown.escape_ascii());
    let cut = Text(if rest.is_empty() { "" } else { "..." });
    write_message(format_args!("unknown {noun} '{shown}{cut}': see --help"));
    2
}

/// One line on standard error, in one write, so that it never mixes with another process's.
// If this were inlined, its buffer would cost page faults even in a run that needs no message.
#[inline(never)]
fn write_message(text: fmt::Arguments<'_>) {
    let mut message = Message {
        bytes: [0; MESSAGE_LIMIT],
        length: 0,
    };
    // If standard error fails too, only the exit status is left to tell.
    let _ = writeln!(message, "{NAME}: {text}");
    let _ = write_all(Stream::Stderr, &message.bytes[..message.length]);
}

struct Message {
    bytes: [u8; MESSAGE_LIMIT],
    length: usize,
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        let room = self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}

/// Displays as a `&str` does, without linking 2 KB of code for padding.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
