//! A word list in memory.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::fingerprint::caseless_hash;
use super::puzzle::{playable, printable, starts_in_lower_case};
use super::{Accents, Alphabet, Day, EntryError, Fingerprint, ListInfo, Puzzle, Sequence};

/// A named list of at least one playable entry. It never changes once built.
#[derive(Debug)]
pub struct WordList {
    info: Arc<ListInfo>,
    /// Every puzzle and clue end to end, so that a million entries are not a million allocations.
    text: String,
    entries: Vec<EntrySpan>,
    /// Indices in `entries`, in an order that does not depend on the file's.
    by_fingerprint: Vec<(Fingerprint, usize)>,
    has_clues: bool,
    has_lower_case: bool,
}

/// Where an entry lies in its list's text. An empty clue is none.
#[derive(Debug)]
struct EntrySpan {
    puzzle: Span,
    clue: Span,
}

/// Part of a list's text, which the limits on files keep far below 4 GiB.
type Span = Range<u32>;

impl EntrySpan {
    /// The puzzle and the clue.
    fn spelling<'a>(&self, text: &'a str) -> (&'a str, &'a str) {
        let part = |span: &Span| &text[span.start as usize..span.end as usize];
        (part(&self.puzzle), part(&self.clue))
    }
}

impl WordList {
    /// The list's name and alphabet.
    pub fn info(&self) -> &Arc<ListInfo> {
        &self.info
    }

    /// The name that players choose the list by: its file's.
    pub fn name(&self) -> &str {
        self.info.name()
    }

    /// The number of entries, which is never 0.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether any entry has a clue.
    pub fn has_clues(&self) -> bool {
        self.has_clues
    }

    /// Whether any entry starts in lower case.
    pub fn has_lower_case(&self) -> bool {
        self.has_lower_case
    }

    /// Each answer with its clue, which may be empty, in the file's order.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.entries.iter().map(|entry| entry.spelling(&self.text))
    }

    /// Every puzzle, in the file's order.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        (0..self.len()).map(|index| self.puzzle(index))
    }

    /// The puzzle at `index`, which is less than `len`.
    pub(super) fn puzzle(&self, index: usize) -> Puzzle {
        let (puzzle, clue) = self.entries[index].spelling(&self.text);
        Puzzle::new(&self.info, puzzle, clue)
    }

    /// The puzzle that is next in `sequence`.
    pub fn next_in(&self, sequence: Sequence) -> Puzzle {
        self.puzzle(sequence.next_index(self.len()))
    }

    /// The puzzle of `day`. Days stride through the fingerprints, so none repeats before the rest.
    pub fn daily(&self, day: Day) -> Puzzle {
        // A prime longer than any list. A stride of 1 would bring one answer's clues days running.
        const STRIDE: u64 = 2_147_483_647;
        let at = u64::from(day.since_1970()) * STRIDE % self.len() as u64;
        self.puzzle(self.by_fingerprint[at as usize].1)
    }

    /// The fingerprint of every entry, in their order.
    pub(super) fn fingerprints(&self) -> impl Iterator<Item = Fingerprint> {
        self.by_fingerprint.iter().map(|(print, _)| *print)
    }

    /// The puzzle with this fingerprint or, if its clue has been edited, one with its answer.
    pub(super) fn find(&self, wanted: Fingerprint) -> Option<Puzzle> {
        let after = self
            .by_fingerprint
            .partition_point(|&(print, _)| print < wanted);
        let mut neighbours = [after, after.wrapping_sub(1)]
            .into_iter()
            .filter_map(|at| self.by_fingerprint.get(at));
        let &(_, index) = neighbours.find(|(print, _)| print.has_answer_of(wanted))?;
        Some(self.puzzle(index))
    }
}

/// Collects the entries of a list, and admits only those that can be won.
#[derive(Default)]
pub struct ListBuilder<'a> {
    name: String,
    accents: Accents,
    text: String,
    entries: Vec<EntrySpan>,
    fingerprints: Vec<Fingerprint>,
    /// A hash of each puzzle with its clue.
    seen: HashSet<u64>,
    /// The last clue as it was given, and what came of it. A category is one clue for many entries,
    /// and is checked and stored once.
    last_clue: Option<(&'a str, Result<Clue, EntryError>)>,
}

/// A clue that has been checked.
struct Clue {
    text: String,
    hash: u64,
    stored: Option<Span>,
}

