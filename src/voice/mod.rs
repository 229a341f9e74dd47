//! Events as bytes. Voices word what has happened; they decide nothing.

pub mod hangman;
mod help;
pub mod hidden;
mod json;
pub mod letterbox;
mod page;
mod plain;
mod reasons;
mod room;

use self::page::Page;
#[cfg(test)]
pub use self::plain::is_prompt;
use crate::game::{LetterVerdict, Round};
use crate::room::Notice;
use crate::session::{Event, Farewell, Format, View};

/// One game's own wording. What the games say alike is in `plain`.
pub trait Voice: Sync {
    /// The line that asks for a guess.
    fn prompt(&self) -> &'static str;

    /// Introduces a new round, with its board.
    fn opening(&self, round: &Round, page: &mut Page);

    /// Says how the letter `typed` fared.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, round: &Round, page: &mut Page);

    /// Shows how the round stands.
    fn board(&self, round: &Round, page: &mut Page);

    /// Congratulates the player on finding `answer`.
    fn victory(&self, answer: &str, round: &Round, page: &mut Page);
}

/// Appends the whole reply to a line.
pub fn reply(event: &Event, view: &View, output: &mut Vec<u8>) {
    match view.format {
        Format::Text => plain::reply(event, view, &mut Page::new(output)),
        Format::Json => json::reply(event, view, output),
    }
}

/// Appends a room's notice.
pub fn notice(notice: &Notice, view: &View, output: &mut Vec<u8>) {
    match view.format {
        Format::Text => room::notice(notice, view, &mut Page::new(output)),
        Format::Json => json::notice(notice, view, output),
    }
}

/// Appends a goodbye that no line asked for.
pub fn dismissal(farewell: Farewell, view: &View, output: &mut Vec<u8>) {
    match view.format {
        Format::Text => turn_away(farewell, output),
        Format::Json => json::dismissal(farewell, view, output),
    }
}

/// Appends the one line that a client gets if it is not let in.
pub fn turn_away(farewell: Farewell, output: &mut Vec<u8>) {
    Page::new(output).line(reasons::farewell(farewell).1);
}
