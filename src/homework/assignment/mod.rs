//! What the teacher has set: the `words`, the settings and the `timing`.

mod timing;
mod words;

use std::collections::BTreeSet;

use super::Pupil;
use crate::code::RoomCode;
use crate::drill::{Activity, Course, Drill};
use crate::game::{self, Board, Capitals, Caveat, Game, Misses, Spelling, caveats_about};
use crate::rules::settings::{SWITCH, Words, value_of, word_for};
use crate::rules::{MARK_BYTES, RoomKind, RuleError, Setting, Settings};
use crate::school::{Date, Group, Item, ItemId, WorkKind};
use crate::words::{Accents, Puzzle, glyphs, starts_in_lower_case};

pub use timing::Timing;
pub use words::{MAX_ACCEPTED, MAX_WORDS};

/// The settings that homework has.
pub const SETTINGS: [Setting; 12] = [
    Setting::Title,
    Setting::Kind,
    Setting::Opens,
    Setting::Due,
    Setting::Spell,
    Setting::Speech,
    Setting::Accents,
    Setting::Capitals,
    Setting::Misses,
    Setting::Learn,
    Setting::Rescue,
    Setting::Lock,
];
const RESCUES: Words<bool> = &[("hangman", false), ("copy", true)];
/// Stands for the list's name.
const LIST_NAME: &str = "Homework";
/// No alphabet that has keys comes near this.
const MAX_CHARACTERS: usize = 300;

/// What the teacher calls a word. It stays with the word's place in the list.
pub type EntryNumber = u32;

/// The words, settings and dates of one homework.
#[derive(Clone, PartialEq)]
pub struct Assignment {
    pub code: RoomCode,
    pub settings: Settings,
    pub kind: WorkKind,
    pub timing: Timing,
    /// The id of its week, if it is in the class's plan.
    pub week: Option<u32>,
    /// Whether the teacher reads the words out, so that no device is sent them to say.
    pub is_read_out: bool,
    /// Whether pupils can learn the words of practice before they are asked them.
    pub has_learning: bool,
    /// Whether a wrong attempt is followed by seeing the word and writing it again, in place of Hangman.
    pub copies: bool,
    /// The words, in the order in which they are asked.
    pub items: Vec<Item>,
    /// The latest that were removed, the oldest first. One that is added again has its marks back.
    pub removed: Vec<Item>,
    pub last_item: ItemId,
    pub last_number: EntryNumber,
    /// What `capitals auto` was settled as. It is `Auto` until the first attempt.
    pub auto_capitals: Capitals,
}

impl Assignment {
    /// Spelling homework with no words yet, set at `date`.
    pub fn new(code: RoomCode, date: Date) -> Self {
        Self {
            code,
            settings: Settings {
                spells: true,
                ..Settings::new(RoomKind::Class, Accents::Strict)
            },
            kind: WorkKind::Practice,
            timing: Timing::new(date),
            week: None,
            is_read_out: false,
            has_learning: false,
            copies: false,
            items: Vec::new(),
            removed: Vec::new(),
            last_item: 0,
            last_number: 0,
            auto_capitals: Capitals::Auto,
        }
    }

    /// Whether it is a test.
    pub fn is_test(&self) -> bool {
        self.kind == WorkKind::Test
    }

