//! I/O errors that no kernel object gives on demand, so the commands' modules are tried alone.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

#[path = "../src/cli/bare/error.rs"]
#[allow(dead_code)]
mod error;
#[path = "../src/cli/stream.rs"]
#[allow(dead_code)]
mod stream;

/// A device that takes three bytes, then none.
mod sys {
    use std::cell::Cell;

    pub use crate::error::{Error, ErrorKind};
    use crate::stream::Stream;

    pub fn write(_: Stream, _: &[u8]) -> Result<usize, Error> {
        thread_local!(static COUNTS: Cell<&[usize]> = const { Cell::new(&[3, 0]) });
        let (count, rest) = COUNTS.get().split_first().expect("it gives up at zero");
        COUNTS.set(rest);
        Ok(*count)
    }

    pub fn read(_: &mut [u8]) -> Result<usize, Error> {
        unreachable!()
    }

    pub fn is_non_blocking(_: Stream) -> bool {
        unreachable!()
    }

    pub fn wait(_: Stream) -> Result<(), Error> {
        unreachable!()
    }
}

#[test]
fn a_write_of_zero_bytes_is_a_failure() {
    let error = stream::write_all(stream::Stream::Stdout, b"2\n01\n11\n").unwrap_err();
    assert_eq!(error.to_string(), "No space left on device (os error 28)");
}

#[test]
fn the_bare_path_names_a_cause_as_std_does() {
    let mut named = 0;
    for number in 1..4096 {
        let text = error::Error(number).to_string();
        if text != format!("The system refused (os error {number})") {
            let from_std = std::io::Error::from_raw_os_error(number.into());
            assert_eq!(text, from_std.to_string());
            named += 1;
        }
    }
    assert_eq!(named, 26);
}
