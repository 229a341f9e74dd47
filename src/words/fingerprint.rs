//! Names an entry by its content, the same on every machine and in every release.
//!
//! A fingerprint is the low 50 bits of the puzzle's hash, followed by the low 10 bits of its clue's.
//! The hash is SipHash-2-4, with a key of zeros, of the text in lower case and NFC. A missing clue
//! counts as empty text.
//!
//! A challenge code is one character for the game's number in the menu, plus 16 for spelling, and
//! then 12 for the fingerprint, at five bits each. For the daily puzzle, a list is put in order of
//! fingerprint, and the entry's number is the days since 1970, times 2,147,483,647, modulo the list's
//! length.
//!
//! Codes that people have kept rest on these values, so none of this may change.

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use crate::code;

/// A fingerprint is 50 bits from the puzzle, then this many from the clue.
const CLUE_BITS: u32 = 10;
const SYMBOLS: u32 = 12;

/// SipHash-2-4 of `text` under a key of zeros.
pub(super) fn fixed_hash(text: &str) -> u64 {
    SipHasher24::new().hash(text.as_bytes())
}

/// The hash of `text` in lower case, so that spellings which play alike are equal.
pub(super) fn caseless_hash(text: &str) -> u64 {
    fixed_hash(&text.to_lowercase())
}

/// A short name for an entry that does not show its answer. Entries with one answer sort together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// Combines the caseless hashes of a puzzle and its clue.
    pub(super) fn new(puzzle: u64, clue: u64) -> Self {
        let puzzle_bits = SYMBOLS * code::BITS_PER_SYMBOL - CLUE_BITS;
        Self((puzzle % (1 << puzzle_bits)) << CLUE_BITS | (clue % (1 << CLUE_BITS)))
    }

    /// Whether both name the same answer, whatever the clue.
    pub(super) fn has_answer_of(self, other: Self) -> bool {
        self.0 >> CLUE_BITS == other.0 >> CLUE_BITS
    }

    /// Its first 32 bits, which depend on the answer alone.
    pub fn short_answer_hash(self) -> u32 {
        (self.0 >> (SYMBOLS * code::BITS_PER_SYMBOL - u32::BITS)) as u32
    }

    /// The fingerprint as a code to type.
    pub fn encode(self) -> String {
        code::encode(self.0.into(), SYMBOLS)
    }

    /// The fingerprint that `typed` spells.
    pub fn parse(typed: &str) -> Option<Self> {
        code::parse(typed, SYMBOLS).map(|number| Self(number as u64))
    }
}
