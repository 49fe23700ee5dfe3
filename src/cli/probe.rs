//! The probe: a small bare program that `choose.rs` builds, to see whether the bare path works.

#![no_std]
#![no_main]
#![expect(dead_code, reason = "two calls stand for the rest")]

mod bare;
mod stream;

use bare as sys;

static TEXT: &[u8] = b"stored behind an address, as the answers are";

/// `bare::start` calls this. It does two things that crash a badly linked program: it calls a C
/// routine (`memset`, to clear the buffer), and it follows an address that the linker stored.
fn run<'a>(_arguments: impl Iterator<Item = &'a [u8]>) -> u8 {
    let read = sys::read(&mut [0; 1024]);
    let written = sys::write(stream::Stream::Stdout, TEXT);
    read.and(written).is_err().into()
}
