//! Solo play, as a plain value that can be stored and resumed.

use std::sync::Arc;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::daily::Dailies;
use super::{
    Board, Capitals, Challenge, DailyResult, Game, Misses, Record, Speech, Spelling, Step,
};
use crate::stored::is_default;
use crate::words::{Accents, Day, Deck, Library, ListInfo, Puzzle, WordList};

/// When a player leaves a room, this many puzzles at most are dealt in search of one that is not
/// the room's.
const MAX_DEALS_TO_AVOID: usize = 1000;

/// What a solo player is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    #[default]
    ChoosingGame,
    ChoosingList,
    Guessing,
    Finished,
}

/// One player's game, choices and record.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Solo {
    #[serde(skip_serializing_if = "is_default")]
    stage: Stage,
    game: Game,
    /// The list being played, or `None` for the game's default.
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Arc<ListInfo>>,
    /// Whether `/list` chose it, in which case it outlasts a change of game.
    #[serde(skip_serializing_if = "is_default")]
    keeps_list: bool,
    #[serde(skip_serializing_if = "is_default")]
    misses: Misses,
    #[serde(skip_serializing_if = "Option::is_none")]
    spelling: Option<Box<SpellingChoices>>,
    /// The current or last board.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Arc<Board>>,
    /// The day whose puzzle is on that board.
    #[serde(skip_serializing_if = "Option::is_none")]
    day: Option<Day>,
    deck: Deck,
    dailies: Dailies,
    pub record: Record,
    /// It goes on counting in a room, so that it never repeats for one token.
    pub step: Step,
}

/// What a solo player has set about spelling.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SpellingChoices {
    pub is_on: bool,
    pub speech: Option<Speech>,
    /// `None` means the list's own rule.
    pub accents: Option<Accents>,
    #[serde(default)]
    pub capitals: Capitals,
}

impl SpellingChoices {
    /// Sets whether and how `board`, which is from `list`, is to be spelt.
    fn apply(&self, board: &mut Board, list: &WordList) {
        let accents = self
            .accents
            .as_ref()
            .unwrap_or(board.alphabet().accents())
            .clone();
        board.set_spelling(self.is_on.then(|| Spelling {
            accepted: Vec::new(),
            accents,
            needs_capitals: self.capitals.are_needed(list.has_lower_case()),
            speech: self.speech.clone(),
        }));
    }
}

/// Choosing what to play.
impl Solo {
    /// Goes back to the menu.
    pub fn show_menu(&mut self) {
        self.move_to(Stage::ChoosingGame);
    }

    /// Opens `game`, by asking for a list or by dealing.
    pub fn open_game(&mut self, game: Game, library: &Library, rng: &mut dyn Rng) {
        self.switch_game(game);
        if game.rules().asks_for_list {
            self.move_to(Stage::ChoosingList)
        } else {
            self.deal(library, rng)
        }
    }

    /// Deals from `list` from now on: in later games too, if it `outlasts_game`.
    pub fn choose_list(&mut self, list: &WordList, outlasts_game: bool) {
        self.list = Some(Arc::clone(list.info()));
        self.keeps_list = outlasts_game;
    }

    /// Sets the limit on misses: for this board if it has had no try, and for those that follow.
    pub fn limit_misses(&mut self, misses: Misses) {
        self.misses = misses;
        if let Some(board) = self.board.as_mut().filter(|board| board.tries() == 0) {
            Arc::make_mut(board).limit_misses(misses);
        }
    }

    /// Sets how boards are spelt: this one too, if it is being played and has had no try.
    pub fn choose_spelling(&mut self, choices: SpellingChoices, library: &Library) {
        let list = self.list(library);
        self.play(|board| choices.apply(board, list));
        self.spelling = Some(choices.into());
    }

    /// Deals the next puzzle of the current list.
    pub fn deal(&mut self, library: &Library, rng: &mut dyn Rng) {
        self.deal_avoiding(None, library, rng);
    }

    /// Deals the puzzle of `day` from the current list, as it was at `progress` if that is of the same puzzle.
    pub fn deal_daily(&mut self, day: Day, progress: &str, library: &Library) {
        self.begin(self.list(library).daily(day), Some(day), library);
        self.play(|board| {
            if let Some(left) = board.with_progress(progress) {
                *board = left;
            }
        });
    }

    /// Deals the puzzle of `challenge`, if a list has it, and stays in its game, its list and its spelling.
    pub fn accept(&mut self, challenge: Challenge, library: &Library) -> Option<()> {
        let game = challenge.game;
        let puzzle = library.find(challenge.puzzle, game.list(library, None))?;
        self.game = game;
        self.list = Some(Arc::clone(puzzle.list()));
        self.keeps_list = false;
        if challenge.is_spelt {
            self.spelling.get_or_insert_default().is_on = true;
        }
        self.begin(puzzle, None, library);
        Some(())
    }

