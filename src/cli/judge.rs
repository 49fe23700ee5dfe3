// The compiler runs table(), so all 50 answers are stored in the program.
static TABLE: [u8; TABLE_LEN] = table();

const INPUT_LIMIT: u64 = 1 << 20;
const TOO_LONG: &str = "the input is too long: N's line must end within the first MiB";

fn main() {
    let n = match read_n() {
        Some(n @ 2..=MAX_COINS) if n % 2 == 0 => n,
        _ => stop(2, "N must be an even number from 2 to 100"),
    };
    let mut out = io::stdout();
    let answer = &TABLE[start(n)..start(n + 2)];
    if out.write_all(answer).and_then(|()| out.flush()).is_err() {
        stop(1, "cannot write the answer");
    }
}

/// N is the first line that is not blank.
fn read_n() -> Option<usize> {
    // Windows tools may add a byte order mark or a Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}';
    let stdin = io::stdin();
    let mut input = stdin.lock().take(INPUT_LIMIT + 1);
    loop {
        let mut line = Vec::new();
        match input.read_until(b'\n', &mut line) {
            Err(_) => stop(1, "cannot read the input"),
            // A line that used the spare byte may have been cut short.
            Ok(_) if input.limit() == 0 => stop(2, TOO_LONG),
            Ok(0) => return None,
            Ok(_) => {}
        }
        let line = String::from_utf8_lossy(&line);
        let text = line.trim_matches(is_padding);
        if !text.is_empty() {
            return text.parse().ok();
        }
    }
}

fn stop(status: i32, message: &str) -> ! {
    // Unlike eprintln!, this does not panic if the write fails.
    let _ = writeln!(io::stderr(), "{}", message);
    std::process::exit(status)
}
