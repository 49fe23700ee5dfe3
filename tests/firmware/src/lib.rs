//! Just enough of the BBC micro:bit v1 to run `coinflip`. Each program defines `reset`.

#![no_std]

mod console;
mod line;
mod start;
mod uart;

pub use console::{serve, serve_terminal};
pub use uart::Uart;

/// Stops for good, interrupt handlers included. Faults, and interrupts with no handler, lead here
/// too: see `microbit.ld`.
#[unsafe(no_mangle)]
pub extern "C" fn halt() -> ! {
    // SAFETY: this only masks interrupts. It cannot mask NMI or a hard fault, but both lead here.
    unsafe { core::arch::asm!("cpsid i", options(nostack, preserves_flags)) };
    loop {
        core::hint::spin_loop();
    }
}

/// To bring a panic handler of your own, replace this one, and keep its `cfg` line. End yours with
/// [`halt`] too, or interrupt handlers keep running.
#[cfg(not(feature = "no-panic"))]
#[panic_handler]
fn halt_on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    halt()
}

/// Makes any path to a panic a link error. This is the whole `no-panic` check, so keep it. If it
/// clashes with your own handler (E0152), give yours the `cfg` line above.
#[cfg(feature = "no-panic")]
#[panic_handler]
fn refuse_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: nothing defines this symbol, so no program that could call it ever links.
    unsafe extern "C" {
        // Debug assertions keep paths to a panic even in the examples, so blame the setting.
        // `compile_error!` would also stop `cargo check --all-features`, which editors run.
        #[cfg_attr(
            debug_assertions,
            link_name = "no-panic needs --release, with debug-assertions off"
        )]
        safe fn this_firmware_can_panic() -> !;
    }
    this_firmware_can_panic()
}
