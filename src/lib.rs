//! The shortest sequence of moves for Luogu P1146, "coin flip".
//!
//! N coins show heads (`0`), a move turns over all but one of them, and all must
//! end on tails (`1`). An answer is the number of moves, then the row of coins
//! after each move. There is one for every even N from 2 to 100.
//!
//! ```
//! let n = coinflip::parse(b"4\r\n")?;
//! assert_eq!(coinflip::answer(n)?, "4\n0111\n1100\n0001\n1111\n");
//! # Ok::<(), coinflip::Error>(())
//! ```
//!
//! The crate is `no_std`, never allocates and cannot panic. A program links only
//! what it calls: [`answer`] brings the whole 174 KB table, `const { answer(8) }`
//! brings one text, and [`generate`] brings none.

#![no_std]
#![forbid(unsafe_code)]

mod check;
mod error;
mod generate;
mod parse;
mod table;

pub use error::Error;
pub use generate::{Generator, generate};
pub use parse::parse;
pub use table::{MAX_ANSWER_LEN, answer};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
