//! A player's first result at each daily puzzle, which no replay changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Game, Outcome};
use crate::words::{Day, Fingerprint, ListInfo};

/// The most results kept. The oldest go first.
const MAX_KEPT: usize = 16;

/// How a daily puzzle went.
#[derive(Clone, Serialize, Deserialize)]
pub struct DailyResult {
    pub day: Day,
    pub game: Game,
    pub list: Arc<ListInfo>,
    pub is_solved: bool,
    pub misses: u32,
    pub hints: u16,
    /// A list has the same puzzle in every game, so a change of game is a replay too.
    puzzle: Fingerprint,
}

/// The results so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dailies(Vec<DailyResult>);

impl Dailies {
    /// The result that stands for the puzzle of `day` that is on `board`.
    pub fn first(&self, day: Day, board: &Board) -> Option<&DailyResult> {
        let puzzle = board.fingerprint();
        self.0
            .iter()
            .find(|result| (result.day, result.puzzle) == (day, puzzle))
    }

    /// Keeps the result on `board` unless it is a replay, and returns whether it was the first.
    pub fn keep(&mut self, day: Day, board: &Board) -> bool {
        if self.first(day, board).is_some() {
            return false;
        }
        if self.0.len() == MAX_KEPT {
            self.0.remove(0);
        }
        self.0.push(DailyResult {
            day,
            game: board.game(),
            list: Arc::clone(board.list()),
            is_solved: board.outcome() == Some(Outcome::Won),
            misses: board.misses(),
            hints: board.hints(),
            puzzle: board.fingerprint(),
        });
        true
    }
}
