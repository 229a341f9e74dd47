//! What must hold whatever bytes come in. Each function panics if it does not.
//!
//! `tests/fuzz/` gives them to libFuzzer, and the tests here give them its seeds.

mod line_decoder;
mod marking;
mod plan;
mod progress;
mod relay_opening;
mod roster;
mod sound;
mod stage;
mod stored_homework;
mod stored_room;
mod word_file;
mod workbook;

pub use line_decoder::line_decoder;
pub use marking::marking;
pub use plan::plan;
pub use progress::progress;
pub use relay_opening::relay_opening;
pub use roster::roster;
pub use sound::sound;
pub use stored_homework::stored_homework;
pub use stored_room::stored_room;
pub use word_file::word_file;

/// Divides an input into records.
const DIVIDER: &[u8] = b"\n--\n";

/// The stretches of `bytes` between the dividers.
fn records_in(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memmem::find_iter(bytes, DIVIDER).chain([bytes.len()]);
    ends.map(move |end| &bytes[std::mem::replace(&mut start, end + DIVIDER.len())..end])
}

/// Checks that each seed for `target` is taken, and that none of its numbers can be too large or too small.
#[cfg(test)]
fn try_extreme_numbers(target: &str, is_taken: fn(&[u8]) -> bool) {
    const MAX_SIZE: [&[u8]; 2] = [
        b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff",
        b"\xce\xff\xff\xff\xff",
    ];
    for (name, seed) in seeds(target) {
        assert!(is_taken(&seed), "{name}");
        // In MessagePack, a small number is the one byte.
        for at in (0..seed.len()).filter(|&at| seed[at] < 10) {
            for number in [MAX_SIZE[0], MAX_SIZE[1], &[u8::from(seed[at] == 0)]] {
                is_taken(&[&seed[..at], number, &seed[at + 1..]].concat());
            }
        }
    }
}

/// The name and the bytes of each seed for `target`.
#[cfg(test)]
fn seeds(target: &str) -> Vec<(String, Vec<u8>)> {
    let folder = format!("{}/tests/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
    let read =
        |path: std::path::PathBuf| (path.display().to_string(), std::fs::read(path).unwrap());
    let seeds: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(entry.unwrap().path()))
        .collect();
    assert!(!seeds.is_empty());
    seeds
}
