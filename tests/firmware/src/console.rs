//! One reply for each line, for a script or for a person.

use coinflip::Error;

use crate::Uart;
use crate::line::Line;

const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;

/// Starts the UART, then reads lines for ever and calls `reply` for each. It does not echo.
///
/// `reply` gets the UART, to send its answer, and a line of at most 64 bytes, without its line end
/// (CR, LF or CRLF). The line may be empty. If `reply` returns an error, `serve` sends that error's
/// message and an LF, after anything that `reply` has sent.
///
/// A line is refused if it is longer, or if it may have lost a byte. Then `reply` is not called,
/// and `serve` sends one of these messages and an LF:
///
/// - `the line is too long: keep it within 64 bytes`
/// - `input was lost: send that line again, and wait for each reply`
pub fn serve(mut reply: impl FnMut(&mut Uart, &[u8]) -> Result<(), Error>) -> ! {
    let (mut uart, mut line) = (Uart::start(), Line::new());
    loop {
        let text = line.read(&mut uart, |line, _, byte| line.push(byte));
        respond(&mut uart, text, &mut reply);
    }
}

/// As [`serve`], with a greeting, a prompt, echo, Backspace, and CRLF for each LF sent.
pub fn serve_terminal(
    greeting: &str,
    prompt: &str,
    mut reply: impl FnMut(&mut Uart, &[u8]) -> Result<(), Error>,
) -> ! {
    let (mut uart, mut line) = (Uart::start(), Line::new());
    uart.sends_crlf = true;
    uart.send(greeting.bytes());
    loop {
        uart.send(prompt.bytes());
        let text = line.read(&mut uart, type_key);
        uart.send(*b"\n");
        respond(&mut uart, text, &mut reply);
    }
}

/// Keeps the line the same as the screen, one byte to a column.
fn type_key(line: &mut Line, uart: &mut Uart, key: u8) {
    let shown = match key {
        BACKSPACE | DELETE if line.erase() => return uart.send([BACKSPACE, b' ', BACKSPACE]),
        b' '..=b'~' => key,
        b'\t' => b' ',
        // The first byte of any other UTF-8 character. Unseen, it would join the digits around it.
        0xc0.. => b'?',
        _ => return,
    };
    line.push(shown);
    uart.send([shown]);
}

fn respond(
    uart: &mut Uart,
    line: Result<&[u8], &'static str>,
    reply: impl FnOnce(&mut Uart, &[u8]) -> Result<(), Error>,
) {
    if let Err(message) = line.and_then(|text| reply(uart, text).map_err(|error| error.as_str())) {
        uart.send(message.bytes());
        uart.send(*b"\n");
    }
}
