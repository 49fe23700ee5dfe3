//! Finds N on standard input.

use crate::shared::stream;
use crate::sys;

const LIMIT: usize = 1024;
pub const TOO_LONG: &str = "the input is too long: N's line must end within the first 1024 bytes";

pub enum Error {
    Invalid(coinflip::Error),
    TooLong,
    Read(sys::Error),
}

/// Parses the first line that is not blank, as soon as CR, LF or the end of input completes it.
pub fn read_n() -> Result<usize, Error> {
    // The spare byte tells input that ends at the limit from input that runs past it.
    let mut buffer = [0; LIMIT + 1];
    let (mut line_start, mut filled) = (0, 0);
    while filled <= LIMIT {
        let count = stream::read(&mut buffer[filled..]).map_err(Error::Read)?;
        if count == 0 {
            return coinflip::parse(&buffer[line_start..filled]).map_err(Error::Invalid);
        }
        for at in filled..LIMIT.min(filled + count) {
            if matches!(buffer[at], b'\r' | b'\n') {
                match coinflip::parse(&buffer[line_start..at]) {
                    Err(coinflip::Error::NoInput) => line_start = at + 1,
                    verdict => return verdict.map_err(Error::Invalid),
                }
            }
        }
        filled += count;
    }
    Err(Error::TooLong)
}
