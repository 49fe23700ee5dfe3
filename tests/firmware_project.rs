//! What becomes of `tests/firmware` in a user's project.

#![cfg(unix)]

mod common;
mod firmware_common;

use common::{assert_link_error, built_path, cargo, every_n, expected};
use firmware_common::CONSOLES;
use firmware_common::board::Board;
use firmware_common::project::Project;

/// An argument for Cargo.
fn link_flag(flag: &str) -> String {
    format!("--config=target.thumbv6m-none-eabi.rustflags=['-Clink-arg={flag}']")
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and QEMU"]
fn a_copy_runs_in_debug_in_release_and_with_overflow_checks() {
    let folder = Project::copy("a copy").folder;
    for flags in [
        "--profile=dev",
        "--release",
        "--release --config=profile.release.overflow-checks=true",
    ] {
        for (example, _) in CONSOLES {
            let mut cargo = cargo(&folder.join("target"));
            cargo.current_dir(&folder);
            cargo.args(["run", "--quiet", "--example", example]);
            cargo.args(flags.split(' '));
            Board::start(&mut cargo, example).expect_service();
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_copy_gives_every_answer_from_flash_with_either_linker() {
    // The console that has statics.
    for image in Project::copy("every answer").images("interrupt") {
        for boot in [Board::boot_hex, Board::enter_as_debugger] {
            let mut board = boot(&image);
            for n in every_n() {
                board.send(format!("{n}\n"));
                board.expect_reply(&n.to_string(), &expected(n));
            }
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn an_image_with_a_build_id_boots_or_is_refused() {
    for mut build in Project::copy("build id").builds("interrupt") {
        build.arg(link_flag("--build-id"));
        if build.output().unwrap().status.success() {
            Board::boot_hex(&built_path(&mut build, "executable")).expect_service();
        } else {
            assert_link_error(&mut build, &[".note.gnu.build-id", "overlaps"]);
        }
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
        let is_release = build.get_args().any(|argument| argument == "--release");
        let symbol = match is_release {
            true => "this_firmware_can_panic",
            false => "no-panic needs --release",
        };
        assert_link_error(build.arg("--features=no-panic"), &[symbol]);
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_dependent_is_told_which_flag_it_needs_and_runs_with_it() {
    for mut build in Project::dependent("dependent").builds("interrupt") {
        assert_link_error(&mut build, &["link with -Tmicrobit.ld"]);
        let image = built_path(build.arg(link_flag("-Tmicrobit.ld")), "executable");
        Board::boot_hex(&image).expect_service();
    }
}
