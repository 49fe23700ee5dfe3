//! What the images of `tests/firmware` do in QEMU.

#![cfg(unix)]

mod common;
mod firmware_common;

use coinflip::Error;
use common::{cargo, every_n, expected};
use firmware_common::board::{Board, LINE_ERROR, QEMU_KEY};
use firmware_common::project::Project;
use firmware_common::{CONSOLES, SIZE_IMAGES, link};

const SCRIPT_CONSOLES: [&str; 3] = ["table", "generator", "interrupt"];
const TOO_LONG: &str = "the line is too long: keep it within 64 bytes\n";
const DAMAGED: &str = "input was lost: send that line again, and wait for each reply\n";

fn consoles(test: &str) -> impl Iterator<Item = Board> {
    CONSOLES
        .into_iter()
        .map(move |(example, _)| Board::boot(example, test))
}

fn message(error: Error) -> String {
    format!("{error}\n")
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn each_console_gives_every_answer() {
    let line = |n: usize| format!("{n}{}", ["\r", "\n", "\r\n"][n % 3]);
    let input: String = every_n().map(line).collect();
    for mut board in consoles("answers") {
        // All at once: on an undamaged line, those that wait through a reply are served too.
        board.send(&input);
        for n in every_n() {
            board.expect_reply(&n.to_string(), &expected(n));
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn a_bad_line_gets_its_message_and_the_next_is_served() {
    let dialogue = [
        (b"5".to_vec(), message(Error::Odd)),
        (b"102".to_vec(), message(Error::OutOfRange)),
        (b"four".to_vec(), message(Error::NotANumber)),
        (b"5\x084".to_vec(), message(Error::NotANumber)),
        // The byte after LF in ASCII. Dropped, it would leave 10.
        (b"1\x0b0".to_vec(), message(Error::NotANumber)),
        (b"".to_vec(), message(Error::NoInput)),
        (b"\xff\xfe4".to_vec(), message(Error::NotUtf8)),
        (format!("{:>64}", 10).into_bytes(), expected(10)),
        // The head of one and the tail of the other would pass for a number.
        (format!("{:>65}", 100).into_bytes(), TOO_LONG.to_owned()),
        (format!("{:>1000}", 4).into_bytes(), TOO_LONG.to_owned()),
    ];
    for console in SCRIPT_CONSOLES {
        let mut board = Board::boot(console, "messages");
        for (line, reply) in &dialogue {
            board.send([&line[..], b"\r\n2\r\n"].concat());
            board.expect(&format!("{reply}{}", expected(2)));
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn the_terminal_lets_a_person_make_mistakes() {
    let too_long = format!("{:>65}", 100);
    // Types `excess` bytes past the limit and erases them, which leaves a line that ends in 10.
    let cut_back =
        |excess, erase: &str| format!("{:>64}", 10) + &"0".repeat(excess) + &erase.repeat(excess);
    // The keys, their echo with `<` for an erased column, and the reply.
    let dialogue = [
        ("5\x084", "5<4", expected(4)),
        ("15\x7f\x7f\x7f\x086", "15<<6", expected(6)),
        ("\t\0\x07\x1b8", " 8", expected(8)),
        ("\x1b[A", "[A", message(Error::NotANumber)),
        ("1４0", "1?0", message(Error::NotANumber)),
        ("４\x7f4", "?<4", expected(4)),
        (&too_long, &too_long, TOO_LONG.to_owned()),
        (&cut_back(1, "\x7f"), &cut_back(1, "<"), expected(10)),
        (&cut_back(300, "\x7f"), &cut_back(300, "<"), expected(10)),
    ];
    let mut board = Board::boot("terminal", "typing");
    for (keys, echo, reply) in dialogue {
        board.send(format!("{keys}\r"));
        board.expect_reply(&echo.replace('<', "\x08 \x08"), &reply);
    }
}

/// What `terminal` sends for the keys `4`, `key` and `enter`: the echo and the reply of each line.
fn terminal_lines(key: u8, enter: u8) -> Vec<(String, String)> {
    let shown = char::from(key);
    let (echo, reply) = match key {
        b'\r' if enter == b'\n' => (String::new(), expected(4)),
        b'\r' | b'\n' => {
            let blank_line = (String::new(), message(Error::NoInput));
            return vec![("4".into(), expected(4)), blank_line];
        }
        0x08 | 0x7f => ("\x08 \x08".into(), message(Error::NoInput)),
        b' ' | b'\t' => (" ".into(), expected(4)),
        b'0'..=b'9' if key % 2 == 0 => (shown.into(), expected(40 + usize::from(key - b'0'))),
        b'0'..=b'9' => (shown.into(), message(Error::Odd)),
        _ if key.is_ascii_graphic() => (shown.into(), message(Error::NotANumber)),
        // In UTF-8, two or more leading ones start a character, and one continues it.
        _ if key.leading_ones() >= 2 => ("?".into(), message(Error::NotANumber)),
        _ => (String::new(), expected(4)),
    };
    vec![(format!("4{echo}"), reply)]
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn each_key_has_its_echo_and_its_reply() {
    let mut board = Board::boot("terminal", "keys");
    for key in 0..=u8::MAX {
        for enter in *b"\r\n" {
            println!("trying {key:#04x}, then {enter:#04x}");
            match key {
                QEMU_KEY => board.send([b'4', key, key, enter]),
                _ => board.send([b'4', key, enter]),
            }
            for (echo, reply) in terminal_lines(key, enter) {
                board.expect_reply(&echo, &reply);
            }
        }
    }
    board.expect_service();
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_damaged_line_is_refused_and_the_next_is_served() {
    // QEMU reports two causes at once. This copy sees only bit 0, as a board does after an overrun.
    let overrun = Project::copy("lone overrun");
    overrun.edit("src/uart.rs", "read(ERRORSRC)", "read(ERRORSRC) & 1");
    let image = overrun.images("generator").next().unwrap();
    for mut board in consoles("damage").chain([Board::boot_hex(&image)]) {
        board.expect_service();
        for (head, tail) in [("1", "0"), ("", "4"), ("4", "")] {
            board.send(head);
            board.send_alone(LINE_ERROR);
            board.send(format!("{tail}\r\n"));
            board.expect_reply(&format!("{head}{tail}"), DAMAGED);
            board.expect_service();
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn the_tail_of_a_damaged_line_may_come_with_the_error() {
    for console in SCRIPT_CONSOLES {
        let mut board = Board::boot(console, "burst");
        board.expect_service();
        board.send_alone(&format!("1{LINE_ERROR}0\r"));
        board.send("\n");
        board.expect(DAMAGED);
        // Refused or not, by whether the CR was waiting when the error was seen, but one reply.
        board.send("5\r\n");
        let reply = board.read_line();
        assert!(
            [DAMAGED, &message(Error::Odd)].contains(&&*reply),
            "{reply}"
        );
        board.expect_service();
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn an_error_during_a_reply_spoils_the_waiting_lines_and_the_open_one() {
    for mut board in consoles("overrun") {
        // In the last case, the LF of a CRLF waits, which is no line of its own.
        for (line, waiting, ends_a_line) in [
            ("100\n", "4\r6\r1", true),
            ("100\n", "4\r6\r8\r", true),
            ("100\n", "\n", true),
            ("100\n", "1", false),
            ("100\r", "\n", false),
        ] {
            let reply = board.reply("100", &expected(100));
            let (head, rest) = reply.split_at(10);
            board.send(line);
            board.expect(head);
            board.send_alone(&format!("{waiting}{LINE_ERROR}"));
            board.expect(rest);
            if ends_a_line {
                board.expect_reply("", DAMAGED);
            }
            // This may be what is left of 12.
            board.send_alone("2\r");
            board.expect_reply("2", DAMAGED);
            board.expect_service();
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn the_minimal_images_really_send_an_answer() {
    for (example, _) in SIZE_IMAGES {
        Board::boot(example, "minimal").expect(&expected(8));
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn each_consoles_hex_file_gives_every_answer() {
    for (example, _) in CONSOLES {
        Board::boot_hex(&link(example)).expect_every_answer();
    }
}

/// An image that can panic, in a release and a debug build without `no-panic`.
fn unchecked_boards(example: &str) -> impl Iterator<Item = Board> {
    // Apart, as the other tests build with `no-panic` meanwhile.
    let target_dir = firmware_common::target_dir().join(example);
    let flags = ["--release", "--profile=dev"];
    flags.into_iter().map(move |flag| {
        let mut cargo = cargo(&target_dir);
        cargo.current_dir(firmware_common::folder());
        cargo.args(["run", "--quiet", flag, "--example", example]);
        Board::start(&mut cargo, example)
    })
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn a_panic_halts_by_default() {
    for mut board in unchecked_boards("planted_panic") {
        board.expect_service();
        board.send_alone("x\n");
        board.send_alone("2\n");
        board.expect_silence();
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn a_panic_or_a_return_from_reset_stops_a_running_handler() {
    for key in ["x", "r"] {
        for mut board in unchecked_boards("halt_with_handler") {
            board.expect("...");
            board.send(key);
            board.expect_sending_to_stop();
        }
    }
}
