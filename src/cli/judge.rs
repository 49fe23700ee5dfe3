// The compiler runs table(), so all 50 answers are stored in the program.
static TABLE: [u8; TABLE_LEN] = table();

const INPUT_LIMIT: u64 = 1 << 20;
const BAD_N: &str = "N must be an even number from 2 to 100, in the first MiB";

fn main() {
    let n = match read_n() {
        Ok(Some(n @ 2..=MAX_COINS)) if n % 2 == 0 => n,
        Ok(_) => stop(2, BAD_N),
        Err(_) => stop(1, "cannot read the input"),
    };
    let mut out = io::stdout();
    let answer = &TABLE[start(n)..start(n + 2)];
    if out.write_all(answer).and_then(|()| out.flush()).is_err() {
        stop(1, "cannot write the answer");
    }
}

/// N is the first line that is not blank.
fn read_n() -> io::Result<Option<usize>> {
    // Windows tools may add a byte order mark or a Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
    let stdin = io::stdin();
    let mut input = stdin.lock().take(INPUT_LIMIT + 1);
    loop {
        let mut line = Vec::new();
        // A line that used the spare byte may have been cut short.
        if input.read_until(b'\n', &mut line)? == 0 || input.limit() == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line);
        let text = line.trim_matches(is_padding);
        if !text.is_empty() {
            return Ok(text.parse().ok());
        }
    }
}

fn stop(status: i32, message: &str) -> ! {
    // Unlike eprintln!, this does not panic if the write fails.
    let _ = writeln!(io::stderr(), "{}", message);
    std::process::exit(status)
}
