//! Part of `build.rs`. Sets `cfg(bare)` if the probe shows that this build can take the bare path.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs, io};

const PROBE: &str = "src/cli/probe.rs";
const TARGETS: [&str; 2] = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];

/// What a bare link needs. Set here because `cargo install --git` ignores `.cargo/config.toml`.
const LINK_FLAGS: [&str; 6] = [
    // Leave out libc's `_start`, as `bare` has its own.
    "-nostartfiles",
    // Link at a fixed address, since no loader will be there to adjust addresses.
    "-no-pie",
    // Ask for no loader. `-static` would too, but GNU ld refuses that with `panic=unwind`.
    "-Wl,--no-dynamic-linker",
    // With `panic=unwind`, a static libc may define `memcpy` and its kin too. Keep ours.
    "-Wl,--allow-multiple-definition",
    // Leave out RELRO. Only a loader applies it, yet the kernel would still clear its padding.
    "-Wl,-z,norelro",
    // Have GNU ld put the code and the table in one segment, which saves a page fault.
    "-Wl,-z,noseparate-code",
];

/// An older GNU ld rejects these, so they are dropped from the end until the probe works.
const OPTIONAL_FLAGS: [&str; 2] = [
    // Keep the fixed address even if RUSTFLAGS or a linker wrapper adds `-pie`.
    "-Wl,--no-pie",
    // Have lld and mold put the code and the table in one segment too.
    "-Wl,--no-rosegment",
];

/// A version script that exports no symbol, whichever flag asks for it. The linker may leave an
/// exported symbol's address for the loader to fill in, and a bare program has no loader.
const NO_EXPORTS: &str = "{ local: *; };\n";

pub fn start_up_path(out_dir: &Path) -> io::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(bare)");
    let is_wanted = setting("PROFILE") == "release" && setting("CARGO_FEATURE_USE_LIBC").is_empty();
    if !is_wanted || !TARGETS.contains(&setting("TARGET").as_str()) {
        return Ok(());
    }
    // Probe again if its sources change, or if the linker may have: `mold -run` uses `LD_PRELOAD`.
    println!("cargo::rerun-if-changed=src/cli");
    println!("cargo::rerun-if-env-changed=LD_PRELOAD");
    println!("cargo::rerun-if-env-changed=PATH");

    let script = out_dir.join("no-exports.map");
    fs::write(&script, NO_EXPORTS)?;
    let script = format!("--version-script={}", script.display());
    // `-Wl,` would split the path at any comma.
    let required = [&LINK_FLAGS[..], &["-Xlinker", &script]].concat();
    let mut candidates =
        (0..=OPTIONAL_FLAGS.len()).map(|count| [&required, &OPTIONAL_FLAGS[..count]].concat());

    let folder = out_dir.join("probe");
    fs::create_dir_all(&folder)?;
    if let Some(flags) = candidates.rfind(|flags| probe(flags, &folder)) {
        println!("cargo::rustc-cfg=bare");
        for flag in flags {
            println!("cargo::rustc-link-arg-bin=coinflip={flag}");
        }
    }
    fs::remove_dir_all(folder)
}

/// Whether `probe.rs` links as Cargo would link the binary and, unless cross-compiled, runs.
fn probe(link_flags: &[&str], folder: &Path) -> bool {
    // Cargo hides the profile's panic strategy from a build script, so both must work.
    let strategies = ["abort", "unwind"];
    let links = strategies.map(|panic| launch(&mut link_command(link_flags, panic, folder)));
    let runs = |name: &str| succeeds(launch(Command::new(folder.join(name)).current_dir(folder)));
    let is_cross = setting("HOST") != setting("TARGET");
    links.map(succeeds) == [true; 2] && (is_cross || strategies.into_iter().all(runs))
}

/// Names the program after its panic strategy.
fn link_command(link_flags: &[&str], panic: &str, folder: &Path) -> Command {
    let compiler = ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER", "RUSTC"].map(setting);
    let mut compiler = compiler.iter().filter(|word| !word.is_empty());
    let mut link = Command::new(compiler.next().expect("Cargo sets RUSTC"));
    link.args(compiler)
        .arg(PROBE)
        .args(["--crate-name", panic, "--edition=2024"])
        .args(["--emit=link", "--cap-lints=allow", "-Cstrip=symbols"])
        .args(["--target", &setting("TARGET"), &format!("-Cpanic={panic}")])
        .arg("--out-dir")
        .arg(folder)
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'))
        .args(link_flags.iter().map(|flag| format!("-Clink-arg={flag}")));
    link
}

fn launch(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::null()).stdout(Stdio::null());
    command.stderr(Stdio::null()).spawn()
}

fn succeeds(child: io::Result<Child>) -> bool {
    let status = child.and_then(|mut child| child.wait());
    status.is_ok_and(|status| status.success())
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
