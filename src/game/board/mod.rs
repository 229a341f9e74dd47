//! One board: a secret, the guesses at it and the misses.

mod covered;
mod progress;
mod stored;
mod typed;
mod visible;

use std::ops::Range;
use std::sync::Arc;

use self::covered::Cover;
use self::typed::TypedLetters;
use super::{Game, GuessError, HintError, LetterVerdict, Misses, Outcome, Verdict, answer};
use crate::words::{self, Accents, Keys, Letter, LetterSet, Puzzle};

pub use stored::Moves;
pub use visible::Square;

/// Wrong letters beyond this many still count but are not remembered, which bounds a round
/// in a script with thousands of letters. No alphabet that is spelled out reaches it.
const MAX_WRONG_LETTERS: u16 = 128;

/// A puzzle being played.
#[derive(Clone)]
pub struct Board {
    game: Game,
    /// How many misses lose the round, if any number does.
    lives: Option<u8>,
    puzzle: Puzzle,
    cells: Box<[Glyph]>,
    extras: Option<Arc<Extras>>,
    cover: Option<Box<Cover>>,
    guessed: LetterSet,
    typed: TypedLetters,
    last_wrong_answer: Box<str>,
    tries: u32,
    misses: u32,
    hints: u16,
    wrong_letters: u16,
    outcome: Option<Outcome>,
    /// Whether the answer stays secret after a loss, because others are still guessing it.
    is_sealed: bool,
}

/// What is worked out at the deal for the few puzzles that need it.
struct Extras {
    spellings: Vec<Box<[Letter]>>,
    blanked_clue: Option<String>,
}

/// One glyph of the puzzle, folded once so that a guess need not fold it again.
#[derive(Clone)]
struct Glyph {
    letter: Option<Letter>,
    /// Its length in bytes. A whole puzzle has at most 4,000.
    length: u16,
    is_hidden: bool,
}

impl Glyph {
    /// Where it is in the puzzle's text, given its `start`. Moves `start` on to the next glyph.
    fn range_from(&self, start: &mut usize) -> Range<usize> {
        let range = *start..*start + usize::from(self.length);
        *start = range.end;
        range
    }
}

impl Board {
    /// A blank board for `puzzle`.
    pub fn new(game: Game, misses: Misses, puzzle: Puzzle) -> Self {
        let accents = puzzle.list().alphabet().accents();
        let text = puzzle.text();
        let cell = |(glyph, is_bracketed): (&str, bool)| {
            let letter = Letter::of(glyph, accents).filter(|_| !is_bracketed);
            Glyph {
                letter,
                length: glyph.len() as u16,
                is_hidden: letter.is_some(),
            }
        };
        let mut cells = Vec::with_capacity(text.len());
        let mut spellings = Vec::new();
        if answer::is_plain(text) {
            cells.extend(words::glyphs(text).map(|glyph| cell((glyph, false))));
        } else {
            cells.extend(answer::bracketed(text).into_iter().map(cell));
            spellings = answer::spellings(text, accents);
        }
        let blanked_clue = game
            .clue_of(&puzzle)
            .and_then(|clue| answer::blanked(clue, text));
        let extras = (!spellings.is_empty() || blanked_clue.is_some()).then(|| {
            Arc::new(Extras {
                spellings,
                blanked_clue,
            })
        });
        Self {
            game,
            lives: misses.lives(game),
            puzzle,
            cells: cells.into(),
            extras,
            cover: None,
            guessed: LetterSet::default(),
            typed: TypedLetters::default(),
            last_wrong_answer: Box::default(),
            tries: 0,
            misses: 0,
            hints: 0,
            wrong_letters: 0,
            outcome: None,
            is_sealed: false,
        }
    }

    /// Changes how many misses lose.
    pub(super) fn limit_misses(&mut self, misses: Misses) {
        self.lives = misses.lives(self.game);
    }

    /// Sets whether the answer is kept from a player who did not find it.
    pub fn seal(&mut self, is_sealed: bool) {
        self.is_sealed = is_sealed;
    }

