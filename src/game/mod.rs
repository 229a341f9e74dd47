//! The one rules engine. A game is a [`Rules`] value, not an engine of its own.

mod round;
pub mod rules;
#[cfg(test)]
mod tests;

pub use round::{LetterVerdict, NoHint, Outcome, Round, Slip, Square, Verdict};
pub use rules::Rules;
