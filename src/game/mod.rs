//! The one rules engine, and solo play. A game is a [`Rules`] value, not an engine of its own.

mod board;
mod challenge;
mod daily;
mod misses;
mod record;
mod rules;
mod solo;
#[cfg(test)]
mod tests;

pub use board::{Board, LetterVerdict, NoHint, Outcome, Slip, Square, Verdict};
pub use challenge::Challenge;
pub use daily::DailyResult;
pub use misses::Misses;
pub use record::Record;
pub use rules::Game;
pub use solo::{Solo, Stage};
