//! One reply for each line.

use core::fmt::Write;

use crate::Uart;

const LINE_LIMIT: usize = 64;
const TOO_LONG: &str = "the line is too long: keep it within 64 bytes\n";

/// Hands each line, ended by CR, LF or CRLF, to `reply`, and sends the message of any error.
pub fn serve(reply: impl Fn(&mut Uart, &[u8]) -> Result<(), coinflip::Error>) -> ! {
    let mut uart = Uart::start();
    let mut buffer = [0; LINE_LIMIT];
    // Counts on past the buffer, so that an overflowing line is refused whole.
    let mut length = 0;
    let mut previous = 0;
    loop {
        let byte = uart.receive();
        match byte {
            b'\n' if previous == b'\r' => {}
            b'\r' | b'\n' => {
                match buffer.get(..length).map(|line| reply(&mut uart, line)) {
                    Some(Ok(())) => {}
                    Some(Err(error)) => _ = writeln!(uart, "{error}"),
                    None => uart.send(TOO_LONG.bytes()),
                }
                length = 0;
            }
            _ => {
                if let Some(slot) = buffer.get_mut(length) {
                    *slot = byte;
                }
                length = length.saturating_add(1);
            }
        }
        previous = byte;
    }
}
