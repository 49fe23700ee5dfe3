//! What becomes of `tests/firmware` in a user's project.

#![cfg(unix)]

mod common;
mod firmware_common;

use common::{assert_link_error, built_path, cargo, every_n, expected};
use firmware_common::CONSOLES;
use firmware_common::board::Board;
use firmware_common::project::{Project, link_flag};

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
