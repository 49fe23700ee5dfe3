//! All that differs by processor: `_start`, the system call instruction and the call numbers.
//!
//! The first instruction of `_start` is a link-time check, and its result is never used. It takes
//! the absolute address of the unwinding hook, declared hidden. So most linkers refuse two kinds of
//! program that would crash without a loader: a position-independent one, which has no absolute
//! addresses, and one that keeps `std` in a shared library, where a hidden symbol cannot be.
//!
//! The rest passes the stack to `start`. The kernel has put argc there, then argv.

#[cfg(target_arch = "aarch64")]
pub use aarch64::*;
#[cfg(target_arch = "x86_64")]
pub use x86_64::*;

#[cfg(target_arch = "x86_64")]
mod x86_64 {
    pub const READ: usize = 0;
    pub const WRITE: usize = 1;
    pub const CLOSE: usize = 3;
    pub const RT_SIGACTION: usize = 13;
    pub const FCNTL: usize = 72;
    pub const EXIT_GROUP: usize = 231;
    pub const PPOLL: usize = 271;

    // SAFETY: `start` gets the kernel's stack, which is aligned to 16 bytes, as a call needs.
    core::arch::global_asm!(
        concat!(".globl _start; .hidden ", env!("UNWINDING_HOOK")),
        concat!("_start: mov eax, OFFSET ", env!("UNWINDING_HOOK")),
        "        mov rdi, rsp",
        "        call {}",
        sym super::super::start,
    );

    /// # Safety
    ///
    /// Each address among the arguments must be valid for what the call does with it.
    pub unsafe fn syscall(number: usize, [a, b, c, d]: [usize; 4]) -> isize {
        let result: isize;
        // SAFETY: these are the kernel's registers, and it changes only rax, rcx and r11.
        unsafe {
            core::arch::asm!(
                "syscall",
                inlateout("rax") number => result,
                in("rdi") a, in("rsi") b, in("rdx") c, in("r10") d,
                lateout("rcx") _, lateout("r11") _,
                options(nostack),
            );
        }
        result
    }
}

#[cfg(target_arch = "aarch64")]
mod aarch64 {
    pub const FCNTL: usize = 25;
    pub const CLOSE: usize = 57;
    pub const READ: usize = 63;
    pub const WRITE: usize = 64;
    pub const RT_SIGACTION: usize = 134;
    pub const EXIT_GROUP: usize = 94;
    pub const PPOLL: usize = 73;

    // SAFETY: `start` gets the kernel's stack, which is aligned to 16 bytes, as a call needs.
    core::arch::global_asm!(
        concat!(".globl _start; .hidden ", env!("UNWINDING_HOOK")),
        concat!("_start: movz x0, #:abs_g1:", env!("UNWINDING_HOOK")),
        "        mov x0, sp",
        "        bl {}",
        sym super::super::start,
    );

    /// # Safety
    ///
    /// Each address among the arguments must be valid for what the call does with it.
    pub unsafe fn syscall(number: usize, [a, b, c, d]: [usize; 4]) -> isize {
        let result: isize;
        // SAFETY: these are the kernel's registers, and it changes only x0.
        unsafe {
            core::arch::asm!(
                "svc 0",
                in("x8") number,
                inlateout("x0") a => result, in("x1") b, in("x2") c, in("x3") d,
                options(nostack),
            );
        }
        result
    }
}
