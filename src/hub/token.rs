//! The secret that leads back to a kept place.

use std::fmt;

use rand::Rng;

use crate::code;

/// 80 bits, which no number of connections can search.
const SYMBOLS: u32 = 16;

/// What `/resume` takes. It is held as bytes, whose alignment keeps a session small.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token([u8; 16]);

impl Token {
    /// A new token. The chance that it is in use is too small to check for.
    pub(super) fn random(rng: &mut dyn Rng) -> Self {
        Self(code::random(SYMBOLS, rng).to_le_bytes())
    }

    /// The token that `typed` spells.
    pub fn read(typed: &str) -> Option<Self> {
        code::read(typed, SYMBOLS).map(|number| Self(number.to_le_bytes()))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&code::spell(u128::from_le_bytes(self.0), SYMBOLS))
    }
}
