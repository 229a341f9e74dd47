//! The number by which a line says which round it was meant for.

use serde::{Deserialize, Serialize};

/// Rises whenever a player's round or match starts or ends.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Step {
    number: u64,
    #[serde(skip)]
    least_next: u64,
}

impl Step {
    /// The number that a client is sent.
    pub fn number(self) -> u64 {
        self.number
    }

    /// Moves on to a number that it has never had.
    pub fn advance(&mut self) {
        self.number = self.number.saturating_add(1).max(self.least_next);
    }

    /// Keeps this number, but has the next be at least `least`.
    pub fn skip_to(&mut self, least: u64) {
        self.least_next = least;
    }
}

impl From<u64> for Step {
    fn from(number: u64) -> Self {
        Self {
            number,
            least_next: 0,
        }
    }
}
