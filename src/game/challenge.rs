//! A challenge code: the game's number, then the puzzle's fingerprint.

use std::fmt;

use super::Game;
use crate::code;
use crate::words::Fingerprint;

/// A puzzle in a game, as one player hands it to another.
pub struct Challenge {
    pub game: Game,
    pub puzzle: Fingerprint,
}

impl Challenge {
    /// The challenge that `typed` spells.
    pub fn read(typed: &str) -> Option<Self> {
        let (game, puzzle) = typed.split_at_checked(1)?;
        Some(Self {
            game: Game::numbered(code::read(game, 1)?)?,
            puzzle: Fingerprint::read(puzzle)?,
        })
    }
}

impl fmt::Display for Challenge {
    /// Spells the code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            code::spell(self.game.number(), 1),
            self.puzzle.spell()
        )
    }
}
