//! Which accented letters are guesses of their own.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::glyph::{fold_case, keys_for_latin, ordinary_form, usual_form};
use super::{glyphs, medial_form};
use crate::text;

/// No alphabet has more accented letters than this: Vietnamese has 67.
const MAX_KEPT_APART: usize = 70;

/// No script stacks more code points than this in a letter. Guesses are echoed, so it is a bound.
pub(super) const MAX_CODE_POINTS: usize = 16;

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
        let letter_parts: Vec<_> = letter.nfd().collect();
        let within = self
            .letters
            .iter()
            .filter(|(_, parts)| parts.iter().all(|part| letter_parts.contains(part)));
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
        (1..=MAX_KEPT_APART)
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
                let letter: String = base.to_lowercase().take(1).chain(marks.chars()).collect();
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

/// The one spelling that stands for every way to type `glyph`, or `None` if it is not a letter.
pub(super) fn fold(glyph: &str, accents: &Accents) -> Option<String> {
    let ordinary = ordinary_form(glyph);
    let parts: Vec<char> = glyphs(&ordinary)
        .next()?
        .nfd()
        .take(MAX_CODE_POINTS + 1)
        .collect();
    let (&first, marks) = parts.split_first()?;
    let script = first.script();
    let is_sign = first.is_numeric() || matches!(script, Script::Common | Script::Inherited);
    if !first.is_alphabetic() || is_sign || parts.len() > MAX_CODE_POINTS {
        return None;
    }
    let base = usual_form(fold_case(first), marks);
    let without = |unwanted: &[char]| -> String {
        let wanted = |c: &char| !text::is_shaping(*c) && !unwanted.contains(c);
        // Romanian ș and ț are often typed with a cedilla.
        let marks = marks
            .iter()
            .map(|&mark| if mark == '\u{326}' { '\u{327}' } else { mark });
        [base]
            .into_iter()
            .chain(marks.filter(wanted))
            .nfc()
            .collect()
    };
    // The dot of Turkish İ is the dot that i already has.
    let strict = || without(if base == 'i' { &['\u{307}'] } else { &[] });
    if let Accents::Apart(kept) = accents
        && let Some(letter) = kept.closest_to(&strict())
    {
        return Some(letter.into());
    }
    Some(match script {
        // No one key types a letter with a stress or vowel mark, so those fold even when accents do
        // not. A mark that composes makes a letter (й, أ), other than the grave of stress.
        Script::Cyrillic => without(&['\u{300}']).chars().next()?.into(),
        Script::Hebrew if *accents == Accents::Strict => base.into(),
        Script::Arabic if *accents == Accents::Strict => strict().chars().next()?.into(),
        _ if *accents == Accents::Strict => strict(),
        Script::Latin => keys_for_latin(base)?
            .chars()
            .find(char::is_ascii_alphabetic)?
            .to_ascii_lowercase()
            .into(),
        Script::Greek | Script::Arabic => base.into(),
        Script::Hebrew => medial_form(base).into(),
        _ => strict(),
    })
}
