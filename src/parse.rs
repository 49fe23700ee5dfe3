use core::num::IntErrorKind;
use core::str;

use crate::check::check;
use crate::error::Error;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Ctrl-Z, which DOS and Windows tools put at the end of a text file.
const END_OF_FILE_MARK: char = '\u{1a}';

/// Reads one line as an N that has an answer.
///
/// White space, a byte order mark or a Ctrl-Z around the number is ignored, and so
/// are a plus sign and leading zeros.
///
/// ```
/// use coinflip::{Error, parse};
///
/// assert_eq!(parse(b" +004\r\n"), Ok(4));
/// assert_eq!(parse(b"4.0"), Err(Error::NotANumber));
/// assert_eq!(parse(b"-4"), Err(Error::OutOfRange));
/// ```
///
/// # Errors
///
/// Any [`Error`]: each variant is one way for a line to be wrong.
pub fn parse(line: &[u8]) -> Result<usize, Error> {
    let text = str::from_utf8(line).map_err(|_| Error::NotUtf8)?;
    // Signed, so that a negative number is out of range rather than not a number.
    let number = text.trim_matches(is_padding).parse::<i32>();
    let number = number.map_err(|error| match error.kind() {
        IntErrorKind::Empty => Error::NoInput,
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Error::OutOfRange,
        _ => Error::NotANumber,
    })?;
    let n = usize::try_from(number).map_err(|_| Error::OutOfRange)?;
    check(n)?;
    Ok(n)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, BYTE_ORDER_MARK | END_OF_FILE_MARK)
}
