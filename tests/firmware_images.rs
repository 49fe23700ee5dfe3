//! What the images of `tests/firmware` weigh, and what they may link.

mod common;
mod firmware_common;

use std::fs;

use common::{assert_link_error, cargo, elf, scratch, succeed};
use firmware_common::{CONSOLES, SIZE_IMAGES, build, folder, link, static_ram, target_dir};

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn images_fit_their_flash_and_static_ram() {
    for (example, limit) in SIZE_IMAGES.into_iter().chain(CONSOLES) {
        let image = fs::read(link(example)).unwrap();
        let mut segments = elf::segments(&image);
        segments.retain(|segment| segment.kind == elf::LOAD);
        let flash: usize = segments.iter().map(|segment| segment.file_size).sum();
        let ram = static_ram(&image);
        println!("{example:17}{flash:7} B of flash, {ram} B of .data and .bss");
        assert!((1..=limit).contains(&flash), "{example}: {flash} B");
        let ram_limit = if example == "interrupt" { 32 } else { 0 };
        assert!(ram <= ram_limit, "{example}: {ram} B");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn the_vector_table_is_whole() {
    const RESERVED: [usize; 9] = [4, 5, 6, 7, 8, 9, 10, 12, 13];
    const HARD_FAULT: usize = 3;
    const UART0: usize = 16 + 2;
    const TIMER0: usize = 16 + 8;
    for (example, handled) in [
        ("terminal", None),
        ("interrupt", Some(UART0)),
        ("timer", Some(TIMER0)),
    ] {
        let image = fs::read(link(example)).unwrap();
        let words = image[elf::segments(&image)[0].offset..].chunks(4).take(48);
        let vectors: Vec<_> = words
            .map(|word| u32::from_le_bytes(word.try_into().unwrap()))
            .collect();
        let halt = vectors[HARD_FAULT];
        assert_eq!(halt & 1, 1, "not Thumb code");
        for (index, &vector) in vectors.iter().enumerate().skip(2) {
            match index {
                _ if Some(index) == handled => assert_ne!(vector, halt),
                _ if RESERVED.contains(&index) => assert_eq!(vector, 0, "{example}: {index}"),
                _ => assert_eq!(vector, halt, "{example}: {index}"),
            }
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn nothing_can_panic_with_or_without_overflow_checks() {
    // Apart, as the other tests are reading their images meanwhile.
    let target_dir = scratch("overflow");
    for checks in ["false", "true"] {
        for level in ["1", "2", "3", "s", "z"] {
            let mut cargo = build("whole_library", &target_dir);
            cargo.args(CONSOLES.map(|(example, _)| format!("--example={example}")));
            cargo.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", checks);
            cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level);
            succeed(&mut cargo);
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn a_planted_panic_fails_to_link_with_no_panic() {
    let mut cargo = build("planted_panic", &target_dir());
    assert_link_error(&mut cargo, "undefined symbol: this_firmware_can_panic");
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn no_panic_refuses_a_release_build_with_debug_assertions() {
    const SETTING: &str = "--config=profile.release.debug-assertions=true";
    let target_dir = scratch("debug-assertions");
    let checked = build("planted_panic", &target_dir).arg(SETTING).output();
    let checked = checked.unwrap();
    let errors = String::from_utf8_lossy(&checked.stderr);
    assert!(!checked.status.success(), "it built");
    let cause = "error: `no-panic` cannot check a build with `debug-assertions`";
    assert!(errors.contains(cause), "{errors}");

    // Without the feature, the setting is the user's own affair.
    let mut unchecked = cargo(&target_dir);
    unchecked.current_dir(folder());
    succeed(unchecked.args(["build", "--release", "--example=planted_panic", SETTING]));
}

#[test]
#[ignore = "needs the thumbv7em-none-eabihf and riscv32imac-unknown-none-elf targets"]
fn the_library_builds_for_other_parts() {
    for target in ["thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"] {
        succeed(cargo(&target_dir()).args(["build", "--release", "--lib", "--target", target]));
    }
}
