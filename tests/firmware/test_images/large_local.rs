//! Sends a word before and after it fills a local of 300 bytes.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let mut uart = microbit::Uart::start();
    uart.send("before".bytes());
    fill();
    uart.send(", after".bytes());
    microbit::halt()
}

#[inline(never)]
fn fill() {
    core::hint::black_box(&mut [1u8; 300]);
}
