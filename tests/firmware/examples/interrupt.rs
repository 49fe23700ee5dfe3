//! For scripts: as `generator`, but the UART's interrupt handler sends each answer.

#![no_std]
#![no_main]

use core::sync::atomic::{Ordering, compiler_fence};

use coinflip::Generator;

const TXDRDY: *mut u32 = 0x4000_211c as *mut u32;
const INTENSET: *mut u32 = 0x4000_2304 as *mut u32;
const INTENCLR: *mut u32 = 0x4000_2308 as *mut u32;
const TXD: *mut u32 = 0x4000_251c as *mut u32;
const NVIC_ENABLE: *mut u32 = 0xe000_e100 as *mut u32;
const NVIC_PEND: *mut u32 = 0xe000_e200 as *mut u32;
const INTEN_TXDRDY: u32 = 1 << 7;
/// `microbit.ld` gives each interrupt's number.
const NVIC_UART0: u32 = 1 << 2;

/// The rest of the answer. It belongs to the handler while the TXDRDY interrupt is on.
static mut UNSENT: Option<Generator> = None;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    microbit::serve(|_, line| {
        let n = coinflip::parse(line)?;
        send_by_interrupt(coinflip::generate(n)?);
        Ok(())
    })
}

/// Returns once the whole answer is sent, since `serve` may then send a message of its own.
fn send_by_interrupt(answer: Generator) {
    // SAFETY: the interrupt is off, so the handler is not using the static.
    unsafe { UNSENT = Some(answer) };
    // Without the fences, the compiler could move a store to the static past a register access.
    compiler_fence(Ordering::SeqCst);
    // SAFETY: these are the chip's registers, and they touch no memory.
    unsafe {
        INTENSET.write_volatile(INTEN_TXDRDY);
        NVIC_ENABLE.write_volatile(NVIC_UART0);
        // The first byte has no earlier one to raise the interrupt.
        NVIC_PEND.write_volatile(NVIC_UART0);
    }
    while is_sending() {
        // Other work can go here, as long as it sends nothing.
    }
    compiler_fence(Ordering::SeqCst);
}

/// Whether the TXDRDY interrupt is still on.
fn is_sending() -> bool {
    // SAFETY: this is one of the chip's registers, and it touches no memory.
    unsafe {
        // This changes nothing on the chip, but QEMU raises the interrupt for a delayed byte only
        // when a register is written.
        INTENSET.write_volatile(0);
        INTENSET.read_volatile() & INTEN_TXDRDY != 0
    }
}

/// Sends the next byte, or turns the interrupt off if there is none.
///
/// It assumes that TXDRDY is the only UART interrupt enabled. They all share this handler, so with
/// another one it would send before the last byte had left.
#[unsafe(no_mangle)]
extern "C" fn UART0() {
    let unsent = &raw mut UNSENT;
    // SAFETY: the program leaves the static alone meanwhile, and a handler does not interrupt
    // itself. The registers touch no memory.
    unsafe {
        TXDRDY.write_volatile(0);
        match (*unsent).as_mut().and_then(Iterator::next) {
            Some(byte) => TXD.write_volatile(byte.into()),
            None => INTENCLR.write_volatile(INTEN_TXDRDY),
        }
    }
}
