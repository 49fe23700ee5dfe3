//! Must fail to link, to show that the panic check works.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let text = coinflip::answer(core::hint::black_box(8)).unwrap();
    microbit::Uart::start().send(text.bytes());
    microbit::halt()
}
