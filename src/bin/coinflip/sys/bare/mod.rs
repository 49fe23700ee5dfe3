//! Linux with no libc, whose start-up would take longer than the rest of the run.

mod cpu;
mod memory;

use core::ffi::{CStr, c_char};
use core::{fmt, slice};

use cpu::{EXIT_GROUP, READ, RT_SIGACTION, WRITE};

// Only `std` can supply an unwinder, so a build with `panic=unwind` must link it. It must never
// be called, as nothing loads its libc: no path panics, and `as _` keeps it out of reach.
#[cfg(panic = "unwind")]
extern crate std as _;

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
    loop {
        // SAFETY: `exit_group` touches no memory.
        unsafe { cpu::syscall(EXIT_GROUP, [status.into(), 0, 0, 0]) };
    }
}

/// # Safety
///
/// As for [`cpu::syscall`].
unsafe fn syscall(number: usize, arguments: [usize; 4]) -> Result<usize, Error> {
    // SAFETY: the caller's promise is the same.
    let result = unsafe { cpu::syscall(number, arguments) };
    usize::try_from(result).map_err(|_| Error(result.unsigned_abs() as u16))
}

/// # Safety
///
/// `stack` must point to argc, then that many pointers to C strings that never change.
unsafe extern "C" fn start(stack: *const usize) -> ! {
    // `cargo test --all-targets` starts this in place of a test harness. It has no unit tests.
    if cfg!(test) {
        exit(0);
    }
    ignore_sigpipe();
    // SAFETY: the caller promises argc and the pointers.
    let pointers = unsafe { slice::from_raw_parts(stack.add(1).cast(), *stack) };
    // SAFETY: the caller promises that each one is a lasting C string.
    let bytes = |&pointer: &*const c_char| unsafe { CStr::from_ptr(pointer) }.to_bytes();
    exit(crate::run(pointers.iter().skip(1).map(bytes)))
}

#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}

/// `core` names this unwinding hook, but nothing calls it in a build that aborts.
#[cfg(panic = "abort")]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

/// On aarch64, `core`'s atomics bring a constructor that names this. Nothing runs constructors.
#[cfg(panic = "abort")]
#[unsafe(no_mangle)]
extern "C" fn getauxval(_: usize) -> usize {
    0
}
