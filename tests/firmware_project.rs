//! What becomes of `tests/firmware` in a user's project.

#![cfg(unix)]

mod common;
mod firmware_common;

use std::fs;

use common::{assert_link_error, built_path, cargo_in, scratch, succeed};
use firmware_common::board::Board;
use firmware_common::project::{Project, link_flag};
use firmware_common::{CONSOLES, flash};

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
            let mut cargo = cargo_in(&folder);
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
            boot(&image).expect_every_answer();
        }
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_copy_inside_a_workspace_gives_every_answer_and_leaves_the_workspace_working() {
    for (members, place) in [
        ("", "firmware"),
        ("members = ['.', 'app']", "firmware"),
        ("members = ['.', 'app']", "app/firmware"),
    ] {
        let outer = Project {
            folder: scratch("workspace"),
        };
        let copy = Project::copy(&format!("workspace/{place}"));
        let package = |name| format!("package.name = '{name}'\nlib.path = 'lib.rs'\n");
        fs::create_dir_all(outer.folder.join("app")).unwrap();
        outer.write("app/Cargo.toml", &package("app"));
        outer.write("app/lib.rs", "");
        outer.write(
            "Cargo.toml",
            &(package("outer") + "[workspace]\n" + members),
        );
        outer.write("lib.rs", "");

        succeed(cargo_in(&outer.folder).args(["check", "--workspace"]));
        let mut build = cargo_in(&copy.folder);
        build.args(["build", "--release", "--example=terminal"]);
        Board::boot_hex(&built_path(&mut build, "executable")).expect_every_answer();
    }
}

/// The README offers only a copy, but packages that depend on the folder must still build.
#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_dependent_is_told_which_flag_it_needs_and_runs_with_it() {
    for mut build in Project::dependent("dependent").builds("interrupt") {
        assert_link_error(&mut build, &["link with -Tmicrobit.ld"]);
        build.arg(link_flag("-Tmicrobit.ld"));
        Board::boot_hex(&built_path(&mut build, "executable")).expect_service();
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
#[ignore = "needs the thumbv6m-none-eabi target"]
fn an_edited_linker_script_takes_effect_in_the_next_build() {
    let project = Project::copy("edited script");
    let stack_pointer = || {
        let flash = flash(&project.images("terminal").next().unwrap());
        u32::from_le_bytes(flash[..4].try_into().unwrap())
    };
    assert_eq!(stack_pointer(), 0x2000_4000);
    project.edit("microbit.ld", "LENGTH = 16K", "LENGTH = 8K");
    assert_eq!(stack_pointer(), 0x2000_2000);
}
