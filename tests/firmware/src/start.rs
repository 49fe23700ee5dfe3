//! The chip's first code: it sets up the stack and each `static`, then calls the program's `reset`.

// SAFETY: it writes only `.data` and `.bss`, which `microbit.ld` lays end to end. It is assembly
// because Rust code may assume that this has been done.
core::arch::global_asm!(
    // Empty, and only there to be writable: see `microbit.ld`.
    ".section .stack.marker, \"aw\"",
    ".section .data.marker, \"aw\"",
    ".section .uninit.marker, \"aw\"",
    // `_start` is the linker's default entry point. Under any other name, a link that lacks the
    // script would drop this code, and with it the check at its end.
    ".section .text.start, \"ax\"; .globl _start; .thumb_func",
    "_start:",
    // The stack starts just below `.data`. A reset sets it, but a debugger's `load` does not.
    "       ldr r0, =__data_start",
    "       mov sp, r0",
    "       ldr r1, =__data_image",
    "       ldr r2, =__data_end",
    "       ldr r3, =__bss_end",
    "       b 3f",
    // Each byte comes from flash up to the end of `.data`, and is zero after it.
    "1:     movs r4, #0",
    "       cmp r0, r2",
    "       bhs 2f",
    "       ldrb r4, [r1]",
    "2:     strb r4, [r0]",
    "       adds r0, #1",
    "       adds r1, #1",
    "3:     cmp r0, r3",
    "       blo 1b",
    "       bl reset",
    // `reset` should never return. If it does, this fault leads to `halt`.
    "       udf #0",
    // Only `microbit.ld` defines this symbol, so a link without the script fails and prints it.
    ".word \"link with -Tmicrobit.ld\"",
    ".ltorg",
);
