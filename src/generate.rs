// Nothing here overflows, but each function must show that by itself, without relying on `check`,
// or `overflow-checks` could link a panic. So ranges count, and some operations wrap or saturate.

use core::iter::FusedIterator;
use core::ops::Range;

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
    let n = n as u8;
    let leading_zeros = (n < 100) as u8 + (n < 10) as u8;
    Ok(Generator {
        n,
        columns: leading_zeros..3,
        lines: 0..n.wrapping_add(1),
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
    /// The places left on the current line, before its `\n`.
    columns: Range<u8>,
    /// The lines not yet ended. Line 0 is N, and line i is the row after move i.
    lines: Range<u8>,
    /// One bit for each coin.
    tails: [u32; 4],
}

impl Generator {
    /// The digit of N at `column`: hundreds, tens or ones.
    fn count_digit(&self, column: u8) -> u8 {
        // Equals `n / 10`, which would link a division routine on a Cortex-M0.
        let tens = ((u16::from(self.n) * 205) >> 11) as u8;
        match (self.n, column) {
            (100, 0) => 1,
            (100, _) => 0,
            (_, 1) => tens,
            _ => self.n.wrapping_sub(tens.wrapping_mul(10)),
        }
    }

    /// Turns `coin`, unless this move spares it, and returns its face.
    fn play_coin(&mut self, coin: u8, spared: u8) -> u8 {
        let word = &mut self.tails[usize::from(coin / 32 % 4)];
        let bit = 1 << (coin % 32);
        if coin != spared {
            *word ^= bit;
        }
        u8::from(*word & bit != 0)
    }
}

impl Iterator for Generator {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        if self.lines.is_empty() {
            return None;
        }
        let Some(column) = self.columns.next() else {
            self.lines.next();
            self.columns = 0..self.n;
            return Some(b'\n');
        };
        let digit = match self.lines.start {
            0 => self.count_digit(column),
            line => self.play_coin(column, line - 1),
        };
        Some(b'0' | digit)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for Generator {
    #[inline]
    fn len(&self) -> usize {
        let Some(rows_left) = self.n.checked_sub(self.lines.start) else {
            return 0;
        };
        let columns_left = self.columns.end.saturating_sub(self.columns.start);
        // In 16 bits, so that every test also covers the smallest `usize`.
        let later_rows = u16::from(rows_left) * (u16::from(self.n) + 1);
        let rest_of_line = u16::from(columns_left) + 1;
        later_rows.saturating_add(rest_of_line).into()
    }
}

impl FusedIterator for Generator {}
