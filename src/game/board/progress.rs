//! How far a board has got, as a line that its player can keep and bring back on any connection.
//!
//! The line is a check of the puzzle, the numbers of tries, misses and hints, how the board has ended
//! or `playing`, and the letters guessed. It holds nothing that the player has not been told.

use std::borrow::Cow;

use super::{Board, Moves, TypedLetters, revealed_by};
use crate::code;
use crate::game::Outcome;
use crate::words::{self, Letter};

/// The check is too short to be a challenge code, which would lead to the answer.
const CHECK_LENGTH: u32 = 4;
/// Takes the place of the check, from a client that does not know it.
const ANY_PUZZLE: &str = "-";
const PLAYING: &str = "playing";

impl Board {
    /// How far it has got, unless it is spelt.
    pub fn progress(&self) -> Option<String> {
        let outcome = self.outcome.map_or(PLAYING, Outcome::name);
        let counts = format!(
            "{} {} {} {} {outcome}",
            self.check(),
            self.tries,
            self.misses,
            self.hints
        );
        let line = self
            .guesses()
            .fold(counts, |line, letter| line + " " + letter);
        (!self.is_spelt()).then_some(line)
    }

    /// This blank board as it was at `progress`, if that is a line about its puzzle.
    pub fn with_progress(&self, progress: &str) -> Option<Self> {
        let mut parts = progress.split_whitespace();
        parts
            .next()
            .filter(|&check| !self.is_spelt() && (check == ANY_PUZZLE || check == self.check()))?;
        let mut number = || parts.next()?.parse::<u16>().ok();
        let tries = number()?;
        let misses = number()?;
        let hints = number()?;
        let outcome = match parts.next()? {
            PLAYING => None,
            name => Some(
                Outcome::ALL
                    .into_iter()
                    .find(|outcome| outcome.name() == name)?,
            ),
        };
        let mut typed = TypedLetters::default();
        let mut shown = self.clone();
        for text in parts {
            let letter = Letter::of(text, self.alphabet().accents())
                .filter(|_| words::glyphs(text).count() == 1)?;
            typed.push(text, shown.reveal(revealed_by(letter, text)) == 0);
        }
        let is_lost = self.lives.is_some_and(|lives| misses >= lives.into());
        let outcome = outcome
            .or(shown.outcome)
            .or(is_lost.then_some(Outcome::Lost));
        Some(self.dealt_again(Moves {
            typed: Cow::Owned(typed),
            tries: tries.into(),
            misses: misses.into(),
            hints,
            outcome,
            ..Moves::default()
        }))
    }

    /// A few characters that differ from puzzle to puzzle.
    fn check(&self) -> String {
        code::encode(self.fingerprint().short_answer_hash().into(), CHECK_LENGTH)
    }
}
