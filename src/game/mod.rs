//! The one rules engine. A game is a [`Rules`] value, not an engine of its own.

mod board;
mod record;
pub mod rules;
#[cfg(test)]
mod tests;

pub use board::{Board, LetterVerdict, NoHint, Outcome, Slip, Square, Verdict};
pub use record::Record;
pub use rules::Rules;
