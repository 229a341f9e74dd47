//! The marking of an attempt at spelling.

use crate::game::{self, Attempt, Board, Game, Misses, Outcome, Spelling};
use crate::text;
use crate::words::{self, Accents, Puzzle};

/// Checks the marks for the entry on the first line of `bytes` and the attempt on the second.
pub fn marking(bytes: &[u8]) {
    let lines = String::from_utf8_lossy(bytes);
    let (entry, typed) = lines.split_once('\n').unwrap_or((&lines, ""));
    let Ok(answer) = words::playable(entry) else {
        return;
    };
    // The doors let no ASCII control character through.
    let typed = typed.replace(|c: char| c.is_ascii_control(), "");
    let [loose, some, strict] =
        [Accents::Ignored, "ñå".parse().unwrap(), Accents::Strict].map(|accents| {
            assert!(
                wins(&answer, &answer, &accents),
                "the entry itself is wrong"
            );
            mark(&typed, &answer, &accents)
        });
    assert!(
        loose || !(some || strict),
        "it is wrong only if accents do not count"
    );
}

/// Whether `typed` is right. Checks that spaces do not change that, and that the teacher sees what was marked.
fn mark(typed: &str, answer: &str, accents: &Accents) -> bool {
    let Attempt { text, is_right } = Attempt::new(typed, answer, accents);
    assert!(text.len() <= 203 && text.chars().all(text::is_printable));
    assert_eq!(
        game::is_right(&format!(" {typed} "), answer, accents),
        is_right
    );
    // A correction marks the text again, and must not make a wrong attempt right at the same word.
    let is_whole = !text.ends_with('…') && !text.contains(char::REPLACEMENT_CHARACTER);
    assert!(!is_whole || game::is_right(&text, answer, accents) == is_right);
    is_right
}

/// Whether `typed` wins a covered board for `answer`.
fn wins(typed: &str, answer: &str, accents: &Accents) -> bool {
    let puzzle = Puzzle::among("list", (answer, ""), words::glyphs(answer), accents);
    let mut board = Board::new(Game::Hangman, Misses::default(), puzzle);
    board.set_spelling(Some(Spelling {
        accents: accents.clone(),
        speech: None,
    }));
    board.guess(typed).is_ok() && board.outcome() == Some(Outcome::Won)
}

#[test]
fn the_seeds_are_marked_soundly() {
    super::seeds("marking")
        .iter()
        .for_each(|(_, seed)| marking(seed));
}
