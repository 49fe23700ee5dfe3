//! x86-64 Linux with no libc, whose start-up would take longer than the rest of the run.
//! All of the program's `unsafe` code is here.

use core::arch::{asm, global_asm};
use core::ffi::{CStr, c_char};
use core::{fmt, slice};

// Only `std` can supply an unwinder, so a build with `panic=unwind` must link it. It must never
// be called, as nothing loads its libc: no path panics, and `as _` keeps it out of reach.
#[cfg(panic = "unwind")]
extern crate std as _;

const READ: usize = 0;
const WRITE: usize = 1;
const RT_SIGACTION: usize = 13;
const EXIT_GROUP: usize = 231;

const EINTR: Error = Error(4);
const EIO: Error = Error(5);
const EBADF: Error = Error(9);
const EISDIR: Error = Error(21);
const ENOSPC: Error = Error(28);
const EPIPE: Error = Error(32);

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout = 1,
    Stderr = 2,
}

/// An `errno`.
#[derive(PartialEq)]
pub struct Error(u16);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match *self {
            EIO => "Input/output error",
            EBADF => "Bad file descriptor",
            EISDIR => "Is a directory",
            ENOSPC => "No space left on device",
            _ => "The system refused",
        };
        write!(formatter, "{cause} (os error {})", self.0)
    }
}

pub fn is_interruption(error: &Error) -> bool {
    *error == EINTR
}

pub fn is_closed_pipe(error: &Error) -> bool {
    *error == EPIPE
}

pub fn no_space() -> Error {
    ENOSPC
}

pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    // SAFETY: the kernel writes at most `buffer.len()` bytes, to memory borrowed mutably.
    unsafe { syscall(READ, [0, buffer.as_mut_ptr() as usize, buffer.len(), 0]) }
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
    let descriptor = stream as usize;
    // SAFETY: the kernel only reads, at most `bytes.len()` bytes.
    unsafe { syscall(WRITE, [descriptor, bytes.as_ptr() as usize, bytes.len(), 0]) }
}

/// As `std` does, so that a closed pipe fails the write instead of killing the process.
fn ignore_sigpipe() {
    const SIGPIPE: usize = 13;
    const SIG_IGN: usize = 1;
    const MASK_SIZE: usize = 8;
    let action = [SIG_IGN, 0, 0, 0];
    // SAFETY: the kernel only reads `action`, which has the layout of its `struct sigaction`:
    // handler, flags, restorer, mask. No handler is installed.
    let _ = unsafe {
        syscall(
            RT_SIGACTION,
            [SIGPIPE, action.as_ptr() as usize, 0, MASK_SIZE],
        )
    };
}

fn exit(status: u8) -> ! {
    // SAFETY: `exit_group` touches no memory and never returns.
    unsafe { asm!("syscall", in("rax") EXIT_GROUP, in("edi") u32::from(status), options(noreturn)) }
}

/// # Safety
///
/// Each address in `arguments` must be valid for what the call does with it.
unsafe fn syscall(number: usize, arguments: [usize; 4]) -> Result<usize, Error> {
    let result: isize;
    // SAFETY: these are the kernel's argument registers, and it changes only rax, rcx and r11.
    unsafe {
        asm!(
            "syscall",
            inlateout("rax") number => result,
            in("rdi") arguments[0],
            in("rsi") arguments[1],
            in("rdx") arguments[2],
            in("r10") arguments[3],
            lateout("rcx") _,
            lateout("r11") _,
            options(nostack),
        );
    }
    usize::try_from(result).map_err(|_| Error(result.unsigned_abs() as u16))
}

// SAFETY: the kernel enters with argc, then argv, on a stack aligned to 16 bytes, which is the
// alignment that a `call` needs.
global_asm!(
    ".globl _start",
    "_start: mov rdi, [rsp]",
    "        lea rsi, [rsp + 8]",
    "        call {start}",
    start = sym start,
);

/// # Safety
///
/// `argv` must point to `argc` C strings that are never freed or changed.
unsafe extern "C" fn start(argc: usize, argv: *const *const c_char) -> ! {
    // `cargo test --all-targets` starts this in place of a test harness. It has no unit tests.
    if cfg!(test) {
        exit(0);
    }
    ignore_sigpipe();
    // SAFETY: the caller promises `argc` pointers.
    let pointers = unsafe { slice::from_raw_parts(argv, argc) };
    // SAFETY: the caller promises that each one is a lasting C string.
    let bytes = |&pointer: &*const c_char| unsafe { CStr::from_ptr(pointer) }.to_bytes();
    exit(crate::run(pointers.iter().skip(1).map(bytes)))
}

#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}

// SAFETY: `core` names this unwinding hook, but nothing calls it in a build that aborts.
#[cfg(panic = "abort")]
global_asm!(".globl rust_eh_personality", "rust_eh_personality: ud2");

// SAFETY: each routine keeps the contract of the C function whose name it has.
global_asm!(include_str!("libc.s"));
