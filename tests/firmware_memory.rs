//! How `microbit.ld` shares the RAM between the stack, the statics and an owner's rules.

#![cfg(unix)]

mod common;
mod firmware_common;

use std::path::Path;

use common::assert_link_error;
use firmware_common::board::Board;
use firmware_common::project::{PLACE_FOR_RULES, Project};
use firmware_common::{RAM_SIZE, RAM_START, flash, link, static_ram};

const WHERE_RULES_GO: &str = "goes between .uninit and .misplaced in microbit.ld";

const RAM_RULE: &str = ".own (NOLOAD) : { *(.own) } > RAM";
const FLASH_RULE: &str = ".page 255K : { *(.page) } > FLASH";
const HEAP_RULE: &str = ".heap (NOLOAD) : { heap = .; . += 1K; } > RAM";

const OWN_STATIC: &str = r#"
    #[unsafe(link_section = ".own")]
    static mut OWN: MaybeUninit<[u8; 1024]> = MaybeUninit::uninit();
    black_box(&raw mut OWN) as usize + 1024 == 0x2000_4000"#;
const PAGE: &str = r#"
    #[unsafe(link_section = ".page")] static mut PAGE: u8 = 5;
    *black_box(&raw mut PAGE) == 5 && &raw mut PAGE as usize == 255 * 1024"#;
const ERASED_AROUND_PAGE: &str = r#"
    #[unsafe(link_section = ".page")] static PAGE: u8 = 5;
    let is_erased = |at: usize| (at as *const u8).read_volatile() == 0xff;
    let page = black_box(&raw const PAGE) as usize;
    (128 * 1024..256 * 1024).all(|at| is_erased(at) == (at != page))"#;
const CONSTANTS: &str = r#"
    #[unsafe(link_section = ".page")] static PAGE: u8 = 5;
    #[unsafe(link_section = ".no_rule")] static OTHER: u8 = 6;
    *black_box(&PAGE) == 5 && *black_box(&OTHER) == 6"#;
const CONSTANT_AND_UNSET: &str = r#"
    #[unsafe(link_section = ".own")] static mut OWN: MaybeUninit<u8> = MaybeUninit::uninit();
    #[unsafe(link_section = ".uninit")] static UNSET: MaybeUninit<u8> = MaybeUninit::uninit();
    #[unsafe(link_section = ".no_rule")] static OTHER: u8 = 6;
    black_box((&raw mut OWN, &UNSET));
    *black_box(&OTHER) == 6"#;
const HEAP: &str = r#"
    unsafe extern "C" { static mut heap: u8; }
    black_box(&raw mut heap) as usize + 1024 == 0x2000_4000"#;

/// A check that a static keeps its zeros through a call that fills a local.
fn static_and_local(static_size: usize, local_size: usize) -> String {
    format!(
        "static mut ZEROS: [u8; {static_size}] = [0; {static_size}];
        #[inline(never)] fn fill() {{ let mut local = [1u8; {local_size}]; black_box(&mut local); }}
        fill();
        (*black_box(&raw const ZEROS)).iter().all(|&byte| byte == 0)"
    )
}

