//! What a move on a board can come to.

use serde::{Deserialize, Serialize};

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
    GaveUp,
    OutOfTime,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 4] = [Self::Won, Self::Lost, Self::GaveUp, Self::OutOfTime];

    /// What JSON and the metrics call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::GaveUp => "gave_up",
            Self::OutOfTime => "out_of_time",
        }
    }
}

/// What a guess turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Letter(LetterVerdict),
    RightAnswer,
    WrongAnswer,
    RepeatedAnswer,
    GaveUp,
    RightSpelling,
    WrongSpelling,
}

/// What a guess of one letter turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LetterVerdict {
    /// The letter occurs this many times.
    Hit(usize),
    Miss,
    Repeat,
}

/// Why a line is not a guess. It costs no miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuessError {
    NotAGuess,
    /// The board is covered, and the line has no letter.
    NotAnAttempt,
    OutsideAlphabet,
    /// The key is part of the puzzle, or is a vowel sign, but stands for no hidden letter.
    RevealsNothing,
}

/// Why a hint is withheld.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HintError {
    Covered,
    LastLife,
    LastLetter,
}
