//! Counts its starts in `.uninit` and in `.bss`, and sends both counts. Any byte resets the chip.

#![no_std]
#![no_main]

use core::mem::MaybeUninit;

const AIRCR: *mut u32 = 0xe000_ed0c as *mut u32;
const AIRCR_RESET: u32 = 0x05fa_0004;

#[unsafe(link_section = ".uninit.KEPT")]
static mut KEPT: MaybeUninit<u8> = MaybeUninit::uninit();
static mut CLEARED: u8 = 0;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let mut uart = microbit::Uart::start();
    for count in [(&raw mut KEPT).cast(), &raw mut CLEARED] {
        // SAFETY: nothing else names these statics, and QEMU's RAM starts as zeros.
        unsafe {
            uart.send([b'0' + count.read_volatile()]);
            count.write_volatile(count.read_volatile() + 1);
        }
    }
    uart.receive();
    // SAFETY: this is one of the processor's registers, and it touches no memory.
    unsafe { AIRCR.write_volatile(AIRCR_RESET) };
    microbit::halt()
}
