//! One pupil's way through homework: their marks, and the word in front of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Assignment, Entry, EntryNumber};
use crate::game::{self, Attempt, Board, Outcome, Step, Verdict};
use crate::room::{Denial, MemberId};
use crate::school::{Date, Name};

/// A word is dealt until it is right, or has been tried so many times.
const MOST_TRIES: u8 = 3;
/// A missed word comes back after so many others, if there are any.
const WORDS_BETWEEN: u32 = 3;

/// A pupil.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pupil {
    pub number: MemberId,
    /// As it is spelled. It is empty once the teacher has removed them.
    pub token: String,
    pub name: Option<Name>,
    pub step: Step,
    /// When they joined, and from their first word on, when they were dealt that.
    pub(super) started: Date,
    /// When they last tried a word.
    pub(super) last_work: Option<Date>,
    pub(super) marks: BTreeMap<EntryNumber, Mark>,
    /// The current or last word.
    word: Option<(EntryNumber, Arc<Board>)>,
    deals: u32,
    /// That of the assignment when they last saw it.
    revision: u32,
}

/// How a pupil has done with one word.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    /// The first try is the mark. In plain hangman it has no text.
    pub first: Attempt,
    pub is_learned: bool,
    tries: u8,
    /// The deal on which it was last tried.
    deal: u32,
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
    pub first: Attempt,
    pub is_learned: bool,
}

impl Pupil {
    /// A pupil who joins at `date`.
    pub fn new(
        number: MemberId,
        token: String,
        name: Option<Name>,
        step: Step,
        date: Date,
    ) -> Self {
        Self {
            number,
            token,
            name,
            step,
            started: date,
            last_work: None,
            marks: BTreeMap::new(),
            word: None,
            deals: 0,
            revision: 0,
        }
    }

    /// Whether they have tried anything.
    pub fn has_worked(&self) -> bool {
        self.last_work.is_some()
    }

