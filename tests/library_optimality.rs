//! An oracle that knows the statement and nothing of the solution.

use std::collections::{HashSet, VecDeque};

use coinflip::{Error, answer};

/// Searches breadth first, trying smaller moves first, so the first path to reach a row
/// is the smallest of the shortest. The leftmost coin is the highest bit, which makes
/// numeric order the statement's lexicographic order.
fn search(n: usize) -> Option<String> {
    let all_tails = (1u32 << n) - 1;
    let moves: Vec<u32> = (0..=all_tails)
        .filter(|turned| turned.count_ones() as usize == n - 1)
        .collect();
    let mut seen = HashSet::from([0]);
    let mut queue = VecDeque::from([(0, String::new())]);
    while let Some((row, rows)) = queue.pop_front() {
        if row == all_tails {
            return Some(format!("{}\n{rows}", rows.lines().count()));
        }
        for next in moves.iter().map(|turned| row ^ turned) {
            if seen.insert(next) {
                queue.push_back((next, format!("{rows}{next:0n$b}\n")));
            }
        }
    }
    None
}

#[test]
fn search_finds_the_same_length_and_tie_break() {
    for n in (2..=14).step_by(2) {
        assert_eq!(search(n).unwrap(), answer(n).unwrap(), "N = {n}");
    }
}

#[test]
fn search_finds_nothing_for_odd_n() {
    for n in (3..=15).step_by(2) {
        assert_eq!(search(n), None, "N = {n}");
        assert_eq!(answer(n), Err(Error::Odd));
    }
}

#[test]
fn every_answer_replays_under_the_rules() {
    for n in (2..=100).step_by(2) {
        let mut lines = answer(n).unwrap().strip_suffix('\n').unwrap().split('\n');
        let count = lines.next().unwrap();
        let mut coins = 0u128;
        let mut moves = Vec::new();
        for line in lines {
            let next = u128::from_str_radix(line, 2).unwrap();
            assert_eq!(line, format!("{next:0n$b}"), "N = {n}");
            assert_eq!(line.len(), n);
            assert_eq!((coins ^ next).count_ones() as usize, n - 1, "N = {n}");
            moves.push(coins ^ next);
            coins = next;
        }
        assert_eq!(coins.count_ones() as usize, n, "N = {n} ends on all tails");
        assert_eq!(count, moves.len().to_string());
        // Moves commute, so any other order would lose the tie-break.
        assert!(moves.is_sorted(), "N = {n}");
    }
}
