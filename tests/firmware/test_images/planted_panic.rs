//! Answers each line, but panics on a bad one. So it must not link with the `no-panic` feature.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    microbit::serve(|uart, line| {
        let n = coinflip::parse(line).unwrap();
        uart.send(coinflip::generate(n)?);
        Ok(())
    })
}