    /// The board of the current or last word.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.word.as_ref().map(|(_, board)| board)
    }

    /// Takes the `name` that they have typed. It is fixed once they have worked under it.
    pub fn rename(&mut self, name: Name) -> Result<(), Denial> {
        if self.has_worked() && self.name.as_ref().is_some_and(|old| *old != name) {
            return Err(Denial::NameFixed);
        }
        self.name = Some(name);
        Ok(())
    }

    /// Takes in what has become of the words. A correction can make a first attempt right, and never wrong.
    pub fn catch_up(&mut self, assignment: &Assignment) {
        let seen = std::mem::replace(&mut self.revision, assignment.revision);
        if seen == assignment.revision {
            return;
        }
        self.marks.retain(|&number, _| assignment.knows(number));
        let spelling = assignment.spelling();
        for entry in assignment
            .entries()
            .iter()
            .filter(|entry| entry.revision > seen)
        {
            if let Some(mark) = self
                .marks
                .get_mut(&entry.number)
                .filter(|own| !own.first.is_right)
            {
                mark.first.is_right = game::is_right(&mark.first.text, &entry.answer, &spelling);
                mark.is_learned |= mark.first.is_right;
            }
        }
        if let Some((number, board)) = self
            .word
            .as_mut()
            .filter(|(_, own)| own.outcome().is_none())
        {
            match assignment.entry(*number) {
                Some(entry)
                    if entry.revision <= seen || board.has_entry(&entry.answer, &entry.clue) => {}
                Some(entry) if board.tries() == 0 => *board = assignment.deal(entry).into(),
                _ => {
                    self.word = None;
                    self.step.advance();
                }
            }
        }
    }

    /// Deals the next word at `date`, unless one is still being played. Returns whether there is one.
    pub fn start(&mut self, assignment: &Assignment, date: Date) -> Result<bool, Denial> {
        if self.board().is_some_and(|board| board.outcome().is_none()) {
            return Ok(true);
        } else if assignment.entries().is_empty() {
            return Err(Denial::NoWords);
        }
        self.word = self
            .next_entry(assignment)
            .map(|entry| (entry.number, assignment.deal(entry).into()));
        if self.word.is_some() {
            self.started = if self.deals == 0 { date } else { self.started };
            self.deals = self.deals.saturating_add(1);
            self.step.advance();
        }
        Ok(self.word.is_some())
    }

    /// Plays an attempt, a letter or an answer at `date`.
    pub fn guess(
        &mut self,
        typed: &str,
        assignment: &Assignment,
        date: Date,
    ) -> Result<Verdict, Denial> {
        self.play(date, |board| {
            // The word may have been dealt days ago, and equal attempts must get equal marks.
            if board.is_covered() {
                board.set_spelling(Some(assignment.spelling()));
            }
            board.guess(typed).map_err(Denial::Slip)
        })
    }

    /// Makes a move at `date` on the word that is being played, and marks the try if that settles it.
    pub fn play<T>(
        &mut self,
        date: Date,
        make_move: impl FnOnce(&mut Board) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        let word = self
            .word
            .as_mut()
            .filter(|(_, board)| board.outcome().is_none());
        let (number, board) = word.ok_or(Denial::BetweenWords)?;
        let (board, was_settled) = (
            Arc::make_mut(board),
            self.marks
                .get(number)
                .is_some_and(|mark| mark.deal == self.deals),
        );
        let result = make_move(board)?;
        let of_outcome = |outcome| Attempt {
            text: String::new(),
            is_right: outcome == Outcome::Won,
        };
        if let Some(attempt) = board
            .attempt()
            .cloned()
            .or(board.outcome().map(of_outcome))
            .filter(|_| !was_settled)
        {
            let is_learned = attempt.is_right;
            let mark = self.marks.entry(*number).or_insert(Mark {
                first: attempt,
                is_learned,
                tries: 0,
                deal: 0,
            });
            mark.is_learned |= is_learned;
            (mark.tries, mark.deal) = (mark.tries.saturating_add(1), self.deals);
        }
        if board.outcome().is_some() {
            self.step.advance();
        }
        self.last_work = Some(date);
        Ok(result)
    }

    /// How far they have got.
    pub fn progress(&self, assignment: &Assignment) -> Progress {
        let marks = || {
            assignment
                .entries()
                .iter()
                .map(|entry| self.marks.get(&entry.number))
        };
        Progress {
            first_try: marks().flatten().filter(|mark| mark.first.is_right).count(),
            learned: marks().flatten().filter(|mark| mark.is_learned).count(),
            left: marks()
                .filter(|mark| mark.is_none_or(Mark::comes_back))
                .count(),
        }
    }

    /// How they did with each word that they have tried.
    pub fn learning(&self, assignment: &Assignment) -> Vec<Learning> {
        let line = |entry: &Entry| {
            let Mark {
                first, is_learned, ..
            } = self.marks.get(&entry.number)?.clone();
            Some(Learning {
                puzzle: entry.answer.clone(),
                first,
                is_learned,
            })
        };
        assignment.entries().iter().filter_map(line).collect()
    }

    /// A missed word whose time has come, or else a new one, or else the one that was missed longest ago.
    fn next_entry<'a>(&self, assignment: &'a Assignment) -> Option<&'a Entry> {
        let turn = |entry: &'a Entry| match self.marks.get(&entry.number) {
            None => Some(((1, 0), entry)),
            Some(mark) if !mark.comes_back() => None,
            Some(mark) if mark.deal.saturating_add(WORDS_BETWEEN) <= self.deals => {
                Some(((0, mark.deal), entry))
            }
            Some(mark) => Some(((2, mark.deal), entry)),
        };
        let waiting = assignment.entries().iter().filter_map(turn);
        waiting
            .min_by_key(|(turn, _)| *turn)
            .map(|(_, entry)| entry)
    }
}

impl Mark {
    /// Whether its word is to be dealt again.
    fn comes_back(&self) -> bool {
        !self.is_learned && self.tries < MOST_TRIES
    }
}
