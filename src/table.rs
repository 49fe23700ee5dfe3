use crate::error::{Error, check};

// Defines `LONGEST` and `ANSWERS`: a `static`, as a `const` can be linked twice.
include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// The length in bytes of the longest answer, for sizing a buffer.
///
/// ```
/// assert_eq!(coinflip::answer(100)?.len(), coinflip::MAX_ANSWER_LEN);
/// # Ok::<(), coinflip::Error>(())
/// ```
pub const MAX_ANSWER_LEN: usize = LONGEST;

/// Returns the stored answer for `n` coins. Every line ends in `\n`.
///
/// A call at run time links all 50 answers. A call in a constant links only its own.
///
/// ```
/// assert_eq!(coinflip::answer(4), Ok("4\n0111\n1100\n0001\n1111\n"));
///
/// let fixed = const { coinflip::answer(2) };
/// assert_eq!(fixed, Ok("2\n01\n11\n"));
/// ```
///
/// # Errors
///
/// [`Error::OutOfRange`] or [`Error::Odd`], unless `n` is even and from 2 to 100.
pub const fn answer(n: usize) -> Result<&'static str, Error> {
    match check(n) {
        Ok(()) => Ok(ANSWERS[n / 2 - 1]),
        Err(error) => Err(error),
    }
}
