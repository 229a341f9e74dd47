//! Each game's own wording.

mod hangman;
mod hidden;
mod letterbox;

use super::{Writer, prompts};
use crate::game::{Board, Game, LetterVerdict};

/// One game's own wording. What the games say alike is in the module above.
pub trait Wording {
    /// What the menu says of the game.
    fn blurb(&self) -> &'static str;

    /// Introduces a new round, with its board.
    fn opening(&self, board: &Board, out: &mut Writer);

    /// Says how the letter `typed` fared.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, board: &Board, out: &mut Writer);

    /// Shows how the round stands.
    fn board(&self, board: &Board, out: &mut Writer);

    /// Congratulates the player on finding `answer`.
    fn victory(&self, answer: &str, board: &Board, out: &mut Writer);
}

/// The wording of `game`.
pub fn wording(game: Game) -> &'static dyn Wording {
    match game {
        Game::Hidden => &hidden::Hidden,
        Game::Hangman => &hangman::Hangman,
        Game::Letterbox => &letterbox::Letterbox,
    }
}

/// Says how many misses are left on an unfinished board, if they are limited.
fn misses_left(board: &Board, out: &mut Writer) {
    if let (Some(left), None) = (board.misses_left(), board.outcome()) {
        out.number(left).line(" incorrect guesses remaining.");
    }
}

/// Writes a line that is all puzzle, with `write`. If it would pass for a prompt, a goodbye or a
/// notice, it is indented.
fn puzzle_line(board: &Board, out: &mut Writer, write: impl FnOnce(&mut Writer)) {
    out.guarded_line(write, |line| {
        board.outcome().is_some() && prompts::ends_reply(line)
    });
}
