//! The release binary against the floor and a conventional solution, from launch to exit.

use std::ffi::{CStr, CString};
use std::fs::{self, File};
use std::io::Seek;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{arch::asm, ptr};

use crate::common::{ROOT, expected, release_binary, rustc, scratch, succeed};
use crate::{ROUNDS, median};

pub fn run() {
    let folder = scratch("race");
    let bare = [
        "-Crelocation-model=static",
        "-Clink-args=-nostartfiles -static",
    ];
    let programs = [
        ("floor", compile("floor", &bare, &folder)),
        ("coinflip", release_binary().to_owned()),
        ("usual", compile("usual", &[], &folder)),
    ];
    // Copied, so that how the linker wrote each file does not shape its page cache.
    let copies = programs.each_ref().map(|(name, built)| {
        let copy = folder.join(format!("{name}-copy"));
        fs::copy(built, &copy).unwrap();
        CString::new(copy.into_os_string().into_encoded_bytes()).unwrap()
    });
    fs::write(folder.join("input"), "100\n").unwrap();
    let mut input = File::open(folder.join("input")).unwrap();
    let mut output = File::create(folder.join("output")).unwrap();
    let answer = expected(100);

    let mut micros = [const { Vec::new() }; 3];
    let mut faults = [const { Vec::new() }; 3];
    for round in 0..ROUNDS {
        // Alternate the order, so that each program follows each other one equally often.
        for index in [[0, 1, 2], [0, 2, 1]][round % 2] {
            input.rewind().unwrap();
            output.rewind().unwrap();
            let start = Instant::now();
            let page_faults = launch(&copies[index], &input, &output);
            micros[index].push(start.elapsed().as_secs_f64() * 1e6);
            faults[index].push(page_faults as f64);
            assert_eq!(output.stream_position().unwrap(), answer.len() as u64);
            let printed = fs::read_to_string(folder.join("output")).unwrap();
            assert!(programs[index].0 == "floor" || printed == answer);
        }
    }

    let (micros, faults) = (micros.map(median), faults.map(median));
    println!("Whole process, N = 100, median of {ROUNDS} interleaved rounds:");
    for (index, (name, built)) in programs.iter().enumerate() {
        let (time, faults) = (micros[index], faults[index]);
        let (ratio, size) = (time / micros[0], built.metadata().unwrap().len());
        println!("  {name:9}{time:7.1} us {ratio:5.2} x floor {faults:4} page faults {size:7} B");
    }
    // Unlike a time, this count does not depend on how busy the machine is.
    let [floor, coinflip, _] = faults;
    assert!(
        coinflip <= floor + 1.0,
        "coinflip takes too many page faults: if it is hosted, `cargo clean` and then \
         `cargo build --release -vv` will say why"
    );
}

fn compile(name: &str, flags: &[&str], folder: &Path) -> PathBuf {
    let mut rustc = rustc();
    rustc.arg(format!("{ROOT}/tests/bench/{name}.rs"));
    rustc.args(["--edition=2024", "-O", "-Clto", "-Cpanic=abort"]);
    succeed(rustc.arg("-Cstrip=symbols").args(flags).current_dir(folder));
    folder.join(name)
}

/// Runs `program` to its end and returns its page faults. `Command` would add as much time
/// as the floor takes, and so pull every ratio towards 1.
#[allow(unsafe_code)]
fn launch(program: &CStr, input: &File, output: &File) -> i64 {
    const RU_MINFLT: usize = 8;
    unsafe extern "C" {
        fn wait4(pid: i32, status: &mut i32, options: i32, rusage: &mut [i64; 18]) -> i32;
    }
    let argv = [program.as_ptr(), ptr::null()];
    let (mut status, mut rusage) = (-1, [0; 18]);
    let pid: i32;
    // SAFETY: the child shares our memory, but writes none and never leaves this block.
    unsafe {
        asm!(
            "mov eax, 58; syscall", // vfork
            "test eax, eax; jnz 2f",
            "mov eax, 33; mov edi, r8d; mov esi, 0; syscall", // dup2
            "mov eax, 33; mov edi, r9d; mov esi, 1; syscall", // dup2
            "mov eax, 59; mov rdi, [r10]; mov rsi, r10; mov edx, 0; syscall", // execve
            "mov eax, 60; mov edi, 127; syscall", // exit
            "2:",
            in("r8") input.as_raw_fd(),
            in("r9") output.as_raw_fd(),
            in("r10") &argv,
            out("eax") pid,
            clobber_abi("C"),
        );
    }
    // SAFETY: `struct rusage` is 18 words on x86-64.
    let waited = unsafe { wait4(pid, &mut status, 0, &mut rusage) };
    assert_eq!((waited, status), (pid, 0), "{program:?} failed");
    rusage[RU_MINFLT]
}
