//! Where a player stands: everything that may be shown beside an event.

use std::sync::Arc;

use crate::game::{Board, DailyResult, Dictation, Game, Solo, Stage};
use crate::homework::HomeworkSnapshot;
use crate::room::{BoardView, TeamsView, Timing, Turn};
use crate::words::Day;

/// What the session expects next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Prompt {
    Game,
    List,
    Guess,
    Spelling,
    PlayAgain,
    Waiting,
    /// Nothing: it is over.
    #[default]
    Closed,
}

impl Prompt {
    /// The prompt for a player who may play on `board`.
    fn on(board: Option<&Arc<Board>>) -> Self {
        if board.is_some_and(|board| board.is_covered()) {
            Self::Spelling
        } else {
            Self::Guess
        }
    }

    /// Whether it asks for a move on a board.
    pub fn is_for_move(self) -> bool {
        matches!(self, Self::Guess | Self::Spelling)
    }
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
    /// How their room's teams stand, if it has any.
    pub teams: Option<Box<TeamsView>>,
    /// Whether the next move is this player's, and not somebody else's.
    pub is_awaited: bool,
    /// Whether they may be sent the word to say.
    pub may_hear: bool,
    /// Whether they are a class's teacher, and its marks cannot be saved just now.
    pub is_unsaved: bool,
    /// Where they stand in homework, if they are in it.
    pub homework: Option<Arc<HomeworkSnapshot>>,
}

impl View {
    /// Whether the player is in a room.
    pub fn is_in_room(&self) -> bool {
        self.room.is_some()
    }

    /// What the player's device is to say, if anything.
    pub fn dictation(&self) -> Option<Dictation> {
        match &self.homework {
            Some(snapshot) => snapshot.dictation.clone(),
            None => self.board.as_ref().filter(|_| self.may_hear)?.dictation(),
        }
    }

    /// The view of a solo player.
    pub(super) fn solo(solo: &Solo) -> Self {
        let prompt = match solo.stage() {
            Stage::ChoosingGame => Prompt::Game,
            Stage::ChoosingList => Prompt::List,
            Stage::Guessing => Prompt::on(solo.board()),
            Stage::Finished => Prompt::PlayAgain,
        };
        let board = solo.board().cloned();
        let daily_result = solo.daily_result().cloned().map(Box::new);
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
            teams: None,
            is_awaited: true,
            may_hear: true,
            is_unsaved: false,
            homework: None,
        }
    }

    /// The view of a room's member.
    pub(super) fn in_room(
        BoardView {
            board,
            may_guess,
            is_awaited,
            turn: permit,
            is_typed,
            may_hear,
            timing,
            teams,
            step,
            is_unsaved,
        }: BoardView,
    ) -> Self {
        let prompt = if may_guess {
            Prompt::on(board.as_ref())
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
            turn: permit,
            teams,
            is_awaited,
            may_hear,
            is_unsaved,
            homework: None,
        }
    }

    /// The view from a `snapshot` in homework.
    pub(super) fn in_homework(snapshot: &Arc<HomeworkSnapshot>) -> Self {
        let board = snapshot.pupil().and_then(|pupil| pupil.drill.board());
        let in_play =
            board.filter(|board| board.outcome().is_none() && snapshot.word_to_learn.is_none());
        Self {
            prompt: in_play.map_or(Prompt::Waiting, |_| Prompt::on(in_play)),
            game: board.map(|board| board.game()).unwrap_or_default(),
            board: board.cloned(),
            is_typed: true,
            step: snapshot
                .pupil()
                .map_or(1, |pupil| pupil.drill.step.number()),
            is_awaited: true,
            may_hear: true,
            homework: Some(Arc::clone(snapshot)),
            ..Self::default()
        }
    }
}
