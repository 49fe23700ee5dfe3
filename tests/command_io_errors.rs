//! I/O errors that no kernel object gives on demand. `strace` injects them into the commands, or
//! the commands' modules are tried alone.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

mod common;
#[path = "../src/cli/bare/error.rs"]
#[allow(dead_code)]
mod error;
#[path = "../src/cli/stream.rs"]
#[allow(dead_code)]
mod stream;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Outcome, SUBMISSION, binaries, command, expected, feed, programs, scratch};

/// EPERM to EHWPOISON.
const ERROR_NUMBERS: RangeInclusive<u16> = 1..=133;
const EINTR: u16 = 4;
const EPIPE: u16 = 32;
const EDQUOT: u16 = 122;

/// A device that takes three bytes, then none.
mod sys {
    use std::cell::Cell;

    pub use crate::error::{Error, ErrorKind};
    use crate::stream::Stream;

    pub fn write(_: Stream, _: &[u8]) -> Result<usize, Error> {
        thread_local!(static COUNTS: Cell<&[usize]> = const { Cell::new(&[3, 0]) });
        let (count, rest) = COUNTS.get().split_first().expect("it gives up at zero");
        COUNTS.set(rest);
        Ok(*count)
    }

    pub fn read(_: &mut [u8]) -> Result<usize, Error> {
        unreachable!()
    }

    pub fn is_non_blocking(_: Stream) -> bool {
        unreachable!()
    }

    pub fn wait(_: Stream) -> Result<(), Error> {
        unreachable!()
    }
}

#[test]
fn a_write_of_zero_bytes_is_a_failure() {
    let error = stream::write_all(stream::Stream::Stdout, b"2\n01\n11\n").unwrap_err();
    assert_eq!(error.to_string(), "No space left on device (os error 28)");
}

fn std_cause(number: u16) -> String {
    std::io::Error::from_raw_os_error(number.into()).to_string()
}

#[test]
fn the_bare_path_names_a_cause_as_std_does() {
    let mut named = 0;
    for number in 1..4096 {
        let text = error::Error(number).to_string();
        if text != format!("The system refused (os error {number})") {
            assert_eq!(text, std_cause(number));
            named += 1;
        }
    }
    assert_eq!(named, 28);
    for number in [EINTR, EPIPE, EDQUOT] {
        assert_eq!(error::Error(number).to_string(), std_cause(number));
    }
}

/// A command that reads or writes `file`, and whose calls on that file can be made to fail.
#[derive(Debug)]
struct Run {
    program: &'static Path,
    arguments: Vec<String>,
    file: PathBuf,
    route: Route,
}

/// How a command gets to its file.
#[derive(Debug, PartialEq)]
enum Route {
    Stdin,
    Stdout,
    ByName,
}

impl Run {
    fn new(program: &'static Path, arguments: &[&str], file: &Path, route: Route) -> Self {
        Self {
            program,
            arguments: arguments.iter().map(ToString::to_string).collect(),
            file: file.to_owned(),
            route,
        }
    }

    fn saving_to(file: &Path) -> Self {
        let arguments = ["-o", file.to_str().unwrap()];
        Self::new(SUBMISSION.as_ref(), &arguments, file, Route::ByName)
    }

    /// Each way to make either command write to `file`.
    fn each_writing_to(file: &Path) -> Vec<Self> {
        let printing =
            |program, arguments: &[&str]| Self::new(program, arguments, file, Route::Stdout);
        let mut runs = vec![Self::saving_to(file), printing(SUBMISSION.as_ref(), &[])];
        runs.extend(binaries().map(|binary| printing(binary, &["100"])));
        for flag in ["--help", "--version"] {
            runs.extend(programs().map(|program| printing(program, &[flag])));
        }
        runs
    }

    /// The command under `strace`, which gets `options` and sees only the calls on the file.
    fn traced(&self, options: &[impl AsRef<OsStr>]) -> Command {
        let mut strace = command("strace");
        strace.args(options).arg("-P").arg(&self.file);
        strace.arg(self.program).args(&self.arguments);
        match self.route {
            Route::Stdin => _ = strace.stdin(File::open(&self.file).unwrap()),
            Route::Stdout => _ = strace.stdout(File::create(&self.file).unwrap()),
            Route::ByName => fs::write(&self.file, "").unwrap(),
        }
        strace
    }

