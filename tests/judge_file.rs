//! The generated source file, compiled as the judges compile it.
//!
//! The compiler is the one that Cargo uses. The ignored tests add rustc 1.56 and 1.70.

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{
    ACCEPTED, Outcome, SUBMISSION, command, every_n, expected, feed, rustc, scratch, succeed,
};

/// The judges' flags. Codeforces's, known second-hand, are alike: edition 2021 or 2024, and `-O`.
const JUDGES: &[&[&str]] = &[
    // Luogu, with and without its optimisation switch.
    &["--edition=2024", "-Copt-level=2"],
    &["--edition=2024"],
    // DMOJ and Kattis.
    &["--edition=2021", "-Copt-level=3"],
    // Hydro, which names no edition and so gets 2015.
    &["-O"],
];

const BAD_N: &str = "N must be an even number from 2 to 100";
const TOO_LONG: &str = "the input is too long: N's line must end within the first MiB";

fn generator(arguments: &[&str]) -> Outcome {
    feed(command(SUBMISSION).args(arguments), b"")
}

fn has_lone_cr(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    text.replace("\r\n", "").contains('\r')
}

fn compile(mut rustc: Command, flags: &[&str], folder: &Path) -> PathBuf {
    println!("trying {rustc:?} {flags:?}");
    fs::write(folder.join("main.rs"), generator(&[]).stdout).unwrap();
    rustc.current_dir(folder).args(flags);
    succeed(rustc.args(["-Dwarnings", "-Funsafe_code", "main.rs"]));
    folder.join(format!("main{}", env::consts::EXE_SUFFIX))
}

fn compile_and_check(rustc: Command, flags: &[&str], folder: &Path) {
    let program = compile(rustc, flags, folder);
    let run = |input: &[u8]| feed(&mut command(&program), input);

    for n in 0..=102 {
        let right = match every_n().any(|even| even == n) {
            true => Outcome::printed(&expected(n)),
            false => Outcome::failed(2, BAD_N),
        };
        assert_eq!(run(format!("{n}\n").as_bytes()), right, "N = {n}");
    }
    // Unlike the command, the file does not take a lone CR for the end of a line.
    for &(input, n) in ACCEPTED.iter().filter(|(input, _)| !has_lone_cr(input)) {
        assert_eq!(run(input), Outcome::printed(&expected(n)), "{input:?}");
    }
    for input in ["", "\n", "-4", "four", "4 6", "4\0", "4\r6\r"] {
        run(input.as_bytes()).assert_failed(2, BAD_N);
    }
    run(b"\xff\xfe4\0").assert_failed(2, BAD_N);

    let table: String = every_n().map(expected).collect();
    let compiled = fs::read(&program).unwrap();
    let is_stored = String::from_utf8_lossy(&compiled).contains(&table);
    assert!(is_stored, "the table is not stored in the program");
}

/// Takes the compiler that `variable` names, or else rustup's.
fn check_old_compiler(version: &str, variable: &str) {
    let rustc = || match env::var_os(variable) {
        Some(path) => Command::new(path),
        None => {
            let mut rustup = Command::new("rustup");
            rustup.args(["run", version, "rustc"]);
            rustup
        }
    };
    let found = succeed(rustc().arg("--version"));
    assert!(found.starts_with(&format!("rustc {version}.")), "{found}");
    let folder = scratch(variable);
    for edition in ["2015", "2018", "2021"] {
        compile_and_check(rustc(), &["--edition", edition, "-O"], &folder);
    }
}

#[test]
fn passes_with_each_judges_flags() {
    let folder = scratch("judges");
    for flags in JUDGES {
        compile_and_check(rustc(), flags, &folder);
    }
}

#[test]
#[ignore = "needs rustc 1.56"]
fn passes_on_rustc_1_56() {
    check_old_compiler("1.56", "RUSTC_1_56");
}

#[test]
#[ignore = "needs rustc 1.70"]
fn passes_on_rustc_1_70() {
    check_old_compiler("1.70", "RUSTC_1_70");
}

