//! The stored table against the runtime generator.

use coinflip::{Error, MAX_ANSWER_LEN, answer, generate};

#[test]
fn sample() {
    assert_eq!(answer(4), Ok("4\n0111\n1100\n0001\n1111\n"));
}

#[test]
fn table_equals_generator() {
    for n in (2..=100).step_by(2) {
        let mut bytes = generate(n).unwrap();
        let generated = String::from_utf8(bytes.by_ref().collect()).unwrap();
        assert_eq!(answer(n).unwrap(), generated, "N = {n}");
        assert!((0..300).all(|_| bytes.next().is_none()), "N = {n}");
    }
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
