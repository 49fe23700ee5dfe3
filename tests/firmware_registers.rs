//! The settings that QEMU ignores and a board needs: the crystal, the pins and the baud rate.
//!
//! No figure here comes from the driver. The pins are those of the micro:bit v1 in Zephyr and in
//! the microbit-common crate. The addresses and values are from the nrf51-pac crate.

#![cfg(unix)]

mod common;
mod firmware_common;

use firmware_common::CONSOLES;
use firmware_common::board::register_writes;

/// The order matters too: the pins may be selected only while the UART is off.
const SETTINGS: [[u32; 2]; 9] = [
    [0x4000_0000, 1],          // HFCLKSTART: start the crystal
    [0x4000_0100, 0],          // HFCLKSTARTED: clear its event
    [0x5000_0508, 1 << 24],    // OUTSET: P0.24 idles high
    [0x5000_0760, 0b11],       // PIN_CNF[24]: an output, with its input disconnected
    [0x5000_0764, 0b00],       // PIN_CNF[25]: an input, connected, with no pull
    [0x4000_250c, 24],         // PSELTXD
    [0x4000_2514, 25],         // PSELRXD
    [0x4000_2524, 30_924_800], // BAUDRATE: 115,200
    [0x4000_2500, 4],          // ENABLE
];

/// These ranges include the UART's CONFIG, which must keep its default: no parity or flow control.
fn is_setting(address: u32) -> bool {
    const TXD: u32 = 0x4000_251c;
    let clock = 0x4000_0000..0x4000_1000;
    let uart = 0x4000_2500..0x4000_3000;
    let gpio = 0x5000_0000..0x5000_1000;
    address != TXD
        && [clock, uart, gpio]
            .iter()
            .any(|range| range.contains(&address))
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn each_console_sets_up_the_boards_crystal_pins_and_baud_rate() {
    for (example, _) in CONSOLES {
        let mut writes = register_writes(example);
        writes.retain(|&[address, _]| is_setting(address));
        assert_eq!(writes, SETTINGS, "{example} wrote {writes:x?}");
    }
}
