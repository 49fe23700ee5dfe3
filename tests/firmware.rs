//! What the images of `tests/firmware` weigh, and what they may link.

mod common;

use std::fs;

use common::microbit::{SIZE_IMAGES, build, link, target_dir};
use common::{assert_link_error, cargo, elf, succeed};

const CONSOLES: [(&str, usize); 3] = [
    ("generator", 3072),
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
fn a_planted_panic_fails_to_link() {
    let mut cargo = build("planted_panic");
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
