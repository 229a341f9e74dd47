//! What a player types to join a room.

use std::fmt;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::code;

const SYMBOLS: u32 = 8;

/// A room's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomCode(u64);

impl RoomCode {
    /// A new code, which another room may have.
    pub fn random(rng: &mut dyn Rng) -> Self {
        Self(code::random(SYMBOLS, rng) as u64)
    }

    /// The code that `typed` spells.
    pub fn read(typed: &str) -> Option<Self> {
        code::read(typed, SYMBOLS).map(|number| Self(number as u64))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&code::spell(self.0.into(), SYMBOLS))
    }
}
