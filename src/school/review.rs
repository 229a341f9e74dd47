//! The words that come back to one pupil because they missed them. It is worked out from their attempts alone,
//! so it follows whatever changes a mark.

use std::collections::HashMap;
use std::time::Duration;

use super::{Date, Item};
use crate::game;

const WEEK: Duration = Duration::from_secs(7 * 86_400);
/// A week counts as over this much sooner, so that a child with one lesson a week does not miss
/// their words by minutes.
const LEEWAY: Duration = Duration::from_secs(3 * 3600);
/// The weeks that a word waits after a miss, and after each right answer. One more makes it learned.
const WEEKS_TO_WAIT: [u32; 3] = [1, 2, 4];
/// The most words that a pupil is asked in any seven days.
const MAX_ASKED: usize = 5;

/// Something that bears on a word.
pub enum Event {
    /// The first attempt at this item was wrong. It has the `spelling` that it was marked by.
    Missed(Item),
    /// The word was asked in review, and this was the first attempt.
    Reviewed {
        word: String,
        attempt: game::Attempt,
    },
    Dropped(String),
}

/// A word that has been missed.
pub struct Word {
    /// As it was last missed.
    pub item: Item,
    /// How often it has been right since.
    pub rights: usize,
    /// When it comes back, unless it has been learned.
    pub due: Option<Date>,
    /// The place of its latest event among them all, which settles ties.
    order: usize,
}

/// One pupil's review.
#[derive(Default)]
pub struct Review {
    /// Each under its answer in lower case.
    words: HashMap<String, Word>,
    /// When each word was last tried, for each time that it was asked.
    asked: Vec<Date>,
}

impl Review {
    /// What comes of these `events`, for a pupil who has been `asked` words at these dates.
    pub fn new(mut events: Vec<(Date, Event)>, asked: Vec<Date>) -> Self {
        events.sort_by_key(|(date, _)| *date);
        let mut words = HashMap::new();
        for (order, (date, event)) in events.into_iter().enumerate() {
            match event {
                Event::Missed(item) => {
                    let word = Word {
                        item,
                        rights: 0,
                        due: due_after(date, 0),
                        order,
                    };
                    words.insert(word.item.answer.to_lowercase(), word);
                }
                Event::Reviewed { word, attempt } => {
                    if let Some(word) = words.get_mut(&word.to_lowercase()) {
                        word.follow(&attempt, date, order);
                    }
                }
                Event::Dropped(word) => drop(words.remove(&word.to_lowercase())),
            }
        }
        Self { words, asked }
    }

    /// The word with this `answer`, if it is in review or has been learned.
    pub fn word(&self, answer: &str) -> Option<&Word> {
        self.words.get(&answer.to_lowercase())
    }

    /// Every word: those that have been learned, and then the others as they fall due.
    pub fn words(&self) -> Vec<&Word> {
        let mut words: Vec<_> = self.words.values().collect();
        words.sort_by_key(|word| (word.due, word.order));
        words
    }

    /// The words to ask at `date`, those that have been due longest first.
    pub fn due_at(&self, date: Date) -> Vec<&Word> {
        let recent = self
            .asked
            .iter()
            .filter(|&&asked| weeks_after(asked, 1) > date);
        let mut words = self.words();
        words.retain(|word| word.due.is_some_and(|due| due <= date));
        words.truncate(MAX_ASKED.saturating_sub(recent.count()));
        words
    }

    /// The first date after `date` at which other words may be due, if nothing else happens.
    pub fn next_change(&self, date: Date) -> Date {
        let freed = self.asked.iter().map(|&asked| weeks_after(asked, 1));
        let dates = freed.chain(self.words.values().filter_map(|word| word.due));
        dates
            .filter(|&due| due > date)
            .fold(weeks_after(date, 1), Date::min)
    }
}

impl Word {
    /// Takes an `attempt` in review at `date`, which has this `order` among the events.
    fn follow(&mut self, attempt: &game::Attempt, date: Date, order: usize) {
        let Item {
            answer, spelling, ..
        } = &self.item;
        // The teacher may have accepted it since.
        let is_right_now = || {
            spelling
                .as_ref()
                .is_some_and(|spelling| game::is_right(&attempt.text, answer, spelling))
        };
        let is_right = attempt.is_right || is_right_now();
        match self.due {
            None => return,
            Some(due) if is_right && date < due => return,
            Some(_) => self.rights = if is_right { self.rights + 1 } else { 0 },
        }
        self.due = due_after(date, self.rights);
        self.order = order;
    }
}

/// When a word comes back that was tried at `date`, and has had this many `rights` in a row.
fn due_after(date: Date, rights: usize) -> Option<Date> {
    WEEKS_TO_WAIT
        .get(rights)
        .map(|&weeks| weeks_after(date, weeks))
}

/// When this many `weeks` from `date` are over.
fn weeks_after(date: Date, weeks: u32) -> Date {
    date + (WEEK * weeks - LEEWAY)
}
