//! Races whole processes on N = 100, then times `answer` beside `generate`.

#[path = "../common/mod.rs"]
mod common;
#[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
mod race;

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 3000;

fn main() {
    // `cargo test --all-targets` starts this program too, but only `cargo bench` passes the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    #[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
    race::run();
    time_library();
}

fn time_library() {
    let (mut stored, mut generated) = (Vec::new(), Vec::new());
    let mut buffer = Vec::with_capacity(coinflip::MAX_ANSWER_LEN);
    for _ in 0..ROUNDS {
        stored.push(nanos_per_call(10_000, || {
            black_box(coinflip::answer(black_box(100)).unwrap());
        }));
        generated.push(nanos_per_call(5, || {
            buffer.clear();
            buffer.extend(coinflip::generate(black_box(100)).unwrap());
            black_box(&buffer);
        }));
    }
    println!("Library, N = 100, median of {ROUNDS} interleaved rounds:");
    println!("  answer   {:9.1} ns", median(stored));
    println!("  generate {:9.1} ns, into a buffer", median(generated));
}

fn nanos_per_call(calls: u32, mut call: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..calls).for_each(|_| call());
    start.elapsed().as_secs_f64() * 1e9 / f64::from(calls)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
