//! Spelling first: the whole word, from memory, once.
//!
//! Marking has rules of its own, since hangman's keys fold letters together on purpose: `answers`
//! gives an entry's accepted spellings, and `marking` compares an attempt with each.

mod answers;
mod capitals;
mod caveats;
mod clue;
mod dictation;
mod marking;
mod small_words;
mod symbols;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::text;
use crate::words::Accents;

pub use answers::{answers, as_synonyms, spoken};
pub use capitals::Capitals;
pub use caveats::{Caveat, Clues, caveats_about};
pub use clue::{BlankedClue, is_empty as is_empty_clue};
pub use dictation::Dictation;
pub use marking::{first_difference, is_right};

/// This many bytes of an attempt are shown. All of it is marked.
const MAX_KEPT_LEN: usize = 200;

/// How a board is spelt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spelling {
    /// Which accents an attempt must have.
    pub accents: Accents,
    /// Whether it must have the entry's capitals.
    #[serde(default)]
    pub needs_capitals: bool,
    pub speech: Option<Speech>,
    /// Other spellings that are right, just as they are written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<String>,
}

/// The language that words are said in, as a tag such as `en-GB`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech(Arc<str>);

/// What a player typed for a word, and its mark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// Empty if they typed nothing, as on giving up.
    pub text: String,
    pub is_right: bool,
}

impl Speech {
    /// The tag that is `typed`, or `Some(None)` for "off".
    pub fn parse(typed: &str) -> Option<Option<Self>> {
        let mut parts = typed.split('-');
        let is_language = |part: &str| {
            (2..=3).contains(&part.len()) && part.bytes().all(|c| c.is_ascii_alphabetic())
        };
        let is_subtag = |part: &str| {
            (1..=8).contains(&part.len()) && part.bytes().all(|c| c.is_ascii_alphanumeric())
        };
        let is_tag =
            typed.len() <= 35 && parts.next().is_some_and(is_language) && parts.all(is_subtag);
        is_tag.then(|| (!typed.eq_ignore_ascii_case("off")).then(|| Self(typed.into())))
    }

    /// The tag.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Speech {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Attempt {
    /// `typed` as an attempt at `answer`. Its text is fit to be shown to a teacher.
    pub fn new(typed: &str, answer: &str, spelling: &Spelling) -> Self {
        Self::marked(&Self::harmless(typed), is_right(typed, answer, spelling))
    }

    /// An attempt that has its mark already, and whose `text` is harmless. A long text is cut short.
    pub fn marked(text: &str, is_right: bool) -> Self {
        let kept = &text[..text.floor_char_boundary(MAX_KEPT_LEN)];
        let rest = if kept.len() < text.len() { "…" } else { "" };
        Self {
            text: [kept, rest].concat(),
            is_right,
        }
    }

    /// All that was `typed`, with nothing in it that could harm a terminal.
    pub fn harmless(typed: &str) -> String {
        let printable = |c| {
            if text::is_printable(c) {
                c
            } else {
                char::REPLACEMENT_CHARACTER
            }
        };
        text::tidy(typed).chars().map(printable).collect()
    }

    /// What was typed, if anything.
    pub fn typed(&self) -> Option<&str> {
        Some(&*self.text).filter(|text| !text.is_empty())
    }
}

/// Whether `word` is in `list`, whose words have spaces between them.
fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