    /// Plays a trimmed line as a letter or, if it is as long as the puzzle, as the whole answer.
    pub fn guess(&mut self, line: &str) -> Result<Verdict, GuessError> {
        if self.gives_up(line) {
            return Ok(self.give_up());
        } else if self.is_covered() {
            return self.spell(line);
        }
        let only_glyph = words::glyphs(line)
            .next()
            .filter(|glyph| glyph.len() == line.len());
        match only_glyph.and_then(|glyph| Letter::of(glyph, self.alphabet().accents())) {
            Some(letter) if !self.alphabet().admits(letter, line) => {
                Err(GuessError::OutsideAlphabet)
            }
            Some(letter) => self.guess_letter(letter, line).map(Verdict::Letter),
            None => self.guess_answer(line),
        }
    }

    /// Whether `line` is the `*` that gives up, in a game that has it.
    pub fn gives_up(&self, line: &str) -> bool {
        line == "*" && self.game.rules().may_give_up
    }

    /// Ends the round at the player's wish.
    pub fn give_up(&mut self) -> Verdict {
        self.forfeit(Outcome::GaveUp);
        Verdict::GaveUp
    }

    /// Plays one letter, which the player spelled `typed`.
    fn guess_letter(&mut self, letter: Letter, typed: &str) -> Result<LetterVerdict, GuessError> {
        if self.guessed.contains(letter) {
            return Ok(LetterVerdict::Repeat);
        }
        let found = self.reveal(revealed_by(letter, typed));
        if found == 0 && self.is_free(letter, typed) {
            return Err(GuessError::RevealsNothing);
        }
        if found > 0 || self.wrong_letters < MAX_WRONG_LETTERS {
            self.remember(letter, typed, found == 0);
        }
        self.count_try(found == 0);
        Ok(if found == 0 {
            LetterVerdict::Miss
        } else {
            LetterVerdict::Hit(found)
        })
    }

    /// Whether a `letter` that reveals nothing is still no miss: it is in brackets, in œ or inside a
    /// syllable, or it is a vowel sign.
    fn is_free(&self, letter: Letter, typed: &str) -> bool {
        let is_hamza_on_letter =
            || typed == "ء" && self.puzzle.text().contains(['أ', 'إ', 'ؤ', 'ئ', 'ۀ']);
        let is_in_syllable = |keys: Keys| {
            keys.are_dependent() || self.spelled_cells().any(|(_, glyph)| keys.are_in(glyph))
        };
        self.spellings()
            .iter()
            .any(|spelling| spelling.contains(&letter))
            || is_hamza_on_letter()
            || Keys::of(typed).is_some_and(is_in_syllable)
    }

    /// Plays `line` as the whole answer.
    fn guess_answer(&mut self, line: &str) -> Result<Verdict, GuessError> {
        let typed = answer::spellings(line, self.alphabet().accents());
        let has_letters = || typed.iter().any(|letters| self.is_spelled(letters));
        // In a rescue, only the right spelling will do, or else a wrong attempt could be sent again.
        if self.is_spelt_by(line).unwrap_or_else(has_letters) {
            self.reveal(|_, _| true);
            self.count_try(false);
            return Ok(Verdict::RightAnswer);
        }
        // A wrong answer of a length that could win must cost a miss, or else a player could try
        // them all for free.
        let could_win = |length: usize| {
            length == self.letter_count()
                || self
                    .spellings()
                    .iter()
                    .any(|spelling| spelling.len() == length)
        };
        if !typed.iter().any(|letters| could_win(letters.len())) {
            return Err(GuessError::NotAGuess);
        }
        if typed.last()
            == answer::spellings(&self.last_wrong_answer, self.alphabet().accents()).last()
        {
            return Ok(Verdict::RepeatedAnswer);
        }
        self.last_wrong_answer = line.into();
        self.count_try(true);
        Ok(Verdict::WrongAnswer)
    }

    /// Whether `other` would show this board's answer, whatever its clue, case and accents.
    pub fn has_answer_of(&self, other: &Puzzle) -> bool {
        let plain = |puzzle| words::letters(puzzle, &Accents::Ignored);
        self.is_answer(other.text()) || plain(other.text()).eq(plain(self.puzzle.text()))
    }

    /// Whether its puzzle has just this `answer`.
    pub fn has_answer(&self, answer: &str) -> bool {
        self.puzzle.text() == answer
    }

