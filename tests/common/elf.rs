//! The program headers of a little-endian ELF file.

pub const LOAD: usize = 1;
pub const DYNAMIC: usize = 2;
pub const INTERPRETER: usize = 3;

#[derive(Debug)]
pub struct Segment {
    pub kind: usize,
    pub is_writable: bool,
    pub offset: usize,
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
            file_size: number(at + 4 * word, word),
            memory_size: number(at + 5 * word, word),
        })
        .collect()
}
