//! Streams that split, stall or fail, made with real kernel objects.

#![cfg(target_os = "linux")]

mod common;

use std::fs::{self, File};
use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::path::Path;
use std::process::{self, Child, Command};
use std::time::Duration;

use common::broken::{closed_socket, full_disk};
use common::{
    Outcome, SUBMISSION, TIME_LIMIT, binaries, collect, command, eventually, expected, feed,
    finish, programs, scratch, succeed,
};

/// Each way to make either program print, given `4` on standard input.
fn printing_commands() -> Vec<Command> {
    let mut commands = Vec::new();
    for program in programs() {
        for flag in [None, Some("--help"), Some("--version")] {
            let mut command = command(program);
            command.args(flag);
            commands.push(command);
        }
    }
    commands
}

/// A non-blocking socket with no room, and its other end.
fn full_socket() -> (UnixStream, UnixStream) {
    let (mut socket, peer) = UnixStream::pair().unwrap();
    socket.set_nonblocking(true).unwrap();
    while socket.write(&[0; 4096]).is_ok() {}
    (socket, peer)
}

/// Stops and continues `child` once it blocks. That cuts a partial write short, and fails a
/// call on a socket that has a timeout with EINTR: see signal(7). A child that spins never blocks.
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
        // Closing a socket with input unread resets it.
        let (reset, _) = full_socket();
        feed(command(binary).stdin(OwnedFd::from(reset)), b"")
            .assert_failed(1, "cannot read standard input: Connection reset by peer");
    }
}

/// The limit cuts the first write short with no error. Only a write of the rest fails.
#[test]
fn a_file_size_limit_is_named() {
    let folder = scratch(&format!("limit-{}", process::id()));
    let run = |program: &Path, arguments: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}");
        let mut shell = command("sh");
        shell.current_dir(&folder).args(["-c", &script]);
        feed(shell.arg(program), b"")
    };
    let printing_failed = "cannot write to standard output: File too large";
    for binary in binaries() {
        run(binary, "100 >answer").assert_failed(1, printing_failed);
    }
    run(SUBMISSION.as_ref(), ">s.rs").assert_failed(1, printing_failed);
    run(SUBMISSION.as_ref(), "-o s.rs").assert_failed(1, "cannot write \"s.rs\": File too large");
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
    for program in programs() {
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
fn a_read_outlasts_a_signal_and_a_non_blocking_stream() {
    for (binary, is_non_blocking) in binaries().flat_map(|b| [(b, false), (b, true)]) {
        let (mut sender, stdin) = UnixStream::pair().unwrap();
        stdin.set_read_timeout(Some(TIME_LIMIT)).unwrap();
        stdin.set_nonblocking(is_non_blocking).unwrap();
        let child = command(binary).stdin(OwnedFd::from(stdin)).spawn().unwrap();
        for piece in ["1", "0\n"] {
            interrupt(&child);
            sender.write_all(piece.as_bytes()).unwrap();
        }
        assert_eq!(finish(child), Outcome::printed(&expected(10)));
    }
}

#[test]
fn a_write_outlasts_a_signal_and_a_non_blocking_stream() {
    for (program, is_non_blocking) in programs().flat_map(|p| [(p, false), (p, true)]) {
        for flag in ["--help", "--bad"] {
            let usual = feed(command(program).arg(flag), b"");
            let (socket, receiver) = full_socket();
            socket.set_write_timeout(Some(TIME_LIMIT)).unwrap();
            socket.set_nonblocking(is_non_blocking).unwrap();
            // Only the stream in use is full, so that waiting on the other one would show.
            let full = OwnedFd::from(socket);
            let child = match flag {
                "--help" => command(program).arg(flag).stdout(full).spawn().unwrap(),
                _ => command(program).arg(flag).stderr(full).spawn().unwrap(),
            };
            interrupt(&child);
            let received = collect(Some(receiver));
            assert_eq!(finish(child).status, usual.status);
            let received = received.join().unwrap();
            assert_eq!(
                received.trim_start_matches('\0'),
                usual.stdout + &usual.stderr
            );
        }
    }
}

#[test]
fn a_timeout_that_the_parent_set_still_ends_the_run() {
    for binary in binaries() {
        for (operand, action) in [
            (None, "read standard input"),
            (Some("4"), "write to standard output"),
        ] {
            let (socket, _peer) = full_socket();
            socket.set_nonblocking(false).unwrap();
            let timeout = Some(Duration::from_millis(10));
            socket.set_read_timeout(timeout).unwrap();
            socket.set_write_timeout(timeout).unwrap();
            let stdin = OwnedFd::from(socket);
            let stdout = stdin.try_clone().unwrap();
            feed(
                command(binary).args(operand).stdin(stdin).stdout(stdout),
                b"",
            )
            .assert_failed(1, &format!("{action}: Resource temporarily unavailable"));
        }
    }
}

#[test]
fn each_message_is_one_write() {
    let long_name = "\x1b".repeat(4000);
    let cases: [&[&str]; 4] = [&["5"], &["--bad"], &["--help"], &["-o", &long_name]];
    for (program, arguments) in programs().flat_map(|p| cases.map(|case| (p, case))) {
        let (receiver, stderr) = UnixDatagram::pair().unwrap();
        let mut command = command(program);
        command.args(arguments).stdout(full_disk());
        let usual = feed(&mut command, b"");
        assert!(usual.stderr.ends_with('\n'), "{usual:?}");
        feed(command.stderr(OwnedFd::from(stderr)), b"");
        // Each write is a datagram of its own.
        let mut first = [0; 4096];
        let length = receiver.recv(&mut first).unwrap();
        assert_eq!(String::from_utf8_lossy(&first[..length]), usual.stderr);
    }
}

#[test]
// A pipe holds 16 pages, and with larger pages the whole answer would fit in the last.
#[cfg(target_arch = "x86_64")]
fn a_short_write_is_completed() {
    use std::os::unix::fs::OpenOptionsExt;
    const FILLER: usize = 15 * 4096;
    const O_NONBLOCK: i32 = 0o4000;
    for (binary, flags) in binaries().flat_map(|b| [(b, 0), (b, O_NONBLOCK)]) {
        // The pipe is `cat`'s output. Opened afresh, it takes flags of its own.
        let mut owner = command("cat").spawn().unwrap();
        let path = format!("/proc/{}/fd/1", owner.id());
        let mut pipe = File::options()
            .write(true)
            .custom_flags(flags)
            .open(path)
            .unwrap();
        pipe.write_all(&[0; FILLER]).unwrap();
        let child = command(binary).arg("100").stdout(pipe).spawn().unwrap();
        interrupt(&child);
        let received = collect(owner.stdout.take());
        assert_eq!(finish(child), Outcome::printed(""));
        owner.wait().unwrap();
        assert_eq!(received.join().unwrap()[FILLER..], expected(100));
    }
}
