//! A small program on `bare`, which `choose.rs` builds to see whether that path works.

#![no_std]
#![no_main]
#![expect(dead_code, reason = "two calls stand for the rest")]

mod bare;
#[path = "../../shared"]
mod shared {
    pub mod descriptor;
}

static TEXT: &[u8] = b"stored behind an address, as the answers are";

/// Clearing the buffer takes a C routine.
fn run<'a>(_arguments: impl Iterator<Item = &'a [u8]>) -> u8 {
    let read = bare::read(&mut [0; 1024]);
    let written = bare::write(shared::descriptor::Stream::Stdout, TEXT);
    read.and(written).is_err().into()
}
