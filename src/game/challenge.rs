//! A challenge code: the game's number, then the puzzle's fingerprint.

use std::fmt;

use super::Game;
use crate::code;
use crate::words::Fingerprint;

/// Added to the game's number if the puzzle is to be spelt.
const SPELT: u128 = 16;

/// A puzzle in a game, as one player hands it to another.
pub struct Challenge {
    pub game: Game,
    pub is_spelt: bool,
    pub puzzle: Fingerprint,
}

impl Challenge {
    /// The challenge that `typed` spells.
    pub fn parse(typed: &str) -> Option<Self> {
        let (game, puzzle) = typed.split_at_checked(1)?;
        let number = code::parse(game, 1)?;
        Some(Self {
            game: Game::numbered(number % SPELT)?,
            is_spelt: number >= SPELT,
            puzzle: Fingerprint::parse(puzzle)?,
        })
    }
}

impl fmt::Display for Challenge {
    /// Spells the code.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.game.number() + if self.is_spelt { SPELT } else { 0 };
        write!(f, "{}{}", code::encode(number, 1), self.puzzle.encode())
    }
}
