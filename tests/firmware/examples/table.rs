//! For scripts: answers each line from the table.

#![no_std]
#![no_main]

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    microbit::serve(|uart, line| {
        let n = coinflip::parse(line)?;
        uart.send(coinflip::answer(n)?.bytes());
        Ok(())
    })
}
