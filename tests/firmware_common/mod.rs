//! What the firmware tests share: this file builds the images of `tests/firmware`.

// Each test file uses its own part of this module.
#![allow(dead_code)]

#[cfg(unix)]
pub mod board;
pub mod project;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{ROOT, built_path, cargo, elf, succeed};

const FLASH_SIZE: usize = 256 * 1024;
/// What a board's flash reads where nothing has been written.
const ERASED: u8 = 0xff;
pub const RAM_START: usize = 0x2000_0000;
pub const RAM_SIZE: usize = 16 * 1024;
pub const LINKERS: [&str; 2] = ["rust-lld", "arm-none-eabi-ld"];

/// Each sends the answer for N = 8, within this much flash.
pub const SIZE_IMAGES: [(&str, usize); 5] = [
    ("size_answer", 175_400),
    ("size_two_callers", 175_400),
    ("size_parse", 178_000),
    ("size_generate", 704),
    ("size_const", 512),
];

/// The examples that answer each line, and the flash that each may take.
pub const CONSOLES: [(&str, usize); 4] = [
    ("generator", 3328),
    ("interrupt", 3584),
    ("terminal", 4096),
    ("table", FLASH_SIZE),
];

pub fn folder() -> PathBuf {
    Path::new(ROOT).join("tests/firmware")
}

pub fn target_dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("firmware")
}

/// With the `no-panic` feature, so a build that succeeds proves that the image cannot panic.
pub fn build(example: &str, target_dir: &Path) -> Command {
    let mut cargo = cargo(target_dir);
    cargo.current_dir(folder());
    cargo.args(["build", "--release", "--features=no-panic"]);
    cargo.args(["--example", example]);
    cargo
}

fn loaded_segments(file: &[u8]) -> impl Iterator<Item = elf::Segment> {
    let segments = elf::segments(file).into_iter();
    segments.filter(|segment| segment.kind == elf::LOAD && segment.file_size > 0)
}

/// A board gets only flash, so any bytes that an image loads into RAM would be missing.
fn assert_all_in_flash(image: &Path) {
    for segment in loaded_segments(&fs::read(image).unwrap()) {
        let end = segment.load_address + segment.file_size;
        assert!(end <= FLASH_SIZE, "outside flash: {image:?} {segment:x?}");
    }
}

/// What a board would get, up to the image's last byte.
pub fn flash(image: &Path) -> Vec<u8> {
    assert_all_in_flash(image);
    let file = fs::read(image).unwrap();
    let mut flash = Vec::new();
    for segment in loaded_segments(&file) {
        let (start, size) = (segment.load_address, segment.file_size);
        let end = start + size;
        flash.resize(flash.len().max(end), ERASED);
        flash[start..end].copy_from_slice(&file[segment.offset..][..size]);
    }
    flash
}

/// As `flash`, but by way of the README's HEX file, which has no padding between sections.
fn flash_from_hex(image: &Path) -> Vec<u8> {
    assert_all_in_flash(image);
    let [hex, binary] = ["hex", "bin"].map(|extension| image.with_extension(extension));
    let objcopy = |flags: &str, files: [&Path; 2]| {
        let mut objcopy = Command::new("arm-none-eabi-objcopy");
        succeed(objcopy.args(flags.split(' ')).args(files));
    };
    objcopy("-O ihex", [image, &hex]);
    // On the image itself, `--gap-fill` would also fill the addresses between flash and RAM.
    let to_binary = format!("-I ihex -O binary --gap-fill={ERASED}");
    objcopy(&to_binary, [&hex, &binary]);
    fs::read(binary).unwrap()
}

/// The bytes of every section in RAM. The stack counts only if an owner has added a RAM rule.
pub fn static_ram(image: &Path) -> usize {
    let mut segments = elf::segments(&fs::read(image).unwrap());
    segments.retain(|segment| segment.kind == elf::LOAD && segment.is_writable);
    segments.iter().map(|segment| segment.memory_size).sum()
}

pub fn link(example: &str) -> PathBuf {
    built_path(&mut build(example, &target_dir()), "executable")
}
