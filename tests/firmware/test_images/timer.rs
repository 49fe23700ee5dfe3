//! Handles TIMER0 by its name alone, and sends a line for each of its first three interrupts.

#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU8, Ordering};

const START: usize = 0x4000_8000;
const STOP: usize = 0x4000_8004;
const CLEAR: usize = 0x4000_800c;
const COMPARE0: usize = 0x4000_8140;
const INTENSET: usize = 0x4000_8304;
const PRESCALER: usize = 0x4000_8510;
const CC0: usize = 0x4000_8540;
const NVIC_ENABLE: usize = 0xe000_e100;
const ONE_MEGAHERTZ: u32 = 4;
const INTEN_COMPARE0: u32 = 1 << 16;
const NVIC_TIMER0: u32 = 1 << 8;

static TICKS: AtomicU8 = AtomicU8::new(0);

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let mut uart = microbit::Uart::start();
    write(STOP, 1);
    write(PRESCALER, ONE_MEGAHERTZ);
    write(CC0, 10_000);
    write(COMPARE0, 0);
    write(INTENSET, INTEN_COMPARE0);
    write(NVIC_ENABLE, NVIC_TIMER0);
    for tick in 0..3 {
        write(CLEAR, 1);
        write(START, 1);
        while TICKS.load(Ordering::Relaxed) == tick {
            core::hint::spin_loop();
        }
        uart.send("tick\n".bytes());
    }
    microbit::halt()
}

#[unsafe(no_mangle)]
extern "C" fn TIMER0() {
    write(STOP, 1);
    write(COMPARE0, 0);
    TICKS.store(TICKS.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
}

fn write(register: usize, value: u32) {
    // SAFETY: callers pass only the registers above, which are aligned and touch no memory.
    unsafe { (register as *mut u32).write_volatile(value) }
}
