//! Numbers as codes that people read aloud and type: no 0, 1, I or O, and any letter case.

use std::fmt;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

const SYMBOLS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// How many bits one character carries.
pub const BITS_PER_SYMBOL: u32 = 5;
const ROOM_CODE_LENGTH: u32 = 8;

/// What a player types to join a room or homework.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomCode(u64);

impl RoomCode {
    /// A new code, which another room may have.
    pub fn random(rng: &mut dyn Rng) -> Self {
        Self(random(ROOM_CODE_LENGTH, rng) as u64)
    }

    /// The code that `typed` spells.
    pub fn parse(typed: &str) -> Option<Self> {
        parse(typed, ROOM_CODE_LENGTH).map(|number| Self(number as u64))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&encode(self.0.into(), ROOM_CODE_LENGTH))
    }
}

/// Spells the low bits of `number` in `length` characters.
pub fn encode(number: u128, length: u32) -> String {
    let symbol = |index| SYMBOLS[(number >> (index * BITS_PER_SYMBOL)) as usize % SYMBOLS.len()];
    (0..length).rev().map(symbol).map(char::from).collect()
}

/// A random number that `length` characters spell. Strangers must not be able to predict `rng`.
pub fn random(length: u32, rng: &mut dyn Rng) -> u128 {
    rng.random_range(0..1 << (length * BITS_PER_SYMBOL))
}

/// The number that `typed` spells, if it is a code of `length` characters, gaps aside.
pub fn parse(typed: &str, length: u32) -> Option<u128> {
    let typed = typed.replace([' ', '-'], "");
    if typed.len() != length as usize {
        return None;
    }
    typed.bytes().try_fold(0, |number, byte| {
        let value = SYMBOLS
            .iter()
            .position(|symbol| symbol.eq_ignore_ascii_case(&byte))?;
        Some(number << BITS_PER_SYMBOL | value as u128)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_read_back_in_either_case() {
        assert_eq!(encode(31 << 10 | 8, 4), "2Z2A");
        assert_eq!(parse("2z 2a", 4), Some(31 << 10 | 8));
        assert_eq!(
            [parse("2Z2", 4), parse("2Z2O", 4), parse("2Zé", 4)],
            [None; 3]
        );
    }
}
