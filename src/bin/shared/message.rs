//! One line on standard error, in one write, so that it never mixes with another process's.

use core::fmt::{self, Display, Write};

use super::descriptor::Stream;
use super::stream::write_all;

const NAME: Text<'_> = Text(env!("CARGO_BIN_NAME"));
/// Linux's `PIPE_BUF`, the most that a pipe is sure to keep in one piece.
const LIMIT: usize = 4096;

// Inlined, its buffer would cost a good run a page fault.
#[inline(never)]
pub fn send(message: fmt::Arguments<'_>) {
    let mut line = Line {
        bytes: [0; LIMIT],
        length: 0,
    };
    // If standard error fails too, only the exit status is left to tell.
    let _ = writeln!(line, "{NAME}: {message}");
    let _ = write_all(Stream::Stderr, &line.bytes[..line.length]);
}

/// Displays as a `&str` does, without linking 2 KB of code for padding.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

struct Line {
    bytes: [u8; LIMIT],
    length: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        let room = self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}
