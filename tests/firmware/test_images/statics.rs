//! Keeps state in `.data`, in `.bss` and in a closure. Each line gets the length left of the answer
//! for N = 2, its next byte, and eight counts of the lines before.

#![no_std]
#![no_main]

use core::hint::black_box;

use coinflip::{Error, Generator};

static mut PENDING: Result<Generator, Error> = coinflip::generate(2);
/// An odd size, so that start-up must get the last byte of `.bss` right.
static mut COUNTS: [u8; 7] = [0; 7];

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    // Hidden from the compiler, or it would move both statics to the stack.
    let (pending, counts) = black_box((&raw mut PENDING, &raw mut COUNTS));
    // SAFETY: `reset` runs once, and nothing else names these statics.
    let (pending, counts) = unsafe { (&mut *pending, &mut *counts) };
    let mut lines = 0;
    microbit::serve(|uart, _| {
        let pending = pending.as_mut().map_err(|error| *error)?;
        uart.send([b'0' + pending.len() as u8]);
        uart.send(pending.next());
        uart.send(counts.map(|count| b'0' + count));
        uart.send([b'0' + lines]);
        *counts = counts.map(|count| count + 1);
        lines += 1;
        Ok(())
    })
}
