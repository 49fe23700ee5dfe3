//! Whether `tests/firmware` and the library fit a small chip.

mod common;
mod firmware_common;

use std::fs;

use common::{built_path, cargo, scratch, succeed};
use firmware_common::{CONSOLES, SIZE_IMAGES, flash, folder, link, static_ram, target_dir};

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

#[test]
#[ignore = "needs the thumbv7em-none-eabihf and riscv32imac-unknown-none-elf targets"]
fn the_library_builds_for_other_parts() {
    for target in ["thumbv7em-none-eabihf", "riscv32imac-unknown-none-elf"] {
        succeed(cargo(&target_dir()).args(["build", "--release", "--lib", "--target", target]));
    }
}
