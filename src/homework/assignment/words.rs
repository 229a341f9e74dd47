//! Adding, correcting and removing an assignment's words, and accepting other spellings of them.

use std::collections::BTreeMap;

use super::{Assignment, EntryNumber};
use crate::game::{self, Attempt, Spelling};
use crate::rules::RuleError;
use crate::school::plan::{Correction, Entry};
use crate::school::{Group, Item, MAX_GROUPS, NO_GROUP, roster};
use crate::words::{self, Accents, WordList};

/// The most words in one homework, and the most removed ones whose marks are kept.
pub const MAX_WORDS: usize = 200;
/// The most other spellings that one word accepts.
pub const MAX_ACCEPTED: usize = 20;
/// A word that is changed by this many letters at most is still the same word.
const MAX_EDITS: usize = 2;

impl Assignment {
    /// Adds a word to the list of `group`. Returns its number, and whether the list had it.
    pub fn add(
        &mut self,
        group: Group,
        answer: &str,
        clue: &str,
    ) -> Result<(EntryNumber, bool), RuleError> {
        let (answer, clue) = checked(answer, clue)?;
        let is_same = |item: &&Item| {
            item.group == group && is_like(&item.answer, &answer) && is_like(&item.clue, &clue)
        };
        if group > MAX_GROUPS {
            return Err(RuleError::Roster(roster::Error::UnknownGroup));
        } else if let Some(same) = self.items.iter().find(is_same) {
            return Ok((same.number, true));
        } else if self.items.len() >= MAX_WORDS {
            return Err(RuleError::TooManyWords);
        }
        let mut item = self.item_for(group, answer, clue);
        if item.number == 0 || self.index_of(item.number).is_ok() {
            self.last_number = self.last_number.saturating_add(1);
            item.number = self.last_number;
        }
        let number = item.number;
        self.items.push(item);
        Ok((number, false))
    }

    /// Changes the word with this `number`, and returns whether that was a correction, which keeps its
    /// attempts. Any other word is a new item under the same number.
    pub fn replace(
        &mut self,
        number: EntryNumber,
        answer: &str,
        clue: &str,
    ) -> Result<bool, RuleError> {
        let index = self.index_of(number)?;
        let (answer, clue) = checked(answer, clue)?;
        let item = &mut self.items[index];
        if is_correction(&item.answer, &answer) {
            item.answer = answer;
            item.clue = clue;
            return Ok(true);
        }
        let group = item.group;
        let new = Item {
            number,
            ..self.item_for(group, answer, clue)
        };
        let old = std::mem::replace(&mut self.items[index], new);
        self.keep_as_removed([old]);
        Ok(false)
    }

    /// Takes out the word with this `number`.
    pub fn remove(&mut self, number: EntryNumber) -> Result<(), RuleError> {
        let item = self.items.remove(self.index_of(number)?);
        self.keep_as_removed([item]);
        Ok(())
    }

    /// Puts back the word that last had this `number`, in its place and with its marks.
    pub fn restore(&mut self, number: EntryNumber) -> Result<(), RuleError> {
        let index = self.removed.iter().rposition(|item| item.number == number);
        let index = index
            .filter(|_| self.index_of(number).is_err())
            .ok_or(RuleError::UnknownEntry)?;
        if self.items.len() >= MAX_WORDS {
            return Err(RuleError::TooManyWords);
        }
        let place = self
            .items
            .iter()
            .take_while(|item| item.number < number)
            .count();
        self.items.insert(place, self.removed.remove(index));
        Ok(())
    }

    /// Replaces all the words with these `lists`. A word that it had keeps its marks, and so does
    /// one of the `corrections`.
    pub fn use_lists(
        &mut self,
        lists: &BTreeMap<Group, Vec<Entry>>,
        corrections: &[Correction],
    ) -> Result<(), RuleError> {
        if lists
            .values()
            .map(Vec::len)
            .sum::<usize>()
            .max(corrections.len())
            > MAX_WORDS
        {
            return Err(RuleError::TooManyWords);
        }
        let mut old = std::mem::take(&mut self.items);
        for item in &mut old {
            let is_its_own = |correction: &&Correction| {
                correction.group == item.group
                    && words::playable(&correction.old).is_ok_and(|old| old == item.answer)
            };
            if let Some(correction) = corrections.iter().find(is_its_own) {
                item.answer = checked(&correction.new, "")?.0;
            }
        }
        // None may be dropped for want of space before it has had the chance to come back.
        self.removed.extend(old);
        for (&group, entries) in lists {
            for (answer, clue) in entries {
                self.add(group, answer, clue)?;
            }
        }
        self.keep_as_removed([]);
        Ok(())
    }

