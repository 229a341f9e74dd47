//! One entry to be guessed, and what it needs to know of the list that it is from.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::characters::Characters;
use super::fingerprint::caseless_hash;
use super::{Accents, Alphabet, Fingerprint, glyphs, letters};
use crate::text;

/// The longest puzzle or clue, in characters.
pub const MAX_ENTRY_LEN: usize = 1000;

/// A list without its entries. Holding this does not keep a replaced list in memory.
#[derive(Debug)]
pub struct ListInfo {
    name: String,
    pub(super) short_name: String,
    alphabet: Alphabet,
    /// Whether a player typed the list in, and so no file has it.
    pub(super) is_typed: bool,
}

impl ListInfo {
    /// Describes the list called `name`.
    pub(super) fn new(name: String, alphabet: Alphabet, is_typed: bool) -> Self {
        Self {
            short_name: short_name(&name),
            name,
            alphabet,
            is_typed,
        }
    }

    /// The name that players choose the list by: its file's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The letters that the list is written in.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }
}

impl Serialize for ListInfo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.name, &self.alphabet, self.is_typed).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ListInfo {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let (name, alphabet, is_typed) = Deserialize::deserialize(stored)?;
        Ok(Self::new(name, alphabet, is_typed))
    }
}

/// A list's name in lower case and without its extension. No two lists may share it.
pub(super) fn short_name(name: &str) -> String {
    name.rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .to_lowercase()
}

/// Why an entry is not added to a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryError {
    NoLetters,
    ControlCharacters,
    TooLong,
    Repeated,
}

/// `part` of an entry tidied, if it is fit to be shown.
pub fn printable(part: &str) -> Result<String, EntryError> {
    // Tidying only shortens by dropping gaps and marks, and no entry is mostly those.
    let part = text::tidy(
        Some(part)
            .filter(|part| part.len() <= 16 * MAX_ENTRY_LEN)
            .ok_or(EntryError::TooLong)?,
    );
    if part.chars().nth(MAX_ENTRY_LEN).is_some() {
        return Err(EntryError::TooLong);
    }
    if part.contains(text::is_control) {
        Err(EntryError::ControlCharacters)
    } else {
        Ok(part)
    }
}

/// `answer` tidied, if it can be played.
pub fn playable(answer: &str) -> Result<String, EntryError> {
    let answer = printable(answer)?;
    let has_letters = letters(&answer, &Accents::Ignored).next().is_some();
    has_letters.then_some(answer).ok_or(EntryError::NoLetters)
}

/// An `answer` and its `clue` tidied, if they can be played.
pub fn playable_entry(answer: &str, clue: &str) -> Result<(String, String), EntryError> {
    Ok((playable(answer)?, printable(clue)?))
}

/// Whether the first letter of `answer` is in lower case.
pub fn starts_in_lower_case(answer: &str) -> bool {
    answer
        .chars()
        .find(|c| c.is_alphabetic())
        .is_some_and(char::is_lowercase)
}

/// An entry that has been dealt.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The answer, then the clue.
    text: Box<str>,
    clue_start: usize,
    list: Arc<ListInfo>,
}

impl Puzzle {
    /// The entry of `list` with this `answer` and `clue`, which are playable.
    pub(super) fn new(list: &Arc<ListInfo>, answer: &str, clue: &str) -> Self {
        Self {
            text: [answer, clue].concat().into(),
            clue_start: answer.len(),
            list: Arc::clone(list),
        }
    }

    /// A puzzle that a player typed, as the only entry of a list called `list_name`.
    pub fn typed(
        list_name: &str,
        answer: &str,
        clue: &str,
        accents: &Accents,
    ) -> Result<Self, EntryError> {
        let (answer, clue) = playable_entry(answer, clue)?;
        let list = ListInfo::new(list_name.into(), Alphabet::discreet(&answer, accents), true);
        Ok(Self::new(&list.into(), &answer, &clue))
    }

    /// Like `typed`, for a playable entry of a list whose other answers have these `characters`.
    pub fn among<'a>(
        list_name: &str,
        (answer, clue): (&'a str, &str),
        characters: impl Iterator<Item = &'a str>,
        accents: &Accents,
    ) -> Self {
        let mut all = Characters::default();
        glyphs(answer)
            .chain(characters)
            .for_each(|glyph| _ = all.insert(glyph));
        let list = ListInfo::new(list_name.into(), all.alphabet(accents), true);
        Self::new(&list.into(), answer, clue)
    }

    /// The answer, as its list spells it.
    pub fn text(&self) -> &str {
        &self.text[..self.clue_start]
    }

    /// The entry's clue, if it has one.
    pub fn clue(&self) -> Option<&str> {
        Some(&self.text[self.clue_start..]).filter(|clue| !clue.is_empty())
    }

    /// The list that the puzzle is from.
    pub fn list(&self) -> &Arc<ListInfo> {
        &self.list
    }

    /// Whether a player typed it in.
    pub fn is_typed(&self) -> bool {
        self.list.is_typed
    }

    /// The puzzle's name in challenge codes.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::new(
            caseless_hash(self.text()),
            caseless_hash(self.clue().unwrap_or("")),
        )
    }
}

/// It is stored whole, so that it outlives any change to its list.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.text(), self.clue().unwrap_or(""), &self.list).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let (answer, clue, list) = <(String, String, _)>::deserialize(stored)?;
        // Not `playable`, whose verdict a new version of Unicode could change.
        match [&answer, &clue].map(|part| part.chars().count()) {
            [1..=MAX_ENTRY_LEN, ..=MAX_ENTRY_LEN] => Ok(Self::new(&list, &answer, &clue)),
            _ => Err(de::Error::custom("a puzzle is empty or too long")),
        }
    }
}
