use crate::check::check;
use crate::error::Error;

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
/// ```
/// assert_eq!(coinflip::answer(4), Ok("4\n0111\n1100\n0001\n1111\n"));
/// ```
///
/// A call at run time links all 50 answers. A call in a constant links only its own:
///
/// ```
/// const TEXT: &str = match coinflip::answer(2) {
///     Ok(text) => text,
///     Err(error) => panic!("{}", error.as_str()),
/// };
/// assert_eq!(TEXT, "2\n01\n11\n");
/// ```
///
/// There a bad N is a compile error, here "odd N has no solution":
///
/// ```compile_fail,E0080
/// const TEXT: &str = match coinflip::answer(3) {
///     Ok(text) => text,
///     Err(error) => panic!("{}", error.as_str()),
/// };
/// ```
///
/// # Errors
///
/// [`Error::OutOfRange`] or [`Error::Odd`], unless `n` is even and from 2 to 100.
pub const fn answer(n: usize) -> Result<&'static str, Error> {
    // An N below 2 wraps, and so lands past the end too.
    let index = n.wrapping_sub(2) / 2;
    // `check` would refuse these too, but the compiler must see here that indexing cannot panic.
    if index >= ANSWERS.len() {
        return Err(Error::OutOfRange);
    }
    match check(n) {
        Ok(()) => Ok(ANSWERS[index]),
        Err(error) => Err(error),
    }
}
