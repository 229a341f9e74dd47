//! The finished rounds that a room has in memory. For a class on a server with a database this is an
//! outbox, which each save empties. Any other room keeps its latest rounds here.

use std::sync::Arc;

use crate::school::{Attempt, Heading, Item, PupilNumber, Work};

/// Past any of these the oldest round goes, unless this is an outbox. The players' totals stay.
const MOST_ROUNDS: usize = 1000;
const MOST_ATTEMPTS: usize = 20_000;
const MOST_TEXT: usize = 256 * 1024;

/// The rounds, lesson by lesson and the oldest first.
#[derive(Default)]
pub struct Held {
    lessons: Arc<Vec<Work>>,
    /// About how much memory they take.
    bytes: usize,
    pub is_outbox: bool,
}

impl Held {
    /// The lessons. They are in a new allocation after any change, for as long as a `Weak` is kept to
    /// the old.
    pub fn lessons(&self) -> &Arc<Vec<Work>> {
        &self.lessons
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Takes up `lessons` that were stored.
    pub fn restore(&mut self, lessons: Arc<Vec<Work>>) {
        self.lessons = lessons;
        self.measure();
    }

    /// Adds a `round` and its `attempts` to the lesson with this `heading`.
    pub fn add(&mut self, heading: &Heading, round: Item, attempts: Vec<Attempt>) {
        let lessons = Arc::make_mut(&mut self.lessons);
        let same = lessons.pop_if(|last| last.number == heading.number);
        let mut lesson = same.unwrap_or_else(|| Work {
            number: heading.number,
            date: heading.date,
            title: heading.title.clone(),
            ..Work::default()
        });
        lesson.items.push(round);
        lesson.attempts.extend(attempts);
        lessons.push(lesson);
        while !self.is_outbox && is_too_much(lessons) {
            drop_oldest_round(lessons);
        }
        self.measure();
    }

    /// Takes out the attempts and the totals of everyone who is not `known`.
    pub fn keep_only(&mut self, known: impl Fn(PupilNumber) -> bool) {
        for lesson in Arc::make_mut(&mut self.lessons) {
            lesson.attempts.retain(|attempt| known(attempt.pupil));
            lesson.carried.retain(|&pupil, _| known(pupil));
        }
        self.measure();
    }

    /// Lets go of the rounds that are in `saved`, which it held earlier.
    pub fn forget(&mut self, saved: &[Work]) {
        let Some(last) = saved.last() else {
            return;
        };
        let last_round = last.items.last().map_or(0, |round| round.id);
        let lessons = Arc::make_mut(&mut self.lessons);
        for lesson in lessons.iter_mut().filter(|own| own.number == last.number) {
            lesson.items.retain(|round| round.id > last_round);
            lesson.attempts.retain(|attempt| attempt.item > last_round);
        }
        lessons.retain(|lesson| lesson.number >= last.number && !lesson.items.is_empty());
        self.measure();
    }

    /// Brings `bytes` up to date.
    fn measure(&mut self) {
        let of_lesson = |lesson: &Work| {
            let typed: usize = lesson.attempts.iter().map(|own| own.typed.len()).sum();
            size_of::<Work>()
                + size_of_val(&lesson.items[..])
                + size_of_val(&lesson.attempts[..])
                + text_length(lesson)
                + typed
        };
        self.bytes = self.lessons.iter().map(of_lesson).sum();
    }
}

/// The length of the puzzles and clues of `lesson`.
fn text_length(lesson: &Work) -> usize {
    lesson.items.iter().map(Item::text_length).sum()
}

/// Whether `lessons` are past a bound, and have a round that could go.
fn is_too_much(lessons: &[Work]) -> bool {
    let sum = |of: fn(&Work) -> usize| lessons.iter().map(of).sum::<usize>();
    let rounds = sum(|lesson| lesson.items.len());
    let is_large =
        sum(|lesson| lesson.attempts.len()) > MOST_ATTEMPTS || sum(text_length) > MOST_TEXT;
    rounds > MOST_ROUNDS || (is_large && rounds > 1)
}

/// Drops the oldest round of `lessons`, and has its lesson carry its totals. When that has no round left,
/// lesson 0 carries them.
fn drop_oldest_round(lessons: &mut Vec<Work>) {
    let Some(index) = lessons.iter().position(|lesson| !lesson.items.is_empty()) else {
        return;
    };
    let lesson = &mut lessons[index];
    let round = lesson.items.remove(0);
    for attempt in lesson.attempts.extract_if(.., |own| own.item == round.id) {
        lesson
            .carried
            .entry(attempt.pupil)
            .or_default()
            .add(attempt.totals());
    }
    if lesson.items.is_empty() {
        let mut earlier = Work::default();
        for (pupil, totals) in lessons.drain(..=index).flat_map(|lesson| lesson.carried) {
            earlier.carried.entry(pupil).or_default().add(totals);
        }
        lessons.insert(0, earlier);
    }
}
