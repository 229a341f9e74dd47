//! What the teacher has set: the words, the settings and the due date.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Board, Capitals, Doubt, Game, Spelling, doubts_about};
use crate::room::{Denial, RoomCode, RoomKind, Setting, Settings};
use crate::school::Date;
use crate::words::{self, Accents, Puzzle, WordList};

/// The most words in one homework.
pub const MOST_WORDS: usize = 200;
/// The settings that homework has.
pub const SETTINGS: [Setting; 8] = [
    Setting::Title,
    Setting::Due,
    Setting::Spell,
    Setting::Speech,
    Setting::Accents,
    Setting::Capitals,
    Setting::Misses,
    Setting::Lock,
];
const USUAL_TIME: Duration = Duration::from_secs(7 * 86_400);
/// Stands for the list's name.
const LIST_NAME: &str = "Homework";
/// No alphabet that has keys comes near this.
const MOST_CHARACTERS: usize = 300;

/// Names an entry for as long as the homework lasts, so that marks stay with their words.
pub type EntryNumber = u32;

/// A word and its clue.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub number: EntryNumber,
    pub answer: String,
    pub clue: String,
    /// The assignment's revision when it was last written.
    pub(super) revision: u32,
}

/// One homework.
#[derive(Serialize, Deserialize)]
pub struct Assignment {
    pub code: RoomCode,
    /// The teacher's, as it is spelled.
    pub token: String,
    pub settings: Settings,
    pub due: Date,
    entries: Vec<Entry>,
    /// The latest that were removed. One that is added again has its number, and so its marks.
    removed: VecDeque<Entry>,
    last_entry: EntryNumber,
    /// Rises whenever the entries change.
    pub(super) revision: u32,
    /// Those beyond ASCII in its answers, for the keys.
    characters: BTreeSet<String>,
    /// What `capitals auto` has come to for good. It is `Auto` until the first attempt.
    #[serde(default = "settled_before_capitals_counted")]
    auto_capitals: Capitals,
}

/// Homework that was stored with no such setting has been marked without capitals.
fn settled_before_capitals_counted() -> Capitals {
    Capitals::Off
}

impl Assignment {
    /// Spelling homework with no words yet, set at `date`.
    pub fn new(code: RoomCode, token: String, date: Date) -> Self {
        Self {
            code,
            token,
            settings: Settings {
                spells: true,
                ..Settings::new(RoomKind::Class, Accents::Strict)
            },
            due: date + USUAL_TIME,
            entries: Vec::new(),
            removed: VecDeque::new(),
            last_entry: 0,
            revision: 0,
            characters: BTreeSet::new(),
            auto_capitals: Capitals::Auto,
        }
    }

