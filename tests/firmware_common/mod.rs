//! What the firmware tests share: this file builds the images of `tests/firmware`.

// Each test file uses its own part of this module.
#![allow(dead_code)]

#[cfg(unix)]
pub mod board;

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{ROOT, built_path, cargo, elf};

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
    ("table", 256 * 1024),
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

/// The bytes of `.data` and `.bss`.
pub fn static_ram(image: &[u8]) -> usize {
    let mut segments = elf::segments(image);
    segments.retain(|segment| segment.kind == elf::LOAD && segment.is_writable);
    segments.iter().map(|segment| segment.memory_size).sum()
}

pub fn link(example: &str) -> PathBuf {
    built_path(&mut build(example, &target_dir()), "executable")
}
