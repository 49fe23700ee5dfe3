//! Just enough of the BBC micro:bit v1 to run `coinflip`. Each program defines `reset`.

#![no_std]

mod console;
mod line;
mod start;
mod uart;

pub use console::{serve, serve_terminal};
pub use uart::Uart;

/// Stops for good. Faults, and interrupts with no handler, lead here too: see `microbit.ld`.
#[unsafe(no_mangle)]
pub extern "C" fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Turns any path to a panic into a link error, in a release build: only that prunes dead paths.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: nothing defines this symbol, so no program that could call it ever links.
    unsafe extern "C" {
        safe fn this_firmware_can_panic() -> !;
    }
    if cfg!(debug_assertions) {
        halt()
    } else {
        this_firmware_can_panic()
    }
}
