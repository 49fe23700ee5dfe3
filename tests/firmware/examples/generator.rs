//! For scripts: answers each line with no table, for parts with little flash.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    microbit::serve(|uart, line| {
        let n = coinflip::parse(line)?;
        uart.send(coinflip::generate(n)?);
        Ok(())
    })
}
