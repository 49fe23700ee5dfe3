//! The ways for a command to end. Each writes its text and returns the exit status.

use super::descriptor::Stream;
use super::message::{self, Text};
use super::stream::write_all;
use crate::sys;

/// How much of an unknown argument a message repeats.
const SHOWN_BYTES: usize = 40;

pub fn print(text: &str) -> u8 {
    let written = write_all(Stream::Stdout, text.as_bytes());
    report("write to standard output", written)
}

/// For a read or write that may have failed.
pub fn report(action: &str, result: Result<(), sys::Error>) -> u8 {
    match result {
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if !sys::is_closed_pipe(&error) => {
            message::send(format_args!("cannot {}: {error}", Text(action)));
            1
        }
        _ => 0,
    }
}

/// For bad input or usage.
pub fn refuse(reason: &str) -> u8 {
    message::send(format_args!("{}", Text(reason)));
    2
}

pub fn refuse_unknown(noun: &str, argument: &[u8]) -> u8 {
    let (shown, rest) = argument.split_at(argument.len().min(SHOWN_BYTES));
    let (noun, shown) = (Text(noun), shown.escape_ascii());
    let cut = Text(if rest.is_empty() { "" } else { "..." });
    message::send(format_args!("unknown {noun} '{shown}{cut}': see --help"));
    2
}
