//! Every message of `Error` and of the two commands, whole. They are part of the release, so
//! scripts may rely on them. Other tests look only for the words that name the cause.

mod common;

use coinflip::Error;
use common::{Outcome, SUBMISSION, binaries, command, feed};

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

const SUBMISSION_HELP: &str = "\
coinflip-submission: print one Rust source file that solves Luogu P1146

Usage: coinflip-submission [-o FILE]

Options:
  -o FILE        Write to FILE, or to standard output if FILE is -
                 (in Windows PowerShell 5.1 and earlier, > writes UTF-16,
                 which rustc rejects)
  -h, --help     Print this help
  -V, --version  Print the version

Exit status: 0 done, 1 a write failed, 2 bad usage.
";

/// A line, its error and the message.
const ERRORS: [(&[u8], Error, &str); 5] = [
    (
        b"5",
        Error::Odd,
        "odd N has no solution: give an even N from 2 to 100",
    ),
    (
        b"102",
        Error::OutOfRange,
        "N is out of range: give an even N from 2 to 100",
    ),
    (
        b"four",
        Error::NotANumber,
        "not a number: write N alone, in the ASCII digits 0-9 only",
    ),
    (
        b"",
        Error::NoInput,
        "no input: give an even N from 2 to 100",
    ),
    (
        b"\xff",
        Error::NotUtf8,
        "the input is not UTF-8: save or send it as UTF-8",
    ),
];

fn coinflip_failed(status: i32, message: &str) -> Outcome {
    Outcome::failed(status, &format!("coinflip: {message}"))
}

fn submission_failed(status: i32, message: &str) -> Outcome {
    Outcome::failed(status, &format!("coinflip-submission: {message}"))
}

#[test]
fn a_bad_n() {
    for (line, error, message) in ERRORS {
        assert_eq!(error.as_str(), message);
        assert_eq!(error.to_string(), message);
        for binary in binaries() {
            assert_eq!(
                feed(&mut command(binary), line),
                coinflip_failed(2, message)
            );
        }
    }
}

#[test]
fn too_much_input() {
    let message = "the input is too long: N's line must end within the first 1024 bytes";
    for binary in binaries() {
        let outcome = feed(&mut command(binary), &[b' '; 2000]);
        assert_eq!(outcome, coinflip_failed(2, message));
    }
}

#[test]
fn bad_usage() {
    let unknown_option = ("-x", "unknown option '-x': see --help");
    for (arguments, message) in [unknown_option, ("4 6", "too many arguments: give one N")] {
        for binary in binaries() {
            let outcome = feed(command(binary).args(arguments.split(' ')), b"");
            assert_eq!(outcome, coinflip_failed(2, message));
        }
    }
    for (argument, message) in [
        unknown_option,
        ("x.rs", "unknown argument 'x.rs': see --help"),
        ("-o", "-o takes one file name: see --help"),
    ] {
        let outcome = feed(command(SUBMISSION).arg(argument), b"");
        assert_eq!(outcome, submission_failed(2, message));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_read_or_write() {
    use common::broken::full_disk;
    let read = "cannot read standard input: Bad file descriptor (os error 9)";
    let write = "cannot write to standard output: No space left on device (os error 28)";
    let save = "cannot write \"/dev/full\": No space left on device (os error 28)";
    for binary in binaries() {
        let outcome = feed(command(binary).stdin(full_disk()), b"");
        assert_eq!(outcome, coinflip_failed(1, read));
        let outcome = feed(command(binary).stdout(full_disk()), b"4");
        assert_eq!(outcome, coinflip_failed(1, write));
    }
    for (file, message) in [("-", write), ("/dev/full", save)] {
        let outcome = feed(
            command(SUBMISSION).args(["-o", file]).stdout(full_disk()),
            b"",
        );
        assert_eq!(outcome, submission_failed(1, message));
    }
}

#[test]
fn help_and_version() {
    let submission = (SUBMISSION.as_ref(), "coinflip-submission", SUBMISSION_HELP);
    let coinflips = binaries().map(|binary| (binary, "coinflip", HELP));
    for (program, name, help) in coinflips.chain([submission]) {
        let version = &format!("{name} {}\n", env!("CARGO_PKG_VERSION"));
        for (flags, text) in [(["-h", "--help"], help), (["-V", "--version"], version)] {
            for flag in flags {
                assert_eq!(
                    feed(command(program).arg(flag), b""),
                    Outcome::printed(text)
                );
            }
        }
    }
}
