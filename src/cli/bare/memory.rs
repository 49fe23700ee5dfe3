//! The C routines that `core` and the compiler may call. Each has the signature of C's, and asks
//! of its caller what C's does.
//!
//! Every loop has a volatile access, or the compiler would turn it into a call to itself.

use core::ffi::{c_char, c_int, c_void};
use core::mem::MaybeUninit;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn memcpy(to: *mut c_void, from: *const c_void, count: usize) -> *mut c_void {
    // SAFETY: `memmove` asks for less.
    unsafe { memmove(to, from, count) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn memmove(
    to: *mut c_void,
    from: *const c_void,
    count: usize,
) -> *mut c_void {
    let (target, source) = (to.cast::<MaybeUninit<u8>>(), from.cast::<MaybeUninit<u8>>());
    // Backwards if the destination may overlap the end of the source.
    let is_backwards = to.addr() > from.addr();
    for step in 0..count {
        let at = if is_backwards { count - 1 - step } else { step };
        // SAFETY: the caller promises `count` bytes at each pointer. Any of them may be padding.
        unsafe { target.add(at).write_volatile(*source.add(at)) };
    }
    to
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn memset(to: *mut c_void, byte: c_int, count: usize) -> *mut c_void {
    for at in 0..count {
        // SAFETY: the caller promises `count` bytes.
        unsafe { to.cast::<u8>().add(at).write_volatile(byte as u8) };
    }
    to
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn memcmp(left: *const c_void, right: *const c_void, count: usize) -> c_int {
    let (left, right) = (left.cast::<u8>(), right.cast::<u8>());
    for at in 0..count {
        // SAFETY: the caller promises `count` bytes at each pointer.
        let (left, right) = unsafe { (left.add(at).read_volatile(), *right.add(at)) };
        if left != right {
            return c_int::from(left) - c_int::from(right);
        }
    }
    0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn bcmp(left: *const c_void, right: *const c_void, count: usize) -> c_int {
    // SAFETY: `memcmp` asks for the same.
    unsafe { memcmp(left, right, count) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn strlen(text: *const c_char) -> usize {
    let mut length = 0;
    // SAFETY: the caller promises a NUL, and the loop stops there.
    while unsafe { text.add(length).read_volatile() } != 0 {
        length += 1;
    }
    length
}