    /// Runs it with the first call of each name failing with its error number. Returns the outcome
    /// and what the file then holds.
    fn with_errors(&self, errors: &[(&str, u16)]) -> (Outcome, String) {
        let mut options = vec!["--output=/dev/null".to_owned()];
        for (call, number) in errors {
            options.push(format!("--inject={call}:error={number}:when=1"));
        }
        let outcome = feed(&mut self.traced(&options), b"");
        (outcome, fs::read_to_string(&self.file).unwrap())
    }

    /// Asserts status 1 and the whole message. The bare path has its own words for a rare cause.
    #[track_caller]
    fn assert_failed(&self, outcome: &Outcome, number: u16) {
        let name = match self.program == Path::new(SUBMISSION) {
            true => "coinflip-submission",
            false => "coinflip",
        };
        let action = match self.route {
            Route::Stdin => "read standard input".to_owned(),
            Route::Stdout => "write to standard output".to_owned(),
            Route::ByName => format!("write {:?}", self.file),
        };
        let right = [std_cause(number), error::Error(number).to_string()]
            .map(|cause| Outcome::failed(1, &format!("{name}: cannot {action}: {cause}")));
        assert!(
            right.contains(outcome),
            "{self:?}, error {number}: {outcome:?}"
        );
    }
}

/// `strace` matches a file by its real path.
fn scratch_file(test: &str) -> PathBuf {
    scratch(test).canonicalize().unwrap().join("file")
}

#[test]
#[ignore = "needs strace"]
fn a_failed_read_exits_1_unless_interrupted() {
    let file = scratch_file("failed read");
    fs::write(&file, "4\n").unwrap();
    for run in binaries().map(|binary| Run::new(binary, &[], &file, Route::Stdin)) {
        for number in ERROR_NUMBERS {
            let (outcome, _) = run.with_errors(&[("read", number)]);
            match number {
                EINTR => assert_eq!(outcome, Outcome::printed(&expected(4))),
                _ => run.assert_failed(&outcome, number),
            }
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn a_failed_write_exits_1_unless_interrupted_or_the_pipe_broke() {
    for run in Run::each_writing_to(&scratch_file("failed write")) {
        let (_, text) = run.with_errors(&[]);
        for number in ERROR_NUMBERS {
            let (outcome, written) = run.with_errors(&[("write", number)]);
            match number {
                EINTR | EPIPE => assert_eq!(outcome, Outcome::printed(""), "{run:?}"),
                _ => run.assert_failed(&outcome, number),
            }
            assert_eq!(written, if number == EINTR { &text } else { "" }, "{run:?}");
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn a_failed_close_exits_1_and_repeats_nothing() {
    for run in Run::each_writing_to(&scratch_file("failed close")) {
        let (_, text) = run.with_errors(&[]);
        for number in ERROR_NUMBERS {
            let (outcome, written) = run.with_errors(&[("close", number)]);
            run.assert_failed(&outcome, number);
            assert_eq!(written, text, "{run:?}");
        }
    }
}

/// An error may show only at a file's last close, which a duplicate's is not. The injected errors
/// cannot tell the two apart, as `strace` matches both.
#[test]
#[ignore = "needs strace"]
fn descriptor_1_itself_is_closed() {
    let runs = Run::each_writing_to(&scratch_file("last close"));
    for run in runs.iter().filter(|run| run.route == Route::Stdout) {
        let trace = feed(&mut run.traced(&["-qq", "--trace=close"]), b"").stderr;
        let words: Vec<_> = trace.split_whitespace().collect();
        assert_eq!(words, ["close(1)", "=", "0"], "{run:?}");
    }
}

#[test]
#[ignore = "needs strace"]
fn the_first_failure_that_counts_is_named() {
    const EIO: u16 = 5;
    for run in Run::each_writing_to(&scratch_file("two failures")) {
        for (write_error, named) in [(EINTR, EDQUOT), (EPIPE, EDQUOT), (EIO, EIO)] {
            let (outcome, _) = run.with_errors(&[("write", write_error), ("close", EDQUOT)]);
            run.assert_failed(&outcome, named);
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn a_broken_pipe_on_opening_the_file_exits_1() {
    let run = Run::saving_to(&scratch_file("failed open"));
    let (outcome, _) = run.with_errors(&[("openat", EPIPE)]);
    run.assert_failed(&outcome, EPIPE);
}
