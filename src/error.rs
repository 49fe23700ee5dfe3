use core::fmt;

/// Why there is no answer. Displays as one line that names the cause and the cure.
///
/// ```
/// let error = coinflip::answer(5).unwrap_err();
/// assert_eq!(error, coinflip::Error::Odd);
/// assert_eq!(error.to_string(), "odd N has no solution: give an even N from 2 to 100");
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// N is in range but odd, so no sequence of moves exists.
    Odd,
    /// N is below 2 or above 100, whether even or odd.
    OutOfRange,
    /// The line is not one whole number in the digits 0-9.
    NotANumber,
    /// The line is empty or blank.
    NoInput,
    /// The line is not UTF-8.
    NotUtf8,
}

impl Error {
    /// The text that `Display` gives, for a program that does not link `core::fmt`.
    ///
    /// ```
    /// const MESSAGE: &str = coinflip::Error::NoInput.as_str();
    /// assert_eq!(MESSAGE, "no input: give an even N from 2 to 100");
    /// ```
    pub const fn as_str(&self) -> &'static str {
        match self {
            Self::Odd => "odd N has no solution: give an even N from 2 to 100",
            Self::OutOfRange => "N is out of range: give an even N from 2 to 100",
            Self::NotANumber => "not a number: write N alone, in the ASCII digits 0-9 only",
            Self::NoInput => "no input: give an even N from 2 to 100",
            Self::NotUtf8 => "the input is not UTF-8: save or send it as UTF-8",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl core::error::Error for Error {}