#[test]
fn the_line_must_end_within_a_mebibyte() {
    const LIMIT: usize = 1 << 20;
    let program = compile(rustc(), &["-O"], &scratch("limit"));
    for padding in [" ", "\n", "0"] {
        let run = |count, rest| {
            let input = padding.repeat(count) + rest;
            feed(&mut command(&program), input.as_bytes())
        };
        let ten = Outcome::printed(&expected(10));
        assert_eq!(run(LIMIT - 3, "10\nmore"), ten);
        assert_eq!(run(LIMIT - 2, "10"), ten);
        run(LIMIT - 2, "11").assert_failed(2, BAD_N);
        run(LIMIT - 2, "10\n").assert_failed(2, TOO_LONG);
        // Cut at the limit or just after it, this would read as 10.
        run(LIMIT - 2, "100").assert_failed(2, TOO_LONG);
        run(LIMIT - 1, "100").assert_failed(2, TOO_LONG);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn tells_a_bad_stream_from_a_bad_n() {
    use common::broken::{closed_socket, full_disk};
    let program = compile(rustc(), &["-O"], &scratch("streams"));
    let read = |path| feed(command(&program).stdin(fs::File::open(path).unwrap()), b"");
    assert_eq!(read("/dev/null"), Outcome::failed(2, BAD_N));
    assert_eq!(read("/dev/zero"), Outcome::failed(2, TOO_LONG));
    assert_eq!(read("/"), Outcome::failed(1, "cannot read the input"));
    for stdout in [full_disk().into(), closed_socket()] {
        let outcome = feed(command(&program).stdout(stdout), b"4\n");
        assert_eq!(outcome, Outcome::failed(1, "cannot write the answer"));
    }
}

#[test]
fn is_small_ascii_and_stands_alone() {
    let source = generator(&[]).stdout;
    assert!(source.len() <= 4096, "{} bytes", source.len());
    assert!(source.is_ascii());
    assert!(source.contains("// Generated by coinflip-submission"));
    for banned in ["include", "extern", "std::os", "cfg"] {
        assert!(!source.contains(banned), "{banned:?}");
    }
}

#[test]
fn holds_the_formula_that_fills_the_library() {
    let formula = include_str!("../src/formula.rs");
    assert!(generator(&[]).stdout.contains(formula));
}

#[test]
fn writes_a_file_on_request() {
    let file = scratch("output").join("main.rs");
    fs::write(&file, "old text ".repeat(1000)).unwrap();
    let name = file.to_str().unwrap();
    assert_eq!(generator(&["-o", name]), Outcome::printed(""));
    let written = fs::read_to_string(&file).unwrap();
    assert_eq!(generator(&[]), Outcome::printed(&written));
    // Neither of these could be synced to a disk.
    if cfg!(target_os = "linux") {
        assert_eq!(generator(&["-o", "/dev/null"]), Outcome::printed(""));
        assert_eq!(
            generator(&["-o", "/dev/stdout"]),
            Outcome::printed(&written)
        );
    }
    generator(&["-o", &format!("{name}/inside")]).assert_failed(1, "cannot write");
    generator(&["-o", "no such folder/a\n\x1b[2J"])
        .assert_failed(1, r#"cannot write "no such folder/a\n\u{1b}[2J": "#);
    // The name is cut at 512 characters, of which the first is its quotation mark.
    let too_long = generator(&["-o", &"x".repeat(5000)]);
    too_long.assert_failed(1, &format!("cannot write \"{}: ", "x".repeat(511)));
    too_long.assert_failed(1, "(os error");
}

#[test]
fn a_dash_means_standard_output() {
    let folder = scratch("dash");
    let run = |arguments: &[&str]| {
        feed(
            command(SUBMISSION).current_dir(&folder).args(arguments),
            b"",
        )
    };
    assert_eq!(run(&["-o", "-"]), generator(&[]));
    assert_eq!(run(&["--"]), generator(&[]));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    for name in ["./-", "--"] {
        assert_eq!(run(&["-o", name]), Outcome::printed(""));
        assert!(folder.join(name).is_file());
    }
}

#[test]
fn refuses_bad_arguments() {
    generator(&["x.rs"]).assert_failed(2, "unknown argument 'x.rs'");
    generator(&["-4"]).assert_failed(2, "unknown argument '-4'");
    generator(&["--", "-h"]).assert_failed(2, "unknown argument '-h'");
    generator(&["-o"]).assert_failed(2, "one file name");
    generator(&["-o", "a", "-o", "b"]).assert_failed(2, "one file name");
}
