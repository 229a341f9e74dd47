//! One person's way through a list of items, as a plain value: the word in front of them, and their attempts.
//!
//! A room has one deal and a clock that stops. A drill has a queue of its own, and a real date. The queue
//! is worked out from the attempts, so it follows them when they are marked again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::game::{self, Board, Outcome, Step};
use crate::room::Denial;
use crate::school::{Attempt, Date, Group, Item, ItemId, NO_GROUP, PupilNumber, WorkKind};

/// In practice, a word is dealt until it is right, or has been tried so many times.
const MOST_TRIES: usize = 3;
/// A missed word comes back after so many others, if there are any.
const WORDS_BETWEEN: u32 = 3;

/// A drill.
#[derive(Clone, Default)]
pub struct Drill {
    pub pupil: PupilNumber,
    pub step: Step,
    /// When they joined, and from their first word on, when they were dealt that.
    pub started: Date,
    /// When they last made a move.
    pub last_work: Option<Date>,
    /// When they first had no word left. A word that is added later does not undo that.
    pub finished: Option<Date>,
    pub deals: u32,
    /// The current or last word.
    pub word: Option<(ItemId, Arc<Board>)>,
    /// Whether another word has taken the place of the one that they were playing.
    pub is_overtaken: bool,
    /// Whether the word has been shown to them.
    pub was_shown: bool,
    /// Those at each item are in the order in which they were made.
    pub attempts: Vec<Attempt>,
}

/// What one pupil is to be dealt.
pub struct Course<'a> {
    /// The group whose list it is.
    pub list: Group,
    pub items: Vec<&'a Item>,
    most_tries: usize,
}

impl<'a> Course<'a> {
    /// The course of a pupil in `group`, in work of this `kind` that has these `items`. One who is in no group
    /// has the first list.
    pub fn new(items: &'a [Item], group: Group, kind: WorkKind) -> Self {
        let lists = items.iter().map(|item| item.group);
        let list = match lists.filter(|&own| own != NO_GROUP).min() {
            None => NO_GROUP,
            Some(first) if group == NO_GROUP => first,
            Some(_) => group,
        };
        Self {
            list,
            items: Vec::from_iter(
                items
                    .iter()
                    .filter(|item| [NO_GROUP, list].contains(&item.group)),
            ),
            most_tries: if kind == WorkKind::Test {
                1
            } else {
                MOST_TRIES
            },
        }
    }

    /// The place in it of the item with this `id`, from 1.
    pub fn position(&self, id: ItemId) -> Option<usize> {
        Some(self.items.iter().position(|item| item.id == id)? + 1)
    }
}

/// How far a pupil has got, in words.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub first_try: usize,
    pub learned: usize,
    /// Those that will still be dealt.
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
        !self.is_learned && self.tries < course.most_tries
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

    /// The item that is being played.
    pub fn item_in_play(&self) -> Option<ItemId> {
        let (item, board) = self.word.as_ref()?;
        board.outcome().is_none().then_some(*item)
    }

    /// Has `deal` give the board for the next item of `course` at `date`, unless one is still being played.
    /// Returns whether there is a word to play.
    pub fn start(
        &mut self,
        course: &Course,
        date: Date,
        deal: impl FnOnce(&Item) -> Board,
    ) -> bool {
        if self.item_in_play().is_some() {
            return true;
        }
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
        make_move: impl FnOnce(&mut Board) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        if self.is_overtaken {
            return Err(Denial::TooLate);
        }
        let word = self
            .word
            .as_mut()
            .filter(|(_, own)| own.outcome().is_none());
        let (item, board) = word.ok_or(Denial::BetweenWords)?;
        let board = Arc::make_mut(board);
        let was_settled = board.attempt().is_some();
        let result = make_move(board)?;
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
        if board.outcome().is_some() {
            self.step.advance();
        }
        self.last_work = Some(date);
        Ok(result)
    }

    /// Takes the current or last word away, so that lines which were meant for it are late.
    pub fn drop_word(&mut self) {
        if self.item_in_play().is_some() {
            self.step.advance();
        }
        self.word = None;
    }

    /// When they finished `course`, if they have.
    pub fn finish(&self, course: &Course) -> Option<Date> {
        let has_none_left = || !course.items.is_empty() && self.progress(course).left == 0;
        self.finished
            .or_else(|| self.last_work.filter(|_| has_none_left()))
    }

    /// Keeps any finish of `course` for good.
    pub fn note_finish(&mut self, course: &Course) {
        self.finished = self.finish(course);
    }

    /// Their attempts at the items of `course`.
    pub fn attempts_in(&self, course: &Course) -> Vec<&Attempt> {
        let items = BTreeSet::from_iter(course.items.iter().map(|item| item.id));
        Vec::from_iter(self.attempts.iter().filter(|own| items.contains(&own.item)))
    }

    /// How far they have got with `course`.
    pub fn progress(&self, course: &Course) -> Progress {
        let marks = self.marks();
        let mut progress = Progress::default();
        for mark in course.items.iter().map(|item| marks.get(&item.id)) {
            progress.first_try += usize::from(mark.is_some_and(|own| own.first.is_right));
            progress.learned += usize::from(mark.is_some_and(|own| own.is_learned));
            progress.left += usize::from(mark.is_none_or(|own| own.comes_back(course)));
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