impl<'a> ListBuilder<'a> {
    /// An empty list called `name`.
    pub fn new(name: String, accents: Accents) -> Self {
        Self {
            name,
            accents,
            ..Self::default()
        }
    }

    /// Tidies and adds an entry. An empty `clue` is none.
    pub fn add(&mut self, puzzle: &str, clue: &'a str) -> Result<(), EntryError> {
        let puzzle = playable(puzzle)?;
        self.last_clue
            .take_if(|(last, _)| !std::ptr::eq(*last, clue) && *last != clue);
        let check = || {
            printable(clue).map(|text| Clue {
                hash: caseless_hash(&text),
                text,
                stored: None,
            })
        };
        let clue = self
            .last_clue
            .get_or_insert_with(|| (clue, check()))
            .1
            .as_mut()
            .map_err(|error| *error)?;
        let hash = caseless_hash(&puzzle);
        if !self.seen.insert(hash ^ clue.hash.rotate_left(31)) {
            return Err(EntryError::Repeated);
        }
        let mut store = |part: &str| {
            self.text.push_str(part);
            (self.text.len() - part.len()) as u32..self.text.len() as u32
        };
        self.fingerprints.push(Fingerprint::new(hash, clue.hash));
        self.entries.push(EntrySpan {
            puzzle: store(&puzzle),
            clue: clue.stored.get_or_insert_with(|| store(&clue.text)).clone(),
        });
        Ok(())
    }

    /// The finished list, or `None` if it has no entries.
    pub fn finish(self) -> Option<WordList> {
        let Self {
            name,
            accents,
            text,
            entries,
            fingerprints,
            seen,
            ..
        } = self;
        drop(seen);
        entries.first()?;
        let mut by_fingerprint: Vec<_> = fingerprints.into_iter().zip(0..).collect();
        let spelling = |index: usize| entries[index].spelling(&text);
        by_fingerprint.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0)
                .then_with(|| spelling(a.1).cmp(&spelling(b.1)))
        });
        let alphabet = Alphabet::of((0..entries.len()).map(|index| spelling(index).0), &accents);
        let has_clues = entries.iter().any(|entry| !entry.clue.is_empty());
        let has_lower_case =
            (0..entries.len()).any(|index| starts_in_lower_case(spelling(index).0));
        Some(WordList {
            info: ListInfo::new(name, alphabet, false).into(),
            text,
            entries,
            by_fingerprint,
            has_clues,
            has_lower_case,
        })
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A list of `clue|puzzle` or `puzzle` entries.
    pub fn list_of(name: &str, entries: impl IntoIterator<Item: AsRef<str>>) -> Arc<WordList> {
        let entries = Vec::from_iter(entries);
        let mut builder = ListBuilder::new(name.into(), Accents::Ignored);
        for entry in &entries {
            let (clue, puzzle) = entry
                .as_ref()
                .split_once('|')
                .unwrap_or(("", entry.as_ref()));
            builder.add(puzzle, clue).unwrap();
        }
        Arc::new(builder.finish().unwrap())
    }

    /// The daily puzzles of `days`.
    fn dailies(list: &Arc<WordList>, days: Range<u32>) -> Vec<String> {
        days.map(|day| list.daily(Day::new(day)).text().to_owned())
            .collect()
    }

    #[test]
    fn the_daily_puzzle_is_fixed_and_ignores_the_file_order() {
        for order in [["ant", "bee", "cat", "dog"], ["dog", "bee", "ant", "cat"]] {
            assert_eq!(
                dailies(&list_of("a", order), 20_001..20_006),
                ["cat", "ant", "dog", "bee", "cat"]
            );
        }
    }

    #[test]
    fn a_fingerprint_finds_its_clue_and_outlives_an_edit_to_it() {
        let list = list_of("a", ["Fruit|orange", "Colour|orange", "Fruit|pear"]);
        let edited = list_of("a", ["Fruit|plum", "A citrus|Orange"]);
        for puzzle in list.puzzles().take(2) {
            assert_eq!(
                list.find(puzzle.fingerprint()).unwrap().clue(),
                puzzle.clue()
            );
            assert_eq!(edited.find(puzzle.fingerprint()).unwrap().text(), "Orange");
        }
        assert!(edited.find(list.puzzle(2).fingerprint()).is_none());
    }
}
