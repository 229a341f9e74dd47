//! Letterbox's wording.

use super::{Wording, Writer, misses_left, puzzle_line};
use crate::game::{Board, LetterVerdict};
use crate::words::Letter;

/// The wording of Letterbox.
pub struct Letterbox;

impl Wording for Letterbox {
    fn blurb(&self) -> &'static str {
        "find the word before your seventh miss"
    }

    /// Gives the number of letters and the empty board.
    fn opening(&self, board: &Board, out: &mut Writer) {
        out.text("The word to guess has ")
            .number(board.letter_count())
            .line(" letters.");
        self.board(board, out);
    }

    /// Says whether the letter is in the word.
    fn verdict(&self, typed: &str, verdict: LetterVerdict, board: &Board, out: &mut Writer) {
        match verdict {
            LetterVerdict::Hit(_) => out.text("Nice! ").text(typed).line(" is in the word."),
            LetterVerdict::Miss => {
                out.text(typed).text(" is not in the word. Too bad.");
                match board.misses_left() {
                    Some(left) => out
                        .text(" ")
                        .number(left)
                        .line(" incorrect guesses remaining."),
                    None => out.line(""),
                }
            }
            LetterVerdict::Repeat => out.text(typed).line(" is not an available letter"),
        }
    }

    /// Shows the word, the available letters and the misses left.
    fn board(&self, board: &Board, out: &mut Writer) {
        puzzle_line(board, out, |out| out.mask(board, "-"));
        available_letters(board, out.text("Available letters: "));
        misses_left(board, out);
    }

    /// Names the word.
    fn victory(&self, answer: &str, _: &Board, out: &mut Writer) {
        out.text("Congrats, you guessed the word ")
            .text(answer)
            .line("!");
    }
}

/// Ends the line with the unused letters, with one space for each run of used ones.
fn available_letters(board: &Board, out: &mut Writer) {
    for run in board.available_runs() {
        out.text(run).text(" ");
    }
    out.trim();
    if board.alphabet().unlisted().len() > 0 {
        unlisted_letters(board, out);
    }
    out.line("");
}

/// Names the scripts that are too large to spell out, and which of their letters are used.
fn unlisted_letters(board: &Board, out: &mut Writer) {
    let alphabet = board.alphabet();
    let and = if alphabet.spelling().is_empty() {
        ""
    } else {
        " and"
    };
    let scripts = alphabet.unlisted().collect::<Vec<_>>().join(" or ");
    out.text(and).text(" any ").text(&scripts).text(" letter");
    let is_unlisted = |typed: &&str| {
        Letter::of(typed, alphabet.accents()).is_some_and(|letter| !alphabet.spells(letter))
    };
    for (index, typed) in board.guesses().filter(is_unlisted).enumerate() {
        out.text(if index == 0 { " except " } else { " " })
            .text(typed);
    }
}
