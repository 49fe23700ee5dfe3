//! Where the firmware's vector table sends each exception and interrupt.

#![cfg(unix)]

mod common;
mod firmware_common;

use std::path::Path;

use common::{built_path, scratch};
use firmware_common::board::Board;
use firmware_common::{LINKERS, build, flash};

/// Every exception and interrupt must lead to `halt`, except for the `handled` ones.
fn assert_whole_vector_table(image: &Path, handled: &[usize]) {
    const RESERVED: [usize; 9] = [4, 5, 6, 7, 8, 9, 10, 12, 13];
    const HARD_FAULT: usize = 3;
    const TABLE_SIZE: usize = 48 * 4;
    let vectors: Vec<_> = flash(image)[..TABLE_SIZE]
        .chunks(4)
        .map(|word| u32::from_le_bytes(word.try_into().unwrap()) as usize)
        .collect();
    let halt = vectors[HARD_FAULT];
    assert!(halt > TABLE_SIZE, "{image:?} has no `halt`");
    assert_eq!(halt & 1, 1, "not Thumb code");
    for (index, &vector) in vectors.iter().enumerate().skip(2) {
        match index {
            _ if handled.contains(&index) => assert!(vector > TABLE_SIZE && vector != halt),
            _ if RESERVED.contains(&index) => assert_eq!(vector, 0, "{image:?}: {index}"),
            _ => assert_eq!(vector, halt, "{image:?}: {index}"),
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and arm-none-eabi-ld"]
fn the_vector_table_is_whole_with_either_linker() {
    const UART0: usize = 16 + 2;
    const TIMER0: usize = 16 + 8;
    let every_interrupt: Vec<_> = (0..5).chain(6..26).map(|number| 16 + number).collect();
    for linker in LINKERS {
        let target_dir = scratch(linker);
        for (example, handled) in [
            ("terminal", &[][..]),
            ("interrupt", &[UART0]),
            ("timer", &[TIMER0]),
            ("every_handler", &every_interrupt),
        ] {
            let mut cargo = build(example, &target_dir);
            cargo.env("CARGO_TARGET_THUMBV6M_NONE_EABI_LINKER", linker);
            assert_whole_vector_table(&built_path(&mut cargo, "executable"), handled);
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn a_timer_reaches_the_handler_of_its_name() {
    Board::boot("timer", "timer").expect(&"tick\n".repeat(3));
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn each_interrupt_reaches_the_handler_of_its_name() {
    // By number, as in the nrf51-pac crate. There is no interrupt 5.
    let names = "POWER_CLOCK RADIO UART0 SPI0_TWI0 SPI1_TWI1 GPIOTE ADC TIMER0 TIMER1 TIMER2 \
                 RTC0 TEMP RNG ECB CCM_AAR WDT RTC1 QDEC LPCOMP SWI0 SWI1 SWI2 SWI3 SWI4 SWI5";
    let mut board = Board::boot("every_handler", "handlers");
    for (number, name) in (0..5).chain(6..).zip(names.split(' ')) {
        board.send(format!("{}\n", "x".repeat(number)));
        assert_eq!(board.read_line(), format!("{name}\n"), "interrupt {number}");
    }
}
