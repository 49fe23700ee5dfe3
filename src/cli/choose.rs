//! Part of `build.rs`. Sets `cfg(bare)` if the probe shows that this build can take the bare path.
//!
//! The reasons go to standard error, which Cargo shows only under `-vv`.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, fs, io};

const PROBE: &str = "src/cli/probe.rs";
const TARGETS: [&str; 2] = ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];
/// Cargo hides the profile's panic strategy from a build script, so both must work.
const STRATEGIES: [&str; 2] = ["abort", "unwind"];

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

/// A sample that needs the unwinding hook, as a panic in `f` must not leave a C function.
const NEEDS_HOOK: &str = r#"#[unsafe(no_mangle)] extern "C" fn call(f: fn()) { f() }"#;

/// Where an ELF file has its type, and the type `ET_EXEC`.
const ELF_TYPE_AT: usize = 16;
const FIXED_ADDRESS: u8 = 2;

pub fn start_up_path(out_dir: &Path) {
    println!("cargo::rustc-check-cfg=cfg(bare)");
    let is_wanted = setting("PROFILE") == "release" && setting("CARGO_FEATURE_USE_LIBC").is_empty();
    if !is_wanted || !TARGETS.contains(&setting("TARGET").as_str()) {
        eprintln!("hosted: bare needs a release build without `use-libc`, for one of {TARGETS:?}");
        return;
    }
    // Probe again if its sources change, or if `mold -run` swaps the linker through `LD_PRELOAD`.
    // Not `PATH`: it differs between shells, and a rerun rebuilds every crate that uses this one.
    println!("cargo::rerun-if-changed=src/cli");
    println!("cargo::rerun-if-env-changed=LD_PRELOAD");

    let folder = out_dir.join("probe");
    match try_bare(&out_dir.join("no-exports.map"), &folder) {
        Ok(()) => eprintln!("bare: the probe passed"),
        Err(cause) => eprintln!("hosted: {cause}"),
    }
    // This can fail on NFS, and leftover files do no harm.
    if let Err(error) = fs::remove_dir_all(folder) {
        eprintln!("cannot remove the probe's folder: {error}");
    }
}

/// Tells Cargo how to build the bare path, if the probe passes.
fn try_bare(script: &Path, folder: &Path) -> Result<(), String> {
    // rustc would make these folders too late if the user's RUSTFLAGS has `--emit=dep-info`.
    let make_folder = |panic| fs::create_dir_all(folder.join(panic));
    fs::write(script, NO_EXPORTS)
        .and_then(|()| STRATEGIES.into_iter().try_for_each(make_folder))
        .map_err(|error| format!("cannot write the probe's files: {error}"))?;
    let hook = unwinding_hook(folder)
        .map_err(|cause| format!("cannot learn the unwinding hook's name: {cause}"))?;
    let script = format!("--version-script={}", script.display());
    // `-Wl,` would split the path at any comma.
    let required = [&LINK_FLAGS[..], &["-Xlinker", &script]].concat();
    let report = |cause: &String| eprintln!("the probe failed: {cause}");
    let flags = (0..=OPTIONAL_FLAGS.len())
        .map(|count| [&required, &OPTIONAL_FLAGS[..count]].concat())
        .rfind(|flags| probe(flags, &hook, folder).inspect_err(report).is_ok())
        .ok_or("the probe failed with every set of link flags")?;
    println!("cargo::rustc-cfg=bare");
    println!("cargo::rustc-env=UNWINDING_HOOK={hook}");
    for flag in flags {
        println!("cargo::rustc-link-arg-bin=coinflip={flag}");
    }
    Ok(())
}

/// Asks the compiler for the name of the function that an unwinder calls, as it varies by version.
fn unwinding_hook(folder: &Path) -> Result<String, String> {
    let source = folder.join("hook.rs");
    fs::write(&source, NEEDS_HOOK).map_err(|error| error.to_string())?;
    let mut build = rustc(&source, "unwind", folder);
    // The strategy again, in case the user's flags have overridden it.
    build.args(["--crate-type=lib", "--emit=asm", "-Cpanic=unwind"]);
    finish("the sample's build", launch(&mut build))?;
    let assembly = fs::read_to_string(folder.join("unwind/coinflip.s"));
    let assembly = assembly.map_err(|error| error.to_string())?;
    // The line is `.cfi_personality ENCODING, NAME`, or has `DW.ref.NAME`, a pointer to the hook.
    let mut words = assembly.split_whitespace();
    words.find(|&word| word == ".cfi_personality");
    let name = words.nth(1).ok_or("the sample has no `.cfi_personality`")?;
    Ok(name.strip_prefix("DW.ref.").unwrap_or(name).into())
}

/// Links `probe.rs` with each panic strategy and, unless cross-compiled, runs it.
fn probe(link_flags: &[&str], hook: &str, folder: &Path) -> Result<(), String> {
    let links = STRATEGIES.map(|panic| {
        let mut link = rustc(PROBE.as_ref(), panic, folder);
        link.args(link_flags.iter().map(|flag| format!("-Clink-arg={flag}")));
        launch(link.arg("--emit=link").env("UNWINDING_HOOK", hook))
    });
    let [first, second] = links.map(|link| finish("its build", link));
    first.and(second)?;
    for program in STRATEGIES.map(|panic| folder.join(panic).join("coinflip")) {
        // Some linkers let the check in `cpu.rs` pass, and a cross build has no run to tell.
        let file = fs::read(&program).map_err(|error| format!("cannot read it: {error}"))?;
        if file.get(ELF_TYPE_AT) != Some(&FIXED_ADDRESS) {
            return Err("the linker made it position-independent".into());
        }
        if String::from_utf8_lossy(&file).contains("libstd-") {
            return Err("it needs `std` as a shared library".into());
        }
        if setting("HOST") == setting("TARGET") {
            finish("its run", launch(Command::new(program).current_dir(folder)))?;
        }
    }
    Ok(())
}

/// Compiles `source` into a subfolder named after `panic`. It gets the binary's compiler, wrappers,
/// linker and flags, but not its profile.
fn rustc(source: &Path, panic: &str, folder: &Path) -> Command {
    let compiler = ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER", "RUSTC"].map(setting);
    let mut compiler = compiler.iter().filter(|word| !word.is_empty());
    let mut rustc = Command::new(compiler.next().expect("Cargo sets RUSTC"));
    rustc
        .args(compiler)
        .arg(source)
        // The binary's name, as a wrapper such as cargo-llvm-cov picks crates by name.
        .args(["--crate-name", "coinflip", "--edition=2024"])
        .args(["--cap-lints=allow", "-Cstrip=symbols"])
        .args(["--target", &setting("TARGET"), &format!("-Cpanic={panic}")])
        .arg("--out-dir")
        .arg(folder.join(panic))
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc
}

fn launch(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()
}

fn finish(step: &str, child: io::Result<Child>) -> Result<(), String> {
    match child.and_then(|mut child| child.wait()) {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("{step} ended with {status}")),
        Err(error) => Err(format!("{step} could not start: {error}")),
    }
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
