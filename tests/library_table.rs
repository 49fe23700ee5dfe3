//! The stored table against the runtime generator.

use std::fmt::Debug;
use std::iter::FusedIterator;

use coinflip::{Error, Generator, MAX_ANSWER_LEN, answer, generate};

#[test]
fn sample() {
    assert_eq!(answer(4), Ok("4\n0111\n1100\n0001\n1111\n"));
}

#[test]
fn table_equals_generator() {
    for n in (2..=100).step_by(2) {
        let generated = String::from_utf8(generate(n).unwrap().collect()).unwrap();
        assert_eq!(answer(n).unwrap(), generated, "N = {n}");
    }
}

#[test]
fn the_length_is_exact_at_every_step_and_past_the_end() {
    for n in (2..=100).step_by(2) {
        let (mut generated, mut stored) = (generate(n).unwrap(), answer(n).unwrap().bytes());
        // Far enough past the end for an 8-bit counter to wrap.
        for step in 0..stored.len() + 300 {
            assert_eq!(generated.len(), stored.len(), "N = {n}, step {step}");
            assert_eq!(generated.size_hint(), stored.size_hint());
            assert_eq!(generated.next(), stored.next());
        }
    }
}

#[test]
fn a_generator_can_start_in_a_static_and_be_cloned_midway() {
    fn rest(bytes: impl FusedIterator<Item = u8> + Debug) -> Vec<u8> {
        bytes.collect()
    }
    static START: Result<Generator, Error> = generate(4);
    let mut bytes = START.clone().unwrap();
    bytes.nth(8);
    assert_eq!(rest(bytes.clone()), b"00\n0001\n1111\n");
    assert_eq!(rest(bytes), b"00\n0001\n1111\n");
}

#[test]
fn both_refuse_every_other_value() {
    let odd = (3..100).step_by(2).map(|n| (n, Error::Odd));
    // The large values would pass for 4 if cut to 8 or 16 bits.
    let outside = [0, 1, 101, 102, 260, 65_540, usize::MAX - 1, usize::MAX];
    for (n, error) in odd.chain(outside.map(|n| (n, Error::OutOfRange))) {
        assert_eq!(answer(n), Err(error), "N = {n}");
        assert_eq!(generate(n).err(), Some(error), "N = {n}");
    }
}

#[test]
fn table_has_the_advertised_size() {
    let lengths = || (0..=200).flat_map(answer).map(str::len);
    assert_eq!(lengths().count(), 50);
    assert_eq!(lengths().sum::<usize>(), 174_397);
    assert_eq!(lengths().max(), Some(MAX_ANSWER_LEN));
    assert_eq!(MAX_ANSWER_LEN, 10_104);
}
