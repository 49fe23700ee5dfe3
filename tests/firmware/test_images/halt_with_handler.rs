//! A timer's handler keeps sending dots. The main program returns if the first byte it receives is
//! `r`, and otherwise panics.

#![no_std]
#![no_main]

const TXD: *mut u32 = 0x4000_251c as *mut u32;
const COMPARE0: *mut u32 = 0x4000_8140 as *mut u32;
const INTENSET: *mut u32 = 0x4000_8304 as *mut u32;
const NVIC_ENABLE: *mut u32 = 0xe000_e100 as *mut u32;
const INTEN_COMPARE0: u32 = 1 << 16;
const NVIC_TIMER0: u32 = 1 << 8;

#[unsafe(no_mangle)]
extern "C" fn reset() {
    // This leaves TIMER0 running, so it ticks each time its 16 bits wrap around.
    let mut uart = microbit::Uart::start();
    // SAFETY: these are the chip's registers, and they touch no memory.
    unsafe {
        INTENSET.write_volatile(INTEN_COMPARE0);
        NVIC_ENABLE.write_volatile(NVIC_TIMER0);
    }
    assert!(uart.receive() == b'r');
}

#[unsafe(no_mangle)]
extern "C" fn TIMER0() {
    // SAFETY: as above.
    unsafe {
        COMPARE0.write_volatile(0);
        TXD.write_volatile(b'.'.into());
    }
}
