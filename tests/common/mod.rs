//! What the tests share: inputs and answers, calls to Cargo and rustc, and ways to run a program.
//!
//! The programs under test have a time limit. The tools that build them have none.

// Each test file uses its own part of this module.
#![allow(dead_code)]

#[cfg(target_os = "linux")]
pub mod broken;
pub mod elf;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const SUBMISSION: &str = env!("CARGO_BIN_EXE_coinflip-submission");
/// Only there to end a hang, so far longer than any run needs.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Input as people save or type it, and the N that it means.
pub const ACCEPTED: &[(&[u8], usize)] = &[
    (b"4", 4),
    (b"4\r\n", 4),
    (b"4  \r\n\r\n", 4),
    (b"4\r", 4),
    (b" \r\n4\r\n", 4),
    (b"\n\r\n \t100\n\n", 100),
    (b"+4\n", 4),
    (b"004\n", 4),
    (b"000000000000000000000000000000010\n", 10),
    // A byte order mark, before the number or before a blank line.
    (b"\xef\xbb\xbf4\r\n", 4),
    (b"\xef\xbb\xbf\r\n4\r\n", 4),
    // A no-break space from a web page, and a wide one from a Chinese keyboard.
    ("\u{a0}4\u{3000}\n".as_bytes(), 4),
    // Ctrl-Z, with which old Windows tools end a file.
    (b"4\x1a", 4),
    (b"4\r\n\x1a", 4),
    // Whatever follows the line is ignored.
    (b"4\n6\n", 4),
    (b"4\r6\r", 4),
    (b"4\n\xff\0\x1a", 4),
];

#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// `None` if a signal ended the program.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn printed(text: &str) -> Self {
        Self {
            status: Some(0),
            stdout: text.to_owned(),
            stderr: String::new(),
        }
    }

    pub fn failed(status: i32, message: &str) -> Self {
        Self {
            status: Some(status),
            stdout: String::new(),
            stderr: format!("{message}\n"),
        }
    }

    /// Asserts no output, and one line on standard error that names `cause`.
    #[track_caller]
    pub fn assert_failed(&self, status: i32, cause: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert_eq!(self.stdout, "");
        assert!(self.stderr.contains(cause), "no {cause:?} in {self:?}");
        assert_eq!(self.stderr.find('\n'), Some(self.stderr.len() - 1));
    }
}

pub fn every_n() -> impl Iterator<Item = usize> {
    (2..=100).step_by(2)
}

/// The answer from the runtime generator, which shares nothing with the table.
pub fn expected(n: usize) -> String {
    coinflip::generate(n).unwrap().map(char::from).collect()
}

/// A command with all three streams piped.
pub fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs `command` with `input`, then the end of input.
pub fn feed(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command.spawn().unwrap();
    if let Some(mut stdin) = child.stdin.take() {
        // The program may rightly end without reading it all.
        let _ = stdin.write_all(input);
    }
    finish(child)
}

/// Waits for `child`, and leaves its standard input open meanwhile. Fails if it hangs.
pub fn finish(mut child: Child) -> Outcome {
    let (stdout, stderr) = (collect(child.stdout.take()), collect(child.stderr.take()));
    if !eventually(|| child.try_wait().unwrap().is_some()) {
        child.kill().unwrap();
        child.wait().unwrap();
        panic!("the program hung, and was killed after {TIME_LIMIT:?}");
    }
    Outcome {
        status: child.wait().unwrap().code(),
        stdout: stdout.join().unwrap(),
        stderr: stderr.join().unwrap(),
    }
}

/// Reads `stream` to its end in the background.
pub fn collect(stream: Option<impl Read + Send + 'static>) -> thread::JoinHandle<String> {
    thread::spawn(|| stream.map_or_else(String::new, |s| std::io::read_to_string(s).unwrap()))
}

/// Whether `condition` came true within the time limit.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT {
        if condition() {
            return true;
        }
        thread::sleep(Duration::from_micros(200));
    }
    false
}

/// Runs a tool that must exist and succeed, and returns its standard output.
#[track_caller]
pub fn succeed(tool: &mut Command) -> String {
    let [stdout, _] = stdout_and_stderr(tool);
    stdout
}

