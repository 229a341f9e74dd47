//! What a teacher should know about an entry before pupils are marked on it.

use std::collections::HashMap;

use serde::Serialize;

use super::answers::as_synonyms;
use super::clue::{self, BlankedClue};
use crate::text;

/// Why a pupil who can spell a word might still get it wrong, or one who cannot get it right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Caveat {
    /// It has no clue, so without sound a pupil has nothing to go on, and with sound it may be
    /// taken for another word.
    NoClue,
    /// Its clue is little but the word, and so is none once that is blanked.
    ClueIsWord,
    /// Its clue has something like the word, which cannot be blanked safely.
    TellingClue,
    /// Another word has its clue.
    SharedClue,
    /// All of it must be typed, although its commas may stand between synonyms.
    Commas,
}

/// The clues of a list, each with whether several answers have it.
pub struct Clues<'a>(HashMap<String, (&'a str, bool)>);

impl<'a> Clues<'a> {
    /// The clues of `entries`, each of which is an answer and its clue.
    pub fn of(entries: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut clues = HashMap::new();
        for (answer, clue) in entries {
            let (first, is_shared) = clues.entry(clue.to_lowercase()).or_insert((answer, false));
            *is_shared = *is_shared || first.to_lowercase() != answer.to_lowercase();
        }
        Self(clues)
    }

    /// The caveats about one entry of the list.
    pub fn caveats(&self, answer: &str, clue: &str) -> Vec<Caveat> {
        let blanked = BlankedClue::new(clue, answer);
        let is_shared = self
            .0
            .get(&clue.to_lowercase())
            .is_some_and(|(_, is_shared)| *is_shared);
        let has_clue = !clue.is_empty();
        let caveats = [
            (Caveat::NoClue, !has_clue),
            (
                Caveat::ClueIsWord,
                has_clue && clue::is_empty(&blanked.text),
            ),
            (Caveat::TellingClue, blanked.is_telling),
            (Caveat::SharedClue, has_clue && is_shared),
            (Caveat::Commas, as_synonyms(answer).is_some()),
        ];
        caveats
            .into_iter()
            .filter_map(|(caveat, is_so)| is_so.then_some(caveat))
            .collect()
    }
}

/// The caveats about an entry that has just been typed, and is among `entries`.
pub fn caveats_about<'a>(
    answer: &str,
    clue: &str,
    entries: impl Iterator<Item = (&'a str, &'a str)>,
) -> Vec<Caveat> {
    let answer = text::tidy(answer);
    let clue = text::tidy(clue);
    // Comparing lengths first keeps the adding of a long list quick.
    let alike =
        entries.filter(|(_, other_clue)| !clue.is_empty() && other_clue.len() == clue.len());
    Clues::of(alike).caveats(&answer, &clue)
}
