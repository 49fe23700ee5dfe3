//! The conventions of the command line.

use super::output;

const VERSION: &str = concat!(env!("CARGO_BIN_NAME"), " ", env!("CARGO_PKG_VERSION"), "\n");

pub enum Kind {
    Option,
    Operand,
    /// The first `--`, after which all are operands.
    Separator,
}

#[derive(Default)]
pub struct Scanner {
    is_past_options: bool,
}

impl Scanner {
    pub fn classify(&mut self, argument: &[u8]) -> Kind {
        match argument {
            _ if self.is_past_options => Kind::Operand,
            b"--" => {
                self.is_past_options = true;
                Kind::Separator
            }
            // A negative number is an operand.
            [b'-', next, ..] if !next.is_ascii_digit() => Kind::Option,
            _ => Kind::Operand,
        }
    }
}

/// Ends the command for an option that is not its own.
pub fn obey(option: &[u8], help: &str) -> u8 {
    match option {
        b"-h" | b"--help" => output::print(help),
        b"-V" | b"--version" => output::print(VERSION),
        _ => output::refuse_unknown("option", option),
    }
}