/// As `succeed`, but returns both streams.
#[track_caller]
pub fn stdout_and_stderr(tool: &mut Command) -> [String; 2] {
    let output = match tool.output() {
        Ok(output) => output,
        Err(error) => panic!("cannot start {tool:?}: {error}"),
    };
    let stdout = String::from_utf8(output.stdout).unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{tool:?} failed:\n{stdout}{stderr}"
    );
    // Under `-vv`, Cargo relays why the build script chose its path. A failing test shows that.
    for line in stderr.lines().filter(|line| line.starts_with("[coinflip ")) {
        println!("{line}");
    }
    [stdout, stderr.into_owned()]
}

#[track_caller]
pub fn assert_link_error(cargo: &mut Command, phrases: &[&str]) {
    let output = cargo.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success(), "{cargo:?} linked:\n{errors}");
    assert!(errors.contains("error: linking with"), "{errors}");
    for phrase in phrases {
        assert!(errors.contains(phrase), "{errors}");
    }
}

/// An empty folder.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Copies a folder, without its build output.
pub fn copy_files(from: &Path, to: &Path) {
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

#[cfg(unix)]
pub fn script(file: &Path, line: &str) {
    use std::os::unix::fs::PermissionsExt;
    fs::write(file, format!("#!/bin/sh\n{line}\n")).unwrap();
    fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Makes `folder` an empty library that depends on `coinflip`, in a workspace of its own.
pub fn write_dependent(folder: &Path) {
    let manifest = format!(
        "package = {{ name = 'other', edition = '2024' }}\n\
         lib.path = 'lib.rs'\n\
         dependencies.coinflip.path = {ROOT:?}\n\
         [workspace]"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("lib.rs"), "").unwrap();
}

/// The `rustc` that Cargo uses.
pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// Cargo as a user would call it, without the flags or profile overrides of this test run.
pub fn cargo(target_dir: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    let overrides = [
        "CARGO_PROFILE_",
        "CARGO_BUILD_",
        "CARGO_ENCODED_",
        "RUSTFLAGS",
    ];
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if overrides.iter().any(|prefix| text.starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    cargo.current_dir(ROOT).env("CARGO_TARGET_DIR", target_dir);
    // With a `build-dir` from the user's configuration, all tests would share one build.
    cargo.env("CARGO_BUILD_BUILD_DIR", target_dir);
    cargo
}

/// As `cargo`, but in the package at `folder`, with a `target` folder of its own.
pub fn cargo_in(folder: &Path) -> Command {
    let mut cargo = cargo(&folder.join("target"));
    cargo.current_dir(folder);
    cargo
}

/// Runs a build, and returns the path that Cargo reports as `key`. The user's configuration can
/// move any file, so its place must not be guessed.
pub fn built_path(cargo: &mut Command, key: &str) -> PathBuf {
    let report = succeed(cargo.arg("--message-format=json-render-diagnostics"));
    let (_, rest) = report.split_once(&format!(r#""{key}":""#)).expect(key);
    let (mut characters, mut path) = (rest.chars(), String::new());
    loop {
        match characters.next().unwrap() {
            '"' => return path.into(),
            '\\' => path.extend(characters.next()),
            character => path.push(character),
        }
    }
}

/// Builds `coinflip` for release, with more `arguments` for Cargo.
pub fn build_release(target_dir: &Path, arguments: &[&str]) -> PathBuf {
    let mut cargo = cargo(target_dir);
    cargo.args(["build", "--release", "--bin=coinflip"]);
    built_path(cargo.args(arguments), "executable")
}

/// `coinflip` from a plain `cargo build --release`.
pub fn release_binary() -> &'static Path {
    static BINARY: OnceLock<PathBuf> = OnceLock::new();
    let target_dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plain");
    BINARY.get_or_init(|| build_release(&target_dir, &[]))
}

/// `coinflip` in this run's profile and in release, so that `cargo test` tries both start-up
/// paths. `build_settings.rs` names another build in `COINFLIP_BINARY`.
pub fn binaries() -> impl Iterator<Item = &'static Path> {
    let binaries = match env::var_os("COINFLIP_BINARY") {
        Some(binary) => vec![&*Box::leak(PathBuf::from(binary).into_boxed_path())],
        None => vec![env!("CARGO_BIN_EXE_coinflip").as_ref(), release_binary()],
    };
    binaries
        .into_iter()
        .inspect(|binary| println!("trying {}", binary.display()))
}

/// `binaries`, then the other command.
pub fn programs() -> impl Iterator<Item = &'static Path> {
    binaries().chain([SUBMISSION.as_ref()])
}
