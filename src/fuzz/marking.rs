//! The marking of an attempt at spelling.

use crate::game::{self, Attempt, Board, Game, Misses, Outcome, Spelling};
use crate::text;
use crate::words::{self, Accents, Puzzle};

/// Checks the marks for the entry on the first line of `bytes` and the attempt on the second, which
/// serves as its clue too.
pub fn marking(bytes: &[u8]) {
    let lines = String::from_utf8_lossy(bytes);
    let (entry, typed) = lines.split_once('\n').unwrap_or((&lines, ""));
    let Ok(answer) = words::playable(entry) else {
        return;
    };
    // The transports let no ASCII control character through.
    let typed = typed.replace(|c: char| c.is_ascii_control(), "");
    let [loose, some, strict] =
        [Accents::Ignored, "ñå".parse().unwrap(), Accents::Strict].map(|accents| {
            let spelling = Spelling {
                accents,
                needs_capitals: false,
                speech: None,
                accepted: Vec::new(),
            };
            for form in game::answers(&answer).iter().take(3) {
                assert!(
                    wins(form, &answer, &typed, &spelling),
                    "an accepted spelling is wrong"
                );
            }
            mark(&typed, &answer, &spelling)
        });
    game::Dictation::new(&answer, &typed);
    game::caveats_about(&answer, &typed, std::iter::empty());
    assert!(
        loose || !(some || strict),
        "it is wrong only if accents do not count"
    );
}

/// Whether `typed` is right. Checks that spaces do not change that, and that the teacher sees what was marked.
fn mark(typed: &str, answer: &str, spelling: &Spelling) -> bool {
    let Attempt { text, is_right } = Attempt::new(typed, answer, spelling);
    assert!(text.len() <= 203 && text.chars().all(text::is_printable));
    assert_eq!(
        game::is_right(&format!(" {typed} "), answer, spelling),
        is_right
    );
    // A correction marks the text again, and must not make a wrong attempt right at the same word.
    let is_whole = !text.ends_with('…') && !text.contains(char::REPLACEMENT_CHARACTER);
    assert!(!is_whole || game::is_right(&text, answer, spelling) == is_right);
    is_right
}

/// Whether `typed` wins a covered board for `answer`, which has this `clue`.
fn wins(typed: &str, answer: &str, clue: &str, spelling: &Spelling) -> bool {
    let puzzle = Puzzle::among(
        "list",
        (answer, clue),
        words::glyphs(answer),
        &spelling.accents,
    );
    let mut board = Board::new(Game::Hangman, Misses::default(), puzzle);
    board.set_spelling(Some(spelling.clone()));
    board.guess(typed).is_ok() && board.outcome() == Some(Outcome::Won)
}

#[test]
fn the_seeds_are_marked_soundly() {
    for (_, seed) in super::seeds("marking").iter() {
        marking(seed);
    }
}
