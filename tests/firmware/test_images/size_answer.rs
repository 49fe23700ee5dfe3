//! The smallest image that calls `answer` with an N unknown to the compiler.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    if let Ok(text) = coinflip::answer(core::hint::black_box(8)) {
        microbit::Uart::start().send(text.bytes());
    }
    microbit::halt()
}
