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

/// Halts. With the `no-panic` feature, any path that leads here is a link error instead.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // A debug build could never pass, as it keeps the paths that cannot be taken.
    #[cfg(all(feature = "no-panic", not(debug_assertions)))]
    {
        // SAFETY: nothing defines this symbol, so no program that could call it ever links.
        unsafe extern "C" {
            safe fn this_firmware_can_panic();
        }
        this_firmware_can_panic();
    }
    halt()
}
