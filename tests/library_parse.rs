//! Seeded property tests of `parse`.

use coinflip::{Error, answer, parse};

const ROUNDS: usize = 20_000;
const PADDING: &[&str] = &[
    " ", "\t", "\r", "\n", "\u{a0}", "\u{3000}", "\u{feff}", "\u{1a}",
];

/// Xorshift, so that every run tries the same lines.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn padding(&mut self) -> String {
        (0..self.below(4)).map(|_| self.pick(PADDING)).collect()
    }

    fn padded(&mut self, text: &str) -> Vec<u8> {
        format!("{}{text}{}", self.padding(), self.padding()).into_bytes()
    }
}

#[test]
fn spelling_does_not_change_the_verdict() {
    let mut random = Random(1);
    for _ in 0..ROUNDS {
        let n = random.below(130);
        let (sign, width) = (random.pick(&["", "+"]), random.below(30));
        let line = random.padded(&format!("{sign}{n:0width$}"));
        assert_eq!(parse(&line), answer(n).map(|_| n), "{line:?}");
    }
}

#[test]
fn negative_and_huge_numbers_never_wrap_into_range() {
    let mut random = Random(2);
    for _ in 0..ROUNDS {
        let small = random.below(101) as i128;
        let huge = 1 << (7 + random.below(120));
        let number = random.pick(&[-small, small + huge, small - huge]);
        let line = random.padded(&number.to_string());
        assert_eq!(parse(&line), Err(Error::OutOfRange), "{line:?}");
    }
}

#[test]
fn padding_alone_is_no_input() {
    let mut random = Random(3);
    for _ in 0..ROUNDS {
        let line = random.padded("");
        assert_eq!(parse(&line), Err(Error::NoInput), "{line:?}");
    }
}

#[test]
fn anything_between_digits_is_not_a_number() {
    let mut random = Random(4);
    for _ in 0..ROUNDS {
        let padding = random.pick(PADDING);
        let stray = random.pick(&[padding, ".", ",", "_", "e", "x", "+", "-", "\0", "４"]);
        let text = format!("{}{stray}{}", random.below(101), random.below(101));
        let line = random.padded(&text);
        assert_eq!(parse(&line), Err(Error::NotANumber), "{line:?}");
    }
}

#[test]
fn no_other_control_character_is_padding() {
    let controls = ('\0'..='\u{9f}').filter(|c| c.is_control() && !c.is_whitespace());
    for control in controls.filter(|&control| control != '\u{1a}') {
        for line in [format!("4{control}"), format!("{control}4")] {
            assert_eq!(parse(line.as_bytes()), Err(Error::NotANumber), "{line:?}");
        }
    }
}

#[test]
fn a_stray_high_byte_is_not_utf8() {
    let mut random = Random(5);
    for _ in 0..ROUNDS {
        let mut line = random.padded("42");
        line.insert(random.below(line.len() + 1), 128 + random.below(128) as u8);
        assert_eq!(parse(&line), Err(Error::NotUtf8), "{line:?}");
    }
}

#[test]
fn noise_is_accepted_only_for_the_number_it_spells() {
    let mut random = Random(6);
    let mut accepted = 0;
    for _ in 0..ROUNDS {
        let line: Vec<u8> = (0..random.below(6))
            .map(|_| {
                let any = random.below(256) as u8;
                random.pick(&[any, b'0' + any % 10, b'0', b' ', b'+'])
            })
            .collect();
        if let Ok(n) = parse(&line) {
            let digits = line.iter().filter(|byte| byte.is_ascii_digit());
            let spelled = digits.fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0'));
            assert_eq!(n, spelled, "{line:?}");
            assert!(answer(n).is_ok(), "{line:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} lines were accepted");
}
