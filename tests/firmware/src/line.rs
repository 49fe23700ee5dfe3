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
        let mut is_idle = false;
        loop {
            // In this order, no byte that came after an error is used before the error is seen.
            let byte = uart.try_receive();
            let was_idle = mem::replace(&mut is_idle, byte.is_none());
            if uart.take_error() {
                if self.discard_waiting(uart, byte, was_idle) {
                    return Err(DAMAGED);
                }
                continue;
            }
            let Some(byte) = byte else { continue };
            let follows_cr = mem::replace(&mut self.follows_cr, byte == b'\r');
            match byte {
                b'\n' if follows_cr => {}
                b'\r' | b'\n' if mem::take(&mut self.is_damaged) => return Err(DAMAGED),
                b'\r' | b'\n' => return self.buffer.get(..self.length).ok_or(TOO_LONG),
                _ => edit(self, uart, byte),
            }
        }
    }

    /// After an error, drops `first` and the bytes behind it, and says whether they ended a line.
    fn discard_waiting(&mut self, uart: &mut Uart, first: Option<u8>, was_idle: bool) -> bool {
        let mut has_end = first.is_some_and(is_end);
        let mut last = 0;
        while let Some(byte) = uart.try_receive() {
            has_end |= is_end(byte);
            last = byte;
        }
        // If the error came during a reply, it may lie after all of them, in a line yet to arrive.
        self.is_damaged = !(was_idle && is_end(last));
        self.follows_cr = !self.is_damaged && last == b'\r';
        has_end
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

fn is_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}
