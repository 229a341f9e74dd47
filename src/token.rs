//! The secret that leads back to a kept place.

use std::fmt;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::code;

/// 80 bits, which no number of connections can search.
const SYMBOLS: u32 = 16;

/// What `/resume` takes. It is held as bytes, whose alignment keeps a session small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u128", into = "u128")]
pub struct Token([u8; 16]);

impl Token {
    /// A new token. The chance that it is in use is too small to check for.
    pub fn random(rng: &mut dyn Rng) -> Self {
        code::random(SYMBOLS, rng).into()
    }

    /// The token that `typed` spells.
    pub fn read(typed: &str) -> Option<Self> {
        code::read(typed, SYMBOLS).map(Self::from)
    }
}

impl From<u128> for Token {
    fn from(number: u128) -> Self {
        Self(number.to_le_bytes())
    }
}

impl From<Token> for u128 {
    fn from(token: Token) -> Self {
        Self::from_le_bytes(token.0)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&code::spell((*self).into(), SYMBOLS))
    }
}
