//! The smallest image that calls `parse`, then `answer`.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let line: &[u8] = core::hint::black_box(b"8".as_slice());
    if let Ok(text) = coinflip::parse(line).and_then(coinflip::answer) {
        microbit::Uart::start().send(text.bytes());
    }
    microbit::halt()
}
