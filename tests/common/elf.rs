//! The program headers of a little-endian ELF file, and what they say of its start-up.

pub const LOAD: usize = 1;
pub const DYNAMIC: usize = 2;
pub const INTERPRETER: usize = 3;
pub const RELRO: usize = 0x6474_e552;

#[derive(Debug)]
pub struct Segment {
    pub kind: usize,
    pub is_writable: bool,
    pub offset: usize,
    /// Where its bytes are loaded. Start-up code may then copy them elsewhere.
    pub load_address: usize,
    pub file_size: usize,
    pub memory_size: usize,
}

pub fn segments(file: &[u8]) -> Vec<Segment> {
    assert_eq!(&file[..4], b"\x7fELF");
    let number = |at: usize, size: usize| {
        let bytes = file[at..at + size].iter().rev();
        bytes.fold(0, |value, &byte| value << 8 | usize::from(byte))
    };
    let (word, flags_at) = if file[4] == 2 { (8, 4) } else { (4, 24) };
    let table = number(24 + word, word);
    let (entry_size, count) = (number(30 + 3 * word, 2), number(32 + 3 * word, 2));
    (0..count)
        .map(|index| table + index * entry_size)
        .map(|at| Segment {
            kind: number(at, 4),
            is_writable: number(at + flags_at, 4) & 2 != 0,
            offset: number(at + word, word),
            load_address: number(at + 3 * word, word),
            file_size: number(at + 4 * word, word),
            memory_size: number(at + 5 * word, word),
        })
        .collect()
}

pub fn has_segment(file: &[u8], kind: usize) -> bool {
    segments(file).iter().any(|segment| segment.kind == kind)
}

pub fn is_position_independent(file: &[u8]) -> bool {
    const ET_DYN: u8 = 3;
    file[16] == ET_DYN
}

/// No loader, no RELRO, and code and table in one segment. Build the file with `-vv`, so that a
/// failure comes with the build script's reason.
#[track_caller]
pub fn assert_bare(file: &[u8]) {
    assert!(!has_segment(file, INTERPRETER), "hosted: it has a loader");
    assert!(!has_segment(file, RELRO), "it has RELRO");
    let mut read_only = segments(file);
    read_only.retain(|segment| segment.kind == LOAD && !segment.is_writable);
    assert_eq!(read_only.len(), 1, "{read_only:?}");
}

/// Bare, with nothing of `std` in it.
#[track_caller]
pub fn assert_bare_and_small(file: &[u8]) {
    assert_bare(file);
    // With no dynamic segment, no symbol can be left for a loader to find.
    assert!(!has_segment(file, DYNAMIC), "it has a dynamic segment");
    assert!(file.len() <= 190_000, "{} bytes", file.len());
}
