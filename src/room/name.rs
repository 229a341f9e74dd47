//! A player's name, fit to be shown to others.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::text;

/// The longest name, in characters.
pub const LONGEST_NAME: usize = 20;

/// A printable name. Two are equal if they differ only in case, spacing or invisible marks.
#[derive(Clone, Debug)]
pub struct Name(Arc<Spellings>);

/// A name as it is shown and as it is compared.
#[derive(Debug)]
struct Spellings {
    shown: String,
    key: String,
}

impl Name {
    /// The name that a player typed, if it is printable and short enough.
    pub fn new(typed: &str) -> Option<Self> {
        let name = Self::spelled(text::tidy(typed));
        let is_fit = typed.chars().all(text::is_printable)
            && name.as_str().chars().count() <= LONGEST_NAME
            && !name.0.key.is_empty();
        is_fit.then_some(name)
    }

    /// The default name with this number.
    pub(super) fn numbered(number: u64) -> Self {
        Self::spelled(format!("Player{number}"))
    }

    /// The name that is shown as `shown`.
    fn spelled(shown: String) -> Self {
        let visible = shown
            .nfkc()
            .filter(|&c| !c.is_whitespace() && !text::is_shaping(c));
        let key = visible.flat_map(char::to_uppercase).collect();
        Self(Arc::new(Spellings { shown, key }))
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0.shown
    }
}

impl PartialEq for Name {
    /// Whether the two differ only in case, spacing or invisible marks.
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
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
        ] {
            assert_eq!(Name::new(typed), None, "{typed:?}");
        }
    }

    #[test]
    fn lookalike_spellings_are_one_name() {
        for typed in ["BLUE FOX", "bluefox", "Blue\u{200d} Ｆox"] {
            assert_eq!(Name::new(typed), Name::new("Blue Fox"));
        }
    }
}
