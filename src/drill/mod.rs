//! One person's way through a list of items, as a plain value: the word in front of them, and their attempts.
//!
//! A room has one deal and a clock that stops. A drill has a queue of its own, and a real date. The queue
//! is worked out from the attempts, so it follows them when they are marked again.

mod course;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use crate::game::{self, Board, Outcome, Step};
use crate::rules::RuleError;
use crate::school::{Attempt, Date, Item, ItemId, PupilNumber};

pub use course::Course;

/// A missed word comes back after this many others, if there are any.
const WORDS_BETWEEN: u32 = 3;

/// One pupil's progress in one piece of homework.
#[derive(Clone, Default)]
pub struct Drill {
    pub pupil: PupilNumber,
    pub step: Step,
    /// When they were dealt their first word or, until then, when they joined.
    pub started: Date,
    /// When they last made a move.
    pub last_work: Option<Date>,
    /// When they first had no word left. A word that is added later does not undo that.
    pub finished: Option<Date>,
    pub deals: u32,
    /// The current or last word.
    pub word: Option<(ItemId, Arc<Board>)>,
    pub activity: Activity,
    /// Whether they have seen any word before they were asked it.
    pub has_studied: bool,
    /// Whether another word has taken the place of the one that they were playing.
    pub is_overtaken: bool,
    /// Whether the word has been shown to them.
    pub was_shown: bool,
    /// For any one item, they are in the order in which they were made.
    pub attempts: Vec<Attempt>,
}

/// What the word in front of a pupil is for. Only one that is asked leaves a mark.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    #[default]
    Asked,
    /// To be looked at, and then covered.
    Look,
    /// To be written, now that it is covered.
    Write,
    Game,
}

/// How far a pupil has got, in words.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub first_try: usize,
    pub learned: usize,
    /// The words that will still be dealt.
    pub left: usize,
}

/// What a pupil who has finished is told of one word.
pub struct Learning {
    pub puzzle: String,
    pub first: game::Attempt,
    pub is_learned: bool,
}

/// How a pupil has done with one word.
struct Mark<'a> {
    first: &'a Attempt,
    is_learned: bool,
    tries: usize,
    last_deal: u32,
}

impl Mark<'_> {
    /// Whether its word is to be dealt again in `course`.
    fn comes_back(&self, course: &Course) -> bool {
        !self.is_learned && self.tries < course.max_tries
    }
}

impl Drill {
    /// Whether they have tried anything.
    pub fn has_worked(&self) -> bool {
        self.last_work.is_some()
    }

