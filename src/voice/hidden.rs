//! Hidden Word's wording.

use super::{Page, Voice};
use crate::game::{LetterVerdict, Round};

/// The voice of Hidden Word.
pub struct Hidden;

impl Voice for Hidden {
    /// Asks for a letter, and offers the way out.
    fn prompt(&self) -> &'static str {
        "Guess a letter (* to quit)"
    }

    /// Shows the board and no more.
    fn opening(&self, round: &Round, page: &mut Page) {
        self.board(round, page);
    }

    /// Remarks on a miss or a repeat. A hit speaks for itself.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, _: &Round, page: &mut Page) {
        match verdict {
            LetterVerdict::Hit(_) => {}
            LetterVerdict::Miss => page.text("Sorry, ").text(typed).line(" is not in the word"),
            LetterVerdict::Repeat => page.text("You have already guessed ").line(typed),
        }
    }

    /// Shows the word with a star for each hidden letter.
    fn board(&self, round: &Round, page: &mut Page) {
        page.text("Guess a letter in the secret word: ")
            .mask(round, "*");
        page.line("");
    }

    /// Shows the full board and the number of tries.
    fn victory(&self, answer: &str, round: &Round, page: &mut Page) {
        self.board(round, page);
        page.line("Good Job!!!");
        page.text("You have guessed the word ")
            .text(answer)
            .text(" in ");
        page.number(round.tries()).line(" tries.");
    }
}
