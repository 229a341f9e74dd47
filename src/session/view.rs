//! Where a player stands: everything that a voice may show beside an event.

use std::sync::Arc;

use crate::game::{Board, DailyResult, Game, Solo, Stage};
use crate::room::{BoardView, Timing, Turn};
use crate::words::Day;

/// What the session expects next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Prompt {
    Game,
    List,
    Guess,
    PlayAgain,
    Waiting,
    /// Nothing: it is over.
    #[default]
    Closed,
}

/// The player's prompt and board.
#[derive(Default)]
pub struct View {
    pub prompt: Prompt,
    /// The game of the board, or the one that asks for a list.
    pub game: Game,
    /// The board being played, or the one that has just been finished.
    pub board: Option<Arc<Board>>,
    /// The day whose puzzle is on it, and once it is finished the result that stands for that day.
    pub day: Option<Day>,
    pub daily_result: Option<Box<DailyResult>>,
    /// What the player's room is doing, if they are in one.
    pub room: Option<Timing>,
    /// Whether the room's opener typed the puzzle.
    pub is_typed: bool,
    /// What `/at` takes. It is 0 once the session is over.
    pub step: u64,
    /// Whose turn it is on a shared board.
    pub turn: Option<Turn>,
    /// Whether the next move is this player's, and not somebody else's.
    pub is_awaited: bool,
}

impl View {
    /// Whether the player is in a room.
    pub fn is_in_room(&self) -> bool {
        self.room.is_some()
    }

    /// The view of a solo player.
    pub(super) fn alone(solo: &Solo) -> Self {
        let prompt = match solo.stage() {
            Stage::ChoosingGame => Prompt::Game,
            Stage::ChoosingList => Prompt::List,
            Stage::Guessing => Prompt::Guess,
            Stage::Finished => Prompt::PlayAgain,
        };
        let (board, daily_result) = (
            solo.board().cloned(),
            solo.daily_result().cloned().map(Box::new),
        );
        Self {
            prompt,
            game: solo.game(),
            board,
            day: solo.day(),
            daily_result,
            room: None,
            is_typed: false,
            step: solo.step.number(),
            turn: None,
            is_awaited: true,
        }
    }

    /// The view of a room's member.
    pub(super) fn in_room(
        BoardView {
            board,
            may_guess,
            is_awaited,
            turn,
            is_typed,
            timing,
            step,
        }: BoardView,
    ) -> Self {
        let prompt = if may_guess {
            Prompt::Guess
        } else {
            Prompt::Waiting
        };
        let game = board.as_ref().map(|board| board.game()).unwrap_or_default();
        Self {
            prompt,
            game,
            board,
            day: None,
            daily_result: None,
            room: Some(timing),
            is_typed,
            step,
            turn,
            is_awaited,
        }
    }
}
