//! What must hold for each parser whatever its input. Each function panics if it does not.
//!
//! `tests/fuzz/` gives them to libFuzzer, and the tests here give them its seeds.

mod line_decoder;
mod stored_room;
mod word_file;
mod workbook;

pub use line_decoder::line_decoder;
pub use stored_room::stored_room;
pub use word_file::word_file;

/// The name and the bytes of each seed for `target`.
#[cfg(test)]
fn seeds(target: &str) -> Vec<(String, Vec<u8>)> {
    let folder = format!("{}/tests/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
    let read =
        |path: std::path::PathBuf| (path.display().to_string(), std::fs::read(path).unwrap());
    let seeds = Vec::from_iter(
        std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| read(entry.unwrap().path())),
    );
    assert!(!seeds.is_empty());
    seeds
}
