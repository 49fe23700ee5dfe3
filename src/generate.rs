use core::iter::FusedIterator;

use crate::check::check;
use crate::error::Error;

/// Yields the bytes of [`answer(n)`](crate::answer) by playing the moves, with no table.
///
/// ```
/// let bytes = coinflip::generate(2)?;
/// assert!(bytes.eq(*b"2\n01\n11\n"));
/// # Ok::<(), coinflip::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::OutOfRange`] or [`Error::Odd`], unless `n` is even and from 2 to 100.
pub const fn generate(n: usize) -> Result<Generator, Error> {
    if let Err(error) = check(n) {
        return Err(error);
    }
    Ok(Generator {
        n: n as u8,
        moves: 0,
        column: (n < 100) as u8 + (n < 10) as u8,
        tails: [0; 4],
    })
}

/// The bytes of one answer, from [`generate`]. It can wait in a struct or a `static` between
/// bytes, and [`len`](ExactSizeIterator::len) counts those still to come.
///
/// ```
/// struct Sender {
///     pending: coinflip::Generator,
/// }
///
/// impl Sender {
///     /// For a UART interrupt or a main loop to call, whenever there is room for a byte.
///     fn on_ready(&mut self, send: impl FnOnce(u8)) {
///         if let Some(byte) = self.pending.next() {
///             send(byte);
///         }
///     }
/// }
///
/// let mut sender = Sender { pending: coinflip::generate(2)? };
/// let mut sent = Vec::new();
/// while sender.pending.len() > 0 {
///     sender.on_ready(|byte| sent.push(byte));
/// }
/// assert_eq!(sent, b"2\n01\n11\n");
/// # Ok::<(), coinflip::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a generator yields nothing until it is iterated"]
pub struct Generator {
    n: u8,
    /// Moves begun, which is also the number of the line being written.
    moves: u8,
    /// The next place on the line. The first line starts after its leading zeros.
    column: u8,
    /// One bit for each coin.
    tails: [u32; 4],
}

impl Generator {
    /// The places on the current line, before its `\n`.
    fn width(&self) -> u8 {
        if self.moves == 0 { 3 } else { self.n }
    }

    /// The digit of N at `column`: hundreds, tens or ones.
    fn count_digit(&self) -> u8 {
        let hundreds = u8::from(self.n >= 100);
        let rest = self.n - 100 * hundreds;
        // Equals `rest / 10`, which would link a division routine on a Cortex-M0.
        let tens = ((u16::from(rest) * 205) >> 11) as u8;
        match self.column {
            0 => hundreds,
            1 => tens,
            _ => rest - 10 * tens,
        }
    }

    /// Turns the coin at `column`, unless this move spares it, and returns its face.
    fn play_coin(&mut self) -> u8 {
        let word = &mut self.tails[usize::from(self.column / 32 % 4)];
        let bit = 1 << (self.column % 32);
        if self.column + 1 != self.moves {
            *word ^= bit;
        }
        u8::from(*word & bit != 0)
    }
}

impl Iterator for Generator {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        if self.moves > self.n {
            return None;
        }
        if self.column == self.width() {
            self.moves += 1;
            self.column = 0;
            return Some(b'\n');
        }
        let digit = match self.moves {
            0 => self.count_digit(),
            _ => self.play_coin(),
        };
        self.column += 1;
        Some(b'0' + digit)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for Generator {
    #[inline]
    fn len(&self) -> usize {
        let Some(rows_left) = self.n.checked_sub(self.moves) else {
            return 0;
        };
        let rest_of_line = self.width() + 1 - self.column;
        // In 16 bits, so that every test also covers the smallest `usize`.
        (u16::from(rows_left) * u16::from(self.n + 1) + u16::from(rest_of_line)).into()
    }
}

impl FusedIterator for Generator {}
