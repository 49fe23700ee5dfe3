//! `coinflip`'s arguments and input, on both start-up paths.

mod common;

use std::io::Write;
use std::thread;

use common::{ACCEPTED, Outcome, binaries, command, every_n, expected, feed, finish, programs};

const REFUSED: &[(&[u8], &str)] = &[
    (b"", "no input"),
    (b" \n\n", "no input"),
    (b"\xef\xbb\xbf\r\n", "no input"),
    (b"5\n", "odd N has no solution"),
    (b"99\n", "odd N has no solution"),
    (b"0\n", "out of range"),
    (b"1\n", "out of range"),
    (b"102\n", "out of range"),
    (b"-4\n", "out of range"),
    (b"99999999999999999999999\n", "out of range"),
    (b"four\n", "not a number"),
    (b"4.0\n", "not a number"),
    (b"4 6\n", "not a number"),
    (b"4\0\n", "not a number"),
    (b"N\n4\n", "not a number"),
    ("４\n".as_bytes(), "digits 0-9"),
    (b"\xff\xfe4\0\r\0\n\0", "not UTF-8"),
    (b"\xfe\xff\x004\0\r\0\n", "not UTF-8"),
];

const TOO_LONG: &str = "within the first 1024 bytes";

#[test]
fn prints_every_answer() {
    for binary in binaries() {
        for n in every_n() {
            let answer = Outcome::printed(&expected(n));
            let line = format!("{n}\n");
            assert_eq!(feed(&mut command(binary), line.as_bytes()), answer);
            assert_eq!(feed(command(binary).arg(n.to_string()), b"5\n"), answer);
        }
    }
}

#[test]
fn accepts_input_as_people_save_it() {
    for binary in binaries() {
        for &(input, n) in ACCEPTED {
            let outcome = feed(&mut command(binary), input);
            assert_eq!(outcome, Outcome::printed(&expected(n)), "{input:?}");
        }
    }
}

#[test]
fn names_the_cause_of_a_refusal() {
    for binary in binaries() {
        for &(input, cause) in REFUSED {
            feed(&mut command(binary), input).assert_failed(2, cause);
        }
    }
}

#[test]
fn never_echoes_a_bad_n() {
    let text = "\x1b[2Jsecret";
    for binary in binaries() {
        let from_stdin = feed(&mut command(binary), text.as_bytes());
        let like_an_option = feed(&mut command(binary), format!("--{text}").as_bytes());
        let as_argument = feed(command(binary).arg(text), b"");
        for outcome in [from_stdin, like_an_option, as_argument] {
            outcome.assert_failed(2, "coinflip: ");
            assert!(!outcome.stderr.contains("secret"), "{outcome:?}");
        }
    }
}

#[test]
fn names_an_unknown_option_safely() {
    let (longest, too_long) = ("-".repeat(40), "-".repeat(20_000));
    let cases = [
        ("--coins", "--coins"),
        ("-x", "-x"),
        ("-\x1b[2J\n\x7f\u{9b}", r"-\x1b[2J\n\x7f\xc2\x9b"),
        (&longest, &longest),
        (&too_long, &format!("{longest}...")),
    ];
    for program in programs() {
        for (option, shown) in cases {
            let cause = format!(": unknown option '{shown}': see --help");
            feed(command(program).arg(option), b"").assert_failed(2, &cause);
        }
    }
}

#[test]
fn two_dashes_end_the_options() {
    let four = Outcome::printed(&expected(4));
    for binary in binaries() {
        let run = |arguments: &[&str], input| feed(command(binary).args(arguments), input);
        assert_eq!(run(&["--", "4"], b"6"), four);
        assert_eq!(run(&["4", "--"], b"6"), four);
        assert_eq!(run(&["--"], b"4"), four);
        run(&["--", "--help"], b"4").assert_failed(2, "not a number");
        run(&["--", "--"], b"4").assert_failed(2, "not a number");
        run(&["4", "--", "6"], b"4").assert_failed(2, "too many arguments");
    }
}

#[test]
fn the_line_must_end_within_1024_bytes() {
    for binary in binaries() {
        for padding in [" ", "\n", "0"] {
            let run = |count, rest: &str| {
                let input = padding.repeat(count) + rest;
                feed(&mut command(binary), input.as_bytes())
            };
            let ten = Outcome::printed(&expected(10));
            assert_eq!(run(1021, "10\n"), ten);
            assert_eq!(run(1021, "10\r\n"), ten);
            assert_eq!(run(1022, "10"), ten);
            assert_eq!(run(0, &format!("10\n{}", "x".repeat(5000))), ten);
            run(1022, "10\n").assert_failed(2, TOO_LONG);
            // Cut at the limit, this would read as 10.
            run(1022, "100").assert_failed(2, TOO_LONG);
        }
    }
}

#[test]
fn refuses_endless_input() {
    for binary in binaries() {
        for byte in *b"\n 4\0" {
            let mut child = command(binary).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            thread::spawn(move || while stdin.write_all(&[byte; 100]).is_ok() {});
            finish(child).assert_failed(2, TOO_LONG);
        }
    }
}

#[test]
fn answers_before_the_end_of_input() {
    for binary in binaries() {
        for line in [b"4\n", b"4\r"] {
            let child = command(binary).spawn().unwrap();
            child.stdin.as_ref().unwrap().write_all(line).unwrap();
            assert_eq!(finish(child), Outcome::printed(&expected(4)));
        }
    }
}

#[test]
fn refuses_bad_arguments() {
    let cases: &[(&[&str], &str)] = &[
        (&["5"], "odd"),
        (&["-4"], "out of range"),
        (&["four"], "not a number"),
        (&[""], "no input"),
        (&["4", "6"], "too many arguments"),
        (&["4", "-x"], "unknown option"),
    ];
    for binary in binaries() {
        for &(arguments, cause) in cases {
            feed(command(binary).args(arguments), b"4\n").assert_failed(2, cause);
        }
    }
}

#[test]
#[cfg(unix)]
fn refuses_an_argument_that_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let argument = std::ffi::OsStr::from_bytes(b"4\xff");
    for binary in binaries() {
        feed(command(binary).arg(argument), b"").assert_failed(2, "not UTF-8");
    }
}
