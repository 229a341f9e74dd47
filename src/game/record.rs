//! One player's record.

use serde::{Deserialize, Serialize};

use super::{Board, Outcome};

/// Totals over the rounds played so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub rounds: u32,
    pub wins: u32,
    /// Wins since the last round that was not one.
    pub streak: u32,
    misses: u32,
}

impl Record {
    /// Counts a round that has ended or been abandoned.
    pub fn count(&mut self, board: &Board) {
        let won = u32::from(board.outcome() == Some(Outcome::Won));
        self.rounds = self.rounds.saturating_add(1);
        self.wins = self.wins.saturating_add(won);
        self.streak = self.streak.saturating_add(1) * won;
        self.misses = self.misses.saturating_add(board.misses());
    }

    /// Misses per round, or 0 before the first.
    pub fn average_misses(&self) -> f64 {
        f64::from(self.misses) / f64::from(self.rounds.max(1))
    }
}
