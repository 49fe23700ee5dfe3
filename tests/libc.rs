//! The fast binary's C routines. Defined here, they take the place of libc's in this test.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
// A static libc would clash with them, and such a build does not use them.
#![cfg(not(target_feature = "crt-static"))]
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::hint::black_box;

// SAFETY: each routine keeps the contract of the C function whose name it has.
std::arch::global_asm!(include_str!("../src/bin/coinflip/sys/libc.s"));

const BYTES: &[u8; 8] = b"abcdefgh";

#[test]
fn copies_overlap_in_both_directions() {
    for (from, to, count, result) in [
        (0, 2, 5, "ababcdeh"),
        (2, 0, 5, "cdefgfgh"),
        (3, 3, 5, "abcdefgh"),
        (0, 4, 0, "abcdefgh"),
    ] {
        let mut bytes = *BYTES;
        black_box(&mut bytes).copy_within(from..from + black_box(count), to);
        assert!(bytes.into_iter().eq(result.bytes()), "{bytes:?}");
    }
}

#[test]
fn a_fill_stays_in_its_range() {
    for (count, result) in [(0, "abcdefgh"), (3, "ab---fgh")] {
        let mut bytes = *BYTES;
        bytes[2..2 + black_box(count)].fill(b'-');
        assert!(bytes.into_iter().eq(result.bytes()), "{bytes:?}");
    }
}

#[test]
fn comparison_is_by_unsigned_bytes() {
    let texts: [&[u8]; 6] = [b"", b"a", b"ab", b"ac", b"bb", b"a\xff"];
    for left in black_box(texts) {
        for right in black_box(texts) {
            let order = left.iter().cmp(right);
            assert_eq!(left.cmp(right), order);
            assert_eq!(left == right, order.is_eq());
        }
    }
}

#[test]
fn a_string_ends_at_its_nul() {
    for (text, length) in [(c"", 0), (c"--help", 6)] {
        // SAFETY: the pointer comes from a static C string.
        let measured = unsafe { CStr::from_ptr(black_box(text.as_ptr())) };
        assert_eq!(measured.count_bytes(), length);
    }
}
