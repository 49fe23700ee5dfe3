//! A conventional solution: Rust's normal start-up, no table, buffered output.

use std::error::Error;
use std::io::{self, BufWriter, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let n: usize = line.trim().parse()?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{n}")?;
    let mut coins = vec![b'0'; n];
    for spared in 0..n {
        coins.iter_mut().for_each(|coin| *coin ^= 1);
        coins[spared] ^= 1;
        out.write_all(&coins)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
