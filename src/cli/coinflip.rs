//! The `coinflip` command: reads N and writes the stored answer.
//!
//! It has two start-up paths. The hosted path is an ordinary `std` program that begins at `main`.
//! The bare path has no libc and no `main`: the kernel enters `_start` in `bare/cpu.rs`, which
//! calls `bare::start`. Both go on to `run`. The build script sets `cfg(bare)`, in `choose.rs`.
//!
//! All `unsafe` code is in `bare/` and `hosted.rs`.

#![cfg_attr(bare, no_std, no_main)]

#[cfg(bare)]
#[allow(unsafe_code)]
mod bare;
#[cfg(not(bare))]
mod hosted;
mod output;
mod stream;

#[cfg(bare)]
use bare as sys;
#[cfg(not(bare))]
use hosted as sys;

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

const INPUT_LIMIT: usize = 1024;
const TOO_LONG: &str = "the input is too long: N's line must end within the first 1024 bytes";

#[cfg(not(bare))]
fn main() -> std::process::ExitCode {
    let arguments: Vec<std::ffi::OsString> = std::env::args_os().skip(1).collect();
    run(arguments.iter().map(|text| text.as_encoded_bytes())).into()
}

/// Takes the arguments after the program's name and returns the exit status.
fn run<'a>(arguments: impl Iterator<Item = &'a [u8]>) -> u8 {
    let mut takes_options = true;
    let mut operand = None;
    for argument in arguments {
        match argument {
            b"--" if takes_options => takes_options = false,
            // A negative number is not an option.
            [b'-', next, ..] if takes_options && !next.is_ascii_digit() => {
                return output::help_or_version(argument, HELP);
            }
            _ if operand.is_none() => operand = Some(argument),
            _ => return output::refuse("too many arguments: give one N"),
        }
    }
    let n = match operand {
        Some(text) => coinflip::parse(text).map_err(Failure::BadN),
        None => read_n(),
    };
    match n.and_then(|n| coinflip::answer(n).map_err(Failure::BadN)) {
        Ok(text) => output::print(text),
        Err(Failure::BadN(error)) => output::refuse(error.as_str()),
        Err(Failure::TooLong) => output::refuse(TOO_LONG),
        Err(Failure::Read(error)) => output::fail("read standard input", error),
    }
}

enum Failure {
    BadN(coinflip::Error),
    TooLong,
    Read(sys::Error),
}

/// Parses the first line that is not blank, as soon as CR, LF or the end of input completes it.
fn read_n() -> Result<usize, Failure> {
    // The spare byte tells input that ends at the limit from input that runs past it.
    let mut buffer = [0; INPUT_LIMIT + 1];
    let (mut line_start, mut filled) = (0, 0);
    while filled <= INPUT_LIMIT {
        let count = stream::read(&mut buffer[filled..]).map_err(Failure::Read)?;
        if count == 0 {
            return coinflip::parse(&buffer[line_start..filled]).map_err(Failure::BadN);
        }
        for at in filled..INPUT_LIMIT.min(filled + count) {
            if matches!(buffer[at], b'\r' | b'\n') {
                match coinflip::parse(&buffer[line_start..at]) {
                    Err(coinflip::Error::NoInput) => line_start = at + 1,
                    verdict => return verdict.map_err(Failure::BadN),
                }
            }
        }
        filled += count;
    }
    Err(Failure::TooLong)
}
