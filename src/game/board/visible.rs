//! What a player may see of a board.

use std::sync::Arc;

use super::Board;
use crate::game::{Game, Outcome};
use crate::words::{self, Alphabet, ListInfo};

/// One position on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Square<'a> {
    Hidden,
    Letter(&'a str),
    /// A space, digit or sign, or what is in brackets, shown from the start.
    Other(&'a str),
}

impl<'a> Square<'a> {
    /// What is on show there, if anything.
    pub fn shown(self) -> Option<&'a str> {
        match self {
            Self::Hidden => None,
            Self::Letter(glyph) | Self::Other(glyph) => Some(glyph),
        }
    }
}

impl Board {
    /// The board, with nothing on it that has not been earned. A covered one has no squares.
    pub fn squares(&self) -> impl Iterator<Item = Square<'_>> + Clone {
        let cells = if self.is_covered() { &[] } else { &*self.cells };
        let text = self.puzzle.text();
        let mut start = 0;
        cells.iter().map(move |cell| {
            let range = cell.range_from(&mut start);
            match cell.letter {
                _ if cell.is_hidden => Square::Hidden,
                Some(_) => Square::Letter(&text[range]),
                None => Square::Other(&text[range]),
            }
        })
    }

    /// The answer, once the player may know it.
    pub fn answer(&self) -> Option<&str> {
        (self.outcome? == Outcome::Won || !self.is_sealed).then(|| self.puzzle.text())
    }

    /// The clue, for which the list's name stands in if the game needs one. Until the player may know
    /// the answer, that is blanked in it.
    pub fn clue(&self) -> Option<&str> {
        let blanked = self
            .extras
            .as_ref()
            .and_then(|extras| extras.blanked_clue.as_deref());
        let has_clue = self.is_spelt() || self.game.clue_of(&self.puzzle).is_some();
        let blanked = blanked.filter(|_| has_clue && self.answer().is_none());
        let list_name = || self.game.rules().gives_clue.then(|| self.list().name());
        blanked
            .or(self.game.clue_of(&self.puzzle))
            .or(self.puzzle.clue().filter(|_| self.is_spelt()))
            .or_else(list_name)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.cells)
            + self.puzzle.text().len()
            + self.puzzle.clue().map_or(0, str::len)
    }

    /// The game that the board is played by.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The puzzle's list.
    pub fn list(&self) -> &Arc<ListInfo> {
        self.puzzle.list()
    }

    /// The puzzle's name in a challenge code.
    pub fn fingerprint(&self) -> words::Fingerprint {
        self.puzzle.fingerprint()
    }

    /// The letters that are worth guessing.
    pub fn alphabet(&self) -> &Alphabet {
        self.puzzle.list().alphabet()
    }

    /// The alphabet's letters that are yet to be guessed, as the stretches between those that are.
    pub fn available_runs(&self) -> impl Iterator<Item = &str> {
        self.alphabet().runs_without(&self.guessed)
    }

    /// The letters guessed, in the order and spelling typed.
    pub fn guesses(&self) -> impl Iterator<Item = &str> {
        self.typed.iter().map(|(typed, _)| typed)
    }

    /// The letters that missed: as the alphabet spells them, or else as they were typed.
    pub fn missed(&self) -> impl Iterator<Item = &str> {
        let missed = self.typed.iter().filter(|(_, is_miss)| *is_miss);
        missed.map(|(typed, _)| self.alphabet().spelling_of(typed).unwrap_or(typed))
    }

    /// The number of letters in the puzzle.
    pub fn letter_count(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| cell.letter.is_some())
            .count()
    }

    /// The number of letters on show.
    pub fn found_count(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| cell.letter.is_some() && !cell.is_hidden)
            .count()
    }

    /// Hits, misses and hints together.
    pub fn tries(&self) -> u32 {
        self.tries
    }

    /// Wrong letters, wrong answers and hints together.
    pub fn misses(&self) -> u32 {
        self.misses
    }

    /// The number of hints taken.
    pub fn hints(&self) -> u16 {
        self.hints
    }

    /// How many more misses lose the round, if any number does.
    pub fn misses_left(&self) -> Option<u32> {
        self.lives
            .map(|lives| u32::from(lives).saturating_sub(self.misses))
    }

    /// How the round ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