    /// Drops the board, and any list that was chosen only for its game. This comes before entering
    /// a room.
    pub fn clear_board(&mut self) {
        self.show_menu();
        self.board = None;
        self.list.take_if(|_| !self.keeps_list);
    }

    /// Plays `game` alone after a room. The deal avoids the answer on `in_play`, the room's board,
    /// which the player could otherwise give up on to read.
    pub fn return_from_room(
        &mut self,
        game: Game,
        in_play: Option<&Board>,
        library: &Library,
        rng: &mut dyn Rng,
    ) {
        self.switch_game(game);
        self.deal_avoiding(in_play, library, rng);
    }

    /// Changes the game, and drops any list that was chosen only for the last one.
    fn switch_game(&mut self, game: Game) {
        self.game = game;
        self.list.take_if(|_| !self.keeps_list);
    }

    /// Deals the next puzzle that is not the answer on `avoided`, if the list has one.
    fn deal_avoiding(&mut self, avoided: Option<&Board>, library: &Library, rng: &mut dyn Rng) {
        let list = self.list(library);
        let mut puzzle = self.deck.deal(list, rng);
        // The rest of this pass through the list, and all of the next.
        for _ in 0..MAX_DEALS_TO_AVOID.min(list.len() * 2) {
            if !avoided.is_some_and(|board| board.has_answer_of(&puzzle)) {
                break;
            }
            puzzle = self.deck.deal(list, rng);
        }
        self.list = Some(Arc::clone(list.info()));
        self.begin(puzzle, None, library);
    }

    /// Starts a round of `puzzle`, which may be the puzzle of a `day`.
    fn begin(&mut self, puzzle: Puzzle, day: Option<Day>, library: &Library) {
        self.move_to(Stage::Guessing);
        let mut board = Board::new(self.game, self.misses, puzzle);
        if let Some(choices) = &self.spelling {
            choices.apply(&mut board, self.list(library));
        }
        self.board = Some(Arc::new(board));
        self.day = day;
    }
}

/// Playing.
impl Solo {
    /// Makes a move on the board, if one is being played.
    pub fn play<T>(&mut self, make_move: impl FnOnce(&mut Board) -> T) -> Option<T> {
        let board = Arc::make_mut(
            self.board
                .as_mut()
                .filter(|_| self.stage == Stage::Guessing)?,
        );
        let result = make_move(board);
        if board.outcome().is_some() {
            self.move_to(Stage::Finished);
        }
        Some(result)
    }

    /// Moves on, and counts the round that was being played. An unfinished one is lost once it has
    /// had a try, so that quitting saves no streak.
    fn move_to(&mut self, stage: Stage) {
        self.step.advance();
        if std::mem::replace(&mut self.stage, stage) == Stage::Guessing
            && let Some(board) = &self.board
            && (board.tries() > 0 || board.outcome().is_some())
            && self.day.is_none_or(|day| self.dailies.keep(day, board))
        {
            self.record.count(board);
        }
    }
}

/// How things stand.
impl Solo {
    /// What the player is asked.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The game being played or opened.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The player's limit on misses.
    pub fn misses(&self) -> Misses {
        self.misses
    }

    /// What the player has set about spelling.
    pub fn spelling(&self) -> SpellingChoices {
        self.spelling.as_deref().cloned().unwrap_or_default()
    }

    /// The list that the next puzzle comes from.
    pub fn list<'a>(&self, library: &'a Library) -> &'a Arc<WordList> {
        self.game.list(library, self.list.as_deref())
    }

    /// The list, unless it is only the game's default, which would change with the game.
    pub fn chosen_list(&self, library: &Library) -> Option<Arc<ListInfo>> {
        let list = self.list(library);
        (self.keeps_list || !Arc::ptr_eq(list, self.game.list(library, None)))
            .then(|| Arc::clone(list.info()))
    }

    /// The board, unless the player has left it for a menu.
    pub fn board(&self) -> Option<&Arc<Board>> {
        self.board
            .as_ref()
            .filter(|_| matches!(self.stage, Stage::Guessing | Stage::Finished))
    }

    /// The day whose puzzle is on the board.
    pub fn day(&self) -> Option<Day> {
        self.board().and(self.day)
    }

    /// The result that stands for the daily puzzle on the board, once that is finished.
    pub fn daily_result(&self) -> Option<&DailyResult> {
        self.dailies.first(
            self.day.filter(|_| self.stage == Stage::Finished)?,
            self.board()?,
        )
    }

    /// The current or last puzzle, to hand to a friend.
    pub fn challenge(&self) -> Option<Challenge> {
        self.board.as_ref().map(|board| Challenge {
            game: board.game(),
            is_spelt: board.is_spelt(),
            puzzle: board.fingerprint(),
        })
    }
}
