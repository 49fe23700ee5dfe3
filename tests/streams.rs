//! Streams that split, stall or fail, made with real kernel objects.

#![cfg(target_os = "linux")]

mod common;

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::process::{Child, Command};

use common::{Outcome, TIME_LIMIT, binaries, command, eventually, expected, feed, finish, succeed};

const SUBMISSION: &str = env!("CARGO_BIN_EXE_coinflip-submission");

/// Each way to make either program print, given `4` on standard input.
fn printing_commands() -> Vec<Command> {
    let mut commands = Vec::new();
    for program in binaries().chain([SUBMISSION.as_ref()]) {
        for flag in [None, Some("--help"), Some("--version")] {
            let mut command = command(program);
            command.args(flag);
            commands.push(command);
        }
    }
    commands
}

fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

fn closed_socket() -> OwnedFd {
    let (socket, _peer) = UnixStream::pair().unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    socket.into()
}

/// Stops and continues `child` once it blocks. That cuts a partial write short, and fails a
/// call on a socket that has a timeout with EINTR: see signal(7).
fn interrupt(child: &Child) {
    let stat = format!("/proc/{}/stat", child.id());
    for (state, signal) in [(") S", "STOP"), (") T", "CONT")] {
        let is_in_state = || fs::read_to_string(&stat).unwrap().contains(state);
        assert!(eventually(is_in_state), "never reached {state}");
        succeed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]));
    }
}

#[test]
fn reads_may_split_anywhere() {
    let input = "\u{feff}\r\n100\r\n".as_bytes();
    for binary in binaries() {
        for size in 1..input.len() {
            // A read returns one datagram and no more.
            let (sender, stdin) = UnixDatagram::pair().unwrap();
            for piece in input.chunks(size) {
                sender.send(piece).unwrap();
            }
            let outcome = feed(command(binary).stdin(OwnedFd::from(stdin)), b"");
            assert_eq!(outcome, Outcome::printed(&expected(100)), "size {size}");
        }
    }
}

#[test]
fn a_failed_read_exits_1() {
    for binary in binaries() {
        let folder = File::open("/").unwrap();
        feed(command(binary).stdin(folder), b"")
            .assert_failed(1, "cannot read standard input: Is a directory");
        let write_only = full_disk();
        feed(command(binary).stdin(write_only), b"")
            .assert_failed(1, "cannot read standard input: Bad file descriptor");
    }
}

#[test]
fn a_failed_write_exits_1() {
    for mut command in printing_commands() {
        feed(command.stdout(full_disk()), b"4\n")
            .assert_failed(1, "cannot write to standard output: No space left");
        let read_only = File::open("/dev/null").unwrap();
        feed(command.stdout(read_only), b"4\n")
            .assert_failed(1, "cannot write to standard output: Bad file descriptor");
    }
    feed(command(SUBMISSION).args(["-o", "/dev/full"]), b"").assert_failed(1, "No space left");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for mut command in printing_commands() {
        let outcome = feed(command.stdout(closed_socket()), b"4\n");
        assert_eq!(outcome, Outcome::printed(""), "{command:?}");
    }
}

#[test]
fn the_status_survives_a_failing_stderr() {
    for program in binaries().chain([SUBMISSION.as_ref()]) {
        for (flag, status) in [("--bad", 2), ("--help", 1)] {
            for stderr in [full_disk().into(), closed_socket()] {
                let mut command = command(program);
                command.arg(flag).stdout(full_disk()).stderr(stderr);
                assert_eq!(feed(&mut command, b"").status, Some(status), "{command:?}");
            }
        }
    }
}

#[test]
fn an_interrupted_read_is_retried() {
    for binary in binaries() {
        let (mut sender, stdin) = UnixStream::pair().unwrap();
        stdin.set_read_timeout(Some(TIME_LIMIT)).unwrap();
        let child = command(binary).stdin(OwnedFd::from(stdin)).spawn().unwrap();
        interrupt(&child);
        sender.write_all(b"4\n").unwrap();
        assert_eq!(finish(child), Outcome::printed(&expected(4)));
    }
}

#[test]
fn an_interrupted_write_is_retried() {
    for binary in binaries() {
        let (receiver, mut stdout) = UnixStream::pair().unwrap();
        stdout.set_nonblocking(true).unwrap();
        while stdout.write(&[0; 4096]).is_ok() {}
        stdout.set_nonblocking(false).unwrap();
        stdout.set_write_timeout(Some(TIME_LIMIT)).unwrap();
        let stdout = OwnedFd::from(stdout);
        let child = command(binary).arg("4").stdout(stdout).spawn().unwrap();
        interrupt(&child);
        let received = io::read_to_string(receiver).unwrap();
        assert_eq!(finish(child), Outcome::printed(""));
        assert_eq!(received.trim_start_matches('\0'), expected(4));
    }
}

#[test]
// A pipe holds 16 pages, and with larger pages the whole answer would fit in the last.
#[cfg(target_arch = "x86_64")]
fn a_short_write_is_completed() {
    const FILLER: usize = 15 * 4096;
    let script = format!("head -c {FILLER} /dev/zero; exec \"$0\" 100");
    for binary in binaries() {
        let child = command("sh").args(["-c", &script]).arg(binary).spawn();
        let child = child.unwrap();
        interrupt(&child);
        let mut outcome = finish(child);
        outcome.stdout.drain(..FILLER);
        assert_eq!(outcome, Outcome::printed(&expected(100)));
    }
}
