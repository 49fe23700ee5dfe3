//! The firmware's line reader on a model of the UART. Unlike QEMU, the model can garble or lose a
//! byte, and raise the error between any two register reads.

#[path = "firmware/src/line.rs"]
#[allow(dead_code)]
mod line;

use std::collections::VecDeque;
use std::{iter, mem};

const LINES: [&str; 5] = ["2", "14", "100", "6", "8"];
/// The noise strikes this line.
const STRUCK: usize = 1;
/// Register reads that are enough to deal with any one line.
const PATIENCE: usize = 100;

#[derive(Clone, Copy, Debug)]
enum Noise {
    /// An error just before a byte, which arrives whole.
    Break,
    Lost,
    Garbled(u8),
}

/// What reaches the chip at one instant: a byte, an error, both or neither.
type Arrival = (Option<u8>, bool);

/// The chip and a script that sends a line, then waits. Each register read takes one instant.
#[derive(Default)]
struct Uart {
    unsent: VecDeque<Vec<Arrival>>,
    wire: VecDeque<Arrival>,
    waiting: VecDeque<u8>,
    has_error: bool,
    quiet_for: usize,
}

impl Uart {
    fn tick(&mut self) {
        let (byte, is_error) = self.wire.pop_front().unwrap_or_default();
        self.waiting.extend(byte);
        self.has_error |= is_error;
        self.quiet_for += 1;
        if self.quiet_for > PATIENCE {
            self.quiet_for = 0;
            self.wire = self.unsent.pop_front().expect("no reply came").into();
        }
    }

    fn try_receive(&mut self) -> Option<u8> {
        self.tick();
        self.waiting.pop_front()
    }

    fn take_error(&mut self) -> bool {
        self.tick();
        mem::take(&mut self.has_error)
    }
}

/// Each byte comes after `gap` idle instants. `noise` strikes the one at `at`.
fn arrivals(text: &str, gap: usize, noise: Option<(usize, Noise)>) -> Vec<Arrival> {
    let mut arrivals = Vec::new();
    for (index, byte) in text.bytes().enumerate() {
        arrivals.extend(iter::repeat_n((None, false), gap));
        match noise.filter(|&(at, _)| at == index) {
            None => arrivals.push((Some(byte), false)),
            Some((_, Noise::Break)) => arrivals.extend([(None, true), (Some(byte), false)]),
            Some((_, Noise::Lost)) => arrivals.push((None, true)),
            Some((_, Noise::Garbled(other))) => arrivals.push((Some(other), true)),
        }
    }
    arrivals
}

/// The replies that come while the script waits after each of `LINES`. `None` is a refusal.
fn replies(end: &str, gap: usize, at: usize, noise: Noise) -> [Vec<Option<String>>; LINES.len()] {
    let mut uart = Uart::default();
    // One more line, whose reply ends the dialogue.
    for (index, text) in LINES.into_iter().chain(["last"]).enumerate() {
        let noise = (index == STRUCK).then_some((at, noise));
        let line = arrivals(&format!("{text}{end}"), gap, noise);
        uart.unsent.push_back(line);
    }
    let (mut line, mut replies) = (line::Line::new(), LINES.map(|_| Vec::new()));
    loop {
        let text = line.read(&mut uart, |line, _, byte| line.push(byte));
        let Some(index) = LINES.len().checked_sub(uart.unsent.len()) else {
            panic!("a reply came before any line");
        };
        if index == LINES.len() {
            return replies;
        }
        replies[index].push(text.ok().map(|text| text.escape_ascii().to_string()));
        // A reply is slow: the rest of the line arrives meanwhile.
        while !uart.wire.is_empty() {
            uart.tick();
        }
    }
}

#[test]
fn no_damaged_line_is_answered_and_each_line_gets_one_reply() {
    let garbled = b"\r\n7\0\xff".map(Noise::Garbled);
    let noises = [&[Noise::Break, Noise::Lost], &garbled[..]].concat();
    for end in ["\r", "\n", "\r\n"] {
        for (at, byte) in format!("{}{end}", LINES[STRUCK]).bytes().enumerate() {
            for (gap, &noise) in (0..6).flat_map(|gap| noises.iter().map(move |n| (gap, n))) {
                let replies = replies(end, gap, at, noise);
                let case = format!("{noise:?} at {at}, {end:?}, gap {gap}: {replies:?}");
                let changes_a_line_end = match noise {
                    Noise::Break => false,
                    Noise::Garbled(b'\r' | b'\n') => true,
                    _ => !byte.is_ascii_digit(),
                };
                for (sent, replies) in LINES.iter().zip(&replies) {
                    assert!(replies.iter().flatten().all(|text| text == sent), "{case}");
                    assert!(changes_a_line_end || replies.len() == 1, "{case}");
                }
                // The noise costs two lines at most.
                for index in STRUCK + 2..LINES.len() {
                    assert_eq!(replies[index], [Some(LINES[index].to_owned())], "{case}");
                }
            }
        }
    }
}
