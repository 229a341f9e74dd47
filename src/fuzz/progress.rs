//! The line by which `/daily` brings a board back.

use crate::game::{Board, Game, Misses};
use crate::words::{self, Accents, Puzzle};

/// Checks that the second line of `bytes` is refused as progress on the answer in the first, or gives
/// a board whose own progress leads back to it. Returns whether it was taken.
pub fn progress(bytes: &[u8]) -> bool {
    let lines = String::from_utf8_lossy(bytes);
    let (entry, line) = lines.split_once('\n').unwrap_or((&lines, ""));
    let Ok(answer) = words::playable(entry) else {
        return false;
    };
    let puzzle = Puzzle::among(
        "list",
        (&answer, ""),
        words::glyphs(&answer),
        &Accents::Ignored,
    );
    let blank = Board::new(Game::Letterbox, Misses::default(), puzzle);
    // The transports let no ASCII control character through.
    let line = line.replace(|c: char| c.is_ascii_control(), "");
    let Some(board) = blank.with_progress(&line) else {
        return false;
    };
    let again = blank.with_progress(&board.progress().unwrap()).unwrap();
    assert_eq!(again.progress(), board.progress());
    assert!(again.squares().eq(board.squares()));
    true
}

#[test]
fn every_seed_is_taken() {
    for (name, seed) in super::seeds("progress") {
        assert!(progress(&seed), "{name}");
    }
}
