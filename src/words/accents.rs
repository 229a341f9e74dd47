//! Which accented letters are guesses of their own.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use unicode_normalization::UnicodeNormalization;

use super::letter::{fold, glyphs};

/// No alphabet has more accented letters than this: Vietnamese has 67.
const MOST_KEPT_APART: usize = 70;

/// Whether an accented letter is a guess of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Accents {
    #[default]
    Ignored,
    Strict,
    /// Only these letters are.
    Apart(Arc<Kept>),
}

/// The letters that are kept apart.
#[derive(Debug, Default, PartialEq)]
pub struct Kept {
    /// In lower case, end to end.
    pub(super) typed: String,
    /// Each folded, and in its parts.
    letters: Vec<(String, Vec<char>)>,
}

impl Kept {
    /// The letter that has the most of the marks of `letter`, and no others. With â kept, ấ is â.
    pub(super) fn closest_to(&self, letter: &str) -> Option<&str> {
        let own: Vec<_> = letter.nfd().collect();
        let within = self
            .letters
            .iter()
            .filter(|(_, parts)| parts.iter().all(|part| own.contains(part)));
        within
            .max_by_key(|(_, parts)| parts.len())
            .map(|(folded, _)| &**folded)
    }
}

impl FromStr for Accents {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected loose, strict, or accented letters such as ñ or äöü";
        match &*typed.to_ascii_lowercase() {
            "loose" => return Ok(Self::Ignored),
            "strict" => return Ok(Self::Strict),
            _ => {}
        }
        let mut kept = Kept::default();
        for glyph in glyphs(&typed.replace([' ', ','], "")) {
            let folded = fold(glyph, &Self::Strict)
                .filter(|_| !glyph.is_ascii())
                .ok_or(EXPECTED)?;
            let letter = (folded.clone(), folded.nfd().collect());
            if !kept.letters.contains(&letter) {
                kept.letters.push(letter);
                kept.typed.extend(glyph.to_lowercase().nfc());
            }
        }
        (1..=MOST_KEPT_APART)
            .contains(&kept.letters.len())
            .then(|| Self::Apart(kept.into()))
            .ok_or(EXPECTED)
    }
}

impl Accents {
    /// Those of the `marks` on `base` that count, or `None` if it is the same as its plain letter.
    pub fn kept_of(&self, base: char, marks: &str) -> Option<String> {
        match self {
            Self::Ignored => None,
            Self::Strict => Some(marks.into()),
            Self::Apart(kept) => {
                let letter = String::from_iter(base.to_lowercase().take(1).chain(marks.chars()));
                Some(kept.closest_to(&letter)?.nfd().skip(1).collect())
            }
        }
    }

    /// The choice as it would be typed.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Ignored => "loose",
            Self::Strict => "strict",
            Self::Apart(kept) => &kept.typed,
        }
    }
}

impl Serialize for Accents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Accents {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        String::deserialize(stored)?
            .parse()
            .map_err(de::Error::custom)
    }
}
