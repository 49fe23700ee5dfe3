//! The smallest image that calls `generate` with an N unknown to the compiler.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    if let Ok(bytes) = coinflip::generate(core::hint::black_box(8)) {
        microbit::Uart::start().send(bytes);
    }
    microbit::halt()
}
