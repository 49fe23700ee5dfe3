//! The bare path's C routines. Defined here, they also take the place of libc's in this test.

#![cfg(all(target_os = "linux", target_env = "gnu"))]
// A static libc would clash with them.
#![cfg(not(target_feature = "crt-static"))]
#![allow(unsafe_code)]

#[path = "../src/cli/bare/memory.rs"]
mod memory;

use std::ffi::c_void;
// Each call goes through `black_box`, or the compiler would assume what C promises.
use std::hint::black_box;

use memory::{bcmp, memcmp, memcpy, memmove, memset, strlen};

type Routine<Source> = unsafe extern "C" fn(*mut c_void, Source, usize) -> *mut c_void;

/// Lets `edit` change "abcdefgh". It must return the pointer to the byte at `to`.
#[track_caller]
fn assert_edit(to: usize, result: &str, edit: impl Fn(*mut c_void) -> *mut c_void) {
    let mut bytes = *b"abcdefgh";
    let start = bytes.as_mut_ptr().cast();
    assert_eq!(edit(start), start.wrapping_byte_add(to));
    assert!(bytes.into_iter().eq(result.bytes()), "{bytes:?}");
}

#[test]
fn a_copy_moves_its_bytes_and_returns_the_destination() {
    let cases: [(Routine<*const c_void>, _, _, _, _); 7] = [
        (memcpy, 0, 4, 3, "abcdabch"),
        (memcpy, 5, 1, 3, "afghefgh"),
        (memcpy, 0, 4, 0, "abcdefgh"),
        (memmove, 0, 2, 5, "ababcdeh"),
        (memmove, 2, 0, 5, "cdefgfgh"),
        (memmove, 3, 3, 5, "abcdefgh"),
        (memmove, 0, 4, 0, "abcdefgh"),
    ];
    for (copy, from, to, count, result) in black_box(cases) {
        // SAFETY: both ranges lie within the eight bytes.
        let edit =
            |start: *mut c_void| unsafe { copy(start.byte_add(to), start.byte_add(from), count) };
        assert_edit(to, result, edit);
    }
}

#[test]
fn a_fill_stays_in_its_range_and_returns_the_destination() {
    let fill: Routine<i32> = black_box(memset);
    for (count, result) in [(0, "abcdefgh"), (3, "ab---fgh")] {
        // SAFETY: the range lies within the eight bytes.
        let edit = |start: *mut c_void| unsafe { fill(start.byte_add(2), b'-'.into(), count) };
        assert_edit(2, result, edit);
    }
}

#[test]
fn comparison_is_by_unsigned_bytes() {
    let texts = [b"ab", b"ac", b"bb", b"a\xff"];
    for compare in black_box([memcmp, bcmp]) {
        for (left, right) in texts.into_iter().flat_map(|a| texts.map(|b| (a, b))) {
            for count in 0..=2 {
                // SAFETY: each text has two bytes.
                let sign = unsafe { compare(left.as_ptr().cast(), right.as_ptr().cast(), count) };
                assert_eq!(sign.cmp(&0), left[..count].iter().cmp(&right[..count]));
            }
        }
    }
}

#[test]
fn a_string_ends_at_its_nul() {
    let measure: unsafe extern "C" fn(_) -> _ = black_box(strlen);
    for (text, length) in [(c"", 0), (c"--help", 6)] {
        // SAFETY: the pointer comes from a static C string.
        assert_eq!(unsafe { measure(text.as_ptr()) }, length);
    }
}
