//! A room's lessons: which one is going on, and the `recent` rounds that the room still has.

mod recent;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rules::{MARK_BYTES, RuleError};
use crate::school::{Attempt, Date, Heading, Item, Work};

pub use recent::RecentRounds;

/// A class's lesson is over once no round has begun for this long.
const MAX_BREAK: Duration = Duration::from_secs(2 * 3600);
/// Past either of these, a class whose marks are stored starts no round.
pub const MAX_MARKS: u32 = 500_000;
pub const MAX_MARKS_A_DAY: u32 = 50_000;
/// What a lesson counts for before it has a round.
const MARKS_FOR_LESSON: u32 = 50;
const SECONDS_A_DAY: u64 = 86_400;

/// What a room knows of its lessons.
#[derive(Default, Serialize, Deserialize)]
pub struct Lessons {
    /// The latest lesson. Its number is 0 until there has been one.
    #[serde(default)]
    latest: Heading,
    /// When the latest round began, while its lesson goes on.
    last_round: Option<Date>,
    /// How many marks there have been in all, and on the day of the last.
    #[serde(default)]
    marks: u32,
    #[serde(default)]
    marks_of_day: (u64, u32),
    /// It is stored apart, so that a guess does not rewrite it.
    #[serde(skip)]
    pub recent: RecentRounds,
}

impl Lessons {
    /// The number of the latest lesson, or 0.
    pub fn count(&self) -> u32 {
        self.latest.number
    }

    /// The number of the lesson that is going on.
    pub fn current(&self) -> Option<u32> {
        self.last_round.map(|_| self.count())
    }

    /// Whether a lesson is going on in which no round has begun for a long time.
    pub fn is_stale(&self, date: Date) -> bool {
        self.last_round.is_some_and(|last| last <= date - MAX_BREAK)
    }

    /// About what all its marks take in a database.
    pub fn stored_bytes(&self) -> u64 {
        u64::from(self.marks) * MARK_BYTES as u64
    }

    /// Checks that a class whose marks are stored may have more of them at `date`.
    pub fn require_space(&self, date: Date) -> Result<(), RuleError> {
        if !self.recent.is_outbox {
            Ok(())
        } else if self.marks >= MAX_MARKS {
            Err(RuleError::ClassFull)
        } else if self.marks_on(date) >= MAX_MARKS_A_DAY {
            Err(RuleError::EnoughForToday)
        } else {
            Ok(())
        }
    }

    /// Notes that a round begins at `date`. If no lesson is going on, one with this `title` opens.
    pub fn begin_round(&mut self, date: Date, title: impl FnOnce() -> String) {
        if self.last_round.replace(date).is_none() {
            self.latest = Heading {
                number: self.count().saturating_add(1),
                date,
                title: title(),
                rounds: 0,
            };
            self.count_marks(MARKS_FOR_LESSON, date);
        }
    }

    /// Adds a finished `round` and its `attempts` to the latest lesson, and gives them their id and date.
    pub fn add_round(&mut self, mut round: Item, mut attempts: Vec<Attempt>) {
        let date = self.last_round.unwrap_or(self.latest.date);
        self.latest.rounds = self.latest.rounds.saturating_add(1);
        round.id = self.latest.rounds;
        for attempt in &mut attempts {
            attempt.item = round.id;
            attempt.date = date;
        }
        self.count_marks(marks_in(&round, attempts.len()), date);
        self.recent.add(&self.latest, round, attempts);
    }

    /// Ends the lesson, so that the next round opens a new one.
    pub fn end_lesson(&mut self) {
        self.last_round = None;
    }

    /// Restores `lessons` from a record that is older than this count of them.
    pub fn adopt(&mut self, lessons: Vec<Work>) {
        for lesson in &lessons {
            let rounds = lesson.items.iter().map(|round| marks_in(round, 0));
            self.marks = rounds.fold(self.marks, u32::saturating_add);
            self.marks = self.marks.saturating_add(lesson.attempts.len() as u32);
            self.latest = Heading {
                number: lesson.number,
                date: lesson.date,
                title: lesson.title.clone(),
                rounds: lesson.items.len() as u32,
            };
        }
        self.last_round.take_if(|_| self.latest.number == 0);
        self.recent.restore(lessons.into());
    }

    /// How many marks there have been on the day of `date`.
    fn marks_on(&self, date: Date) -> u32 {
        let (day, marks) = self.marks_of_day;
        if day == date.0 / SECONDS_A_DAY {
            marks
        } else {
            0
        }
    }

    /// Counts this many more `marks` at `date`.
    fn count_marks(&mut self, marks: u32, date: Date) {
        self.marks = self.marks.saturating_add(marks);
        let today = self.marks_on(date).saturating_add(marks);
        self.marks_of_day = (date.0 / SECONDS_A_DAY, today);
    }
}

/// How many marks a `round` counts for: one for each of its `attempts` and teams, and one for each
/// [`MARK_BYTES`] of its text.
fn marks_in(round: &Item, attempts: usize) -> u32 {
    let teams = round.teams.as_ref().map_or(0, |teams| teams.in_match.len());
    (attempts + teams + round.text_length().div_ceil(MARK_BYTES)) as u32
}
