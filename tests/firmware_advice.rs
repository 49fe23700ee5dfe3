//! The examples in the firmware's README and comments, each taken from its own text.

#![cfg(unix)]

mod common;
mod firmware_common;

use std::fs;
use std::path::Path;

use common::{assert_link_error, built_path, cargo_in, succeed};
use firmware_common::board::Board;
use firmware_common::folder;
use firmware_common::project::{PLACE_FOR_RULES, Project};

/// Alone, it leaves the next free address odd.
const ONE_BYTE: &str = "static mut BYTE: u8 = 0; *black_box(&raw mut BYTE) == 0";

/// A check that a buffer in `section` keeps the junk of `Board::boot_hex`, and takes a `u32`.
fn buffer_in(section: &str) -> String {
    format!(
        "#[unsafe(link_section = {section:?})]
        static mut BUFFER: MaybeUninit<[u32; 1024]> = MaybeUninit::uninit();
        let word = black_box(&raw mut BUFFER).cast::<u32>();
        let junk = word.read_volatile();
        word.write_volatile(7);
        word.is_aligned() && junk == 0x1515_1515 && word.read_volatile() == 7"
    )
}

/// The `index`th piece of inline code in `text`, counted from the one that starts with `start`.
fn code<'a>(text: &'a str, start: &str, index: usize) -> &'a str {
    let mut pieces = text[text.find(&format!("`{start}")).expect(start)..].split('`');
    pieces.nth(1 + 2 * index).unwrap()
}

/// The README's paragraph that has `phrase`.
fn advice(phrase: &str) -> String {
    let readme = fs::read_to_string(folder().join("README.md")).unwrap();
    let mut paragraphs = readme.split("\n\n");
    let paragraph = paragraphs.find(|text| text.contains(phrase));
    paragraph.expect(phrase).to_owned()
}

