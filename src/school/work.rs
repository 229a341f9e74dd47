//! Words that were set or played, and the attempts at them. Pupils are known by number, so no name is here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Date, Team, TeamRound};
use crate::game::Spelling;
use crate::stored::is_default;

/// Counts arrivals in a class, so the teacher's is 1.
pub type PupilNumber = u64;
/// Names an item within its work for good. In a lesson it is the round's number, from 1.
pub type ItemId = u32;
/// A group of a class, from 1, or else [`NO_GROUP`].
pub type Group = u32;

/// The group of a pupil who is in none, and of an item that is for everyone.
pub const NO_GROUP: Group = 0;
/// The most groups in a class.
pub const MAX_GROUPS: Group = 8;

/// What a piece of work is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkKind {
    Lesson,
    Practice,
    Test,
    /// One pupil's own practice, of words that they have missed.
    Review,
}

/// A lesson or homework, with its attempts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// From 1. Lesson 0 has no items, and carries the totals of lessons that are no longer kept.
    pub number: u32,
    pub date: Date,
    pub title: String,
    pub items: Vec<Item>,
    pub attempts: Vec<Attempt>,
    /// What each pupil did that its attempts do not show.
    pub carried: BTreeMap<PupilNumber, Totals>,
}

/// A word of homework, or a round of a lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub id: ItemId,
    /// What the teacher calls it in homework. It passes to a word that takes its place.
    #[serde(skip_serializing_if = "is_default")]
    pub number: u32,
    /// The group whose list it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub group: Group,
    pub answer: String,
    #[serde(skip_serializing_if = "is_default")]
    pub clue: String,
    /// The other spellings that the teacher has made right.
    #[serde(skip_serializing_if = "is_default")]
    pub accepted: Vec<String>,
    /// Whether it was a round of spelling.
    #[serde(skip_serializing_if = "is_default")]
    pub is_spelt: bool,
    /// How it is marked and said, in a lesson or a review. Other homework has its settings for that.
    #[serde(skip_serializing_if = "is_default")]
    pub spelling: Option<Box<Spelling>>,
    /// What counts for it that no attempt shows, such as the misses of a shared board.
    #[serde(skip_serializing_if = "is_default")]
    pub carried: WordTotals,
    #[serde(skip_serializing_if = "is_default")]
    pub teams: Option<Box<TeamRound>>,
}

/// One try by one pupil at one item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    pub pupil: PupilNumber,
    pub item: ItemId,
    /// In homework, how many words the pupil had been dealt by then. It orders their tries.
    #[serde(skip_serializing_if = "is_default")]
    pub deal: u32,
    pub date: Date,
    /// Empty if they typed no spelling, as in Hangman or on giving up.
    #[serde(skip_serializing_if = "is_default")]
    pub typed: String,
    /// The mark.
    #[serde(skip_serializing_if = "is_default")]
    pub is_right: bool,
    /// Whether it counts as solved. In a lesson, a rescue does.
    #[serde(skip_serializing_if = "is_default")]
    pub is_solved: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub misses: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub points: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Team>,
    /// Whether the word was shown first, for want of a voice and a clue.
    #[serde(skip_serializing_if = "is_default")]
    pub was_shown: bool,
    /// Whether it was written on paper, and marked by the teacher.
    #[serde(skip_serializing_if = "is_default")]
    pub is_on_paper: bool,
}

/// One player's sums over rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub played: u32,
    pub solved: u32,
    pub misses: u32,
    pub score: u64,
}

/// One word's sums over players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WordTotals {
    pub played: u32,
    pub solved: u32,
    pub misses: u64,
    /// How many were wrong at their first try.
    pub missed: u32,
}

/// A lesson's line in the list of lessons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub number: u32,
    /// When its first round began.
    pub date: Date,
    pub title: String,
    pub rounds: u32,
}

impl WorkKind {
    /// What the protocol and the database call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lesson => "lesson",
            Self::Practice => "practice",
            Self::Test => "test",
            Self::Review => "review",
        }
    }

    /// The kind of homework that is called `typed`.
    pub fn of_homework(typed: &str) -> Option<Self> {
        [Self::Practice, Self::Test]
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(typed))
    }
}

impl Totals {
    /// Adds `more`.
    pub fn add(&mut self, more: Self) {
        self.played = self.played.saturating_add(more.played);
        self.solved = self.solved.saturating_add(more.solved);
        self.misses = self.misses.saturating_add(more.misses);
        self.score = self.score.saturating_add(more.score);
    }

    /// Takes away a `part` of them.
    pub fn subtract(&mut self, part: Self) {
        self.played = self.played.saturating_sub(part.played);
        self.solved = self.solved.saturating_sub(part.solved);
        self.misses = self.misses.saturating_sub(part.misses);
        self.score = self.score.saturating_sub(part.score);
    }
}

impl WordTotals {
    /// Adds `more`.
    pub fn add(&mut self, more: Self) {
        self.played = self.played.saturating_add(more.played);
        self.solved = self.solved.saturating_add(more.solved);
        self.misses = self.misses.saturating_add(more.misses);
        self.missed = self.missed.saturating_add(more.missed);
    }

    /// What is left of them once `attempts` are taken away.
    pub fn beyond(mut self, attempts: &[Attempt]) -> Self {
        for part in attempts.iter().map(Attempt::word_totals) {
            self.played = self.played.saturating_sub(part.played);
            self.solved = self.solved.saturating_sub(part.solved);
            self.misses = self.misses.saturating_sub(part.misses);
            self.missed = self.missed.saturating_sub(part.missed);
        }
        self
    }
}

impl Attempt {
    /// What it adds to its pupil's totals.
    pub fn totals(&self) -> Totals {
        Totals {
            played: 1,
            solved: self.is_solved.into(),
            misses: self.misses,
            score: self.points,
        }
    }

    /// What it adds to its word's totals.
    pub fn word_totals(&self) -> WordTotals {
        WordTotals {
            played: 1,
            solved: self.is_solved.into(),
            misses: self.misses.into(),
            missed: (!self.is_right).into(),
        }
    }
}

impl Item {
    /// The length of its texts.
    pub fn text_length(&self) -> usize {
        let accepted: usize = self.accepted.iter().map(String::len).sum();
        self.answer.len() + self.clue.len() + accepted
    }
}
