//! The reader of word files.

use crate::game::{Board, Game, Misses, Outcome};
use crate::text::is_control;
use crate::words::import::{self, Column, ColumnOrder, Contents, Limits, Options};
use crate::words::{Accents, Puzzle, glyphs};

/// Small, so that a run reaches each of them.
const LIMITS: Limits = Limits {
    bytes: 1 << 16,
    unzipped_bytes: 1 << 20,
    rows: 2000,
    columns: 40,
    cells: 20_000,
};
/// No more of a list's entries are played than this.
const MAX_PLAYED: usize = 10;

/// Checks that the file `bytes` is read or refused in harmless words, and that its entries can be
/// won. Its length picks the name and the options that it is read with. Returns whether it was read.
pub fn word_file(bytes: &[u8]) -> bool {
    let (name, options) = choices(bytes.len());
    let workbook = super::workbook::around(bytes);
    let bytes = workbook.as_deref().unwrap_or(bytes);
    serde_json::to_vec(&import::preview(name, bytes, &options)).unwrap();
    let reading = import::read(name, bytes, &options);
    let is_read = reading.is_ok();
    let said = match reading {
        Ok(reading) => {
            reading
                .list
                .puzzles()
                .take(MAX_PLAYED)
                .for_each(check_entry);
            reading
                .warnings
                .iter()
                .fold(reading.layout, |said, warning| format!("{said} {warning}"))
        }
        Err(refusal) => refusal.to_string(),
    };
    assert!(!said.contains(|c| c != '\n' && is_control(c)), "{said:?}");
    is_read
}

/// The text or the first `sheets` of the file `bytes`, for the readers of rosters and of plans.
pub fn contents_of(bytes: &[u8], sheets: usize) -> Option<Contents> {
    let workbook = super::workbook::around(bytes);
    let options = Options {
        limits: LIMITS,
        ..Options::default()
    };
    import::contents(
        "a.csv",
        workbook.as_deref().unwrap_or(bytes),
        &options,
        sheets,
    )
    .ok()
}

/// The file name and the options with this `number`.
fn choices(number: usize) -> (&'static str, Options) {
    let mut options = Options {
        limits: LIMITS,
        ..Options::default()
    };
    match number % 11 {
        0 => options.order = Some(ColumnOrder::PuzzleFirst),
        1 => options.puzzle_column = Some(Column::Number(2)),
        2 => options.clue_column = Some(Column::Name("clue".into())),
        3 => options.separator = Some(" - ".into()),
        4 => options.encoding = Some(encoding_rs::WINDOWS_1252),
        5 => options.accents = Accents::Strict,
        6 => options.proposes_shorter = true,
        _ => {}
    }
    (["a.txt", "a.csv", "a.tsv"][number % 3], options)
}

/// Checks that `puzzle` is fit to be shown, and is won whole and letter by letter.
fn check_entry(puzzle: Puzzle) {
    let answer = puzzle.text().to_owned();
    assert!(!answer.contains(is_control) && !puzzle.clue().unwrap_or("").contains(is_control));
    let mut board = Board::new(Game::Hangman, Misses::Off, puzzle);
    assert!(board.is_answer(&answer), "{answer:?}");
    for glyph in glyphs(&answer) {
        let _ = board.guess(glyph);
    }
    assert_eq!(board.outcome(), Some(Outcome::Won), "{answer:?}");
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_seed_passes_with_every_choice_and_is_read_with_some() {
        for (name, seed) in crate::fuzz::seeds("word_file") {
            let padded = (0..33).map(|lines| [seed.clone(), vec![b'\n'; lines]].concat());
            assert_ne!(
                padded.filter(|file| super::word_file(file)).count(),
                0,
                "{name}"
            );
        }
    }
}