fn file_has(file: &Path, text: &str) -> bool {
    String::from_utf8_lossy(&fs::read(file).unwrap()).contains(text)
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_tools_flag_takes_effect() {
    let project = Project::copy("tool flag");
    let (place, tools) = (advice("Put their flags"), advice("| GNU ld"));
    let [key, table, file] = [0, 1, 2].map(|index| code(&place, "rustflags", index));
    let flag = code(&tools, "-Clinker=arm", 0);
    let mut build = project.builds("interrupt").next().unwrap();
    let is_by_lld = |image: &Path| file_has(image, "Linker: ");
    assert!(is_by_lld(&built_path(&mut build, "executable")));
    project.edit(file, table, &format!("{table}\n{key} = [{flag:?}]"));
    let image = built_path(&mut build, "executable");
    assert!(!is_by_lld(&image));
    Board::boot_hex(&image).expect_service();
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn dropping_the_test_images_keeps_an_added_crate() {
    let project = Project::copy("dropped test images");
    fs::create_dir(project.folder.join("added")).unwrap();
    let added = "package = { name = 'added', edition = '2024' }\nlib.path = 'lib.rs'";
    project.write("added/Cargo.toml", added);
    project.write("added/lib.rs", "#![no_std] pub const SEVEN: u8 = 7;");
    succeed(cargo_in(&project.folder).args(["add", "--dev", "--path=added"]));

    let manifest = project.read("Cargo.toml");
    let (kept, _) = manifest.split_once("The rest of this file").unwrap();
    project.write("Cargo.toml", kept);
    fs::remove_dir_all(project.folder.join("test_images")).unwrap();
    project.write_checks(["added::SEVEN == 7"]);
    Board::boot_hex(&project.images("checks").next().unwrap()).expect("y");
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_buffer_has_its_value_and_can_be_written() {
    let advice = advice("**For a buffer,**");
    let section = match advice.contains("`.") {
        true => format!("#[unsafe(link_section = {:?})]", code(&advice, ".", 0)),
        false => String::new(),
    };
    let [keywords, borrow] = [0, 1].map(|index| code(&advice, "static", index));
    let buffer = |value: &str| {
        format!(
            "{section} {keywords} BUFFER: [u32; 1024] = [{value}; 1024];
            let word = black_box({borrow} BUFFER).cast::<u32>();
            let has_value = (0..1024).all(|at| word.add(at).read_volatile() == {value});
            word.write_volatile(7);
            word.is_aligned() && has_value && word.read_volatile() == 7"
        )
    };
    let project = Project::copy("buffer");
    project.write_checks([ONE_BYTE, &buffer("0"), &buffer("0x600d")]);
    for image in project.images("checks") {
        Board::boot_hex(&image).expect("yyy");
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn the_scripts_example_rule_works() {
    const UNUSED: &str = r#"
        mod asm { core::arch::global_asm!(".section .noinit.unused, \"aw\"; nothing_uses_this:"); }
        true"#;
    let project = Project::copy("example rule");
    let script = project.read("microbit.ld");
    let start = script.find(PLACE_FOR_RULES).unwrap();
    let (comment, _) = script[start..].split_once("*/").unwrap();
    let rules: Vec<_> = comment.lines().filter(|line| line.contains('{')).collect();
    assert_eq!(rules.len(), 1, "each example needs a test: {rules:?}");
    // Both linkers would guess the region here, but not in every rule that is modelled on this one.
    assert!(rules[0].ends_with("> RAM"), "{rules:?}");
    project.edit("microbit.ld", comment, &format!("{}\n{comment}", rules[0]));

    // The rule must also do no harm before any static uses it.
    for check in [&buffer_in(".noinit"), &buffer_in(".noinit.a"), "true"] {
        project.write_checks([ONE_BYTE, check]);
        for image in project.images("checks") {
            Board::boot_hex(&image).expect("yy");
        }
    }
    project.write_checks([UNUSED]);
    for image in project.images("checks") {
        assert!(file_has(&image, "nothing_uses_this"), "{image:?}");
    }
}

/// A copy with both regions shortened, and the addresses that this frees in flash and in RAM.
fn shortened_copy(name: &str) -> (Project, [String; 2]) {
    let project = Project::copy(name);
    let advice = advice("**For a fixed address,**");
    let [flash, page, ram, block] = [0, 1, 2, 3].map(|index| code(&advice, "LENGTH", index));
    project.edit("microbit.ld", "LENGTH = 256K", flash);
    project.edit("microbit.ld", "LENGTH = 16K", ram);
    (project, [page, block].map(String::from))
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn shortened_regions_free_their_addresses() {
    let (project, [page, block]) = shortened_copy("fixed addresses");
    // A write can only clear bits.
    let erases_and_writes_the_page = |unwritten: u32| {
        format!(
            r#"#[unsafe(link_section = ".no_rule")] static OTHER: u8 = 6;
            let [config, erase_page] = [0x4001_e504, 0x4001_e508].map(|at| at as *mut u32);
            let (erase, write, setting) = (2, 1, {page} as *mut u32);
            let before_and_after_writing = |value| {{
                let before = setting.read_volatile();
                config.write_volatile(write);
                setting.write_volatile(value);
                [before, setting.read_volatile()]
            }};
            let unerased = before_and_after_writing(8);
            config.write_volatile(erase);
            erase_page.write_volatile({page});
            unerased == [{unwritten}, {unwritten} & 8]
                && before_and_after_writing(7) == [u32::MAX, 7]
                && *black_box(&OTHER) == 6"#
        )
    };
    let has_the_block_to_itself = format!(
        "static mut ONES: [u8; 9] = [1; 9];
        let block = {block} as *mut u8;
        let is_untouched = (0..256).all(|at| block.add(at).read_volatile() == 0x15);
        (0..256).for_each(|at| block.add(at).write_volatile(7));
        is_untouched && *black_box(&raw mut ONES) == [1; 9]"
    );
    project.write_checks([
        erases_and_writes_the_page(u32::MAX),
        has_the_block_to_itself,
    ]);
    for image in project.images("checks") {
        Board::boot_hex(&image).expect("yy");
        Board::enter_as_debugger(&image).expect("yy");
    }

    // The README says that unwritten flash reads as zeros in QEMU, as a user runs it.
    project.write_checks([erases_and_writes_the_page(0)]);
    let mut cargo = cargo_in(&project.folder);
    Board::start(cargo.args(["run", "--quiet", "--example=checks"]), "checks").expect("y");
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target and Arm's binutils"]
fn a_program_cannot_grow_into_the_freed_page() {
    let (project, [page, _]) = shortened_copy("full flash");
    // With the code of a release build, this ends inside the page.
    project.write_checks([format!(
        r#"const SIZE: usize = {page} - 128;
        #[unsafe(link_section = ".no_rule")] static LARGE: [u8; SIZE] = [1; SIZE];
        black_box(&LARGE)[0] == 1"#
    )]);
    for mut build in project.builds("checks") {
        assert_link_error(&mut build, &["will not fit in region", "FLASH"]);
    }
}

#[test]
#[ignore = "needs the thumbv6m-none-eabi target, Arm's binutils and QEMU"]
fn a_reply_can_be_formatted() {
    let project = Project::copy("formatted reply");
    let reference = project.read("src/uart.rs");
    let [import, write] = [0, 1].map(|index| code(&reference, "use ", index));
    let send = "uart.send(coinflip::generate(n)?);";
    // A reply may hold any character, and only its LFs become CRLF.
    let reply = format!("{import}; {write} uart.send(0..128);");
    project.edit("examples/terminal.rs", send, &reply);
    let ascii: String = ('\0'..='\x7f').collect();
    for image in project.images("terminal") {
        let mut board = Board::boot_hex(&image);
        board.send("4\r");
        board.expect_reply("4", &format!("N is 4\n{ascii}"));
    }
}
