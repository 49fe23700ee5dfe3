//! Gathers bytes into lines, and refuses a line that is too long or may have lost a byte.

use core::mem;

use crate::Uart;

const LIMIT: usize = 64;
const TOO_LONG: &str = "the line is too long: keep it within 64 bytes";
const DAMAGED: &str = "input was lost: send that line again, and wait for each reply";

pub struct Line {
    buffer: [u8; LIMIT],
    /// Counts on past the buffer, so that an overflowing line is refused whole.
    length: usize,
    follows_cr: bool,
    /// Whether an error may have struck the open line, which is the next one to end.
    is_damaged: bool,
}

impl Line {
    pub const fn new() -> Self {
        Self {
            buffer: [0; LIMIT],
            length: 0,
            follows_cr: false,
            is_damaged: false,
        }
    }

    /// Waits for the next line, ended by CR, LF or CRLF. `edit` gets each byte before the end.
    pub fn read(
        &mut self,
        uart: &mut Uart,
        edit: impl Fn(&mut Self, &mut Uart, u8),
    ) -> Result<&[u8], &'static str> {
        self.length = 0;
        loop {
            // The byte first: then an error that came with it, or before it, is seen in time.
            let byte = uart.try_receive();
            if uart.take_error() {
                // The chip does not say which byte was hit, so trust none that are waiting. Even
                // a line end may be a garbled digit, so the line after it is damaged too.
                self.is_damaged = true;
                if self.discard_waiting(uart, byte) {
                    return Err(DAMAGED);
                }
            } else if let Some(byte) = byte {
                match self.ends_line(byte) {
                    true if mem::take(&mut self.is_damaged) => return Err(DAMAGED),
                    true => return self.buffer.get(..self.length).ok_or(TOO_LONG),
                    // The LF of a CRLF.
                    false if byte == b'\n' => {}
                    false => edit(self, uart, byte),
                }
            }
        }
    }

    /// Drops `first` and the bytes behind it, and says whether they ended a line.
    fn discard_waiting(&mut self, uart: &mut Uart, first: Option<u8>) -> bool {
        let mut has_ended = first.is_some_and(|byte| self.ends_line(byte));
        while let Some(byte) = uart.try_receive() {
            has_ended |= self.ends_line(byte);
        }
        has_ended
    }

    /// Must see every byte, even a dropped one, so that CRLF always counts as one line end.
    fn ends_line(&mut self, byte: u8) -> bool {
        let follows_cr = mem::replace(&mut self.follows_cr, byte == b'\r');
        byte == b'\r' || (byte == b'\n' && !follows_cr)
    }

    pub fn push(&mut self, byte: u8) {
        if let Some(slot) = self.buffer.get_mut(self.length) {
            *slot = byte;
        }
        self.length = self.length.saturating_add(1);
    }

    /// Drops the last byte, and says whether there was one.
    pub fn erase(&mut self) -> bool {
        let had_byte = self.length > 0;
        self.length = self.length.saturating_sub(1);
        had_byte
    }
}
