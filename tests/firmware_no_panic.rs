//! Which programs the firmware's `no-panic` feature passes, and which it refuses.

#![cfg(unix)]

mod common;
mod firmware_common;

use std::fs;
use std::process::Command;

use common::{assert_link_error, cargo, scratch, succeed};
use firmware_common::board::Board;
use firmware_common::project::{Project, link_flag};
use firmware_common::{CONSOLES, build, folder, target_dir};

fn is_release(build: &Command) -> bool {
    build.get_args().any(|argument| argument == "--release")
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target"]
fn nothing_can_panic_with_or_without_overflow_checks() {
    // Apart, as the other tests build with the usual settings meanwhile.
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
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn no_panic_still_checks_a_program_with_its_own_panic_handler() {
    const OWN_HANDLER: &str = r#"
        #[cfg(not(feature = "no-panic"))]
        #[panic_handler]
        fn report(_: &core::panic::PanicInfo<'_>) -> ! {
            microbit::Uart::start().send(*b"panic");
            microbit::halt()
        }"#;
    let project = Project::copy("own handler");
    // Delete the handler that a plain build clashes with: the paragraph that defines it.
    let library = project.read("src/lib.rs");
    let mut paragraphs = library.split("\n\n");
    let handler = paragraphs.find(|text| text.contains("fn halt_on_panic"));
    project.edit("src/lib.rs", handler.unwrap(), "");
    let program = "test_images/planted_panic.rs";
    project.write(program, &(project.read(program) + OWN_HANDLER));

    for image in project.images("planted_panic") {
        let mut board = Board::boot_hex(&image);
        board.send("x\n");
        board.expect("panic");
    }
    for mut build in project.builds("planted_panic") {
        let symbol = match is_release(&build) {
            true => "this_firmware_can_panic",
            false => "no-panic needs --release",
        };
        assert_link_error(build.arg("--features=no-panic"), &[symbol]);
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn no_panic_checks_a_package_that_depends_on_the_firmware() {
    let project = Project::dependent("checked dependent");
    let planted = fs::read_to_string(folder().join("test_images/planted_panic.rs")).unwrap();
    project.write("examples/planted_panic.rs", &planted);
    let flags = ["--features=microbit/no-panic", &link_flag("-Tmicrobit.ld")];
    for mut build in project.builds("terminal").filter(is_release) {
        succeed(build.args(flags));
    }
    for mut build in project.builds("planted_panic").filter(is_release) {
        assert_link_error(build.args(flags), &["this_firmware_can_panic"]);
    }
}
