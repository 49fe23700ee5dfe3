//! The release binary under settings that a packager may impose: which path each takes, and
//! that it passes the command's tests. aarch64 runs in QEMU.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{
    assert_link_error, cargo, command, elf, expected, feed, rustc, scratch, script, succeed,
    write_dependent,
};

const UNWIND: &str = "--config=profile.release.panic='unwind'";
const NO_LTO: &str = "--config=profile.release.lto=false";
const OPT_0: &str = "--config=profile.release.opt-level=0";
const OPT_Z: &str = "--config=profile.release.opt-level='z'";
const CHECKS: &str = "--config=profile.release.debug-assertions=true";
const STATIC: &str = "-Ctarget-feature=+crt-static";
/// GNU ld leaves each symbol that it exports for a loader to find.
const EXPORT_ALL: &str = "-Clink-arg=-fuse-ld=bfd -Clink-arg=-rdynamic";
const EXPORT_BY_NAME: &str = "-Clink-arg=-fuse-ld=bfd -Clink-arg=-Wl,--export-dynamic-symbol=*";
/// Runs the real linker with `-pie` last, as hardened toolchains do.
const PIE_LINKER: &str = "-Clinker=FOLDER/pie-linker";
/// The same with `-Wl,-pie`, which no flag can override.
const FORCED_PIE_LINKER: &str = "-Clinker=FOLDER/forced-pie-linker";
const MOLD: &str = "-Clinker=FOLDER/mold-linker";

#[derive(Clone, Copy, Debug)]
enum Start {
    /// Bare, and within the size limit.
    SmallBare,
    Bare,
    Hosted,
}
use Start::{Bare, Hosted, SmallBare};

