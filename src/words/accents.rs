//! Which accented letters are guesses of their own.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::letter::{fold, glyphs};

/// No alphabet has more accented letters than this: Vietnamese has 67.
const MOST_KEPT_APART: usize = 70;

/// Whether an accented letter is a guess of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Accents {
    #[default]
    Ignored,
    Strict,
    /// Only these letters are, which are folded and end to end.
    Apart(Arc<str>),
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
        let (typed, mut seen, mut kept) = (
            typed.replace([' ', ','], ""),
            BTreeSet::new(),
            String::new(),
        );
        for glyph in glyphs(&typed) {
            let letter = fold(glyph, &Self::Strict)
                .filter(|_| !glyph.is_ascii())
                .ok_or(EXPECTED)?;
            if seen.insert(letter.clone()) {
                kept += &letter;
            }
        }
        (1..=MOST_KEPT_APART)
            .contains(&seen.len())
            .then(|| Self::Apart(kept.into()))
            .ok_or(EXPECTED)
    }
}

impl fmt::Display for Accents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ignored => "loose",
            Self::Strict => "strict",
            Self::Apart(letters) => letters,
        })
    }
}
