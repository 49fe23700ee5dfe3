//! A user's firmware project, which a test changes as its owner would.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::LINKERS;
use crate::common::{ROOT, built_path, cargo, copy_files, scratch};

/// The comment in `microbit.ld` that marks where an owner adds a rule.
pub const PLACE_FOR_RULES: &str = "/* Rules of your own go here";

pub struct Project {
    pub folder: PathBuf,
}

impl Project {
    /// A copy of `tests/firmware` with its package renamed, as the firmware's README asks.
    pub fn copy(name: &str) -> Self {
        let folder = scratch(name);
        copy_files(&super::folder(), &folder);
        let copy = Self { folder };
        copy.edit("Cargo.toml", "\"../..\"", &format!("{ROOT:?}"));
        copy.edit("Cargo.toml", "\"microbit\"", "\"renamed\"");
        copy
    }

    /// A package that has `tests/firmware` as a dependency, and the same examples.
    pub fn dependent(name: &str) -> Self {
        let (folder, template) = (scratch(name), super::folder());
        for part in [".cargo", "examples"] {
            copy_files(&template.join(part), &folder.join(part));
        }
        let dependent = Self { folder };
        let manifest = format!(
            "package = {{ name = 'dependent', edition = '2024' }}\n\
             dependencies.coinflip.path = {ROOT:?}\n\
             dependencies.microbit.path = {template:?}\n\
             [workspace]"
        );
        dependent.write("Cargo.toml", &manifest);
        dependent
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.join(file), text).unwrap();
    }

    /// Replaces the first `old`.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}");
        self.write(file, &text.replacen(old, new, 1));
    }

    /// Writes the example `checks`. For each block of code, it sends `y` if that ends in `true`.
    pub fn write_checks(&self, blocks: impl IntoIterator<Item = impl Display>) {
        // No string: a `.rodata` would draw stray constants to flash, and hide a fault.
        let send =
            |block| format!("uart.send([if unsafe {{ {block} }} {{ b'y' }} else {{ b'n' }}]);\n");
        let checks: String = blocks.into_iter().map(send).collect();
        println!("trying:\n{checks}");
        let program = format!(
            "#![no_std] #![no_main] #![allow(warnings)]
            use core::{{hint::black_box, mem::MaybeUninit}};
            #[unsafe(no_mangle)]
            extern \"C\" fn reset() -> ! {{
                let mut uart = microbit::Uart::start();
                {checks}
                microbit::halt()
            }}"
        );
        self.write("examples/checks.rs", &program);
    }

    /// With each linker, in debug and in release.
    pub fn builds(&self, example: &str) -> impl Iterator<Item = Command> {
        LINKERS.into_iter().flat_map(move |linker| {
            ["--profile=dev", "--release"].map(|profile| {
                let mut cargo = cargo(&self.folder.join("target").join(linker));
                cargo.current_dir(&self.folder);
                cargo.env("CARGO_TARGET_THUMBV6M_NONE_EABI_LINKER", linker);
                cargo.args(["build", "--example", example, profile]);
                cargo
            })
        })
    }

    pub fn images(&self, example: &str) -> impl Iterator<Item = PathBuf> {
        let builds = self.builds(example);
        builds.map(|mut cargo| built_path(&mut cargo, "executable"))
    }
}

/// An argument for Cargo.
pub fn link_flag(flag: &str) -> String {
    format!("--config=target.thumbv6m-none-eabi.rustflags=['-Clink-arg={flag}']")
}