    /// The words, in the order in which they were added.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry with this `number`.
    pub(super) fn entry(&self, number: EntryNumber) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.number == number)
    }

    /// Whether a mark for this `number` is of any use, now or later.
    pub(super) fn knows(&self, number: EntryNumber) -> bool {
        self.entries
            .iter()
            .chain(&self.removed)
            .any(|entry| entry.number == number)
    }

    /// Whether it has, or has had, words.
    pub fn is_teachers_work(&self) -> bool {
        self.last_entry > 0
    }

    /// Every setting with its value, as that would be typed.
    pub fn values(&self) -> Vec<(Setting, String)> {
        let settings = self.settings_in_force();
        let value = |setting| match setting {
            Setting::Due => self.due.to_string(),
            setting => settings.value(setting),
        };
        SETTINGS.map(|setting| (setting, value(setting))).into()
    }

    /// Its settings, with `capitals auto` as that has been settled.
    fn settings_in_force(&self) -> Settings {
        let mut settings = self.settings.clone();
        if settings.capitals == Capitals::Auto {
            settings.capitals = self.auto_capitals;
        }
        settings
    }

    /// Settles `capitals auto` at an attempt, so that a word that is added later changes no rule.
    /// Returns whether it had yet to be settled.
    pub fn settle_capitals(&mut self) -> bool {
        let is_first = self.auto_capitals == Capitals::Auto;
        if is_first {
            self.auto_capitals = if self.has_lower_case() {
                Capitals::On
            } else {
                Capitals::Off
            };
        }
        is_first
    }

    /// Whether any entry starts in lower case.
    fn has_lower_case(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| words::starts_in_lower_case(&entry.answer))
    }

    /// How attempts are marked.
    pub(super) fn spelling(&self) -> Spelling {
        self.settings_in_force().spelling(self.has_lower_case())
    }

    /// What the teacher should know about one of its entries, if it is to be spelt.
    pub fn doubts(&self, answer: &str, clue: &str) -> Vec<Doubt> {
        if !self.settings.is_spelling() {
            return Vec::new();
        }
        let entries = self.entries.iter();
        doubts_about(answer, clue, entries.map(|own| (&*own.answer, &*own.clue)))
    }

    /// Gives `setting` the value that is `typed`.
    pub fn set(&mut self, setting: Setting, typed: &str) -> Result<(), Denial> {
        let is_set = match setting {
            Setting::Due => Date::read(typed).map(|due| self.due = due),
            setting => self.settings.set(setting, typed),
        };
        is_set.ok_or(Denial::BadValue(setting))
    }

    /// Adds an entry. Returns its number, and whether the list had it.
    pub fn add(&mut self, answer: &str, clue: &str) -> Result<(EntryNumber, bool), Denial> {
        let mut entry = self.checked(answer, clue)?;
        if let Some(same) = self.entries.iter().find(|own| own.is_like(&entry)) {
            return Ok((same.number, true));
        } else if self.entries.len() >= MOST_WORDS {
            return Err(Denial::TooManyWords);
        }
        let before = self
            .removed
            .iter()
            .rposition(|old| old.answer == entry.answer);
        entry.number = match before.and_then(|index| self.removed.remove(index)) {
            Some(old) => old.number,
            None => self.last_entry.saturating_add(1),
        };
        self.last_entry = self.last_entry.max(entry.number);
        let number = entry.number;
        self.entries.push(entry);
        Ok((number, false))
    }

    /// Corrects the entry with this `number`.
    pub fn replace(&mut self, number: EntryNumber, answer: &str, clue: &str) -> Result<(), Denial> {
        let index = self.index_of(number)?;
        let entry = self.checked(answer, clue)?;
        self.entries[index] = Entry { number, ..entry };
        Ok(())
    }

    /// Takes out the entry with this `number`.
    pub fn remove(&mut self, number: EntryNumber) -> Result<(), Denial> {
        self.removed
            .push_back(self.entries.remove(self.index_of(number)?));
        self.forget_oldest_removed();
        Ok(())
    }

    /// Takes out every entry.
    pub fn clear(&mut self) {
        self.removed.extend(self.entries.drain(..));
        self.forget_oldest_removed();
        self.characters.clear();
    }

    /// Has the entries of `list` in place of its own.
    pub fn use_list(&mut self, list: &WordList) -> Result<(), Denial> {
        if list.len() > MOST_WORDS {
            return Err(Denial::TooManyWords);
        }
        self.clear();
        list.puzzles()
            .try_for_each(|own| self.add(own.text(), own.clue().unwrap_or("")).map(drop))
    }

    /// A blank board for `entry`.
    pub(super) fn deal(&self, entry: &Entry) -> Board {
        let characters = self.characters.iter().map(String::as_str);
        let puzzle = Puzzle::among(
            LIST_NAME,
            (&entry.answer, &entry.clue),
            characters,
            &self.settings.accents,
        );
        let mut board = Board::new(Game::Hangman, self.settings.misses, puzzle);
        board.set_spelling(self.settings.is_spelling().then(|| self.spelling()));
        board
    }

    /// An entry as it would be kept, with no number yet. It is a new revision, with any new characters.
    fn checked(&mut self, answer: &str, clue: &str) -> Result<Entry, Denial> {
        let (Ok(answer), Ok(clue)) = (words::playable(answer), words::printable(clue)) else {
            return Err(Denial::BadEntry);
        };
        for glyph in words::glyphs(&answer).filter(|glyph| !glyph.is_ascii()) {
            if self.characters.len() < MOST_CHARACTERS {
                self.characters.insert(glyph.into());
            }
        }
        self.revision = self.revision.saturating_add(1);
        Ok(Entry {
            number: 0,
            answer,
            clue,
            revision: self.revision,
        })
    }

    /// The index in `entries` of the one with this `number`.
    fn index_of(&self, number: EntryNumber) -> Result<usize, Denial> {
        self.entries
            .iter()
            .position(|own| own.number == number)
            .ok_or(Denial::UnknownEntry)
    }

    /// Bounds the removed entries, and notes that there are new ones.
    fn forget_oldest_removed(&mut self) {
        self.removed
            .drain(..self.removed.len().saturating_sub(MOST_WORDS));
        self.revision = self.revision.saturating_add(1);
    }
}

impl Entry {
    /// Whether the two differ only in letter case.
    fn is_like(&self, other: &Self) -> bool {
        let is_same = |own: &str, other: &str| {
            own.chars()
                .flat_map(char::to_lowercase)
                .eq(other.chars().flat_map(char::to_lowercase))
        };
        is_same(&self.answer, &other.answer) && is_same(&self.clue, &other.clue)
    }
}
