//! Letterbox's wording.

use super::{Page, Voice};
use crate::game::{LetterVerdict, Round};
use crate::words::Letter;

/// The voice of Letterbox.
pub struct Letterbox;

impl Voice for Letterbox {
    /// Asks for a guess.
    fn prompt(&self) -> &'static str {
        "Please enter your guess:"
    }

    /// Gives the number of letters and the empty board.
    fn opening(&self, round: &Round, page: &mut Page) {
        page.text("The word to guess has ")
            .number(round.letter_count())
            .line(" letters.");
        self.board(round, page);
    }

    /// Says whether the letter is in the word.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, round: &Round, page: &mut Page) {
        match verdict {
            LetterVerdict::Hit(_) => page.text("Nice! ").text(typed).line(" is in the word."),
            LetterVerdict::Miss => {
                misses_left(
                    round,
                    page.text(typed).text(" is not in the word. Too bad. "),
                );
            }
            LetterVerdict::Repeat => page.text(typed).line(" is not an available letter"),
        }
    }

    /// Shows the word, the available letters and the misses left.
    fn board(&self, round: &Round, page: &mut Page) {
        page.puzzle_line(round, |page| page.mask(round, "-"));
        available_letters(round, page.text("Available letters: "));
        misses_left(round, page);
    }

    /// Names the word.
    fn victory(&self, answer: &str, _: &Round, page: &mut Page) {
        page.text("Congrats, you guessed the word ")
            .text(answer)
            .line("!");
    }
}

/// Ends the line with the number of misses left.
fn misses_left(round: &Round, page: &mut Page) {
    page.number(round.misses_left().unwrap_or_default())
        .line(" incorrect guesses remaining.");
}

/// Ends the line with the unused letters, with one space for each run of used ones.
fn available_letters(round: &Round, page: &mut Page) {
    for run in round.available_runs() {
        page.text(run).text(" ");
    }
    page.trim();
    if round.alphabet().unlisted().len() > 0 {
        unlisted_letters(round, page);
    }
    page.line("");
}

/// Names the scripts that are too large to spell out, and which of their letters are used.
fn unlisted_letters(round: &Round, page: &mut Page) {
    let alphabet = round.alphabet();
    let and = if alphabet.spelling().is_empty() {
        ""
    } else {
        " and"
    };
    let scripts = alphabet.unlisted().collect::<Vec<_>>().join(" or ");
    page.text(and).text(" any ").text(&scripts).text(" letter");
    let is_unlisted = |typed: &&str| {
        Letter::of(typed, alphabet.accents()).is_some_and(|letter| !alphabet.spells(letter))
    };
    for (place, typed) in round.guesses().filter(is_unlisted).enumerate() {
        page.text(if place == 0 { " except " } else { " " })
            .text(typed);
    }
}
