//! Keeps state in `.data`, in `.bss` and in a closure. An empty line gets eight counts of the empty
//! lines before it. Any other line has the UART's interrupt send the answer for N = 100.

#![no_std]
#![no_main]

use core::hint::black_box;

use coinflip::{Error, Generator};

const TXDRDY: *mut u32 = 0x4000_211c as *mut u32;
const INTENSET: *mut u32 = 0x4000_2304 as *mut u32;
const INTENCLR: *mut u32 = 0x4000_2308 as *mut u32;
const TXD: *mut u32 = 0x4000_251c as *mut u32;
const NVIC_ENABLE: *mut u32 = 0xe000_e100 as *mut u32;
const NVIC_PEND: *mut u32 = 0xe000_e200 as *mut u32;
const INTEN_TXDRDY: u32 = 1 << 7;
const NVIC_UART0: u32 = 1 << 2;

static mut PENDING: Result<Generator, Error> = coinflip::generate(100);
/// An odd size, so that start-up must get the last byte of `.bss` right.
static mut COUNTS: [u8; 7] = [0; 7];

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    // SAFETY: `reset` runs once, and nothing else names this static. It is hidden from the
    // compiler, which would otherwise move it to the stack.
    let counts = unsafe { &mut *black_box(&raw mut COUNTS) };
    let mut lines = 0;
    microbit::serve(|uart, line| {
        if line.is_empty() {
            uart.send(counts.map(|count| b'0' + count));
            uart.send([b'0' + lines]);
            *counts = counts.map(|count| count + 1);
            lines += 1;
        } else {
            // SAFETY: these are the chip's registers, and they touch no memory.
            unsafe {
                INTENSET.write_volatile(INTEN_TXDRDY);
                NVIC_ENABLE.write_volatile(NVIC_UART0);
                // The first byte has no earlier one to raise the interrupt.
                NVIC_PEND.write_volatile(NVIC_UART0);
                // Wait for the handler to finish. Writing 0 changes nothing on the chip, but
                // QEMU raises the interrupt for a delayed byte only when a register is written.
                while INTENSET.read_volatile() != 0 {
                    INTENSET.write_volatile(0);
                }
            }
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn UART0() {
    // SAFETY: nothing else names this static, and a handler does not interrupt itself.
    let pending = unsafe { &mut *black_box(&raw mut PENDING) };
    // SAFETY: as in `reset`.
    unsafe {
        TXDRDY.write_volatile(0);
        match pending.as_mut().ok().and_then(Iterator::next) {
            Some(byte) => TXD.write_volatile(byte.into()),
            None => INTENCLR.write_volatile(INTEN_TXDRDY),
        }
    }
}
