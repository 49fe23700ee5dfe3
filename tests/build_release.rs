//! Every way to get the release binary gives the bare one, unless `use-libc` is on.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::elf;
use common::{Outcome, ROOT, cargo, command, expected, feed, release_binary, scratch, succeed};

fn assert_bare_build(binary: &Path) {
    elf::assert_bare_and_small(&fs::read(binary).unwrap());
    let outcome = feed(&mut command(binary), b"100\n");
    assert_eq!(outcome, Outcome::printed(&expected(100)));
}

fn assert_installs_bare_build(folder: &Path, source: &[&str]) {
    let mut cargo = cargo(&folder.join("target"));
    cargo.current_dir(folder).env("CARGO_HOME", folder);
    succeed(cargo.args(["install", "--root", "."]).args(source));
    assert_bare_build(&folder.join("bin/coinflip"));
}

#[test]
fn from_cargo_build() {
    assert_bare_build(release_binary());
}

#[test]
#[ignore = "needs a git checkout, and tests its last commit"]
fn from_cargo_install_git() {
    assert_installs_bare_build(&scratch("git"), &["--git", &format!("file://{ROOT}")]);
}

#[test]
#[ignore = "needs tar"]
fn from_cargo_package() {
    let folder = scratch("package");
    succeed(cargo(&folder).args(["package", "--allow-dirty", "--no-verify"]));
    let name = concat!("coinflip-", env!("CARGO_PKG_VERSION"));
    let archive = format!("package/{name}.crate");
    let mut tar = Command::new("tar");
    succeed(tar.current_dir(&folder).args(["-xzf", &archive]));
    assert_installs_bare_build(&folder, &["--path", name]);
}

#[test]
fn use_libc_gives_a_hosted_and_hardened_build() {
    let target_dir = scratch("use-libc");
    let mut cargo = cargo(&target_dir);
    succeed(cargo.args([
        "build",
        "--release",
        "--bin=coinflip",
        "--features=use-libc",
    ]));
    let file = fs::read(target_dir.join("release/coinflip")).unwrap();
    assert!(elf::has_segment(&file, elf::INTERPRETER));
    assert!(elf::has_segment(&file, elf::RELRO));
    assert!(elf::is_position_independent(&file));
}

#[test]
fn the_probe_leaves_nothing_behind() {
    let target_dir = scratch("library");
    succeed(cargo(&target_dir).args(["build", "--release", "--lib"]));
    let units = fs::read_dir(target_dir.join("release/build")).unwrap();
    let out_dirs = units.flat_map(|unit| fs::read_dir(unit.unwrap().path().join("out")));
    let mut files: Vec<_> = out_dirs.flatten().map(|f| f.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["no-exports.map", "table.rs"]);
}