    /// All the words of `group`.
    pub fn list(&self, group: Group) -> Course<'_> {
        Course::new(&self.items, group, self.kind)
    }

    /// What `pupil` is to be dealt.
    pub fn course(&self, pupil: &Pupil) -> Course<'_> {
        self.list(pupil.group)
            .shortened(pupil.max_words, &pupil.drill)
    }

    /// The item with this `id`, unless it has been removed.
    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.items.iter().find(|item| item.id == id)
    }

    /// Its items, and then those that have been removed.
    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().chain(&self.removed)
    }

    /// About what its items take in the database.
    pub fn bytes(&self) -> u64 {
        self.all_items()
            .map(|item| (MARK_BYTES + item.text_length()) as u64)
            .sum()
    }

    /// Every setting with its value, as that would be typed.
    pub fn values(&self) -> Vec<(Setting, String)> {
        let settings = self.settings_in_force();
        let value = |setting| match setting {
            Setting::Due => self.timing.due.to_string(),
            Setting::Opens => self.timing.opening(),
            Setting::Kind => self.kind.name().into(),
            Setting::Learn => word_for(SWITCH, self.has_learning).into(),
            Setting::Rescue => word_for(RESCUES, self.copies).into(),
            setting => settings.value(setting),
        };
        SETTINGS.map(|setting| (setting, value(setting))).into()
    }

    /// Its settings, with `capitals auto` as that has been settled. A test is always spelt.
    fn settings_in_force(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.spells |= self.is_test();
        settings.speech.take_if(|_| self.is_read_out);
        if settings.capitals == Capitals::Auto {
            settings.capitals = self.auto_capitals;
        }
        settings
    }

    /// Whether `capitals auto` has been settled.
    pub(super) fn has_settled_capitals(&self) -> bool {
        self.auto_capitals != Capitals::Auto
    }

    /// Settles `capitals auto` at the first attempt, so that a word that is added later changes no rule.
    pub(super) fn settle_capitals(&mut self) {
        self.auto_capitals = if self.has_lower_case() {
            Capitals::On
        } else {
            Capitals::Off
        };
    }

    /// Whether any word starts in lower case.
    fn has_lower_case(&self) -> bool {
        self.items
            .iter()
            .any(|item| starts_in_lower_case(&item.answer))
    }

    /// How attempts at `item` are marked.
    pub fn spelling(&self, item: &Item) -> Spelling {
        let usual = || self.settings_in_force().spelling(self.has_lower_case());
        Spelling {
            accepted: item.accepted.clone(),
            ..item.spelling.as_deref().cloned().unwrap_or_else(usual)
        }
    }

    /// Whether its settings give the same marks as those of `other`.
    pub(super) fn marks_like(&self, other: &Self) -> bool {
        let [settings, other] = [self, other].map(Self::settings_in_force);
        (settings.accents, settings.capitals) == (other.accents, other.capitals)
    }

    /// What the teacher should know about one of its entries, if it is to be spelt.
    pub(super) fn caveats(&self, answer: &str, clue: &str) -> Vec<Caveat> {
        if !self.settings_in_force().is_spelling() {
            return Vec::new();
        }
        let entries = self.items.iter();
        caveats_about(
            answer,
            clue,
            entries.map(|item| (&*item.answer, &*item.clue)),
        )
    }

    /// Gives `setting` the value that is `typed` at `date`.
    pub(super) fn set(
        &mut self,
        setting: Setting,
        typed: &str,
        date: Date,
    ) -> Result<(), RuleError> {
        let is_set = match setting {
            Setting::Due => Date::parse(typed).map(|due| self.timing.set_due(due)),
            Setting::Opens => self.timing.set_opening(typed, date),
            Setting::Kind => WorkKind::of_homework(typed).map(|kind| {
                self.timing.follow_kind(self.kind, kind);
                self.kind = kind;
            }),
            Setting::Learn => value_of(SWITCH, typed).map(|is_on| self.has_learning = is_on),
            Setting::Rescue => value_of(RESCUES, typed).map(|copies| self.copies = copies),
            setting => self.settings.set(setting, typed),
        };
        is_set.ok_or(RuleError::BadValue(setting))
    }

    /// Updates the word in front of a pupil after its item has changed. One that they have not
    /// begun is dealt again. Otherwise it is taken away, unless only its clue has changed.
    pub fn update_word(&self, drill: &mut Drill) {
        let Some((id, board)) = &drill.word else {
            return;
        };
        match self.item(*id) {
            Some(item) if board.has_entry(&item.answer, &self.clue_to(item)) => {}
            Some(_) if drill.activity != Activity::Asked => drill.drop_word(),
            Some(item) if board.outcome().is_none() && board.tries() == 0 => {
                drill.word = Some((item.id, self.deal(item).into()));
            }
            Some(item) if board.has_answer(&item.answer) => {}
            _ => drill.drop_word(),
        }
    }

    /// The clue to `item`. In a test, it must not show how to spell the other words of its list.
    fn clue_to(&self, item: &Item) -> String {
        let mut clue = item.clue.clone();
        if !self.is_test() {
            return clue;
        }
        let [answer, text] = [&item.answer, &item.clue].map(|text| text.to_lowercase());
        for other in self.list(item.group).items {
            let word = other.answer.to_lowercase();
            // The board blanks its own word, and each part of that.
            if text.contains(&word) && game::replace_word(&answer, &word, "").is_none() {
                clue = game::replace_word(&clue, &word, "…").unwrap_or(clue);
            }
        }
        clue
    }

    /// The board on which `item` is asked.
    pub(super) fn deal(&self, item: &Item) -> Board {
        if self.settings.is_spelling() || self.is_test() {
            self.deal_to_spell(item)
        } else {
            self.board(Game::Hangman, item)
        }
    }

    /// A covered board for `item`.
    pub(super) fn deal_to_spell(&self, item: &Item) -> Board {
        let mut board = self.board(Game::Hangman, item);
        board.set_spelling(Some(self.spelling(item)));
        board
    }

    /// A blank board of `game` for `item`. Its keys have the letters of every word in its list.
    pub(super) fn board(&self, game: Game, item: &Item) -> Board {
        let list = self.list(item.group).items.into_iter();
        let beyond_ascii = list.filter(|item| !item.answer.is_ascii());
        let characters: BTreeSet<_> = beyond_ascii.flat_map(|item| glyphs(&item.answer)).collect();
        let characters = characters.into_iter().filter(|glyph| !glyph.is_ascii());
        let puzzle = Puzzle::among(
            LIST_NAME,
            (&item.answer, &self.clue_to(item)),
            characters.take(MAX_CHARACTERS),
            item.spelling
                .as_ref()
                .map_or(&self.settings.accents, |spelling| &spelling.accents),
        );
        // The teacher's limit is for Hangman. The other games are told apart by their own.
        let misses = if game == Game::Hangman {
            self.settings.misses
        } else {
            Misses::Game
        };
        Board::new(game, misses, puzzle)
    }
}
