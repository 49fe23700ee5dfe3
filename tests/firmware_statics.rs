//! Whatever section a firmware program puts something in, it has its value after a boot from flash
//! alone, or is `.uninit`, or the link is refused.

#![cfg(unix)]

mod common;
mod firmware_common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{assert_link_error, built_path, cargo};
use firmware_common::board::Board;
use firmware_common::{build, copy_of_folder, flash, link};

/// A definition of `ITEM`, and an expression that is true if it works.
type Item = (&'static str, &'static str);

const VARIABLE: Item = (
    "static mut ITEM: u8 = 5;",
    "black_box(&raw mut ITEM).replace(6) == 5 && (&raw const ITEM).read_volatile() == 6",
);
const ZERO: Item = ("static mut ITEM: u8 = 0;", "*black_box(&raw mut ITEM) == 0");
const CONSTANT: Item = ("static ITEM: u8 = 5;", "*black_box(&ITEM) == 5");
const FUNCTION: Item = (
    "#[inline(never)] fn ITEM() -> u8 { black_box(5) }",
    "ITEM() == 5",
);
const RAM_FUNCTION: Item = (
    FUNCTION.0,
    "ITEM() == 5 && ITEM as *const () as usize >= 0x2000_0000",
);
/// `Board::boot_hex` fills the RAM with this byte.
const UNSET: Item = ("static ITEM: u8 = 0;", "*black_box(&ITEM) == 0x15");

/// Writes a program into `copy` that has each item in its section, and sends `y` for each one that
/// works. Returns its debug and release builds.
fn builds(copy: &Path, items: &[(Item, &str)]) -> [Command; 2] {
    println!("trying {items:?}");
    let checks = items.iter().map(|((definition, works), section)| {
        format!("{{ #[unsafe(link_section = {section:?})] {definition} unsafe {{ {works} }} }}")
    });
    let checks = checks.collect::<Vec<_>>().join(", ");
    let program = format!(
        "#![no_std] #![no_main] #![allow(warnings)]
        use core::hint::black_box;
        #[unsafe(no_mangle)]
        extern \"C\" fn reset() -> ! {{
            let replies = [{checks}].map(|works| if works {{ b'y' }} else {{ b'n' }});
            microbit::Uart::start().send(replies);
            microbit::halt()
        }}"
    );
    fs::write(copy.join("examples/sections.rs"), program).unwrap();
    ["--profile=dev", "--release"].map(|profile| {
        let mut cargo = cargo(&copy.join("target"));
        cargo.current_dir(copy);
        cargo.args(["build", "--example=sections", profile]);
        cargo
    })
}

fn assert_statics_count_up(image: &Path) {
    let mut board = Board::boot_hex(image);
    for state in ["acegi00000000", "bdfhj11111111", "cegik22222222"] {
        board.send("\n");
        board.expect(state);
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, arm-none-eabi-objcopy and QEMU"]
fn statics_start_right_on_dirty_ram() {
    assert_statics_count_up(&link("statics"));
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, arm-none-eabi-objcopy and QEMU"]
fn each_item_works_in_its_section() {
    let programs: [&[(Item, &str)]; 6] = [
        &[(CONSTANT, ".own"), (FUNCTION, ".own_code")],
        &[(VARIABLE, ".data.a"), (ZERO, ".bss.a"), (UNSET, ".uninit")],
        // Where a C compiler may put a global that has no value.
        &[(ZERO, "COMMON")],
        // Nothing in RAM is writable here, which tempts the linker to put the first item there.
        &[(CONSTANT, ".own"), (CONSTANT, ".data.a")],
        &[(FUNCTION, ".own"), (RAM_FUNCTION, ".data.a")],
        &[(CONSTANT, ".own"), (UNSET, ".uninit.a")],
    ];
    let copy = copy_of_folder("right sections");
    for items in programs {
        for mut build in builds(&copy, items) {
            let image = built_path(&mut build, "executable");
            Board::boot_hex(&image).expect(&"y".repeat(items.len()));
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn a_writable_static_in_any_other_section_is_refused() {
    const CAUSE: &str = "a writable static is in a section that start-up does not set up";
    const CURE: &str = "Use .data.NAME for a value, .bss.NAME for zeros, or .uninit.NAME";
    let programs: [&[(Item, &str)]; 5] = [
        &[(VARIABLE, ".settings")],
        &[(VARIABLE, ".settings"), (VARIABLE, ".data.a")],
        &[(ZERO, ".sbss")],
        // These would have their value, but in flash, where a write cannot change it.
        &[(VARIABLE, ".rodata.a")],
        &[(VARIABLE, ".text.a")],
    ];
    let copy = copy_of_folder("wrong sections");
    for items in programs {
        for mut build in builds(&copy, items) {
            assert_link_error(&mut build, &[CAUSE, CURE]);
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn only_an_uninit_static_outlives_a_soft_reset() {
    let mut board = Board::boot("uninit", "soft-reset");
    for counts in ["00", "10", "20"] {
        board.expect(counts);
        board.send("x");
    }
}

/// Links as flip-link does: RAM shrinks to its top, and `_stack_start` is defined below that.
#[test]
#[ignore = "needs the thumbv6m-none-eabi target, arm-none-eabi-objcopy and QEMU"]
fn the_stack_can_start_below_the_statics() {
    const ORIGIN: u32 = 0x2000_3ff0;
    let copy = copy_of_folder("flipped");
    let script = fs::read_to_string(copy.join("microbit.ld")).unwrap();
    let (head, tail) = script
        .split_once("RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K")
        .unwrap();
    let script = format!("{head}RAM : ORIGIN = {ORIGIN}, LENGTH = 16{tail}");
    fs::write(copy.join("microbit.ld"), script).unwrap();

    let mut cargo = build("statics", &copy.join("target"));
    cargo.current_dir(&copy);
    let flag = format!("-Clink-arg=--defsym=_stack_start={ORIGIN}");
    let config = format!("--config=target.thumbv6m-none-eabi.rustflags=['{flag}']");
    let image = built_path(cargo.arg(config), "executable");
    assert_eq!(flash(&image)[..4], ORIGIN.to_le_bytes());
    assert_statics_count_up(&image);
}