/// RUSTFLAGS, Cargo's arguments, and the path that they must give.
type Setting = (&'static str, &'static [&'static str], Start);

/// Those that change how the unwinding hook is found or linked. CI also runs them with it renamed.
const HOOK_SETTINGS: &[Setting] = &[
    ("", &[], SmallBare),
    ("", &[UNWIND], Bare),
    ("", &[NO_LTO], Bare),
    ("", &[UNWIND, NO_LTO], Bare),
    (STATIC, &[], SmallBare),
    (STATIC, &[UNWIND, NO_LTO], Bare),
    ("-Crelocation-model=static", &[], SmallBare),
    ("-Cpanic=abort", &[], SmallBare),
];

const OTHER_SETTINGS: &[Setting] = &[
    ("", &[OPT_0], Bare),
    ("", &[OPT_0, CHECKS, UNWIND, NO_LTO], Bare),
    ("", &[OPT_Z], SmallBare),
    ("", &["--features=use-libc"], Hosted),
    ("-Dmissing_docs", &[], SmallBare),
    ("--emit=dep-info,link", &[], SmallBare),
    ("-Clink-arg=-Wl,-pie", &[], SmallBare),
    (PIE_LINKER, &[], SmallBare),
    (FORCED_PIE_LINKER, &[], Hosted),
    ("-Clink-arg=-fuse-ld=gold", &[], Hosted),
    ("-Cprefer-dynamic", &[UNWIND, NO_LTO], Hosted),
    ("-Cinstrument-coverage", &[], Hosted),
    (EXPORT_ALL, &[NO_LTO], Bare),
    (MOLD, &[], SmallBare),
    // Linkers that let the check in `cpu.rs` pass: mold on aarch64, and one that forgives all.
    ("-Clinker=FOLDER/forced-pie-mold", &[], Hosted),
    (
        "-Clinker=FOLDER/forced-pie-linker -Clink-arg=-Wl,--noinhibit-exec",
        &[],
        Hosted,
    ),
    (
        "-Cprefer-dynamic -Clink-arg=-Wl,--noinhibit-exec",
        &[UNWIND, NO_LTO],
        Hosted,
    ),
];

const X86_64_SETTINGS: &[Setting] = &[
    ("-Ctarget-cpu=native", &[], Bare),
    ("-Clink-arg=-fuse-ld=bfd", &[], SmallBare),
    ("-Clink-arg=-fuse-ld=mold", &[], SmallBare),
    // Its bare programs look right but crash, so only running the probe can tell.
    ("-Clinker=FOLDER/bad-entry-linker", &[], Hosted),
];

/// Flags after `cargo rustc --`, which the build script cannot see, and the link error that each
/// must give. With no error named, the program must be right.
const UNSEEN: &[(&str, Option<&str>)] = &[
    ("-Cprefer-dynamic", Some("hidden symbol")),
    ("-Clink-arg=-Wl,-pie", None),
    ("-Crelocation-model=pie", None),
    (STATIC, None),
    (EXPORT_ALL, None),
    (EXPORT_BY_NAME, None),
    (FORCED_PIE_LINKER, Some("relocation R_")),
];

struct Machine {
    target: &'static str,
    linker: &'static str,
    emulator: &'static str,
    /// May name the compiler to use in place of Cargo's own.
    rustc_variable: &'static str,
}

const X86_64: Machine = Machine {
    target: "x86_64-unknown-linux-gnu",
    linker: "gcc",
    emulator: "",
    rustc_variable: "RUSTC",
};

const AARCH64: Machine = Machine {
    target: "aarch64-unknown-linux-gnu",
    linker: "aarch64-linux-gnu-gcc",
    emulator: "qemu-aarch64 -L /usr/aarch64-linux-gnu",
    rustc_variable: "RUSTC_AARCH64",
};

impl Machine {
    fn rustc(&self) -> PathBuf {
        let named = env::var_os(self.rustc_variable);
        named.unwrap_or_else(|| rustc().get_program().into()).into()
    }

    /// An empty folder but for the linker wrappers.
    fn folder(&self, test: &str) -> PathBuf {
        let folder = scratch(&format!("{}-{test}", self.target));
        // A cross gcc does not find mold under its own name.
        script(&folder.join("ld.bfd"), "exec mold \"$@\"");
        let mold = format!("-B{folder:?} -fuse-ld=bfd");
        let bad_entry = "$(case $* in *-nostartfiles*) echo -Wl,--entry=0; esac)";
        for (name, flags) in [
            ("bad-entry-linker", bad_entry),
            ("pie-linker", "-pie"),
            ("forced-pie-linker", "-Wl,-pie"),
            ("mold-linker", &mold),
            ("forced-pie-mold", &format!("{mold} -Wl,-pie")),
        ] {
            let line = format!("exec {} \"$@\" {flags}", self.linker);
            script(&folder.join(name), &line);
        }
        folder
    }

    fn cargo_rustc(&self, folder: &Path) -> Command {
        let mut cargo = cargo(folder);
        let linker = format!("--config=target.{}.linker='{}'", self.target, self.linker);
        cargo.args([
            "rustc",
            "-vv",
            "--release",
            "--bin=coinflip",
            "--target",
            self.target,
            &linker,
        ]);
        cargo.env("RUSTC", self.rustc());
        cargo
    }

    fn binary(&self, folder: &Path) -> PathBuf {
        folder.join(self.target).join("release/coinflip")
    }

    fn assert_right_program(&self, folder: &Path) {
        let mut rustc = Command::new(self.rustc());
        let shared_std = succeed(rustc.args(["--print=target-libdir", "--target", self.target]));
        let (launcher, binary) = (folder.join("launcher"), self.binary(folder));
        let (shared_std, emulator) = (shared_std.trim(), self.emulator);
        let environment = format!("LD_LIBRARY_PATH={shared_std:?} LLVM_PROFILE_FILE=/dev/null");
        script(
            &launcher,
            &format!("{environment} exec {emulator} {binary:?} \"$@\""),
        );
        let mut tests = cargo(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("suite"));
        tests.env("COINFLIP_BINARY", launcher);
        succeed(tests.args([
            "test",
            "--test=command_input",
            "--test=command_messages",
            "--test=command_streams",
        ]));
    }

    fn check(&self, test: &str, settings: &[Setting]) {
        let folder = self.folder(test);
        for &(flags, arguments, start) in settings {
            println!("{flags} {arguments:?} must be {start:?}");
            let mut cargo = self.cargo_rustc(&folder);
            succeed(
                cargo
                    .env("RUSTFLAGS", within(&folder, flags))
                    .args(arguments),
            );
            let file = fs::read(self.binary(&folder)).unwrap();
            match start {
                SmallBare => elf::assert_bare_and_small(&file),
                Bare => elf::assert_bare(&file),
                Hosted => assert!(String::from_utf8_lossy(&file).contains("__libc_start_main")),
            }
            self.assert_right_program(&folder);
        }
    }

    /// Another workspace brings its own profile: by default, unwinding and no LTO.
    fn check_unseen_flags(&self) {
        let folder = self.folder("unseen");
        write_dependent(&folder);
        for &(flags, error) in UNSEEN {
            println!("{flags} must give {error:?}");
            let mut cargo = self.cargo_rustc(&folder);
            cargo.current_dir(&folder);
            cargo.args(["--package=coinflip", "--"]);
            cargo.args(flags.split(' ').map(|flag| within(&folder, flag)));
            match error {
                Some(cause) => assert_link_error(&mut cargo, &[cause]),
                None => {
                    succeed(&mut cargo);
                    self.assert_right_program(&folder);
                }
            }
        }
    }
}

fn within(folder: &Path, flags: &str) -> String {
    flags.replace("FOLDER", folder.to_str().unwrap())
}

#[test]
#[ignore = "slow"]
fn each_hook_setting_is_bare_on_x86_64() {
    X86_64.check("hook", HOOK_SETTINGS);
}

#[test]
#[ignore = "slow, and needs gold and mold"]
fn each_other_setting_takes_its_path_on_x86_64() {
    X86_64.check("other", &[OTHER_SETTINGS, X86_64_SETTINGS].concat());
}

#[test]
#[ignore = "needs the aarch64 target, its gcc, mold and QEMU"]
fn each_setting_takes_its_path_on_aarch64() {
    AARCH64.check("settings", &[HOOK_SETTINGS, OTHER_SETTINGS].concat());
}

#[test]
#[ignore = "slow"]
fn an_unseen_flag_at_worst_fails_the_build_on_x86_64() {
    X86_64.check_unseen_flags();
}

#[test]
#[ignore = "needs the aarch64 target, its gcc and QEMU"]
fn an_unseen_flag_at_worst_fails_the_build_on_aarch64() {
    AARCH64.check_unseen_flags();
}

#[test]
#[ignore = "needs the aarch64 target, its gcc and QEMU"]
fn a_run_makes_five_system_calls() {
    for (machine, qemu) in [(X86_64, "qemu-x86_64"), (AARCH64, "qemu-aarch64")] {
        let folder = machine.folder("calls");
        succeed(&mut machine.cargo_rustc(&folder));
        let mut qemu = command(qemu);
        let outcome = feed(qemu.arg("-strace").arg(machine.binary(&folder)), b"100\n");
        assert_eq!(outcome.stdout, expected(100));
        let lines = outcome.stderr.lines();
        let calls: Vec<_> = lines
            .flat_map(|line| line.split([' ', '(']).nth(1))
            .collect();
        assert_eq!(
            calls,
            ["rt_sigaction", "read", "write", "close", "exit_group"]
        );
    }
}
