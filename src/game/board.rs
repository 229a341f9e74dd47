//! One board: a secret, the guesses at it and the misses.

use std::sync::Arc;

use super::{Game, Misses};
use crate::words::{self, Accents, Alphabet, Letter, LetterSet, ListInfo, Puzzle};

/// Wrong letters beyond this many still count but are not remembered, which bounds a round
/// in a script with thousands of letters. No alphabet that is spelled out reaches it.
const MOST_WRONG_LETTERS: u16 = 128;

/// A puzzle being played.
#[derive(Clone)]
pub struct Board {
    game: Game,
    /// The miss that loses, if any does.
    lives: Option<u8>,
    puzzle: Puzzle,
    cells: Box<[Cell]>,
    guessed: LetterSet,
    /// The letters in `guessed` as they were typed, each followed by a space.
    typed: String,
    last_wrong_answer: Box<[Letter]>,
    tries: u32,
    misses: u32,
    hints: u16,
    wrong_letters: u16,
    outcome: Option<Outcome>,
    /// Whether the answer stays secret after a loss, because others are still guessing it.
    is_sealed: bool,
}

/// One glyph of the puzzle, folded once so that a guess need not fold it again.
#[derive(Clone)]
struct Cell {
    letter: Option<Letter>,
    /// Its length in bytes. A whole puzzle has at most 4,000.
    length: u16,
    is_hidden: bool,
}

/// One place on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Square<'a> {
    Hidden,
    Letter(&'a str),
    /// A space, digit or sign, shown from the start.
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

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
    GaveUp,
    OutOfTime,
}

/// What a guess turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Letter(LetterVerdict),
    RightAnswer,
    WrongAnswer,
    RepeatedAnswer,
    GaveUp,
}

/// What a guess of one letter turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LetterVerdict {
    /// The letter occurs this many times.
    Hit(usize),
    Miss,
    Repeat,
}

/// Why a line is not a guess. A slip is free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    NotAGuess,
    OutsideAlphabet,
}

/// Why a hint is withheld.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoHint {
    LastLife,
    LastLetter,
}

