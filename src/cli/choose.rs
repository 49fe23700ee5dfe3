//! Part of `build.rs`. Sets `cfg(bare)` if the probe shows that this build can take the bare path.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs, io};

const PROBE: &str = "src/cli/probe.rs";
const TARGETS: [&str; 2] = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];

/// Set here because `cargo install --git` ignores `.cargo/config.toml`.
const LINK_FLAGS: [&str; 8] = [
    "-nostartfiles",
    "-no-pie",
    // Unlike `-static`, GNU ld takes this with `panic=unwind` too.
    "-Wl,--no-dynamic-linker",
    // With `panic=unwind`, a static libc may bring C routines too. Ours come first, and win.
    "-Wl,--allow-multiple-definition",
    // Only a loader applies RELRO, yet the kernel would still clear its padding.
    "-Wl,-z,norelro",
    // Code and table in one segment save a page fault. This is GNU ld's word for it.
    "-Wl,-z,noseparate-code",
    // Overrides a `-pie` from RUSTFLAGS or a linker wrapper.
    "-Wl,--no-pie",
    // One segment again, in the word of lld and mold.
    "-Wl,--no-rosegment",
];
/// The rest are dropped from the end until the probe works, as an older GNU ld rejects them.
const REQUIRED_FLAGS: usize = 6;

pub fn start_up_path(out_dir: &Path) -> io::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(bare)");
    let is_wanted = setting("PROFILE") == "release" && setting("CARGO_FEATURE_USE_LIBC").is_empty();
    if !is_wanted || !TARGETS.contains(&setting("TARGET").as_str()) {
        return Ok(());
    }
    // The probe's modules lie there.
    println!("cargo::rerun-if-changed=src/cli");

    let folder = out_dir.join("probe");
    fs::create_dir_all(&folder)?;
    let mut candidates = (REQUIRED_FLAGS..=LINK_FLAGS.len()).map(|count| &LINK_FLAGS[..count]);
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
