//! Whatever section a firmware program puts something in, it has its value after a boot from flash
//! alone, or is `.uninit`, or the link is refused.

#![cfg(unix)]

mod common;
mod firmware_common;

use common::assert_link_error;
use firmware_common::board::Board;
use firmware_common::project::Project;

/// A definition of `ITEM`, and an expression that is true if it works.
type Item = (&'static str, &'static str);

const VARIABLE: Item = (
    "static mut ITEM: u8 = 5;",
    "black_box(&raw mut ITEM).replace(6) == 5 && (&raw const ITEM).read_volatile() == 6",
);
const ZERO: Item = ("static mut ITEM: u8 = 0;", "*black_box(&raw mut ITEM) == 0");
const EMPTY_BUT_ALIGNED: Item = (
    "static mut ITEM: [u64; 0] = [];",
    "black_box(&raw mut ITEM).is_aligned()",
);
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
const UNSET: Item = (
    "static ITEM: MaybeUninit<u8> = MaybeUninit::uninit();",
    "black_box(ITEM.as_ptr()).read_volatile() == 0x15",
);

fn write_items(project: &Project, items: &[(Item, &str)]) {
    project.write_checks(items.iter().map(|((definition, works), section)| {
        format!("#[unsafe(link_section = {section:?})] {definition} {works}")
    }));
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn statics_start_right_on_dirty_ram() {
    for image in Project::copy("dirty ram").images("statics") {
        let mut board = Board::boot_hex(&image);
        for state in ["acegi00000000", "bdfhj11111111", "cegik22222222"] {
            board.send("\n");
            board.expect(state);
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn each_item_works_in_its_section() {
    let programs: [&[(Item, &str)]; 7] = [
        &[(CONSTANT, ".own"), (FUNCTION, ".own_code")],
        &[(VARIABLE, ".data.a"), (ZERO, ".bss.a"), (UNSET, ".uninit")],
        // GNU ld aligns the address of an empty `.bss`, but lets `.uninit` start before it.
        &[
            (VARIABLE, ".data.a"),
            (EMPTY_BUT_ALIGNED, ".bss.a"),
            (UNSET, ".uninit"),
        ],
        // Where a C compiler may put a global that has no value.
        &[(ZERO, "COMMON")],
        // Nothing in RAM is writable here, which tempts the linker to put the first item there.
        &[(CONSTANT, ".own"), (CONSTANT, ".data.a")],
        &[(FUNCTION, ".own"), (RAM_FUNCTION, ".data.a")],
        &[(CONSTANT, ".own"), (UNSET, ".uninit.a")],
    ];
    let project = Project::copy("right sections");
    for items in programs {
        write_items(&project, items);
        for image in project.images("checks") {
            Board::boot_hex(&image).expect(&"y".repeat(items.len()));
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn a_writable_static_in_any_other_section_is_refused() {
    const CAUSE: &str = "a writable static is in a section that start-up does not set up";
    const CURE: &str =
        "Use .data.NAME for a value, .bss.NAME for zeros, or .uninit.NAME with MaybeUninit";
    let programs: [&[(Item, &str)]; 5] = [
        &[(VARIABLE, ".settings")],
        &[(VARIABLE, ".settings"), (VARIABLE, ".data.a")],
        &[(ZERO, ".sbss")],
        // These would have their value, but in flash, where a write cannot change it.
        &[(VARIABLE, ".rodata.a")],
        &[(VARIABLE, ".text.a")],
    ];
    let project = Project::copy("wrong sections");
    for items in programs {
        write_items(&project, items);
        for mut build in project.builds("checks") {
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
