//! The floor on x86-64 Linux: one read, one write of 10,104 stored bytes, exit.

#![no_std]
#![no_main]

// SAFETY: the read fills 64 bytes below the stack pointer, and the write only reads the text.
core::arch::global_asm!(
    ".section .rodata
     text: .fill 10104, 1, 49
     .text
     .globl _start
     _start:
        mov eax, 0; mov edi, 0; lea rsi, [rsp - 64];   mov edx, 64;    syscall
        mov eax, 1; mov edi, 1; lea rsi, [rip + text]; mov edx, 10104; syscall
        mov eax, 231; mov edi, 0; syscall"
);

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
