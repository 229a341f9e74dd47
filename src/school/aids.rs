//! What a teacher can give one child to help them. Only that child's own pages are told of it.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use crate::stored::is_default;

/// One child's aids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    /// Larger and wider type.
    #[serde(skip_serializing_if = "is_default")]
    pub large: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub tint: bool,
    /// They are shown no clock in a lesson, and a word that it cuts short does not count for them.
    #[serde(skip_serializing_if = "is_default")]
    pub no_clock: bool,
    /// The most words that they are asked in one homework.
    #[serde(skip_serializing_if = "is_default")]
    pub words: Option<NonZeroU8>,
    /// The order of the keys that their page draws for them to spell with.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Option<KeyOrder>,
}

/// An order of letters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyOrder {
    Alphabet,
    Keyboard,
}

impl Aids {
    /// The most words that they are asked in one homework, if there is a limit.
    pub fn max_words(self) -> Option<u32> {
        self.words.map(|words| words.get().into())
    }
}
