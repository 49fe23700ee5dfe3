//! The settings that QEMU ignores and a board needs: the crystal, the pins and the baud rate.
//!
//! No figure here comes from the driver. The pins are those of the micro:bit v1 in Zephyr and in
//! the microbit-common crate. The addresses and values are from the nrf51-pac crate.

#![cfg(unix)]

mod common;
mod firmware_common;

use Access::{Read, Write};
use firmware_common::CONSOLES;
use firmware_common::board::{Board, qemu_log};
use firmware_common::project::Project;

const CLOCK: u32 = 0x4000_0000;

/// A register's address, and the value written.
#[derive(Debug, PartialEq)]
enum Access {
    Read(u32),
    Write(u32, u32),
}

/// The order matters too: the pins may be selected only while the UART is off.
const SETUP: [Access; 10] = [
    Write(0x4000_0000, 1),          // HFCLKSTART: start the crystal
    Read(0x4000_0100),              // HFCLKSTARTED: once, as QEMU's clock is always ready
    Write(0x4000_0100, 0),          // HFCLKSTARTED: clear the event
    Write(0x5000_0508, 1 << 24),    // OUTSET: P0.24 idles high
    Write(0x5000_0760, 0b11),       // PIN_CNF[24]: an output, with its input disconnected
    Write(0x5000_0764, 0b00),       // PIN_CNF[25]: an input, connected, with no pull
    Write(0x4000_250c, 24),         // PSELTXD
    Write(0x4000_2514, 25),         // PSELRXD
    Write(0x4000_2524, 30_924_800), // BAUDRATE: 115,200
    Write(0x4000_2500, 4),          // ENABLE
];

/// These ranges include the UART's CONFIG, which must keep its default: no parity or flow control.
fn is_setup(&(Read(address) | Write(address, _)): &Access) -> bool {
    const TXD: u32 = 0x4000_251c;
    let clock = CLOCK..0x4000_1000;
    let uart = 0x4000_2500..0x4000_3000;
    let gpio = 0x5000_0000..0x5000_1000;
    address != TXD
        && [clock, uart, gpio]
            .iter()
            .any(|range| range.contains(&address))
}

/// Each write, even one that QEMU ignores, and each read of the clock.
fn accesses(example: &str) -> Vec<Access> {
    // A trace of all reads would grow by megabytes as the console polls. QEMU's clock is a stub,
    // so `unimp` logs its reads.
    let log = qemu_log(example, "trace:memory_region_ops_write,unimp");
    let access = |line: &str| {
        let number_after = |label| {
            let (_, rest) = line.split_once(label)?;
            Some(u32::from_str_radix(rest.split(' ').next()?, 16).unwrap())
        };
        match number_after("clock_read: 0x") {
            Some(offset) => Some(Read(CLOCK + offset)),
            None => Some(Write(number_after("addr 0x")?, number_after("value 0x")?)),
        }
    };
    log.lines().filter_map(access).collect()
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn each_console_sets_up_the_boards_crystal_pins_and_baud_rate() {
    for (example, _) in CONSOLES {
        let mut accesses = accesses(example);
        accesses.retain(is_setup);
        assert_eq!(accesses, SETUP, "{example}: {accesses:x?}");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn the_uart_waits_for_as_long_as_the_crystal_takes() {
    // A word of RAM stands in for HFCLKSTARTED. Its junk lets the first start through, which clears
    // it, so for the second start the event never comes.
    let project = Project::copy("slow crystal");
    project.edit("src/uart.rs", "0x4000_0100", "0x2000_0000");
    project.write_checks(["true", "microbit::Uart::start(); false"]);
    let mut board = Board::boot_hex(&project.images("checks").next().unwrap());
    board.expect("y");
    board.send_alone("");
    board.expect_silence();
}
