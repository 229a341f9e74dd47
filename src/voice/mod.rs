//! Events as bytes. Voices word what has happened; they decide nothing.

pub mod hangman;
mod help;
pub mod hidden;
mod json;
pub mod letterbox;
mod plain;
mod reasons;
mod room;
mod writer;

#[cfg(test)]
pub use self::plain::is_prompt;
use self::writer::Writer;
use crate::game::{Board, LetterVerdict};
use crate::room::Notice;
use crate::session::{Event, Farewell, Format, View};

/// One game's own wording. What the games say alike is in `plain`.
pub trait Voice: Sync {
    /// The line that asks for a guess.
    fn prompt(&self) -> &'static str;

    /// Introduces a new round, with its board.
    fn opening(&self, board: &Board, out: &mut Writer);

    /// Says how the letter `typed` fared.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, board: &Board, out: &mut Writer);

    /// Shows how the round stands.
    fn board(&self, board: &Board, out: &mut Writer);

    /// Congratulates the player on finding `answer`.
    fn victory(&self, answer: &str, board: &Board, out: &mut Writer);
}

/// Appends the whole reply to a line.
pub fn reply(event: &Event, view: &View, output: &mut Vec<u8>) {
    match view.format {
        Format::Text => plain::reply(event, view, &mut Writer::new(output)),
        Format::Json => json::reply(event, view, output),
    }
}

/// Appends a room's notice.
pub fn notice(notice: &Notice, view: &View, output: &mut Vec<u8>) {
    match view.format {
        Format::Text => room::notice(notice, view, &mut Writer::new(output)),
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
    Writer::new(output).line(reasons::farewell(farewell).1);
}
