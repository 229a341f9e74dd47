//! What a teacher can read afterwards: how each player did, and each word.

mod of_room;

use std::sync::Arc;

use super::{Lesson, MemberId};
use crate::game::Attempt;
use crate::school::{Date, Name, Team, TeamLine};

/// The report of a room, or of homework.
#[derive(Default)]
pub struct Report {
    /// In order of arrival.
    pub players: Vec<PlayerLine>,
    /// The hardest first.
    pub words: Vec<WordLine>,
    /// The puzzles that the players' marks are for, the oldest first.
    pub rounds: Vec<String>,
    /// The lesson that it is about, unless it has the running totals.
    pub lesson: Option<Arc<Lesson>>,
    /// Every lesson that has a finished round, the oldest first.
    pub lessons: Vec<Arc<Lesson>>,
    /// Those of that lesson, or else of the latest.
    pub teams: Vec<TeamLine>,
    pub is_homework: bool,
}

/// One player's totals.
#[derive(Default)]
pub struct PlayerLine {
    pub number: MemberId,
    /// The name that they typed or, where names are shown, went by.
    pub name: Option<Name>,
    /// What the others saw in its place.
    pub alias: Option<Name>,
    pub team: Option<Team>,
    pub has_left: bool,
    pub played: u32,
    pub solved: u32,
    pub misses: u32,
    pub score: u64,
    /// Whether they solved each of the report's rounds, if they played it.
    pub marks: Vec<Option<bool>>,
    /// If any word was spelt, or it is homework.
    pub spelling: Option<SpellingLine>,
    pub homework: Option<HomeworkLine>,
}

/// How one player spelt.
pub struct SpellingLine {
    /// Their first attempt at each of the report's words.
    pub attempts: Vec<Option<Attempt>>,
    /// How many words they got right on any try.
    pub learned: usize,
}

/// How one pupil did their homework.
pub struct HomeworkLine {
    /// Unless they have been removed.
    pub token: Option<String>,
    pub started: Date,
    pub finished: Option<Date>,
    pub is_late: bool,
    /// Whether another pupil's name looks like theirs.
    pub shares_name: bool,
}

/// One word's totals.
#[derive(Default)]
pub struct WordLine {
    pub puzzle: String,
    pub played: usize,
    pub solved: usize,
    pub misses: u64,
    /// How many missed it at once, and its clue, if it was spelt or is homework.
    pub missed: Option<usize>,
    pub clue: Option<String>,
    /// Its entry's number in homework.
    pub number: Option<u32>,
}

impl SpellingLine {
    /// How many words they got right at once.
    pub fn first_try(&self) -> usize {
        self.attempts
            .iter()
            .flatten()
            .filter(|own| own.is_right)
            .count()
    }
}

impl WordLine {
    /// Misses for each who played it.
    pub fn average_misses(&self) -> f64 {
        self.misses as f64 / self.played.max(1) as f64
    }

    /// Sorts `words`, the hardest first: by the share who missed them, and then by their misses.
    pub fn sort(words: &mut [Self]) {
        let share = |word: &Self| {
            let missed = word
                .missed
                .unwrap_or(word.played.saturating_sub(word.solved));
            missed as f64 / word.played.max(1) as f64
        };
        words.sort_by(|a, b| {
            share(b)
                .total_cmp(&share(a))
                .then(b.average_misses().total_cmp(&a.average_misses()))
        });
    }
}