#[track_caller]
fn assert_stack_size(image: &Path, size: usize) {
    let stack_top = (RAM_START + size) as u32;
    assert_eq!(flash(image)[..4], stack_top.to_le_bytes(), "{image:?}");
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_stack_overflow_locks_the_processor_up() {
    let project = Project::copy("stack overflow");
    project.write_checks([static_and_local(12_000, 4_000), static_and_local(0, 6_000)]);
    for image in project.images("checks") {
        let mut board = Board::boot_hex(&image);
        board.expect("y");
        board.expect_lockup();
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_stale_stack_pointer_damages_no_static() {
    let project = Project::copy("stale stack");
    project.write_checks([static_and_local(2_000, 500)]);
    for image in project.images("checks") {
        Board::enter_as_debugger(&image).expect("y");
    }
}

/// The consoles are tested with `Board::boot`, so they need at most 256 bytes of stack.
#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn the_tests_small_stack_cannot_hold_a_local_of_300_bytes() {
    Board::boot_hex(&link("large_local")).expect("before, after");
    let mut board = Board::boot("large_local", "large local");
    board.expect("before");
    board.expect_lockup();
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn the_stack_gets_all_the_ram_below_the_statics() {
    let project = Project::copy("free ram");
    // Each section in turn has the largest alignment. The stack's own is 8.
    for (section, alignment) in [(".bss", 1), (".data", 64), (".bss", 64), (".uninit", 64)] {
        // Assembly, because Rust would round the size up to the alignment.
        let item = format!(".section {section}.a, \"aw\"; .balign {alignment}; .globl item; item:");
        project.write_checks([format!(
            r#"mod asm {{ core::arch::global_asm!({item:?}, ".zero 1001"); }}
            unsafe extern "C" {{ static mut item: u8; }}
            black_box(&raw mut item) as usize % {alignment} == 0"#
        )]);
        let statics = 1001usize.next_multiple_of(alignment.max(8));
        for image in project.images("checks") {
            assert_stack_size(&image, RAM_SIZE - statics);
            Board::boot_hex(&image).expect("y");
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn statics_that_do_not_fit_are_refused() {
    let project = Project::copy("too large");
    project.write_checks([static_and_local(RAM_SIZE + 1, 0)]);
    for mut build in project.builds("checks") {
        assert_link_error(
            &mut build,
            &["will not fit in region", "overflowed by 1 byte"],
        );
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn statics_must_leave_256_bytes_of_stack() {
    const CAUSE: &str = "the statics leave less than 256 bytes of RAM for the stack";
    let project = Project::copy("no stack");
    for left in [0, 255] {
        project.write_checks([static_and_local(RAM_SIZE - left, 0)]);
        for mut build in project.builds("checks") {
            assert_link_error(&mut build, &[CAUSE, "may need far more"]);
        }
    }
    project.write_checks([static_and_local(RAM_SIZE - 256, 0)]);
    for image in project.images("checks") {
        assert_stack_size(&image, 256);
    }
}

/// A copy whose script has `rule` just before the text `place`.
fn project_with_rule(name: &str, rule: &str, place: &str, check: &str) -> Project {
    let project = Project::copy(name);
    project.edit("microbit.ld", place, &format!("{rule}\n{place}"));
    project.write_checks([check, &static_and_local(64, 0)]);
    project
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn an_owners_rule_works_after_uninit() {
    for (rule, place, check) in [
        (RAM_RULE, PLACE_FOR_RULES, OWN_STATIC),
        (FLASH_RULE, PLACE_FOR_RULES, PAGE),
        (FLASH_RULE, PLACE_FOR_RULES, ERASED_AROUND_PAGE),
        // These two tempt lld to put the constant that has no rule in RAM.
        (FLASH_RULE, PLACE_FOR_RULES, CONSTANTS),
        (RAM_RULE, PLACE_FOR_RULES, CONSTANT_AND_UNSET),
        (HEAP_RULE, PLACE_FOR_RULES, HEAP),
        // It takes no static, so `.misplaced` has no cause to refuse it.
        (HEAP_RULE, "/DISCARD/", HEAP),
    ] {
        for image in project_with_rule("right rules", rule, place, check).images("checks") {
            Board::boot_hex(&image).expect("yy");
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn beside_an_owners_rule_the_stack_counts_as_ram() {
    // If it were read-only, `size` would count it as flash.
    for image in project_with_rule("stack size", HEAP_RULE, PLACE_FOR_RULES, HEAP).images("checks")
    {
        assert_eq!(static_ram(&image), RAM_SIZE, "{image:?}");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn a_refused_rule_is_told_where_to_go() {
    for (rule, place, check) in [
        // The stack would reach these two.
        (RAM_RULE, ".stack (NOLOAD)", OWN_STATIC),
        (RAM_RULE, ".data . -", OWN_STATIC),
        // `.misplaced` takes the static first.
        (RAM_RULE, "/DISCARD/", OWN_STATIC),
        (FLASH_RULE, "/DISCARD/", PAGE),
    ] {
        for mut build in project_with_rule("wrong rules", rule, place, check).builds("checks") {
            assert_link_error(&mut build, &[WHERE_RULES_GO]);
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn a_rule_with_an_address_in_the_stack_is_refused() {
    let rule = RAM_RULE.replace("(NOLOAD)", "0x20001000 (NOLOAD)");
    let project = project_with_rule("fixed address", &rule, PLACE_FOR_RULES, OWN_STATIC);
    for mut build in project.builds("checks") {
        assert_link_error(&mut build, &["overlaps", "section .stack"]);
    }
}
