//! The images of `tests/firmware`: what they weigh, and what they do in QEMU.

mod common;

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use coinflip::Error;
use common::{
    ROOT, assert_link_error, cargo, collect, elf, eventually, every_n, expected, scratch, succeed,
};

const TARGET: &str = "thumbv6m-none-eabi";
const QEMU_ARGUMENTS: &str = "-M microbit -nic none -display none -monitor none -serial stdio";
const CONSOLES: [&str; 2] = ["table", "generator"];
/// Each minimal image sends the answer for N = 8.
const FLASH_LIMITS: [(&str, usize); 5] = [
    ("size_answer", 175_400),
    ("size_two_callers", 175_400),
    ("size_parse", 178_000),
    ("size_generate", 1024),
    ("size_const", 512),
];
const RAM_START: u32 = 0x2000_0000;
const STACK_LIMIT: u32 = 256;

fn target_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("firmware")
}

fn firmware_cargo(action: &str, example: &str) -> Command {
    let mut cargo = cargo(&target_dir());
    cargo.current_dir(Path::new(ROOT).join("tests/firmware"));
    cargo.args([action, "--release", "--example", example]);
    cargo
}

/// A link that succeeds also proves that the image has no path to a panic.
fn link(example: &str) -> Vec<u8> {
    succeed(&mut firmware_cargo("build", example));
    fs::read(target_dir().join(format!("{TARGET}/release/examples/{example}"))).unwrap()
}

/// Boots `example` with its stack just above the start of RAM, where outgrowing it is a fault.
fn emulator(example: &str, test: &str) -> Command {
    let mut image = link(example);
    let vectors = elf::segments(&image)[0].offset;
    image[vectors..][..4].copy_from_slice(&(RAM_START + STACK_LIMIT).to_le_bytes());
    let file = scratch(test).join(example);
    fs::write(&file, image).unwrap();
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args(QEMU_ARGUMENTS.split(' '));
    qemu.arg("-kernel").arg(file);
    qemu
}

/// Firmware never exits, so this stops it once it has sent enough, or at the time limit.
#[track_caller]
fn assert_replies(mut emulator: Command, input: &[u8], replies: &str) {
    emulator.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = emulator.spawn().expect("QEMU is installed");
    child.stdin.as_ref().unwrap().write_all(input).unwrap();
    let uart = child
        .stdout
        .take()
        .map(|out| out.take(replies.len() as u64));
    let reader = collect(uart);
    eventually(|| reader.is_finished());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(reader.join().unwrap(), replies, "{emulator:?}");
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn both_consoles_give_every_answer() {
    let line = |n: usize| format!("{n}{}", ["\r", "\n", "\r\n"][n % 3]);
    let input: String = every_n().map(line).collect();
    let answers: String = every_n().map(expected).collect();
    for console in CONSOLES {
        assert_replies(emulator(console, "answers"), input.as_bytes(), &answers);
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn a_bad_line_gets_its_message_and_the_next_is_served() {
    let message = |error: Error| format!("{error}\n");
    let too_long = || "the line is too long: keep it within 64 bytes\n".to_owned();
    let dialogue = [
        (b"5".to_vec(), message(Error::Odd)),
        (b"102".to_vec(), message(Error::OutOfRange)),
        (b"four".to_vec(), message(Error::NotANumber)),
        (b"".to_vec(), message(Error::NoInput)),
        (b"\xff\xfe4".to_vec(), message(Error::NotUtf8)),
        (format!("{:>64}", 10).into_bytes(), expected(10)),
        // The head of one and the tail of the other would pass for a number.
        (format!("{:>65}", 100).into_bytes(), too_long()),
        (format!("{:>1000}", 4).into_bytes(), too_long()),
    ];
    let (mut input, mut replies) = (Vec::new(), String::new());
    for (line, reply) in dialogue {
        input.extend([&line[..], b"\r\n2\r\n"].concat());
        replies += &(reply + &expected(2));
    }
    for console in CONSOLES {
        assert_replies(emulator(console, "messages"), &input, &replies);
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
// Elsewhere Cargo stays as QEMU's parent, and stopping it would leave QEMU running.
#[cfg(unix)]
fn cargo_run_starts_the_emulator() {
    link("table");
    assert_replies(firmware_cargo("run", "table"), b"4\n", &expected(4));
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn the_minimal_images_really_send_an_answer() {
    for (example, _) in FLASH_LIMITS {
        assert_replies(emulator(example, "minimal"), b"", &expected(8));
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn images_fit_their_flash_and_need_no_static_ram() {
    let whole_part = CONSOLES.map(|console| (console, 256 * 1024));
    for (example, limit) in FLASH_LIMITS.into_iter().chain(whole_part) {
        let mut segments = elf::segments(&link(example));
        segments.retain(|segment| segment.kind == elf::LOAD);
        let flash: usize = segments.iter().map(|segment| segment.file_size).sum();
        let writable = segments.iter().filter(|segment| segment.is_writable);
        let ram: usize = writable.map(|segment| segment.memory_size).sum();
        println!("{example:17}{flash:7} B of flash, {ram} B of .data and .bss");
        assert!((1..=limit).contains(&flash), "{example}: {flash} B");
        assert_eq!(ram, 0, "{example}");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn a_planted_panic_fails_to_link() {
    let mut cargo = firmware_cargo("build", "planted_panic");
    cargo.arg("--features=planted-panic");
    assert_link_error(&mut cargo, "undefined symbol: this_firmware_can_panic");
}

#[test]
#[ignore = "needs the thumbv7em-none-eabihf and riscv32imac-unknown-none-elf targets"]
fn the_library_builds_for_other_parts() {
    for target in ["thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"] {
        succeed(cargo(&target_dir()).args(["build", "--release", "--lib", "--target", target]));
    }
}
