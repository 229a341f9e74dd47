//! How many misses lose a round.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Game;

/// The highest limit. Beyond it, a to z could never be lost on.
const MOST: u8 = 26;

/// A player's or a room's choice of limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Misses {
    /// The game's own rule.
    #[default]
    Game,
    Off,
    Limit(u8),
}

impl Misses {
    /// The choice that `typed` names.
    pub fn read(typed: &str) -> Option<Self> {
        match &*typed.to_ascii_lowercase() {
            "game" => Some(Self::Game),
            "off" => Some(Self::Off),
            number => number
                .parse()
                .ok()
                .filter(|n| (1..=MOST).contains(n))
                .map(Self::Limit),
        }
    }

    /// The miss that loses a round of `game`, if any does.
    pub(super) fn lives(self, game: Game) -> Option<u8> {
        match self {
            Self::Game => game.rules().lives,
            Self::Off => None,
            Self::Limit(lives) => Some(lives),
        }
    }
}

impl fmt::Display for Misses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game => f.write_str("game"),
            Self::Off => f.write_str("off"),
            Self::Limit(lives) => lives.fmt(f),
        }
    }
}
