use crate::error::{Error, check};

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
pub fn generate(n: usize) -> Result<impl Iterator<Item = u8>, Error> {
    check(n)?;
    let n = n as u8;
    Ok(Game {
        n,
        moves: 0,
        column: u8::from(n < 100) + u8::from(n < 10),
        tails: [0; 4],
    })
}

struct Game {
    n: u8,
    /// Moves begun, which is also the number of the line being written.
    moves: u8,
    /// The next place on the line. The first line starts after its leading zeros.
    column: u8,
    /// One bit for each coin.
    tails: [u32; 4],
}

impl Game {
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

impl Iterator for Game {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        if self.moves > self.n {
            return None;
        }
        let digit = match self.moves {
            0 if self.column < 3 => self.count_digit(),
            1.. if self.column < self.n => self.play_coin(),
            _ => {
                self.moves += 1;
                self.column = 0;
                return Some(b'\n');
            }
        };
        self.column += 1;
        Some(b'0' + digit)
    }
}
