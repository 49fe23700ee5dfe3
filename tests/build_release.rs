//! Every way to get the release binary gives the bare one. A debug build, or `use-libc`, is hosted.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

mod common;

use std::fs;
use std::path::Path;

use common::elf;
use common::{
    Outcome, ROOT, build_release, built_path, cargo, cargo_in, command, expected, feed, scratch,
    succeed,
};

fn assert_bare_build(binary: &Path) {
    elf::assert_bare_and_small(&fs::read(binary).unwrap());
    let outcome = feed(&mut command(binary), b"100\n");
    assert_eq!(outcome, Outcome::printed(&expected(100)));
}

fn assert_installs_bare_build(folder: &Path, source: &[&str]) {
    let mut cargo = cargo_in(folder);
    cargo.env("CARGO_HOME", folder);
    succeed(cargo.args(["install", "-vv", "--root", "."]).args(source));
    assert_bare_build(&folder.join("bin/coinflip"));
}

#[test]
fn from_cargo_build() {
    assert_bare_build(&build_release(&scratch("build"), &["-vv"]));
}

#[test]
#[ignore = "needs a git checkout, and tests its last commit"]
fn from_cargo_install_git() {
    assert_installs_bare_build(&scratch("git"), &["--git", &format!("file://{ROOT}")]);
}

#[test]
fn from_cargo_install_path() {
    assert_installs_bare_build(&scratch("path"), &["--path", ROOT]);
}

#[test]
fn a_debug_build_is_hosted() {
    let mut cargo = cargo(&scratch("debug"));
    let binary = built_path(cargo.args(["build", "--bin=coinflip"]), "executable");
    let file = fs::read(binary).unwrap();
    assert!(elf::has_segment(&file, elf::INTERPRETER));
}

#[test]
fn use_libc_gives_a_hosted_and_hardened_build() {
    let binary = build_release(&scratch("use-libc"), &["--features=use-libc"]);
    let file = fs::read(binary).unwrap();
    assert!(elf::has_segment(&file, elf::INTERPRETER));
    assert!(elf::has_segment(&file, elf::RELRO));
    assert!(elf::is_position_independent(&file));
}
