//! Keeps state in `.data`, in `.bss` and in a closure. Each line gets all of it, then adds 1 to it.

#![no_std]
#![no_main]

use core::hint::black_box;

// Odd sizes, so that start-up must get the last byte of each section right.
static mut LETTERS: [u8; 5] = *b"acegi";
static mut COUNTS: [u8; 7] = [0; 7];

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    // Hidden from the compiler, which would otherwise move them to the stack.
    let (letters, counts) = black_box((&raw mut LETTERS, &raw mut COUNTS));
    // SAFETY: `reset` runs once, and nothing else names these statics.
    let (letters, counts) = unsafe { (&mut *letters, &mut *counts) };
    let mut lines = 0;
    microbit::serve(|uart, _| {
        uart.send(*letters);
        uart.send(counts.map(|count| b'0' + count));
        uart.send([b'0' + lines]);
        *letters = letters.map(|letter| letter + 1);
        *counts = counts.map(|count| count + 1);
        lines += 1;
        Ok(())
    })
}