    /// Whether its puzzle has just this `answer` and this `clue`, which may be empty.
    pub fn has_entry(&self, answer: &str, clue: &str) -> bool {
        (self.puzzle.text(), self.puzzle.clue().unwrap_or("")) == (answer, clue)
    }

    /// Whether `line` is the answer, in any of the ways that it may be typed.
    pub fn is_answer(&self, line: &str) -> bool {
        answer::spellings(line, self.alphabet().accents())
            .iter()
            .any(|letters| self.is_spelled(letters))
    }

    /// Whether `letters` spell the answer.
    fn is_spelled(&self, letters: &[Letter]) -> bool {
        self.cells
            .iter()
            .filter_map(|cell| cell.letter)
            .eq(letters.iter().copied())
            || self
                .spellings()
                .iter()
                .any(|spelling| **spelling == *letters)
    }

    /// The ways to type the answer, unless the board's letters are the only one.
    fn spellings(&self) -> &[Box<[Letter]>] {
        self.extras.as_ref().map_or(&[], |extras| &extras.spellings)
    }

    /// Reveals the first hidden letter for the price of a miss, and returns its spelling.
    pub fn hint(&mut self) -> Result<String, HintError> {
        if self.is_covered() {
            return Err(HintError::Covered);
        } else if self.misses_left() == Some(1) {
            return Err(HintError::LastLife);
        }
        let hidden = self
            .spelled_cells()
            .filter_map(|(cell, glyph)| Some((cell.letter.filter(|_| cell.is_hidden)?, glyph)));
        let (letter, spelling) = hidden.clone().next().ok_or(HintError::LastLetter)?;
        let is_revealed = revealed_by(letter, spelling);
        let spelling = spelling.to_owned();
        if hidden
            .into_iter()
            .all(|(letter, glyph)| is_revealed(letter, glyph))
        {
            return Err(HintError::LastLetter);
        }
        self.reveal(is_revealed);
        self.remember(letter, &spelling, false);
        self.hints = self.hints.saturating_add(1);
        self.count_try(true);
        Ok(spelling)
    }

    /// Ends the round unsolved.
    pub fn forfeit(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// Shows the hidden letters that are `wanted`, wins if none is left, and returns how many.
    fn reveal(&mut self, wanted: impl Fn(Letter, &str) -> bool) -> usize {
        let text = self.puzzle.text();
        let mut found = 0;
        let mut any_hidden = false;
        let mut start = 0;
        for cell in &mut self.cells {
            // Unlike indexing, `get` costs nothing where `wanted` ignores the glyph.
            let glyph = text.get(cell.range_from(&mut start)).unwrap_or_default();
            if cell.is_hidden && cell.letter.is_some_and(|letter| wanted(letter, glyph)) {
                cell.is_hidden = false;
                found += 1;
            }
            any_hidden |= cell.is_hidden;
        }
        if !any_hidden {
            self.outcome = Some(Outcome::Won);
        }
        found
    }

    /// Adds `letter`, spelled `typed`, to the guesses.
    fn remember(&mut self, letter: Letter, typed: &str, is_miss: bool) {
        self.guessed.insert(letter);
        self.wrong_letters = self.wrong_letters.saturating_add(is_miss.into());
        self.typed.push(typed, is_miss);
    }

    /// Counts a try, and loses the round if it was the last miss.
    fn count_try(&mut self, is_miss: bool) {
        self.tries = self.tries.saturating_add(1);
        self.misses = self.misses.saturating_add(is_miss.into());
        if self.misses_left() == Some(0) {
            self.forfeit(Outcome::Lost);
        }
    }

    /// Each cell with its text.
    fn spelled_cells(&self) -> impl Iterator<Item = (&Glyph, &str)> + Clone {
        let text = self.puzzle.text();
        let mut start = 0;
        self.cells
            .iter()
            .map(move |cell| (cell, &text[cell.range_from(&mut start)]))
    }
}

/// Tells whether a letter, with its spelling, is revealed by the guess `letter`, spelled `typed`. A
/// key reveals each syllable that starts with it.
fn revealed_by(letter: Letter, typed: &str) -> impl Fn(Letter, &str) -> bool + use<> {
    let keys = Keys::of(typed);
    move |other, glyph| other == letter || keys.as_ref().is_some_and(|keys| keys.start(glyph))
}
