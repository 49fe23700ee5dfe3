use crate::error::Error;

/// Passes only an N that has an answer.
pub(crate) const fn check(n: usize) -> Result<(), Error> {
    match n {
        2..=100 if n % 2 == 0 => Ok(()),
        2..=100 => Err(Error::Odd),
        _ => Err(Error::OutOfRange),
    }
}
