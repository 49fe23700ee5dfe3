//! Calls `answer` from two places, which must share one table.

#![no_std]
#![no_main]

use core::hint::black_box;

#[inline(never)]
fn length(n: usize) -> usize {
    coinflip::answer(n).map_or(0, str::len)
}

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    if let Ok(text) = coinflip::answer(black_box(8)) {
        microbit::Uart::start().send(text.bytes().take(length(black_box(8))));
    }
    microbit::halt()
}
