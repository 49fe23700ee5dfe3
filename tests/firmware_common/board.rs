//! Talks to an image of `tests/firmware` in QEMU.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use super::{ERASED, FLASH_SIZE, RAM_SIZE, RAM_START, flash, flash_from_hex, link};
use crate::common::{TIME_LIMIT, collect, eventually, every_n, expected, scratch};

const STACK_LIMIT: usize = 256;
const MOV_SP_R0: [u8; 2] = 0x4685u16.to_le_bytes();
const NOP: [u8; 2] = 0xbf00u16.to_le_bytes();
/// Ctrl-A starts a command to QEMU. Sent twice, it reaches the UART once.
pub const QEMU_KEY: u8 = 0x01;
/// Ctrl-A, b: QEMU sets the UART's `ERRORSRC`.
pub const LINE_ERROR: &str = "\x01b";
const NO_COMMAND: &str = "\x01_";
const GREETING: &str = "coinflip: type an even N from 2 to 100, then Enter.\r\nN> ";

/// A running image. Its UART is a socket, which holds far less than a long reply unread.
pub struct Board {
    emulator: Child,
    uart: UnixStream,
    is_terminal: bool,
}

impl Board {
    pub fn start(emulator: &mut Command, example: &str) -> Self {
        println!("trying {emulator:?}");
        let (uart, pins) = UnixStream::pair().unwrap();
        uart.set_read_timeout(Some(TIME_LIMIT)).unwrap();
        let pins = OwnedFd::from(pins);
        emulator.stdin(pins.try_clone().unwrap()).stdout(pins);
        let mut board = Self {
            emulator: emulator.spawn().expect("QEMU is installed"),
            uart,
            is_terminal: example == "terminal",
        };
        if board.is_terminal {
            board.expect(GREETING);
        }
        board
    }

    /// Every boot from flash alone. It keeps its files in `folder`.
    fn from_flash(mut flash: Vec<u8>, folder: &Path, example: &str, arguments: &[&str]) -> Self {
        // QEMU would leave the rest as zeros, which can pass for a zeroed static.
        flash.resize(FLASH_SIZE, ERASED);
        let file = format!("{example}.flash");
        fs::write(folder.join(&file), flash).unwrap();
        let mut qemu = Command::new("qemu-system-arm");
        qemu.args("-M microbit -nic none -display none -serial mon:stdio".split(' '));
        qemu.args(["-kernel", &file]);
        qemu.current_dir(folder).stderr(Stdio::piped());
        let board = Self::start(qemu.args(arguments), example);
        // `mon:` holds input that came before the UART started, until more input comes.
        let mut uart = board.uart.try_clone().unwrap();
        thread::spawn(move || {
            while uart.write_all(NO_COMMAND.as_bytes()).is_ok() {
                thread::sleep(Duration::from_millis(50));
            }
        });
        board
    }

    /// From flash alone, with a small stack. Outgrowing it locks the processor up.
    pub fn boot(example: &str, test: &str) -> Self {
        let mut flash = flash_with_stack_at(&link(example), RAM_START + STACK_LIMIT);
        // `_start` would move the stack back, with its second instruction.
        let start = u32::from_le_bytes(flash[4..8].try_into().unwrap()) as usize & !1;
        let second = &mut flash[start + 2..][..2];
        assert_eq!(second, MOV_SP_R0, "`_start` sets the stack in another way");
        second.copy_from_slice(&NOP);
        Self::from_flash(flash, &scratch(test), example, &[])
    }

    /// As a board would: from a HEX file, with RAM full of junk.
    pub fn boot_hex(image: &Path) -> Self {
        Self::on_dirty_ram(flash_from_hex(image), image)
    }

    /// As after GDB's `load`: `_start` is entered with the stack pointer of an earlier image, here
    /// one with no statics.
    pub fn enter_as_debugger(image: &Path) -> Self {
        Self::on_dirty_ram(flash_with_stack_at(image, RAM_START + RAM_SIZE), image)
    }

