//! The smallest image that needs one fixed answer.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    if let Ok(text) = const { coinflip::answer(8) } {
        microbit::Uart::start().send(text.bytes());
    }
    microbit::halt()
}
