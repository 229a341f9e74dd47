//! The lines that end a reply.

use super::Writer;
use crate::game::Game;
use crate::render::goodbyes;
use crate::session::{CloseReason, Prompt, View};

const GAME: &str = "Choose a game (number or name):";
const LIST: &str = "Enter filename:";
const SPELLING: &str = "Spell it:";
const PLAY_AGAIN: &str = "Would you like to play the game again? (Y/N) :";
const WAITING: &str = "Waiting for the next round (/who, /leave, /help):";

/// Writes the prompt, unless the session is over.
pub fn write(view: &View, out: &mut Writer) {
    out.line(match view.prompt {
        Prompt::Guess => for_guess(view.game),
        Prompt::Spelling => SPELLING,
        Prompt::Game => GAME,
        Prompt::List => LIST,
        Prompt::PlayAgain => PLAY_AGAIN,
        Prompt::Waiting => WAITING,
        Prompt::Closed => return,
    });
}

/// The line that asks for a guess in `game`.
fn for_guess(game: Game) -> &'static str {
    match game {
        Game::Hidden => "Guess a letter (* to quit)",
        Game::Hangman => "Guess a letter:",
        Game::Letterbox => "Please enter your guess:",
    }
}

/// Whether `line` is a prompt.
pub fn is_prompt(line: &[u8]) -> bool {
    let shared = [GAME, LIST, SPELLING, PLAY_AGAIN, WAITING].into_iter();
    shared
        .chain(Game::ALL.map(for_guess))
        .any(|prompt| prompt.as_bytes() == line)
}

/// Whether a client would take `line` for the end of a reply.
pub fn ends_reply(line: &[u8]) -> bool {
    is_prompt(line)
        || CloseReason::ALL
            .iter()
            .any(|close_reason| goodbyes::code_and_text(*close_reason).1.as_bytes() == line)
}
