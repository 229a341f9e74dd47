//! The finished rounds that a room has in memory. For a class on a server with a database this is an
//! outbox, which each save empties. Any other room keeps its latest rounds here.

use std::sync::Arc;

use crate::school::{Attempt, Heading, Item, PupilNumber, Work};

/// Past any of these the oldest rounds go, unless this is an outbox. The players' totals stay.
const MAX_ROUNDS: usize = 1000;
const MAX_ATTEMPTS: usize = 20_000;
const MAX_TEXT: usize = 256 * 1024;
/// One round in this many goes at once, so that few rounds pay for moving the rest.
const SHARE_DROPPED: usize = 8;

/// The rounds, lesson by lesson and the oldest first.
#[derive(Default)]
pub struct RecentRounds {
    lessons: Arc<Vec<Work>>,
    size: Size,
    pub is_outbox: bool,
}

/// How much some rounds have.
#[derive(Default)]
struct Size {
    rounds: usize,
    attempts: usize,
    /// The length of their puzzles and clues, and of what was typed.
    text: usize,
    typed: usize,
}

impl RecentRounds {
    /// The lessons. They are in a new allocation after any change, for as long as a `Weak` is kept to
    /// the old.
    pub fn lessons(&self) -> &Arc<Vec<Work>> {
        &self.lessons
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.lessons.len() * size_of::<Work>()
            + self.size.rounds * size_of::<Item>()
            + self.size.attempts * size_of::<Attempt>()
            + self.size.text
            + self.size.typed
    }

    /// Restores `lessons` that were stored.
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
        self.size.add(std::slice::from_ref(&round), &attempts);
        lesson.items.push(round);
        lesson.attempts.extend(attempts);
        lessons.push(lesson);
        while !self.is_outbox && self.size.is_too_much() {
            let count = self.size.rounds.div_ceil(SHARE_DROPPED);
            drop_oldest(Arc::make_mut(&mut self.lessons), count);
            self.measure();
        }
    }

    /// Takes out the attempts and the totals of everyone who is not `known`.
    pub fn keep_only(&mut self, known: impl Fn(PupilNumber) -> bool) {
        for lesson in Arc::make_mut(&mut self.lessons) {
            lesson.attempts.retain(|attempt| known(attempt.pupil));
            lesson.carried.retain(|&pupil, _| known(pupil));
        }
        self.measure();
    }

    /// Drops the rounds that have been `saved`.
    pub fn forget(&mut self, saved: &[Work]) {
        let Some(last) = saved.last() else {
            return;
        };
        let last_round = last.items.last().map_or(0, |round| round.id);
        let lessons = Arc::make_mut(&mut self.lessons);
        for lesson in lessons
            .iter_mut()
            .filter(|lesson| lesson.number == last.number)
        {
            lesson.items.retain(|round| round.id > last_round);
            lesson.attempts.retain(|attempt| attempt.item > last_round);
        }
        lessons.retain(|lesson| lesson.number >= last.number && !lesson.items.is_empty());
        self.measure();
    }

    /// Brings `size` up to date.
    fn measure(&mut self) {
        self.size = Size::default();
        for lesson in self.lessons.iter() {
            self.size.add(&lesson.items, &lesson.attempts);
        }
    }
}

impl Size {
    /// Counts these `rounds` and `attempts` too.
    fn add(&mut self, rounds: &[Item], attempts: &[Attempt]) {
        self.rounds += rounds.len();
        self.attempts += attempts.len();
        self.text += rounds.iter().map(Item::text_length).sum::<usize>();
        self.typed += attempts
            .iter()
            .map(|attempt| attempt.typed.len())
            .sum::<usize>();
    }

    /// Whether it is past a bound, and has a round that could go.
    fn is_too_much(&self) -> bool {
        let is_large = self.attempts > MAX_ATTEMPTS || self.text > MAX_TEXT;
        self.rounds > MAX_ROUNDS || (is_large && self.rounds > 1)
    }
}

/// Drops the oldest rounds of `lessons`, and adds their totals to what each lesson carries. When a
/// lesson has no round left, lesson 0 carries its totals.
fn drop_oldest(lessons: &mut Vec<Work>, mut count: usize) {
    for lesson in lessons.iter_mut() {
        let own_count = count.min(lesson.items.len());
        count -= own_count;
        let Some(last) = lesson.items.drain(..own_count).next_back() else {
            continue;
        };
        for attempt in lesson
            .attempts
            .extract_if(.., |attempt| attempt.item <= last.id)
        {
            let carried = lesson.carried.entry(attempt.pupil).or_default();
            carried.add(attempt.totals());
        }
    }
    let emptied = lessons
        .iter()
        .take_while(|lesson| lesson.items.is_empty())
        .count();
    if emptied > 0 {
        let mut earlier = Work::default();
        for (pupil, totals) in lessons.drain(..emptied).flat_map(|lesson| lesson.carried) {
            earlier.carried.entry(pupil).or_default().add(totals);
        }
        lessons.insert(0, earlier);
    }
}
