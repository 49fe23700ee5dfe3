//! The build script: when it runs, how it meets a compiler's wrapper, and what a user sees of it.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{
    Outcome, ROOT, built_path, cargo, cargo_in, command, copy_files, elf, expected, feed, scratch,
    script, stdout_and_stderr, succeed, write_dependent,
};

#[test]
fn the_probe_leaves_nothing_behind() {
    let mut cargo = cargo(&scratch("library"));
    let out_dir = built_path(cargo.args(["build", "--release", "--lib"]), "out_dir");
    let files = fs::read_dir(out_dir).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["no-exports.map", "table.rs"]);
}

fn rebuilds(cargo: &mut Command) -> bool {
    succeed(cargo).contains(r#""fresh":false"#)
}

#[test]
fn a_changed_path_rebuilds_nothing() {
    let folder = scratch("dependent");
    write_dependent(&folder);
    let mut cargo = cargo_in(&folder);
    cargo.args(["build", "--release", "--message-format=json"]);
    assert!(rebuilds(&mut cargo));
    let path = format!(
        "{}/venv/bin:{}",
        folder.display(),
        env::var("PATH").unwrap()
    );
    assert!(!rebuilds(cargo.env("PATH", path)));
}

fn copy_package(name: &str) -> PathBuf {
    let (root, folder) = (Path::new(ROOT), scratch(name));
    copy_files(&root.join("src"), &folder.join("src"));
    for file in ["Cargo.toml", "build.rs", "README.md"] {
        fs::copy(root.join(file), folder.join(file)).unwrap();
    }
    folder
}

/// A build script that names no file is run again after a change to any file of its package.
#[test]
fn a_changed_readme_rebuilds_nothing() {
    let folder = copy_package("changed readme");
    let mut cargo = cargo_in(&folder);
    // In debug, because a release build's probe names files of its own.
    cargo.args(["build", "--lib", "--message-format=json"]);
    assert!(rebuilds(&mut cargo));
    fs::write(folder.join("README.md"), "Changed.").unwrap();
    assert!(!rebuilds(&mut cargo));
}

#[test]
fn the_probe_runs_again_after_a_change_to_its_sources() {
    let folder = copy_package("changed probe");
    let mut cargo = cargo_in(&folder);
    cargo.args(["build", "--release", "--lib", "--message-format=json"]);
    let mut is_bare = || succeed(&mut cargo).contains(r#""cfgs":["bare"]"#);
    assert!(is_bare());
    for source in ["probe.rs", "stream.rs", "bare/cpu.rs"] {
        let file = folder.join("src/cli").join(source);
        let text = fs::read(&file).unwrap();
        fs::write(&file, "This is not Rust.").unwrap();
        assert!(!is_bare(), "still bare with a broken {source}");
        fs::write(&file, text).unwrap();
        assert!(is_bare(), "still hosted with {source} put back");
    }
}

#[test]
fn only_a_very_verbose_build_says_why_it_is_hosted() {
    let folder = scratch("verbose");
    let linker = folder.join("linker");
    let refuse = "case $* in *-nostartfiles*) echo this linker needs libc >&2; exit 1; esac";
    script(&linker, &format!("{refuse}; exec cc \"$@\""));
    let build = |options: &[&str]| {
        let mut cargo = cargo(&scratch("verbose/target"));
        cargo.env(
            "CARGO_ENCODED_RUSTFLAGS",
            format!("-Clinker={}", linker.display()),
        );
        stdout_and_stderr(cargo.args(["build", "--release", "--lib"]).args(options)).concat()
    };
    let usual = build(&[]);
    assert!(
        !usual.contains("hosted: ") && !usual.contains("needs libc"),
        "{usual}"
    );
    for (options, cause) in [
        (&["-vv"][..], "this linker needs libc"),
        (&["-vv", "--features=use-libc"], "without `use-libc`"),
    ] {
        let verbose = build(options);
        assert!(
            verbose.contains("hosted: ") && verbose.contains(cause),
            "{verbose}"
        );
    }
}

/// The variable that names a wrapper for every call to the compiler.
const WRAPPER: &str = "RUSTC_WRAPPER";

/// Builds with `line` as the wrapper that `variable` names, which must give a program that works.
/// Returns that program's file and Cargo's log.
fn build_under_wrapper(name: &str, variable: &str, line: &str) -> (Vec<u8>, String) {
    let folder = scratch(name);
    script(&folder.join("wrapper"), line);
    let mut cargo = cargo(&folder.join("target"));
    cargo.env(variable, folder.join("wrapper"));
    cargo.args(["build", "--release", "--bin=coinflip", "-vv"]);
    let [_, log] = stdout_and_stderr(&mut cargo);
    let binary = built_path(&mut cargo, "executable");
    let file = fs::read(&binary).unwrap();
    // An instrumented program leaves a file in its working folder.
    let outcome = feed(command(binary).current_dir(&folder), b"100\n");
    assert_eq!(outcome, Outcome::printed(&expected(100)));
    (file, log)
}

/// Returns Cargo's log.
fn assert_hosted_under_wrapper(name: &str, variable: &str, line: &str) -> String {
    let (file, log) = build_under_wrapper(name, variable, line);
    assert!(elf::has_segment(&file, elf::INTERPRETER), "{log}");
    log
}

/// A wrapper's line that makes each call to libc's `function` fail in the build script. Permissions
/// could not do that, as they do not stop root.
fn failing(function: &str) -> String {
    let source = scratch(&format!("failing-{function}")).join("stub.c");
    let stub = format!("#include <errno.h>\nint {function}() {{ errno = EBUSY; return -1; }}\n");
    fs::write(&source, stub).unwrap();
    let link_stub = format!(r#"set -- "$@" -Clink-arg={source:?}"#);
    format!(r#"case $* in *build_script_build*) {link_stub}; esac; exec "$@""#)
}

#[test]
fn a_probe_folder_that_cannot_be_removed_still_gives_a_bare_build() {
    let (file, log) = build_under_wrapper("no-removal", WRAPPER, &failing("unlinkat"));
    elf::assert_bare_and_small(&file);
    assert!(log.contains("cannot remove the probe's folder"), "{log}");
}

#[test]
fn a_probe_folder_that_cannot_be_made_gives_a_hosted_build() {
    let log = assert_hosted_under_wrapper("no-folder", WRAPPER, &failing("mkdir"));
    assert!(log.contains("hosted: cannot write the probe's"), "{log}");
}

#[test]
fn a_compiler_that_names_no_unwinding_hook_gives_a_hosted_build() {
    let line = r#"case $* in *--emit=asm*) set -- "$@" -Cpanic=abort; esac; exec "$@""#;
    let log = assert_hosted_under_wrapper("no-hook", WRAPPER, line);
    let cause = "hosted: cannot learn the unwinding hook's name: the sample has no";
    assert!(log.contains(cause), "{log}");
}

/// As cargo-llvm-cov's wrapper does.
#[test]
#[ignore = "needs the compiler's profiler runtime"]
fn a_wrapper_that_instruments_by_crate_name_gives_a_hosted_build() {
    let instrument = r#"set -- "$@" -Cinstrument-coverage"#;
    let line = format!(r#"case $* in *"--crate-name coinflip "*) {instrument}; esac; exec "$@""#);
    for variable in [WRAPPER, "RUSTC_WORKSPACE_WRAPPER"] {
        assert_hosted_under_wrapper("coverage", variable, &line);
    }
}

#[test]
#[ignore = "needs mold"]
fn the_probe_runs_again_after_mold_run() {
    let set_by_mold = |name| {
        let value = succeed(Command::new("mold").args(["-run", "printenv", name]));
        (name, value.trim_end().to_owned())
    };
    let target_dir = scratch("mold-run");
    let with_gnu_ld = |action| {
        let mut cargo = cargo(&target_dir);
        cargo.args([action, "--release", "--bin=coinflip", "-vv"]);
        cargo.env("RUSTFLAGS", "-Clink-arg=-fuse-ld=bfd");
        cargo
    };
    succeed(with_gnu_ld("check").envs(["LD_PRELOAD", "MOLD_PATH"].map(set_by_mold)));
    let binary = built_path(&mut with_gnu_ld("build"), "executable");
    elf::assert_bare_and_small(&fs::read(binary).unwrap());
}
