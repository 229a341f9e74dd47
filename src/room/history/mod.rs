//! A room's finished rounds, lesson by lesson.

mod lesson;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::MemberId;
use super::roll::Roll;
use crate::school::{Date, TeamLine};

pub use lesson::{Lesson, MOST_ROUNDS, MOST_TEXT, PastRound, ROUNDS_WITH_MARKS, RoundMark};

/// A class's lesson is over once no round has begun for this long.
const LONGEST_BREAK: Duration = Duration::from_secs(2 * 3600);
/// Past either of these, the oldest lesson goes.
const MOST_LESSONS: usize = 400;
const MOST_BYTES: usize = 16 << 20;
/// Past either of these in a day, rounds are added to the last lesson, which has bounds of its own.
/// That limits how fast a room can grow, without refusing it a round.
const MOST_LESSONS_A_DAY: usize = 24;
const MOST_BYTES_A_DAY: usize = 1 << 20;
const DAY: Duration = Duration::from_secs(86_400);

/// The lessons, the oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct History {
    /// Each is stored apart, so that a round rewrites only its own.
    #[serde(skip)]
    lessons: VecDeque<Arc<Lesson>>,
    /// About how much memory they take.
    #[serde(skip)]
    bytes: usize,
    /// The number of the latest lesson.
    count: u32,
    /// When the latest round began, while its lesson goes on.
    last_round: Option<Date>,
}

impl History {
    /// Takes up the `lessons` that were stored apart.
    pub fn restore(&mut self, lessons: Vec<Arc<Lesson>>) {
        self.lessons = lessons.into();
        self.count = self.count.max(self.last().map_or(0, |last| last.number));
        self.trim();
    }

    /// Every lesson.
    pub fn lessons(&self) -> impl DoubleEndedIterator<Item = &Arc<Lesson>> {
        self.lessons.iter()
    }

    /// The latest lesson.
    pub fn last(&self) -> Option<&Lesson> {
        self.lessons.back().map(|last| &**last)
    }

    /// The lesson that is going on.
    pub fn current(&self) -> Option<&Lesson> {
        self.last_round.and(self.last())
    }

    /// Whether a lesson is going on in which no round has begun for a long time.
    pub fn is_stale(&self, date: Date) -> bool {
        self.last_round
            .is_some_and(|last| last <= date - LONGEST_BREAK)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Notes that a round begins at `date`. If no lesson is going on, one with this `title` opens.
    pub fn begin_round(&mut self, date: Date, title: impl FnOnce() -> String) {
        let today = || self.lessons().rev().take_while(|own| own.date > date - DAY);
        if self.current().is_none()
            && today().count() < MOST_LESSONS_A_DAY
            && today().map(|own| own.bytes()).sum::<usize>() < MOST_BYTES_A_DAY
        {
            self.count = self.count.saturating_add(1);
            self.lessons
                .push_back(Lesson::new(self.count, date, title()).into());
            self.trim();
        }
        self.last_round = Some(date);
    }

    /// Adds a finished `round` to the latest lesson, with each player's mark and points in it,
    /// and the scores that the `teams` now have.
    pub fn add(
        &mut self,
        round: PastRound,
        marks: &[(MemberId, RoundMark, u64)],
        roll: &Roll,
        teams: Vec<TeamLine>,
    ) {
        if let Some(last) = self.lessons.back_mut() {
            let last = Arc::make_mut(last);
            last.add(round, marks, roll);
            last.note_teams(teams, roll);
        }
        self.trim();
    }

    /// Has the next round open a new lesson.
    pub fn end_lesson(&mut self) {
        self.last_round = None;
    }

    /// Takes a player's marks out of every lesson.
    pub fn erase(&mut self, id: MemberId) {
        for lesson in self
            .lessons
            .iter_mut()
            .filter(|own| own.totals.contains_key(&id))
        {
            Arc::make_mut(lesson).erase(id);
        }
        self.trim();
    }

    /// Measures the lessons, and lets go of those past the bounds.
    fn trim(&mut self) {
        self.bytes = self.lessons().map(|own| own.bytes()).sum();
        while self.lessons.len() > MOST_LESSONS || self.bytes > MOST_BYTES {
            self.bytes -= self.lessons.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }
}
