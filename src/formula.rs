// N coins show heads (0), a move turns over all but one, and all must end on
// tails (1). For even N the best way takes N moves, and move i spares coin i.
// After move i, the first i coins have been turned i - 1 times and the rest
// i times. So row i is i zeros then ones if i is odd, else i ones then zeros.

const MAX_COINS: usize = 100;

/// The answer for even `n` fills `start(n)..start(n + 2)` in the table.
const fn start(n: usize) -> usize {
    let mut offset = 0;
    let mut coins = 2;
    while coins < n {
        let digits = 1 + (coins >= 10) as usize + (coins >= 100) as usize;
        offset += digits + 1 + coins * (coins + 1);
        coins += 2;
    }
    offset
}

const TABLE_LEN: usize = start(MAX_COINS + 2);

/// The answers for N = 2, 4, ..., 100, one after another.
const fn table() -> [u8; TABLE_LEN] {
    // Old compilers cap the steps of a const fn, so skip writing the zeros.
    let mut text = [b'0'; TABLE_LEN];
    let mut at = 0;
    let mut n = 2;
    while n <= MAX_COINS {
        // The first line is the number of moves, which is N.
        let mut place = 100;
        while place > 0 {
            if n >= place {
                text[at] += (n / place % 10) as u8;
                at += 1;
            }
            place /= 10;
        }
        text[at] = b'\n';
        at += 1;

        let mut row = 1;
        while row <= n {
            let mut ones = if row % 2 == 1 { row..n } else { 0..row };
            while ones.start < ones.end {
                text[at + ones.start] = b'1';
                ones.start += 1;
            }
            text[at + n] = b'\n';
            at += n + 1;
            row += 1;
        }
        n += 2;
    }
    text
}