    fn on_dirty_ram(flash: Vec<u8>, image: &Path) -> Self {
        let example = image.file_name().unwrap().to_str().unwrap();
        fs::write(image.with_extension("junk"), [0x15; RAM_SIZE]).unwrap();
        let junk = format!("loader,file={example}.junk,addr={RAM_START}");
        Self::from_flash(flash, image.parent().unwrap(), example, &["-device", &junk])
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.uart.write_all(bytes.as_ref()).unwrap();
    }

    /// Gives the image time to act, where it sends nothing to wait for.
    pub fn send_alone(&mut self, bytes: &str) {
        thread::sleep(Duration::from_millis(250));
        self.send(bytes);
        thread::sleep(Duration::from_millis(250));
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        let mut received = Vec::new();
        // At the time limit, what did arrive says more than the error.
        let _ = (&self.uart)
            .take(text.len() as u64)
            .read_to_end(&mut received);
        assert_eq!(String::from_utf8_lossy(&received), text);
    }

    /// Fails if anything has arrived unread.
    #[track_caller]
    pub fn expect_silence(&mut self) {
        self.uart.set_nonblocking(true).unwrap();
        let received = self.uart.read(&mut [0]).map_err(|error| error.kind());
        assert_eq!(received, Err(ErrorKind::WouldBlock));
        self.uart.set_nonblocking(false).unwrap();
    }

    /// Discards what arrives, and fails unless a whole second passes with nothing.
    #[track_caller]
    pub fn expect_sending_to_stop(mut self) {
        let second = Duration::from_secs(1);
        self.uart.set_read_timeout(Some(second)).unwrap();
        let has_stopped = eventually(|| {
            let received = self.uart.read(&mut [0; 1024]);
            received.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        });
        assert!(has_stopped, "still sending after {TIME_LIMIT:?}");
    }

    /// Fails unless the processor locks up, with nothing more sent. QEMU then exits.
    #[track_caller]
    pub fn expect_lockup(mut self) {
        let received = self.uart.read(&mut [0]).map_err(|error| error.kind());
        let is_closed = matches!(received, Ok(0) | Err(ErrorKind::ConnectionReset));
        assert!(is_closed, "QEMU still runs: {received:?}");
        let errors = self.errors();
        assert!(errors.contains("Lockup"), "{errors}");
    }

    /// What QEMU wrote to standard error. This waits for it to exit.
    fn errors(&mut self) -> String {
        collect(self.emulator.stderr.take()).join().unwrap()
    }

    pub fn read_line(&mut self) -> String {
        let mut line = String::new();
        // A larger buffer would swallow the start of the next line.
        let mut reader = BufReader::with_capacity(1, &self.uart);
        reader.read_line(&mut line).unwrap();
        line
    }

    /// All that the console sends for one line, of which `terminal` shows `echo`.
    pub fn reply(&self, echo: &str, text: &str) -> String {
        match self.is_terminal {
            true => format!("{echo}\n{text}N> ").replace('\n', "\r\n"),
            false => text.to_owned(),
        }
    }

    #[track_caller]
    pub fn expect_reply(&mut self, echo: &str, text: &str) {
        self.expect(&self.reply(echo, text));
    }

    #[track_caller]
    pub fn expect_service(&mut self) {
        self.send("2\r\n");
        self.expect_reply("2", &expected(2));
    }

    #[track_caller]
    pub fn expect_every_answer(&mut self) {
        for n in every_n() {
            self.send(format!("{n}\n"));
            self.expect_reply(&n.to_string(), &expected(n));
        }
    }
}

/// What QEMU logs for `-d items`, from reset until `example` has given an answer.
pub fn qemu_log(example: &str, items: &str) -> String {
    let folder = scratch("qemu log");
    let arguments = ["-d", items, "-D", "log"];
    Board::from_flash(flash(&link(example)), &folder, example, &arguments).expect_service();
    fs::read_to_string(folder.join("log")).unwrap()
}

/// The processor takes its stack pointer from the first word of flash.
fn flash_with_stack_at(image: &Path, address: usize) -> Vec<u8> {
    let mut flash = flash(image);
    flash[..4].copy_from_slice(&(address as u32).to_le_bytes());
    flash
}

impl Drop for Board {
    fn drop(&mut self) {
        self.emulator.kill().unwrap();
        self.emulator.wait().unwrap();
        eprint!("{}", self.errors());
    }
}
