//! Each kind of file, as a small one and the entries that it must give.

mod exports;
mod typed;
mod warnings;
mod workbooks;

use super::*;

const WORDS: &[&str] = &["cat", "ice cream", "café"];
const CLUED: &[&str] = &["Pet>cat", "Treat>ice cream", "Place>café"];

/// The entries of a file as `clue>puzzle` and its warnings, or why it is refused.
fn try_read(bytes: &[u8], options: &Options) -> Result<(Vec<String>, Vec<String>), String> {
    let reading = read("list.txt", bytes, options).map_err(|refusal| refusal.to_string())?;
    let entries = reading.list.puzzles().map(|puzzle| match puzzle.clue() {
        Some(clue) => format!("{clue}>{}", puzzle.text()),
        None => puzzle.text().into(),
    });
    Ok((
        entries.collect(),
        reading.warnings.iter().map(Warning::to_string).collect(),
    ))
}

/// The entries and the warnings of `text`, whose columns may be in a given `order`.
fn read_with(text: &str, order: Option<ColumnOrder>) -> (Vec<String>, Vec<String>) {
    try_read(
        text.as_bytes(),
        &Options {
            order,
            ..Options::default()
        },
    )
    .unwrap_or_else(|refusal| panic!("{text:?}: {refusal}"))
}

/// Options that choose these columns. An empty choice is left open.
fn columns(puzzle: &str, clue: &str) -> Options {
    let [puzzle_column, clue_column] =
        [puzzle, clue].map(|typed| typed.parse().ok().filter(|_| !typed.is_empty()));
    Options {
        puzzle_column,
        clue_column,
        ..Options::default()
    }
}

/// Checks the entries, and that each warning has the matching one of `warnings` in it.
#[track_caller]
fn check(file: impl AsRef<[u8]>, entries: &[&str], warnings: &[&str]) {
    check_with(file, &Options::default(), entries, warnings);
}

/// Like `check`, with `options`.
#[track_caller]
fn check_with(file: impl AsRef<[u8]>, options: &Options, entries: &[&str], warnings: &[&str]) {
    let shown = crate::text::excerpt(&String::from_utf8_lossy(file.as_ref()));
    let (found, warned) =
        try_read(file.as_ref(), options).unwrap_or_else(|refusal| panic!("{shown}: {refusal}"));
    assert_eq!(found, entries, "{shown}");
    let as_expected = warned
        .iter()
        .zip(warnings)
        .all(|(warning, part)| warning.contains(part));
    assert!(
        as_expected && warned.len() == warnings.len(),
        "{shown}: {warned:?}"
    );
}

/// Checks that the file is refused with `cause` in the message.
#[track_caller]
fn check_refused(file: impl AsRef<[u8]>, options: &Options, cause: &str) {
    let refusal = try_read(file.as_ref(), options).unwrap_err();
    assert!(refusal.contains(cause), "{refusal}");
}
