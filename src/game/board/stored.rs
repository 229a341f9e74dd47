//! A board as it is stored: its puzzle's text and the moves made. They are played again to restore
//! it, since the letters' values depend on Unicode's tables.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Board, TypedLetters, revealed_by};
use crate::game::{Game, Misses, Outcome};
use crate::words::{Letter, Puzzle};

/// What cannot be worked out again.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    game: Game,
    lives: Option<u8>,
    puzzle: Cow<'a, Puzzle>,
    typed: Cow<'a, TypedLetters>,
    last_wrong_answer: &'a str,
    tries: u32,
    misses: u32,
    hints: u16,
    outcome: Option<Outcome>,
    is_sealed: bool,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            game: self.game,
            lives: self.lives,
            puzzle: Cow::Borrowed(&self.puzzle),
            typed: Cow::Borrowed(&self.typed),
            last_wrong_answer: &self.last_wrong_answer,
            tries: self.tries,
            misses: self.misses,
            hints: self.hints,
            outcome: self.outcome,
            is_sealed: self.is_sealed,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(stored)?;
        let mut board = Self::new(stored.game, Misses::Off, stored.puzzle.into_owned());
        for (typed, is_miss) in stored.typed.iter() {
            let letter = Letter::of(typed, board.alphabet().accents());
            if let Some(letter) = letter.filter(|letter| !board.guessed.contains(*letter)) {
                board.reveal(revealed_by(letter, typed));
                board.remember(letter, typed, is_miss);
            }
        }
        board.reveal(|_, _| stored.outcome == Some(Outcome::Won));
        Ok(Self {
            lives: stored.lives,
            last_wrong_answer: stored.last_wrong_answer.into(),
            tries: stored.tries,
            misses: stored.misses,
            hints: stored.hints,
            outcome: stored.outcome,
            is_sealed: stored.is_sealed,
            ..board
        })
    }
}
