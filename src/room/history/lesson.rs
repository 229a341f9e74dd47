//! One lesson's rounds and marks. It knows players by number, and holds no name.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::game::{Board, Outcome};
use crate::room::roll::{Roll, Totals};
use crate::room::{Date, MemberId};

/// The gradebook has a column for each of this many rounds.
pub const ROUNDS_WITH_MARKS: usize = 100;
/// Beyond those, a round's totals are kept while both of these bounds hold.
pub const MOST_ROUNDS: usize = 1000;
pub const MOST_TEXT: usize = 64 * 1024;

/// How one player did in one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub is_solved: bool,
    pub misses: u32,
}

/// A finished round.
#[derive(Clone, Serialize, Deserialize)]
pub struct PastRound {
    pub puzzle: String,
    pub played: usize,
    pub solved: usize,
    pub misses: u64,
    pub marks: Vec<(MemberId, Mark)>,
}

impl PastRound {
    /// A round of `puzzle` in which the players got these `marks`. On a `shared` board its misses
    /// are everyone's, and a class at one screen is one player.
    pub fn new(puzzle: &str, marks: &[(MemberId, Mark, u64)], shared: Option<&Board>) -> Self {
        let of_board = |board: &Board| Mark {
            is_solved: board.outcome() == Some(Outcome::Won),
            misses: board.misses(),
        };
        let counted: Vec<_> = match shared {
            Some(board) => vec![of_board(board); marks.len().max(1)],
            None => marks.iter().map(|&(_, mark, _)| mark).collect(),
        };
        Self {
            puzzle: puzzle.into(),
            played: counted.len(),
            solved: counted.iter().filter(|mark| mark.is_solved).count(),
            misses: counted.iter().map(|mark| u64::from(mark.misses)).sum(),
            marks: marks.iter().map(|&(id, mark, _)| (id, mark)).collect(),
        }
    }
}

/// The rounds of one sitting.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lesson {
    /// From 1.
    pub number: u32,
    /// When its first round began.
    pub date: Date,
    pub title: String,
    /// The oldest first.
    pub rounds: VecDeque<PastRound>,
    pub totals: BTreeMap<MemberId, Totals>,
}

impl Lesson {
    /// A lesson with no rounds yet.
    pub(super) fn new(number: u32, date: Date, title: String) -> Self {
        Self {
            number,
            date,
            title,
            rounds: VecDeque::new(),
            totals: BTreeMap::new(),
        }
    }

    /// Adds a `round` with its `marks` and points. It lets go of what is past the bounds, and of the
    /// totals of anyone who is no longer on the `roll`.
    pub(super) fn add(&mut self, round: PastRound, marks: &[(MemberId, Mark, u64)], roll: &Roll) {
        for &(id, mark, points) in marks {
            let totals = self.totals.entry(id).or_default();
            totals.count_round(mark.is_solved, mark.misses);
            totals.score = totals.score.saturating_add(points);
        }
        let known = BTreeSet::from_iter(roll.everyone().map(|member| member.id));
        self.totals.retain(|id, _| known.contains(id));

        self.rounds.push_back(round);
        if let Some(old) = self.rounds.iter_mut().nth_back(ROUNDS_WITH_MARKS) {
            old.marks = Vec::new();
        }
        let mut text: usize = self.rounds.iter().map(|round| round.puzzle.len()).sum();
        while self.rounds.len() > ROUNDS_WITH_MARKS
            && (self.rounds.len() > MOST_ROUNDS || text > MOST_TEXT)
        {
            text -= self.rounds.pop_front().map_or(0, |old| old.puzzle.len());
        }
    }

    /// Takes a player's marks out. The words' totals stay.
    pub(super) fn erase(&mut self, id: MemberId) {
        self.totals.remove(&id);
        for round in &mut self.rounds {
            round.marks.retain(|(own, _)| *own != id);
        }
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_round = |round: &PastRound| {
            size_of::<PastRound>() + round.puzzle.len() + size_of_val(&round.marks[..])
        };
        size_of::<Self>()
            + self.totals.len() * size_of::<(MemberId, Totals)>()
            + self.rounds.iter().map(of_round).sum::<usize>()
    }
}
