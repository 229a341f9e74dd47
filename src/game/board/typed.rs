//! The letters that have been tried on a board, as the player typed them.

use serde::{Deserialize, Serialize};

const AFTER_HIT: u8 = b' ';
const AFTER_MISS: u8 = b'\t';
/// Room for a whole ordinary round, so that the text grows once.
const USUAL_LENGTH: usize = 40;

/// The letters in order, each followed by whether it missed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TypedLetters(String);

impl TypedLetters {
    /// Adds a letter.
    pub fn push(&mut self, typed: &str, is_miss: bool) {
        self.0.reserve(USUAL_LENGTH.saturating_sub(self.0.len()));
        self.0.push_str(typed);
        self.0
            .push(if is_miss { AFTER_MISS } else { AFTER_HIT }.into());
    }

    /// Each letter, and whether it missed.
    pub fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        let mut start = 0;
        let ends = self
            .0
            .bytes()
            .enumerate()
            .filter(|(_, byte)| matches!(*byte, AFTER_HIT | AFTER_MISS));
        ends.map(move |(end, byte)| {
            (
                &self.0[std::mem::replace(&mut start, end + 1)..end],
                byte == AFTER_MISS,
            )
        })
    }
}
