//! Reads N and writes the stored answer.

#![cfg_attr(bare, no_std, no_main)]

mod input;
#[path = "../shared/mod.rs"]
mod shared;
mod sys;

use input::Error::{Invalid, Read, TooLong};
use shared::options::{self, Kind, Scanner};
use shared::output;
#[cfg(not(bare))]
use sys::main;

const HELP: &str = "\
coinflip: the shortest way to turn N coins from heads to tails, N-1 at a time

Usage: coinflip [N]

N is an even number from 2 to 100. With no argument, N is the first line of
standard input that is not blank, which must end within the first 1024 bytes.

Options:
  -h, --help     Print this help
  -V, --version  Print the version
  --             End the options

Exit status: 0 done, 1 a read or write failed, 2 bad input or usage.
";

/// Takes the arguments after the program's name and returns the exit status.
fn run<'a>(arguments: impl Iterator<Item = &'a [u8]>) -> u8 {
    let mut scanner = Scanner::default();
    let mut operand = None;
    for argument in arguments {
        match scanner.classify(argument) {
            Kind::Option => return options::obey(argument, HELP),
            Kind::Operand if operand.is_none() => operand = Some(argument),
            Kind::Operand => return output::refuse("too many arguments: give one N"),
            Kind::Separator => {}
        }
    }
    let n = match operand {
        Some(text) => coinflip::parse(text).map_err(Invalid),
        None => input::read_n(),
    };
    match n.and_then(|n| coinflip::answer(n).map_err(Invalid)) {
        Ok(text) => output::print(text),
        Err(Invalid(error)) => output::refuse(error.as_str()),
        Err(TooLong) => output::refuse(input::TOO_LONG),
        Err(Read(error)) => output::report("read standard input", Err(error)),
    }
}
