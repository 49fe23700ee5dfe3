//! Calls every function of the library on values unknown to the compiler. If it links with the
//! `no-panic` feature, none of them can panic.

#![no_std]
#![no_main]

use core::fmt::Write;
use core::hint::black_box;

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let _ = black_box(coinflip::answer(black_box(8)));
    if let Ok(mut bytes) = black_box(coinflip::generate(black_box(8))) {
        black_box(black_box(&mut bytes).next());
        let _ = black_box((bytes.len(), bytes.size_hint(), bytes.clone()));
    }
    if let Err(error) = black_box(coinflip::parse(black_box(b"8".as_slice()))) {
        black_box(error.as_str());
        let _ = write!(microbit::Uart::start(), "{error}");
    }
    microbit::halt()
}
