//! Writes the source file for online judges, which `build.rs` assembles.

#[path = "../coinflip/output.rs"]
mod output;
#[path = "../coinflip/sys/hosted.rs"]
#[expect(dead_code, reason = "this program reads no input")]
mod sys;

use std::process::ExitCode;
use std::{env, fs};

const SUBMISSION: &str = include_str!(concat!(env!("OUT_DIR"), "/submission.rs"));

const HELP: &str = "\
coinflip-submission: print one Rust source file that solves Luogu P1146

Usage: coinflip-submission [-o FILE]

Options:
  -o FILE        Write to FILE (PowerShell's > writes UTF-16, which rustc rejects)
  -h, --help     Print this help
  -V, --version  Print the version

Exit status: 0 done, 1 a write failed, 2 bad usage.
";

fn main() -> ExitCode {
    run().into()
}

fn run() -> u8 {
    let mut arguments = env::args_os().skip(1);
    let mut file = None;
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => return output::print(HELP),
            Some("-V" | "--version") => return output::print(output::VERSION),
            Some("-o") => match arguments.next() {
                Some(name) if file.is_none() => file = Some(name),
                _ => return output::refuse("-o takes one file name: see --help"),
            },
            _ => return output::refuse("unknown argument: see --help"),
        }
    }
    match file {
        Some(name) => output::report(&format!("write {name:?}"), fs::write(&name, SUBMISSION)),
        None => output::print(SUBMISSION),
    }
}
