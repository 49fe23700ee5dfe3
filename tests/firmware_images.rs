//! What the images of `tests/firmware` weigh, and what they may link.

mod common;
mod firmware_common;

use std::fs;

use common::{assert_link_error, cargo, elf, scratch, succeed};
use firmware_common::{SIZE_IMAGES, build, link, target_dir};

const CONSOLES: [(&str, usize); 3] = [
    ("generator", 3328),
    ("terminal", 4096),
    ("table", 256 * 1024),
];

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn images_fit_their_flash_and_need_no_static_ram() {
    for (example, limit) in SIZE_IMAGES.into_iter().chain(CONSOLES) {
        let mut segments = elf::segments(&fs::read(link(example)).unwrap());
        segments.retain(|segment| segment.kind == elf::LOAD);
        let flash: usize = segments.iter().map(|segment| segment.file_size).sum();
        let writable = segments.iter().filter(|segment| segment.is_writable);
        let ram: usize = writable.map(|segment| segment.memory_size).sum();
        println!("{example:17}{flash:7} B of flash, {ram} B of .data and .bss");
        assert!((1..=limit).contains(&flash), "{example}: {flash} B");
        assert_eq!(ram, 0, "{example}");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn the_vector_table_is_whole() {
    const RESERVED: [usize; 9] = [4, 5, 6, 7, 8, 9, 10, 12, 13];
    const HARD_FAULT: usize = 3;
    const UART0: usize = 16 + 2;
    for (example, handles_uart0) in [("terminal", false), ("statics", true)] {
        let image = fs::read(link(example)).unwrap();
        let words = image[elf::segments(&image)[0].offset..].chunks(4).take(48);
        let vectors: Vec<_> = words
            .map(|word| u32::from_le_bytes(word.try_into().unwrap()))
            .collect();
        let halt = vectors[HARD_FAULT];
        assert_eq!(halt & 1, 1, "not Thumb code");
        for (index, &vector) in vectors.iter().enumerate().skip(2) {
            match index {
                UART0 if handles_uart0 => assert_ne!(vector, halt),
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
fn a_planted_panic_fails_to_link() {
    let mut cargo = build("planted_panic", &target_dir());
    cargo.arg("--features=planted-panic");
    assert_link_error(&mut cargo, "undefined symbol: this_firmware_can_panic");
}

#[test]
#[ignore = "needs the thumbv7em-none-eabihf and riscv32imac-unknown-none-elf targets"]
fn the_library_builds_for_other_parts() {
    for target in ["thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"] {
        succeed(cargo(&target_dir()).args(["build", "--release", "--lib", "--target", target]));
    }
}