impl Board {
    /// A blank board for `puzzle`.
    pub fn new(game: Game, misses: Misses, puzzle: Puzzle) -> Self {
        let accents = puzzle.list().alphabet().accents();
        let mut cells = Vec::with_capacity(puzzle.text().len());
        cells.extend(words::glyphs(puzzle.text()).map(|glyph| {
            let letter = Letter::of(glyph, accents);
            Cell {
                letter,
                length: glyph.len() as u16,
                is_hidden: letter.is_some(),
            }
        }));
        Self {
            game,
            lives: misses.lives(game),
            puzzle,
            cells: cells.into(),
            guessed: LetterSet::default(),
            typed: String::new(),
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
    pub fn guess(&mut self, line: &str) -> Result<Verdict, Slip> {
        if self.gives_up(line) {
            return Ok(self.give_up());
        }
        let only_glyph = words::glyphs(line)
            .next()
            .filter(|glyph| glyph.len() == line.len());
        match only_glyph.and_then(|glyph| Letter::of(glyph, self.alphabet().accents())) {
            Some(letter) if !self.alphabet().admits(letter, line) => Err(Slip::OutsideAlphabet),
            Some(letter) => Ok(Verdict::Letter(self.guess_letter(letter, line))),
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
    fn guess_letter(&mut self, letter: Letter, typed: &str) -> LetterVerdict {
        if self.guessed.contains(letter) {
            return LetterVerdict::Repeat;
        }
        let found = self.reveal(|cell| cell == letter);
        if found > 0 || self.wrong_letters < MOST_WRONG_LETTERS {
            self.wrong_letters += u16::from(found == 0);
            self.remember(letter, typed);
        }
        self.count_try(found == 0);
        if found == 0 {
            LetterVerdict::Miss
        } else {
            LetterVerdict::Hit(found)
        }
    }

    /// Plays `line` as the whole answer.
    fn guess_answer(&mut self, line: &str) -> Result<Verdict, Slip> {
        if self.is_answer(line) {
            self.reveal(|_| true);
            self.count_try(false);
            return Ok(Verdict::RightAnswer);
        }
        let letters: Box<[Letter]> = words::letters(line, self.alphabet().accents()).collect();
        if !self.could_win_with(letters.len()) {
            Err(Slip::NotAGuess)
        } else if letters == self.last_wrong_answer {
            Ok(Verdict::RepeatedAnswer)
        } else {
            self.last_wrong_answer = letters;
            self.count_try(true);
            Ok(Verdict::WrongAnswer)
        }
    }

    /// Whether an answer of `length` letters could be right. Were a wrong one free, so would be
    /// a search for the right one.
    fn could_win_with(&self, length: usize) -> bool {
        let accents = self.alphabet().accents();
        length == self.letter_count()
            || self
                .spelled_out()
                .is_some_and(|answer| length == words::letters(&answer, accents).count())
    }

    /// The answer as it may also be typed.
    fn spelled_out(&self) -> Option<String> {
        words::spelled_out(self.puzzle.text())
            .filter(|_| *self.alphabet().accents() != Accents::Strict)
    }

    /// Whether `other` would show this board's answer, whatever its clue, case and accents.
    pub fn has_answer_of(&self, other: &Puzzle) -> bool {
        let plain = |puzzle| words::letters(puzzle, &Accents::Ignored);
        self.is_answer(other.text()) || plain(other.text()).eq(plain(self.puzzle.text()))
    }

    /// Whether `line` has the puzzle's letters. By default "strasse" does for "Straße".
    pub fn is_answer(&self, line: &str) -> bool {
        let accents = self.alphabet().accents();
        let typed = || words::letters(line, accents);
        typed().eq(self.cells.iter().filter_map(|cell| cell.letter))
            || self
                .spelled_out()
                .is_some_and(|answer| typed().eq(words::letters(&answer, accents)))
    }

    /// Reveals the first hidden letter for the price of a miss, and returns its spelling.
    pub fn hint(&mut self) -> Result<String, NoHint> {
        if self.misses_left() == Some(1) {
            return Err(NoHint::LastLife);
        }
        let mut hidden = self.spelled_cells().filter(|(cell, _)| cell.is_hidden);
        let (first, spelling) = hidden.next().ok_or(NoHint::LastLetter)?;
        let has_another = hidden.any(|(cell, _)| cell.letter != first.letter);
        let letter = first
            .letter
            .filter(|_| has_another)
            .ok_or(NoHint::LastLetter)?;
        let spelling = spelling.to_owned();
        drop(hidden);

        self.reveal(|cell| cell == letter);
        self.remember(letter, &spelling);
        self.hints += 1;
        self.count_try(true);
        Ok(spelling)
    }

    /// Ends the round unsolved.
    pub fn forfeit(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// Shows the letters that are `wanted`, wins if none is left, and returns how many there were.
    fn reveal(&mut self, wanted: impl Fn(Letter) -> bool) -> usize {
        let (mut found, mut any_hidden) = (0, false);
        for cell in &mut self.cells {
            let is_found = cell.letter.is_some_and(&wanted);
            found += usize::from(is_found);
            cell.is_hidden &= !is_found;
            any_hidden |= cell.is_hidden;
        }
        if !any_hidden {
            self.outcome = Some(Outcome::Won);
        }
        found
    }

    /// Adds `letter`, spelled `typed`, to the guesses.
    fn remember(&mut self, letter: Letter, typed: &str) {
        self.guessed.insert(letter);
        // Room for a whole ordinary round, so that the list grows once.
        self.typed
            .reserve(40_usize.saturating_sub(self.typed.len()));
        self.typed.push_str(typed);
        self.typed.push(' ');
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
    fn spelled_cells(&self) -> impl Iterator<Item = (&Cell, &str)> + Clone {
        let mut rest = self.puzzle.text();
        self.cells.iter().map(move |cell| {
            let glyph;
            (glyph, rest) = rest.split_at(cell.length.into());
            (cell, glyph)
        })
    }
}

/// What the player may see.
impl Board {
    /// The board, with nothing on it that has not been earned.
    pub fn squares(&self) -> impl Iterator<Item = Square<'_>> + Clone {
        self.spelled_cells().map(|(cell, glyph)| match cell.letter {
            Some(_) if cell.is_hidden => Square::Hidden,
            Some(_) => Square::Letter(glyph),
            None => Square::Other(glyph),
        })
    }

    /// The answer, once the player may know it.
    pub fn answer(&self) -> Option<&str> {
        (self.outcome? == Outcome::Won || !self.is_sealed).then(|| self.puzzle.text())
    }

    /// The clue, in a game that gives one or for a puzzle that someone set along with one.
    pub fn clue(&self) -> Option<&str> {
        match self.game.rules().gives_clue {
            true => self.puzzle.clue().or(Some(self.list().name())),
            false => self.puzzle.clue().filter(|_| self.puzzle.is_typed()),
        }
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
        self.typed.split_terminator(' ')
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
