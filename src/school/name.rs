//! A player's name, fit to be shown to others.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::text;
use crate::words::glyphs;

/// The longest name, in what a reader sees as characters.
pub const MAX_NAME_LEN: usize = 20;
/// Likewise for a name on a roster, which no other player is shown.
pub const MAX_FULL_NAME_LEN: usize = 60;
/// No script stacks more code points than this in a character. More would spill over other lines.
const MAX_CODE_POINTS: usize = 10;

/// A printable name.
#[derive(Clone, Debug, PartialEq)]
pub struct Name(Arc<Spellings>);

/// A name as it is shown and as it is compared.
#[derive(Debug, PartialEq)]
struct Spellings {
    shown: String,
    /// Its look as typed, in upper case and in lower: Cyrillic М passes for M, but м not for m.
    looks: [String; 3],
}

impl Name {
    /// The name that a player typed, if it is printable, short enough, and not a player's number.
    pub fn new(typed: &str) -> Option<Self> {
        Self::up_to(MAX_NAME_LEN, typed)
    }

    /// Like `new`, for a name that a teacher has given.
    pub fn full(typed: &str) -> Option<Self> {
        Self::up_to(MAX_FULL_NAME_LEN, typed)
    }

    /// Like `new`, for a name that may have this many characters.
    fn up_to(longest: usize, typed: &str) -> Option<Self> {
        let shown = text::tidy(typed);
        let is_fit = typed.chars().all(text::is_printable)
            && glyphs(&shown).count() <= longest
            && glyphs(&shown).all(|glyph| glyph.chars().count() <= MAX_CODE_POINTS)
            && !shown
                .split(' ')
                .any(|word| visible(word).starts_with(is_combining_mark))
            && !visible(&shown).is_empty()
            && number_in(&shown).is_none();
        is_fit.then(|| Self::unchecked(shown))
    }

    /// The default name with this number.
    pub fn numbered(number: u64) -> Self {
        Self::unchecked(format!("Player{number}"))
    }

    /// The name that is shown as `shown`.
    pub fn unchecked(shown: String) -> Self {
        let seen = visible(&shown);
        let looks =
            [seen.to_uppercase(), seen.to_lowercase(), seen].map(|case| skeleton(&case).collect());
        Self(Arc::new(Spellings { shown, looks }))
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// Whether the two differ only in case, spacing, invisible marks or letters that look alike.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.0
            .looks
            .iter()
            .zip(&other.0.looks)
            .any(|(look, other)| look == other)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        String::deserialize(stored).map(Self::unchecked)
    }
}

/// The player's number that `typed` gives as `#2`.
pub fn number_in(typed: &str) -> Option<u64> {
    visible(typed).strip_prefix('#')?.parse().ok()
}

/// `name` in its plainest form, without spaces or invisible marks.
fn visible(name: &str) -> String {
    let seen = name
        .chars()
        .filter(|&c| !c.is_whitespace() && !text::is_shaping(c));
    // A spacing accent such as ´ is a space and a mark in that form, and its space is kept.
    seen.nfkc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_welcome() {
        for typed in [
            "Zoë",
            "青い狐",
            "می\u{200c}خواهم",
            "fox 🦊",
            "#1 fan",
            "कृष्णमूर्ति श्रीनिवासन",
            &"é".repeat(20),
        ] {
            assert_eq!(Name::new(typed).unwrap().as_str(), typed);
        }
    }

    #[test]
    fn unprintable_invisible_and_long_names_are_not() {
        let long = "é".repeat(21);
        for typed in [
            "a\u{9b}2J",
            "a\u{202e}b",
            "a\u{200f}",
            "\u{3164}",
            "\u{200d}",
            "",
            &long,
            "#2",
            "＃ 2",
            "#+2",
            "\u{301}",
            "a \u{301}",
            &format!("x{}", "\u{301}".repeat(10)),
        ] {
            assert_eq!(Name::new(typed), None, "{typed:?}");
        }
    }

    #[test]
    fn lookalike_spellings_are_one_name() {
        let looks_like = |a, b| Name::new(a).unwrap().looks_like(&Name::new(b).unwrap());
        for typed in [
            "BLUE FOX",
            "bluefox",
            "Blue\u{200d} Ｆox",
            "Blue F\u{43e}x",
            "\u{412}lue Fox",
            "BIue Fox",
        ] {
            assert!(looks_like(typed, "Blue Fox"), "{typed}");
        }
        assert!(!looks_like("Zoë", "Zoe") && !looks_like("Ali", "All"));
    }
}
