//! Every way to get the release binary gives the fast one.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::elf::{self, DYNAMIC, INTERPRETER};
use common::{Outcome, ROOT, cargo, command, expected, feed, release_binary, scratch, succeed};

fn assert_fast_build(binary: &Path) {
    let file = fs::read(binary).unwrap();
    assert!(file.len() <= 190_000, "{} bytes", file.len());
    // With no dynamic segment, no symbol can be left for a loader to find.
    for segment in elf::segments(&file) {
        assert!(![DYNAMIC, INTERPRETER].contains(&segment.kind));
    }
    let outcome = feed(&mut command(binary), b"100\n");
    assert_eq!(outcome, Outcome::printed(&expected(100)));
}

fn assert_installs_fast_build(folder: &Path, source: &[&str]) {
    let mut cargo = cargo(&folder.join("target"));
    cargo.current_dir(folder).env("CARGO_HOME", folder);
    succeed(cargo.args(["install", "--root", "."]).args(source));
    assert_fast_build(&folder.join("bin/coinflip"));
}

#[test]
fn from_cargo_build() {
    assert_fast_build(release_binary());
}

#[test]
#[ignore = "needs a git checkout, and tests its last commit"]
fn from_cargo_install_git() {
    assert_installs_fast_build(&scratch("git"), &["--git", &format!("file://{ROOT}")]);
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
    assert_installs_fast_build(&folder, &["--path", name]);
}
