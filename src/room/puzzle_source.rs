//! Where a room's puzzles come from: a list of the server's, or the opener's own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Context;
use crate::game::{Board, Game, Solo};
use crate::rules::settings::Order;
use crate::rules::{RuleError, Settings};
use crate::text;
use crate::words::{
    Accents, Deck, EntryError, Library, ListInfo, Puzzle, Sequence, TypedList, starts_in_lower_case,
};

/// The most entries in a room's own list.
pub const MAX_ENTRIES: usize = 1000;
/// These stand for the list's name when the opener sets a puzzle, or has added some.
const OWN_PUZZLE: &str = "Host's choice";
const OWN_LIST: &str = "Host's list";

/// The game and the lists.
#[derive(Serialize, Deserialize)]
pub struct PuzzleSource {
    pub game: Game,
    /// The list that was chosen, or `None` for the game's default.
    pub list: Option<Arc<ListInfo>>,
    deck: Deck,
    /// How many have been dealt since a fixed order began.
    #[serde(default)]
    dealt: u32,
    /// The opener's entries. While there are any, they are played in place of `list`.
    #[serde(skip)]
    pub own_list: Arc<TypedList>,
}

impl PuzzleSource {
    /// The game and the list that the opener has in `solo`.
    pub fn new(solo: &Solo, library: &Library) -> Self {
        Self {
            game: solo.game(),
            list: solo.chosen_list(library),
            deck: Deck::default(),
            dealt: 0,
            own_list: Arc::default(),
        }
    }

    /// What members are told that the list is called.
    pub fn list_name(&self, library: &Library) -> String {
        match self.own_list.len() {
            0 => self.game.list(library, self.list.as_deref()).name().into(),
            _ => OWN_LIST.into(),
        }
    }

    /// Adds an entry to the opener's list. Returns its length, and whether it had the entry.
    pub fn add(&mut self, answer: &str, clue: &str) -> Result<(usize, bool), RuleError> {
        if self.own_list.len() >= MAX_ENTRIES {
            return Err(RuleError::ListFull);
        }
        if self.own_list.len() == 0 {
            self.start_again();
        }
        let is_repeat = match Arc::make_mut(&mut self.own_list).add(answer, clue) {
            Ok(()) => false,
            Err(EntryError::Repeated) => true,
            Err(_) => return Err(RuleError::BadEntry),
        };
        Ok((self.own_list.len(), is_repeat))
    }

    /// A sealed board for the opener's `typed_puzzle`, or else for the list's next.
    pub fn deal(
        &mut self,
        typed_puzzle: Option<Puzzle>,
        settings: &Settings,
        context: &mut Context,
    ) -> Board {
        let spelling = settings.is_spelling().then(|| {
            settings.spelling(self.has_lower_case(typed_puzzle.as_ref(), context.library))
        });
        let puzzle = typed_puzzle.unwrap_or_else(|| self.next_puzzle(settings, context));
        let mut board = Board::new(self.game, settings.misses, puzzle);
        board.set_spelling(spelling);
        board.seal(true);
        board
    }

    /// Whether the opener's `typed_puzzle`, or else any entry of the list in play, starts in lower
    /// case.
    fn has_lower_case(&self, typed_puzzle: Option<&Puzzle>, library: &Library) -> bool {
        match (typed_puzzle, self.own_list.len()) {
            (Some(puzzle), _) => starts_in_lower_case(puzzle.text()),
            (None, 0) => self
                .game
                .list(library, self.list.as_deref())
                .has_lower_case(),
            (None, _) => self
                .own_list
                .entries()
                .any(|(answer, _)| starts_in_lower_case(answer)),
        }
    }

    /// Restarts a fixed order from its first puzzle.
    pub fn start_again(&mut self) {
        self.dealt = 0;
    }

    /// The next puzzle of the opener's list or, if that is empty, of the server's.
    fn next_puzzle(&mut self, settings: &Settings, context: &mut Context) -> Puzzle {
        let dealt = self.dealt as usize;
        self.dealt = self.dealt.wrapping_add(1);
        let sequence = match settings.order {
            Order::Random => None,
            Order::Listed => Some(Sequence { seed: None, dealt }),
            Order::Seeded(seed) => Some(Sequence { seed, dealt }),
        };
        let own_list = Arc::make_mut(&mut self.own_list);
        let dealt = own_list.deal(OWN_LIST, sequence, &settings.accents, context.rng);
        dealt.unwrap_or_else(|| {
            let list = self.game.list(context.library, self.list.as_deref());
            match sequence {
                Some(sequence) => list.next_in(sequence),
                None => self.deck.deal(list, context.rng),
            }
        })
    }
}

/// The puzzle that the opener sets. Others will read it, so it obeys the rules for names.
pub fn own_puzzle(clue: &str, answer: &str, accents: &Accents) -> Result<Puzzle, RuleError> {
    let is_printable = clue.chars().chain(answer.chars()).all(text::is_printable);
    Puzzle::typed(OWN_PUZZLE, answer, clue, accents)
        .ok()
        .filter(|_| is_printable)
        .ok_or(RuleError::BadPuzzle)
}

/// Whether the opener typed the puzzle on `board`.
pub fn is_typed(board: &Board) -> bool {
    [OWN_LIST, OWN_PUZZLE].contains(&board.list().name())
}
