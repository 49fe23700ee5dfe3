//! The bare start-up path: Linux with no libc, as starting libc would take most of the run.

mod cpu;
mod error;
mod memory;

use core::ffi::{CStr, c_char};
use core::slice;

use crate::stream::{PollRequest, Stream};
use cpu::{CLOSE, EXIT_GROUP, FCNTL, PPOLL, READ, RT_SIGACTION, WRITE};
pub use error::{Error, ErrorKind};

// Only `std` can supply an unwinder, so a build with `panic=unwind` must link it. It must never
// be called, as nothing loads its libc: no path panics, and `as _` keeps it out of reach.
#[cfg(panic = "unwind")]
extern crate std as _;

/// Runs the command, in place of `main`. `_start` in `cpu.rs` calls this.
///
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

pub fn read(buffer: &mut [u8]) -> Result<usize, Error> {
    // SAFETY: the kernel writes at most `buffer.len()` bytes, to memory borrowed mutably.
    unsafe { syscall(READ, [0, buffer.as_mut_ptr() as usize, buffer.len(), 0]) }
}

pub fn write(stream: Stream, bytes: &[u8]) -> Result<usize, Error> {
    let descriptor = stream as usize;
    // SAFETY: the kernel only reads, at most `bytes.len()` bytes.
    unsafe { syscall(WRITE, [descriptor, bytes.as_ptr() as usize, bytes.len(), 0]) }
}

/// Must be the last use of standard output, because the next file opened gets descriptor 1.
pub fn close_stdout() -> Result<(), Error> {
    // SAFETY: `close` touches no memory.
    unsafe { syscall(CLOSE, [Stream::Stdout as usize, 0, 0, 0]) }.map(drop)
}

pub fn is_non_blocking(stream: Stream) -> bool {
    const F_GETFL: usize = 3;
    const O_NONBLOCK: usize = 0o4000;
    // SAFETY: this command touches no memory.
    let flags = unsafe { syscall(FCNTL, [stream as usize, F_GETFL, 0, 0]) };
    flags.is_ok_and(|flags| flags & O_NONBLOCK != 0)
}

/// Sleeps until `stream` is ready.
pub fn wait(stream: Stream) -> Result<(), Error> {
    let mut request = PollRequest::until_ready(stream);
    // SAFETY: the kernel touches only the one request. There is no timeout and no signal mask.
    unsafe { syscall(PPOLL, [(&raw mut request) as usize, 1, 0, 0]) }.map(drop)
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

#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}

/// `core` refers to this, by a name that `choose.rs` finds. A build that aborts never calls it.
#[cfg(panic = "abort")]
#[unsafe(export_name = env!("UNWINDING_HOOK"))]
extern "C" fn unwinding_hook() {}

/// On aarch64, `core`'s atomics bring a constructor that names this. Nothing runs constructors.
#[cfg(panic = "abort")]
#[unsafe(no_mangle)]
extern "C" fn getauxval(_: usize) -> usize {
    0
}
