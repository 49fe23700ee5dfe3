//! The nRF51's UART, polled, on the pins that the micro:bit wires to USB.

use core::fmt;

const HFCLKSTART: usize = 0x4000_0000;
const HFCLKSTARTED: usize = 0x4000_0100;
const STARTRX: usize = 0x4000_2000;
const STARTTX: usize = 0x4000_2008;
const RXDRDY: usize = 0x4000_2108;
const TXDRDY: usize = 0x4000_211c;
const ERRORSRC: usize = 0x4000_2480;
const ENABLE: usize = 0x4000_2500;
const PSELTXD: usize = 0x4000_250c;
const PSELRXD: usize = 0x4000_2514;
const RXD: usize = 0x4000_2518;
const TXD: usize = 0x4000_251c;
const BAUDRATE: usize = 0x4000_2524;
const TIMER0_START: usize = 0x4000_8000;
const GPIO_OUTSET: usize = 0x5000_0508;
const GPIO_PIN_CNF: usize = 0x5000_0700;

const TX_PIN: u32 = 24;
const RX_PIN: u32 = 25;
const PIN_INPUT: u32 = 0;
const PIN_OUTPUT: u32 = 3;
const BAUD_115200: u32 = 0x01d7_e000;
const ENABLED: u32 = 4;

/// The UART, once started: 115,200 baud, 8N1.
///
/// To format a reply, `use core::fmt::Write` and write `let _ = writeln!(uart, "N is {n}");`.
/// Sending cannot fail. In the closure of [`serve`](crate::serve), `?` would not compile, because
/// its error is `coinflip::Error`.
///
/// A `Uart` must have one owner. If a handler calls `Uart::start().send(..)` while the main program
/// is sending, it takes the event that the program waits for, and the program hangs for good. QEMU
/// hides this unless it is run with `-accel tcg,one-insn-per-tb=on`. Before QEMU 8.1, as on
/// Debian 12, that flag is `-singlestep`.
pub struct Uart {
    /// Whether `send` turns each LF into CRLF, as a raw terminal needs.
    pub(crate) sends_crlf: bool,
}

impl Uart {
    /// Sets up the clock, the pins and the UART. Call it once, as a [`Uart`] has one owner.
    /// [`serve`](crate::serve) and [`serve_terminal`](crate::serve_terminal) call it for you.
    ///
    /// A panic handler may call it a second time, because the first owner never resumes. If an
    /// interrupt handler also sends, mask interrupts first, with `cpsid i`.
    ///
    /// It leaves TIMER0 running, for QEMU's sake. To use that timer, stop it first: Nordic's timers
    /// must be stopped before their prescaler or width is set. Then clear its count and its COMPARE
    /// events, or the first tick comes too early.
    pub fn start() -> Self {
        // The baud rate comes from this clock, which is only accurate on the crystal.
        write(HFCLKSTART, 1);
        take_event(HFCLKSTARTED);
        // The pins fall back on these settings while the UART is off. An idle line is high.
        write(GPIO_OUTSET, 1 << TX_PIN);
        write(GPIO_PIN_CNF + 4 * TX_PIN as usize, PIN_OUTPUT);
        write(GPIO_PIN_CNF + 4 * RX_PIN as usize, PIN_INPUT);
        write(PSELTXD, TX_PIN);
        write(PSELRXD, RX_PIN);
        write(BAUDRATE, BAUD_115200);
        write(ENABLE, ENABLED);
        write(STARTTX, 1);
        write(STARTRX, 1);
        // QEMU overlooks input that is already waiting until some timer wakes it.
        write(TIMER0_START, 1);
        Self { sends_crlf: false }
    }

    /// Waits for a byte. The chip holds six, so a sender must wait for each reply.
    pub fn receive(&mut self) -> u8 {
        // Clear the event first: reading RXD raises it again if more bytes wait.
        take_event(RXDRDY);
        read(RXD) as u8
    }

    /// The next byte, if one is waiting.
    pub fn try_receive(&mut self) -> Option<u8> {
        (read(RXDRDY) != 0).then(|| self.receive())
    }

    /// Whether there was an overrun, framing error or break since the last call.
    pub fn take_error(&mut self) -> bool {
        // Writing a bit back clears it, so a cause that comes in between is kept.
        let causes = read(ERRORSRC);
        if causes != 0 {
            write(ERRORSRC, causes);
        }
        causes != 0
    }

    /// Sends each byte, and waits for its TXDRDY event, which it then clears. No handler may send
    /// meanwhile: see [`Uart`].
    pub fn send(&mut self, bytes: impl IntoIterator<Item = u8>) {
        for byte in bytes {
            if byte == b'\n' && self.sends_crlf {
                transmit(b'\r');
            }
            transmit(byte);
        }
    }
}

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.send(text.bytes());
        Ok(())
    }
}

fn transmit(byte: u8) {
    write(TXD, byte.into());
    take_event(TXDRDY);
}

fn take_event(event: usize) {
    while read(event) == 0 {}
    write(event, 0);
}

fn read(register: usize) -> u32 {
    // SAFETY: callers pass only the registers above, which are aligned and touch no memory.
    unsafe { (register as *const u32).read_volatile() }
}

fn write(register: usize, value: u32) {
    // SAFETY: as in `read`.
    unsafe { (register as *mut u32).write_volatile(value) }
}