    /// Takes out every word.
    pub fn clear(&mut self) {
        let items = std::mem::take(&mut self.items);
        self.keep_as_removed(items);
    }

    /// Replaces all the words with the entries of `list`.
    pub fn use_list(&mut self, list: &WordList) -> Result<(), RuleError> {
        if list.len() > MAX_WORDS {
            return Err(RuleError::TooManyWords);
        }
        self.clear();
        list.puzzles().try_for_each(|puzzle| {
            self.add(NO_GROUP, puzzle.text(), puzzle.clue().unwrap_or(""))
                .map(drop)
        })
    }

    /// Makes `typed` a right answer to the word with this `number`.
    pub fn accept(&mut self, number: EntryNumber, typed: &str) -> Result<(), RuleError> {
        let index = self.index_of(number)?;
        let item = &mut self.items[index];
        let spelling = as_accepted(typed, &item.answer)?;
        if item.accepted.contains(&spelling) {
            return Ok(());
        } else if item.accepted.len() >= MAX_ACCEPTED {
            return Err(RuleError::TooManyAccepted);
        }
        item.accepted.push(spelling);
        Ok(())
    }

    /// Stops accepting `typed` for the word with this `number`.
    pub fn reject(&mut self, number: EntryNumber, typed: &str) -> Result<(), RuleError> {
        let index = self.index_of(number)?;
        let item = &mut self.items[index];
        let spelling = Attempt::harmless(typed);
        let is_meant =
            |form: &mut String| is_like(form.trim_end_matches('.'), spelling.trim_end_matches('.'));
        match item.accepted.extract_if(.., is_meant).count() {
            0 => Err(RuleError::NotAccepted),
            _ => Ok(()),
        }
    }

    /// The removed item of `group` that has this `answer`, or else a new one with no number, with this `clue`. Of
    /// several, the one that had this clue is taken.
    fn item_for(&mut self, group: Group, answer: String, clue: String) -> Item {
        let removed = self.removed.iter().enumerate();
        let alike = removed.filter(|(_, old)| old.group == group && old.answer == answer);
        if let Some((index, _)) = alike.max_by_key(|(_, old)| old.clue == clue) {
            return Item {
                clue,
                ..self.removed.remove(index)
            };
        }
        self.last_item = self.last_item.saturating_add(1);
        Item {
            id: self.last_item,
            group,
            answer,
            clue,
            ..Item::default()
        }
    }

    /// Keeps `items` among the removed, of which the oldest go.
    fn keep_as_removed(&mut self, items: impl IntoIterator<Item = Item>) {
        self.removed.extend(items);
        self.removed
            .drain(..self.removed.len().saturating_sub(MAX_WORDS));
    }

    /// The index in `items` of the word with this `number`.
    fn index_of(&self, number: EntryNumber) -> Result<usize, RuleError> {
        let index = self.items.iter().position(|item| item.number == number);
        index.ok_or(RuleError::UnknownEntry)
    }
}

/// An `answer` and a `clue` as they would be kept.
fn checked(answer: &str, clue: &str) -> Result<(String, String), RuleError> {
    words::playable_entry(answer, clue).or(Err(RuleError::BadEntry))
}

/// What is kept of a spelling that is `typed` to be accepted for `answer`. A capital that the answer does
/// not call for, such as one that a phone has added, is asked of nobody else.
fn as_accepted(typed: &str, answer: &str) -> Result<String, RuleError> {
    let spelling = Attempt::harmless(typed);
    if !spelling.contains(char::is_alphabetic) {
        Err(RuleError::BadEntry)
    } else if answer.contains(char::is_uppercase) {
        Ok(spelling)
    } else {
        Ok(spelling.replace('İ', "i").to_lowercase())
    }
}

/// Whether the two differ only in letter case.
fn is_like(a: &str, b: &str) -> bool {
    let lower = |text| str::chars(text).flat_map(char::to_lowercase);
    lower(a).eq(lower(b))
}

/// Whether `new` is the word `old` put right: it is within two edits, or the two share an answer.
fn is_correction(old: &str, new: &str) -> bool {
    let loosely = Spelling {
        accents: Accents::Ignored,
        needs_capitals: false,
        speech: None,
        accepted: Vec::new(),
    };
    strsim::levenshtein(&old.to_lowercase(), &new.to_lowercase()) <= MAX_EDITS
        || game::answers(old)
            .iter()
            .any(|answer| game::is_right(answer, new, &loosely))
}
