//! Hangman's wording.

use super::{Page, Voice};
use crate::game::{LetterVerdict, Round, Square};

/// The voice of Hangman.
pub struct Hangman;

impl Voice for Hangman {
    /// Asks for a letter.
    fn prompt(&self) -> &'static str {
        "Guess a letter:"
    }

    /// Gives the clue and the empty board.
    fn opening(&self, round: &Round, page: &mut Page) {
        page.text("Hi, let's play Hangman. The clue is: ")
            .line(round.clue().unwrap_or_default());
        mask(round, page.text("The secret puzzle is: "));
        page.line("");
    }

    /// Says how many times the letter occurs.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, _: &Round, page: &mut Page) {
        page.text("Letter ").text(typed);
        match verdict {
            LetterVerdict::Hit(count) => {
                page.text(" was found ")
                    .number(count)
                    .line(" times in the secret puzzle");
            }
            LetterVerdict::Miss => page.line(" is not part of the secret puzzle"),
            LetterVerdict::Repeat => page.line(" was already guessed"),
        }
    }

    /// Shows the phrase and the letters guessed so far.
    fn board(&self, round: &Round, page: &mut Page) {
        page.puzzle_line(round, |page| mask(round, page));
        if round.guesses().next().is_some() {
            page.text("Letter already guessed:");
            round
                .guesses()
                .for_each(|typed| _ = page.text(" ").text(typed));
            page.line("");
        }
    }

    /// Shows the full board and the phrase.
    fn victory(&self, answer: &str, round: &Round, page: &mut Page) {
        self.board(round, page);
        page.text("Congratulations! You solve the puzzle: ")
            .line(answer);
    }
}

/// Writes the phrase with "_ " for each hidden letter, so a gap after one is two spaces wide.
fn mask(round: &Round, page: &mut Page) {
    const GAP: Square = Square::Other(" ");
    let mut squares = round.squares();
    while let Some(square) = squares.next() {
        match square {
            Square::Hidden => _ = page.text("_ "),
            GAP => {
                let mut next_word = squares.clone().take_while(|square| *square != GAP);
                // A word such as "&" is plain to see, and needs no wide gap before it.
                if next_word.all(|square| matches!(square, Square::Other(_))) {
                    page.trim();
                }
                page.text(" ");
            }
            Square::Letter(glyph) | Square::Other(glyph) => _ = page.text(glyph),
        }
    }
    page.trim();
}