    /// The board of the current or last word.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.word.as_ref().map(|(_, board)| board)
    }

    /// Whether they have been given any word, to learn or to answer.
    pub fn has_begun(&self) -> bool {
        self.deals > 0 || self.has_studied
    }

    /// Whether they have made an attempt at the item with this `id`.
    pub fn has_tried(&self, id: ItemId) -> bool {
        self.attempts.iter().any(|attempt| attempt.item == id)
    }

    /// The item that is being played, for a mark or for none.
    pub fn item_in_play(&self) -> Option<ItemId> {
        let (item, board) = self.word.as_ref()?;
        board.outcome().is_none().then_some(*item)
    }

    /// The item that they are being asked.
    pub fn item_asked(&self) -> Option<ItemId> {
        self.item_in_play()
            .filter(|_| self.activity == Activity::Asked)
    }

    /// Puts the `board` of the item with this `id` in front of them, for an `activity` that leaves no mark. A word
    /// that they were being asked is dealt again later.
    pub fn begin(&mut self, activity: Activity, id: ItemId, board: Board) -> Result<(), RuleError> {
        // Dealing it again would wipe out their misses, or that they were shown it.
        let has_moved =
            |board: &Arc<Board>| board.attempt().is_none() && (self.was_shown || board.tries() > 0);
        if self.item_asked().is_some() && self.board().is_some_and(has_moved) {
            return Err(RuleError::WordInPlay);
        }
        self.has_studied |= activity == Activity::Look || !self.has_tried(id);
        self.is_overtaken = false;
        self.activity = activity;
        self.word = Some((id, board.into()));
        self.step.advance();
        Ok(())
    }

    /// Starts the next item of `course` at `date`, on the board that `deal` gives, unless one is
    /// still being played. Returns whether there is a word to play.
    pub fn start(
        &mut self,
        course: &Course,
        date: Date,
        deal: impl FnOnce(&Item) -> Board,
    ) -> bool {
        if self
            .item_asked()
            .is_some_and(|id| course.position(id).is_some())
        {
            return true;
        }
        self.drop_word();
        self.is_overtaken = false;
        self.was_shown = false;
        self.word = self
            .next_item(course)
            .map(|item| (item.id, deal(item).into()));
        if self.word.is_some() {
            if self.deals == 0 {
                self.started = date;
            }
            self.deals = self.deals.saturating_add(1);
            self.step.advance();
        }
        self.word.is_some()
    }

    /// Makes a move at `date` on the word that is being played. If that settles the try, it adds the
    /// attempt, with what was `typed` for it.
    pub fn play<T>(
        &mut self,
        typed: &str,
        date: Date,
        make_move: impl FnOnce(&mut Board) -> Result<T, RuleError>,
    ) -> Result<T, RuleError> {
        if self.is_overtaken {
            return Err(RuleError::TooLate);
        } else if self.activity == Activity::Look {
            return Err(RuleError::CoverFirst);
        }
        let word = self
            .word
            .as_mut()
            .filter(|(_, board)| board.outcome().is_none());
        let (item, board) = word.ok_or(RuleError::BetweenWords)?;
        let board = Arc::make_mut(board);
        let was_settled = board.attempt().is_some();
        let result = make_move(board)?;
        if board.outcome().is_some() {
            self.step.advance();
        }
        if self.activity != Activity::Asked {
            return Ok(result);
        }
        let mark = match (board.attempt(), board.outcome()) {
            _ if was_settled => None,
            (Some(spelt), _) => Some((game::Attempt::harmless(typed), spelt.is_right)),
            (None, outcome) => outcome.map(|outcome| (String::new(), outcome == Outcome::Won)),
        };
        self.attempts.extend(mark.map(|(typed, is_right)| Attempt {
            pupil: self.pupil,
            item: *item,
            deal: self.deals,
            date,
            typed,
            is_right,
            is_solved: is_right,
            was_shown: self.was_shown,
            ..Attempt::default()
        }));
        self.last_work = Some(date);
        Ok(result)
    }

    /// Takes the current or last word away, so that lines which were meant for it are late.
    pub fn drop_word(&mut self) {
        if self.item_in_play().is_some() {
            self.step.advance();
        }
        self.word = None;
        self.activity = Activity::Asked;
    }

    /// When they finished `course`, if they have.
    pub fn finish(&self, course: &Course) -> Option<Date> {
        let has_none_left = || !course.items.is_empty() && self.progress(course).left == 0;
        self.finished
            .or_else(|| self.last_work.filter(|_| has_none_left()))
    }

    /// Records the date if they have finished `course`, so that adding a word later does not undo
    /// it.
    pub fn note_finish(&mut self, course: &Course) {
        self.finished = self.finish(course);
    }

    /// Their attempts at the items of `course`.
    pub fn attempts_in(&self, course: &Course) -> Vec<&Attempt> {
        let items: BTreeSet<_> = course.items.iter().map(|item| item.id).collect();
        self.attempts
            .iter()
            .filter(|attempt| items.contains(&attempt.item))
            .collect()
    }

    /// How far they have got with `course`.
    pub fn progress(&self, course: &Course) -> Progress {
        let marks = self.marks();
        let mut progress = Progress::default();
        for mark in course.items.iter().map(|item| marks.get(&item.id)) {
            progress.first_try += usize::from(mark.is_some_and(|mark| mark.first.is_right));
            progress.learned += usize::from(mark.is_some_and(|mark| mark.is_learned));
            progress.left += usize::from(mark.is_none_or(|mark| mark.comes_back(course)));
        }
        progress
    }

    /// How they did with each item of `course` that they have tried.
    pub fn learning(&self, course: &Course) -> Vec<Learning> {
        let marks = self.marks();
        let line = |item: &&Item| {
            let mark = marks.get(&item.id)?;
            Some(Learning {
                puzzle: item.answer.clone(),
                first: game::Attempt::marked(&mark.first.typed, mark.first.is_right),
                is_learned: mark.is_learned,
            })
        };
        course.items.iter().filter_map(line).collect()
    }

    /// Their mark for each item that they have tried.
    fn marks(&self) -> BTreeMap<ItemId, Mark<'_>> {
        let mut marks = BTreeMap::new();
        for attempt in &self.attempts {
            let mark = marks.entry(attempt.item).or_insert(Mark {
                first: attempt,
                is_learned: false,
                tries: 0,
                last_deal: 0,
            });
            mark.is_learned |= attempt.is_right;
            mark.tries += 1;
            mark.last_deal = attempt.deal;
        }
        marks
    }

    /// A missed word whose time has come, or else a new one, or else the one that was missed longest ago.
    fn next_item<'a>(&self, course: &Course<'a>) -> Option<&'a Item> {
        let marks = self.marks();
        let turn = |item: &Item| match marks.get(&item.id) {
            None => Some((1, 0)),
            Some(mark) if !mark.comes_back(course) => None,
            Some(mark) if mark.last_deal.saturating_add(WORDS_BETWEEN) <= self.deals => {
                Some((0, mark.last_deal))
            }
            Some(mark) => Some((2, mark.last_deal)),
        };
        let waiting = course
            .items
            .iter()
            .filter_map(|&item| Some((turn(item)?, item)));
        waiting.min_by_key(|(turn, _)| *turn).map(|(_, item)| item)
    }
}
