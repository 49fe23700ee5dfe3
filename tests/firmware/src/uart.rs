//! The nRF51's UART, polled, on the pins that the micro:bit wires to USB.

use core::fmt;

const STARTRX: usize = 0x4000_2000;
const STARTTX: usize = 0x4000_2008;
const RXDRDY: usize = 0x4000_2108;
const TXDRDY: usize = 0x4000_211c;
const ENABLE: usize = 0x4000_2500;
const PSELTXD: usize = 0x4000_250c;
const PSELRXD: usize = 0x4000_2514;
const RXD: usize = 0x4000_2518;
const TXD: usize = 0x4000_251c;
const BAUDRATE: usize = 0x4000_2524;
const TIMER0_START: usize = 0x4000_8000;

const TX_PIN: u32 = 24;
const RX_PIN: u32 = 25;
const BAUD_115200: u32 = 0x01d7_e000;
const ENABLED: u32 = 4;

/// The UART, once started: 115,200 baud, 8N1.
pub struct Uart(());

impl Uart {
    pub fn start() -> Self {
        write(PSELTXD, TX_PIN);
        write(PSELRXD, RX_PIN);
        write(BAUDRATE, BAUD_115200);
        write(ENABLE, ENABLED);
        write(STARTTX, 1);
        write(STARTRX, 1);
        // QEMU overlooks input that is already waiting until some timer wakes it.
        write(TIMER0_START, 1);
        Self(())
    }

    /// The chip holds six bytes, so a sender must wait for each reply.
    pub fn receive(&mut self) -> u8 {
        // Clear the event first: reading RXD raises it again if more bytes wait.
        take_event(RXDRDY);
        read(RXD) as u8
    }

    pub fn send(&mut self, bytes: impl IntoIterator<Item = u8>) {
        for byte in bytes {
            write(TXD, byte.into());
            take_event(TXDRDY);
        }
    }
}

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.send(text.bytes());
        Ok(())
    }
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
