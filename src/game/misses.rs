//! How many misses lose a round.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Game;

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
    /// The limits to choose from. Beyond them, a to z could never be lost on.
    pub const LIMITS: RangeInclusive<u8> = 1..=26;

    /// The choice that `typed` names.
    pub fn parse(typed: &str) -> Option<Self> {
        match &*typed.to_ascii_lowercase() {
            "game" => Some(Self::Game),
            "off" => Some(Self::Off),
            number => number
                .parse()
                .ok()
                .filter(|n| Self::LIMITS.contains(n))
                .map(Self::Limit),
        }
    }

    /// How many misses lose a round of `game`, if any number does.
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
