//! For a person at a serial terminal, and the program to start your own from.

#![no_std]
#![no_main]

const GREETING: &str = "coinflip: type an even N from 2 to 100, then Enter.\n";

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    microbit::serve_terminal(GREETING, "N> ", |uart, line| {
        let n = coinflip::parse(line)?;
        uart.send(coinflip::generate(n)?);
        Ok(())
    })
}
