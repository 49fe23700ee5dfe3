//! What the firmware tests share: this file builds the images of `tests/firmware`.

// Each test file uses its own part of this module.
#![allow(dead_code)]

#[cfg(unix)]
pub mod board;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{ROOT, built_path, cargo, elf, scratch};

const FLASH_SIZE: usize = 256 * 1024;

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

/// A copy of the folder with its package renamed, as the firmware's README asks of a user.
pub fn copy_of_folder(name: &str) -> PathBuf {
    fn copy_files(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = to.join(entry.file_name());
            match entry.path().is_dir() {
                true if entry.file_name() == "target" => {}
                true => copy_files(&entry.path(), &to),
                false => _ = fs::copy(entry.path(), to).unwrap(),
            }
        }
    }
    let copy = scratch(name);
    copy_files(&folder(), &copy);
    let manifest = fs::read_to_string(copy.join("Cargo.toml")).unwrap();
    let manifest = manifest.replace("\"../..\"", &format!("{ROOT:?}"));
    let manifest = manifest.replacen("\"microbit\"", "\"renamed\"", 1);
    fs::write(copy.join("Cargo.toml"), manifest).unwrap();
    copy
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

/// What a board would get. Fails if the image has bytes outside flash, which only QEMU would load.
pub fn flash(image: &Path) -> Vec<u8> {
    let file = fs::read(image).unwrap();
    let mut segments = elf::segments(&file);
    segments.retain(|segment| segment.kind == elf::LOAD && segment.file_size > 0);
    let mut flash = Vec::new();
    for segment in segments {
        let (start, size) = (segment.load_address, segment.file_size);
        let end = start + size;
        assert!(end <= FLASH_SIZE, "outside flash: {image:?} {segment:x?}");
        flash.resize(flash.len().max(end), 0xff);
        flash[start..end].copy_from_slice(&file[segment.offset..][..size]);
    }
    flash
}

/// The bytes of `.data`, `.bss` and `.uninit`.
pub fn static_ram(image: &Path) -> usize {
    let mut segments = elf::segments(&fs::read(image).unwrap());
    segments.retain(|segment| segment.kind == elf::LOAD && segment.is_writable);
    segments.iter().map(|segment| segment.memory_size).sum()
}

pub fn link(example: &str) -> PathBuf {
    built_path(&mut build(example, &target_dir()), "executable")
}
