//! A board as it is stored: its puzzle's text and the moves made. They are played again to restore
//! it, since the letters' values depend on Unicode's tables.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, TypedLetters, revealed_by};
use crate::game::{Attempt, Game, Misses, Outcome, Spelling};
use crate::stored::is_default;
use crate::words::{Letter, Puzzle};

/// What cannot be worked out again.
#[derive(Serialize, Deserialize)]
struct StoredBoard<'a> {
    game: Game,
    lives: Option<u8>,
    puzzle: Cow<'a, Puzzle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spelling: Option<Spelling>,
    moves: Moves<'a>,
}

/// What has been done to a board since it was dealt.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Moves<'a> {
    pub(super) typed: Cow<'a, TypedLetters>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) last_wrong_answer: Cow<'a, str>,
    pub(super) tries: u32,
    pub(super) misses: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) hints: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) outcome: Option<Outcome>,
    pub(super) is_sealed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) attempt: Option<Attempt>,
}

impl Board {
    /// What has been done to it.
    pub fn moves(&self) -> Moves<'_> {
        Moves {
            typed: Cow::Borrowed(&self.typed),
            last_wrong_answer: Cow::Borrowed(&self.last_wrong_answer),
            tries: self.tries,
            misses: self.misses,
            hints: self.hints,
            outcome: self.outcome,
            is_sealed: self.is_sealed,
            attempt: self.attempt().cloned(),
        }
    }

    /// Another board of the same deal, on which `moves` have been made.
    pub fn dealt_again(&self, moves: Moves) -> Self {
        let blank = Self {
            lives: self.lives,
            extras: self.extras.clone(),
            cover: self.cover.clone(),
            ..Self::new(self.game, Misses::Off, self.puzzle.clone())
        };
        blank.after(moves)
    }

    /// This blank board once `moves` have been made on it.
    fn after(self, moves: Moves) -> Self {
        let mut board = self;
        if let Some(cover) = &mut board.cover {
            cover.attempt = moves.attempt;
        }
        for (typed, is_miss) in moves.typed.iter() {
            let letter = Letter::of(typed, board.alphabet().accents());
            if let Some(letter) = letter.filter(|letter| !board.guessed.contains(*letter)) {
                board.reveal(revealed_by(letter, typed));
                board.remember(letter, typed, is_miss);
            }
        }
        board.reveal(|_, _| moves.outcome == Some(Outcome::Won));
        Self {
            last_wrong_answer: moves.last_wrong_answer.into(),
            tries: moves.tries,
            misses: moves.misses,
            hints: moves.hints,
            outcome: moves.outcome,
            is_sealed: moves.is_sealed,
            ..board
        }
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredBoard {
            game: self.game,
            lives: self.lives,
            puzzle: Cow::Borrowed(&self.puzzle),
            spelling: self.cover.as_ref().map(|cover| cover.spelling.clone()),
            moves: self.moves(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let stored = StoredBoard::deserialize(stored)?;
        let mut board = Self::new(stored.game, Misses::Off, stored.puzzle.into_owned());
        board.lives = stored.lives;
        board.set_spelling(stored.spelling);
        Ok(board.after(stored.moves))
    }
}
