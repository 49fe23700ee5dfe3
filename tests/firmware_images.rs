//! What the images of `tests/firmware` weigh, and what they may link.

mod common;
mod firmware_common;

use std::fs;
use std::path::Path;

use common::{assert_link_error, built_path, cargo, scratch, succeed};
use firmware_common::{
    CONSOLES, LINKERS, SIZE_IMAGES, build, flash, folder, link, static_ram, target_dir,
};

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn images_fit_their_flash_and_static_ram() {
    for (example, limit) in SIZE_IMAGES.into_iter().chain(CONSOLES) {
        let image = link(example);
        let (flash, ram) = (flash(&image).len(), static_ram(&image));
        println!("{example:17}{flash:7} B of flash, {ram} B of statics");
        assert!((1..=limit).contains(&flash), "{example}: {flash} B");
        let ram_limit = if example == "interrupt" { 32 } else { 0 };
        assert!(ram <= ram_limit, "{example}: {ram} B");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn no_image_loads_bytes_into_ram() {
    let target_dir = scratch("every-image");
    for profile in ["--profile=dev", "--release"] {
        let mut cargo = cargo(&target_dir);
        cargo.current_dir(folder());
        let any_image = built_path(cargo.args(["build", "--examples", profile]), "executable");
        for sources in ["examples", "test_images"] {
            for source in fs::read_dir(folder().join(sources)).unwrap() {
                let image = any_image.with_file_name(source.unwrap().path().file_stem().unwrap());
                assert!(!flash(&image).is_empty(), "{image:?}");
            }
        }
    }
}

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
    assert_link_error(&mut cargo, &["undefined symbol: this_firmware_can_panic"]);
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn no_panic_blames_debug_assertions_when_they_are_on() {
    const REFUSAL: &str = "undefined symbol: no-panic needs --release, with debug-assertions off";
    let target_dir = scratch("debug-assertions");
    for flags in [
        "--profile=dev",
        "--release --config=profile.release.debug-assertions=true",
    ] {
        let run = |action: &str| {
            let mut cargo = cargo(&target_dir);
            cargo.current_dir(folder()).args(action.split(' '));
            cargo.arg("--example=planted_panic").args(flags.split(' '));
            cargo
        };
        assert_link_error(&mut run("build --features=no-panic"), &[REFUSAL]);
        // Without the feature, the setting is the user's own affair.
        succeed(&mut run("build"));
        // Editors run this.
        succeed(&mut run("check --all-features"));
    }
}

#[test]
#[ignore = "needs the thumbv7em-none-eabihf and riscv32imac-unknown-none-elf targets"]
fn the_library_builds_for_other_parts() {
    for target in ["thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"] {
        succeed(cargo(&target_dir()).args(["build", "--release", "--lib", "--target", target]));
    }
}
