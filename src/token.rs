//! The secrets that lead back: to a resumable place, to a pupil, or to a teacher's desk.

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::code;

/// 80 bits, which no number of connections can search.
const SYMBOLS: u32 = 16;
/// A child types these from paper, so no two look alike. Twelve of them are 55 bits.
const CARD_ALPHABET: &[u8] = b"34679ABCDEFHJKMNPRSTVWXYZ";
const CARD_SYMBOLS: u32 = 12;
/// Each character that a card never has, and the one that it is taken for.
const LOOKALIKES: [(char, char); 5] = [('2', 'Z'), ('5', 'S'), ('8', 'B'), ('G', '6'), ('U', 'V')];
/// The bit that tells a card from any other token.
const CARD_BIT: u128 = 1 << 127;
const DESK_SYMBOLS: u32 = 20;

/// What `/resume` takes: a place's token, or a pupil's card. It is held as bytes, whose alignment keeps a
/// session small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u128", into = "u128")]
pub struct Token([u8; 16]);

impl Token {
    /// A new token. The chance that it is in use is too small to check for.
    pub fn random(rng: &mut dyn Rng) -> Self {
        code::random(SYMBOLS, rng).into()
    }

    /// A new card.
    pub fn random_card(rng: &mut dyn Rng) -> Self {
        let symbols = (0..CARD_SYMBOLS).filter_map(|_| CARD_ALPHABET.choose(rng));
        let spelled: String = symbols.map(|&symbol| char::from(symbol)).collect();
        (CARD_BIT | code::parse(&spelled, CARD_SYMBOLS).unwrap_or_default()).into()
    }

    /// The token or the card that `typed` spells.
    pub fn parse(typed: &str) -> Option<Self> {
        let card = || {
            let symbols = typed.chars().map(|symbol| {
                let mut pairs = LOOKALIKES.iter();
                let pair = pairs.find(|(other, _)| other.eq_ignore_ascii_case(&symbol));
                pair.map_or(symbol, |(_, meant)| *meant)
            });
            Some(CARD_BIT | code::parse(&String::from_iter(symbols), CARD_SYMBOLS)?)
        };
        code::parse(typed, SYMBOLS).or_else(card).map(Self::from)
    }

    /// Whether it is a card.
    pub fn is_card(self) -> bool {
        u128::from(self) & CARD_BIT != 0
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
        let length = if self.is_card() {
            CARD_SYMBOLS
        } else {
            SYMBOLS
        };
        f.write_str(&code::encode((*self).into(), length))
    }
}

/// What a desk's link holds. The database has only its hash.
#[derive(Clone, Copy)]
pub struct DeskSecret(u128);

impl DeskSecret {
    /// A new secret.
    pub fn random(rng: &mut dyn Rng) -> Self {
        Self(code::random(DESK_SYMBOLS, rng))
    }

    /// The secret that `typed` spells.
    pub fn parse(typed: &str) -> Option<Self> {
        code::parse(typed, DESK_SYMBOLS).map(Self)
    }

    /// What is stored of it. It has 100 random bits, so it needs no salt and no slow hash.
    pub fn hash(self) -> Vec<u8> {
        Sha256::digest(self.to_string()).to_vec()
    }
}

impl fmt::Display for DeskSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&code::encode(self.0, DESK_SYMBOLS))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    #[test]
    fn cards_read_back_and_have_nothing_that_looks_like_something_else() {
        let rng = &mut StdRng::seed_from_u64(1);
        for card in (0..200).map(|_| Token::random_card(rng)) {
            let spelled = card.to_string();
            assert!(card.is_card() && spelled.len() == 12, "{spelled}");
            assert!(
                !spelled.contains(|c| "0O1IL258GUQ".contains(c)),
                "{spelled}"
            );
            assert_eq!(Token::parse(&spelled), Some(card));
        }
        assert!(!Token::random(rng).is_card());
    }

    #[test]
    fn a_card_is_read_as_a_child_types_it() {
        let card = Token::parse("258g-u347 9acd").unwrap();
        assert_eq!(card.to_string(), "ZSB6V3479ACD");
    }
}
