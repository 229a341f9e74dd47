//! The one rules engine, and solo play. A game is a [`Rules`] value, not an engine of its own.

mod answer;
mod board;
mod challenge;
mod daily;
mod misses;
mod record;
mod rules;
mod solo;
mod spelling;
mod step;
#[cfg(test)]
mod tests;
mod verdict;

pub use answer::replace_word;
pub use board::{Board, Moves, Square};
pub use challenge::Challenge;
pub use daily::DailyResult;
pub use misses::Misses;
pub use record::Record;
pub use rules::Game;
pub use solo::{Solo, Stage};
pub use spelling::{
    Attempt, BlankedClue, Capitals, Caveat, Clues, Dictation, Speech, Spelling, answers,
    as_synonyms, caveats_about, is_right, spoken,
};
pub use step::Step;
pub use verdict::{GuessError, HintError, LetterVerdict, Outcome, Verdict};
