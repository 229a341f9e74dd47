//! Hangman's wording.

use super::{Wording, Writer, misses_left, puzzle_line};
use crate::game::{Board, LetterVerdict, Square};

/// The wording of Hangman.
pub struct Hangman;

impl Wording for Hangman {
    fn blurb(&self) -> &'static str {
        "solve a phrase from its clue"
    }

    /// Gives the clue and the empty board.
    fn opening(&self, board: &Board, out: &mut Writer) {
        out.text("Hi, let's play Hangman. The clue is: ")
            .line(board.clue().unwrap_or_default());
        mask(board, out.text("The secret puzzle is: "));
        out.line("");
        misses_left(board, out);
    }

    /// Says how many times the letter occurs.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, _: &Board, out: &mut Writer) {
        out.text("Letter ").text(typed);
        match verdict {
            LetterVerdict::Hit(count) => {
                out.text(" was found ")
                    .number(count)
                    .line(" times in the secret puzzle");
            }
            LetterVerdict::Miss => out.line(" is not part of the secret puzzle"),
            LetterVerdict::Repeat => out.line(" was already guessed"),
        }
    }

    /// Shows the phrase and the letters guessed so far.
    fn board(&self, board: &Board, out: &mut Writer) {
        puzzle_line(board, out, |out| mask(board, out));
        if board.guesses().next().is_some() {
            out.text("Letter already guessed:");
            board
                .guesses()
                .for_each(|typed| _ = out.text(" ").text(typed));
            out.line("");
        }
        misses_left(board, out);
    }

    /// Shows the full board and the phrase.
    fn victory(&self, answer: &str, board: &Board, out: &mut Writer) {
        self.board(board, out);
        out.text("Congratulations! You solve the puzzle: ")
            .line(answer);
    }
}

/// Writes the phrase with "_ " for each hidden letter, so a gap after one is two spaces wide.
fn mask(board: &Board, out: &mut Writer) {
    const GAP: Square = Square::Other(" ");
    let mut squares = board.squares();
    while let Some(square) = squares.next() {
        match square {
            Square::Hidden => _ = out.text("_ "),
            GAP => {
                let mut next_word = squares.clone().take_while(|square| *square != GAP);
                // A word such as "&" is plain to see, and needs no wide gap before it.
                if next_word.all(|square| matches!(square, Square::Other(_))) {
                    out.trim();
                }
                out.text(" ");
            }
            Square::Letter(glyph) | Square::Other(glyph) => _ = out.text(glyph),
        }
    }
    out.trim();
}
