//! Hidden Word's wording.

use super::{Wording, Writer, misses_left};
use crate::game::{Board, LetterVerdict};

/// The wording of Hidden Word.
pub struct Hidden;

impl Wording for Hidden {
    fn blurb(&self) -> &'static str {
        "find the word in as few tries as you can"
    }

    /// Shows the board and no more.
    fn opening(&self, board: &Board, out: &mut Writer) {
        self.board(board, out);
    }

    /// Remarks on a miss or a repeat. A hit speaks for itself.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, _: &Board, out: &mut Writer) {
        match verdict {
            LetterVerdict::Hit(_) => {}
            LetterVerdict::Miss => out.text("Sorry, ").text(typed).line(" is not in the word"),
            LetterVerdict::Repeat => out.text("You have already guessed ").line(typed),
        }
    }

    /// Shows the word with a star for each hidden letter.
    fn board(&self, board: &Board, out: &mut Writer) {
        out.text("Guess a letter in the secret word: ")
            .mask(board, "*");
        out.line("");
        misses_left(board, out);
    }

    /// Shows the full board and the number of tries.
    fn victory(&self, answer: &str, board: &Board, out: &mut Writer) {
        self.board(board, out);
        out.line("Good Job!!!");
        out.text("You have guessed the word ")
            .text(answer)
            .text(" in ");
        out.number(board.tries()).line(" tries.");
    }
}
