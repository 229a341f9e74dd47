//! The engine, against a simple model of it and at its edges.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::seeded;
use crate::words::{Accents, Puzzle};

/// A new round of `answer`.
fn board_of(game: Game, answer: &str) -> Board {
    Board::new(
        game,
        Misses::Game,
        Puzzle::typed("list", answer, "", &Accents::Ignored).unwrap(),
    )
}

/// The board, with "_" for each hidden letter.
fn drawn(board: &Board) -> String {
    board
        .squares()
        .map(|square| square.shown().unwrap_or("_"))
        .collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn letters_play_as_the_model_says(
        game in 0..Game::ALL.len(),
        answer in "[a-hA-H]{1,6}([ '7&-][a-hA-H]{1,6}){0,2}",
        lines in prop::collection::vec("[a-rA-R0-9]?", 0..40),
    ) {
        let lives = Game::ALL[game].rules().lives.map(u32::from);
        let mut board = board_of(Game::ALL[game], &answer);
        let mut guessed = BTreeSet::new();
        for line in &lines {
            let letter = line.to_lowercase().chars().find(char::is_ascii_alphabetic);
            let expected = match letter.map(|l| (guessed.insert(l), answer.to_lowercase().matches(l).count())) {
                None => Err(Slip::NotAGuess),
                Some((false, _)) => Ok(LetterVerdict::Repeat),
                Some((true, 0)) => Ok(LetterVerdict::Miss),
                Some((true, count)) => Ok(LetterVerdict::Hit(count)),
            };
            prop_assert_eq!(board.guess(line), expected.map(Verdict::Letter));

            let is_hidden = |c: char| c.is_alphabetic() && !guessed.contains(&c.to_ascii_lowercase());
            let misses = guessed.iter().filter(|&&l| !answer.to_lowercase().contains(l)).count() as u32;
            let lost = (lives == Some(misses)).then_some(Outcome::Lost);
            let outcome = if answer.contains(is_hidden) { lost } else { Some(Outcome::Won) };
            prop_assert_eq!(drawn(&board), answer.replace(is_hidden, "_"));
            prop_assert_eq!((board.misses(), board.tries()), (misses, guessed.len() as u32));
            prop_assert_eq!(board.outcome(), outcome);
            prop_assert_eq!(board.answer(), outcome.map(|_| &*answer));
            if outcome.is_some() {
                break;
            }
        }
    }

    #[test]
    fn hints_never_end_a_round(game in 0..Game::ALL.len(), answer in "[a-z]{1,20}") {
        let mut board = board_of(Game::ALL[game], &answer);
        while let Ok(letter) = board.hint() {
            prop_assert_eq!(drawn(&board).matches(&letter).count(), answer.matches(&letter).count());
        }
        let needed = BTreeSet::from_iter(answer.chars()).len() as u32;
        prop_assert_eq!(board.misses(), needed.min(Game::ALL[game].rules().lives.map_or(needed, u32::from)) - 1);
        prop_assert_eq!(board.outcome(), None);
    }
}

#[test]
fn a_whole_answer_goes_by_its_letters() {
    let mut board = board_of(Game::Letterbox, "Crème & œuf");
    assert_eq!(board.guess("creme"), Err(Slip::NotAGuess));
    assert_eq!(board.guess("abcdefgh"), Ok(Verdict::WrongAnswer));
    assert_eq!(board.guess("ABCD EFGH"), Ok(Verdict::RepeatedAnswer));
    assert_eq!(board.guess("abcdefgi"), Ok(Verdict::WrongAnswer));
    assert_eq!(board.guess("abcdefgh"), Ok(Verdict::WrongAnswer));
    assert_eq!(board.misses(), 3);
    for typed in ["CREMEŒUF", "creme oeuf"] {
        let mut board = board_of(Game::Letterbox, "Crème & œuf");
        assert_eq!(board.guess(typed), Ok(Verdict::RightAnswer));
        assert_eq!(drawn(&board), "Crème & œuf");
    }
}

#[test]
fn a_sealed_round_shows_its_answer_only_to_a_winner() {
    let (mut lost, mut won) = (
        board_of(Game::Hangman, "cat"),
        board_of(Game::Hangman, "cat"),
    );
    lost.seal(true);
    won.seal(true);
    lost.forfeit(Outcome::GaveUp);
    won.guess("cat").unwrap();
    assert_eq!(
        (lost.answer(), drawn(&lost), won.answer()),
        (None, "___".into(), Some("cat"))
    );
}

#[test]
fn wrong_letters_in_a_huge_script_all_count_but_few_are_kept() {
    let mut board = board_of(Game::Hangman, "猫");
    for letter in '\u{4e00}'..'\u{5e00}' {
        assert_eq!(
            board.guess(&letter.to_string()),
            Ok(Verdict::Letter(LetterVerdict::Miss))
        );
    }
    assert_eq!((board.misses(), board.guesses().count()), (0x1000, 128));
    assert_eq!(board.guess("a"), Err(Slip::OutsideAlphabet));
    assert_eq!(
        board.guess("猫"),
        Ok(Verdict::Letter(LetterVerdict::Hit(1)))
    );
}

#[test]
fn a_wrong_answer_of_any_length_that_could_win_costs_a_miss() {
    let mut board = board_of(Game::Letterbox, "Straße");
    let verdicts = ["abcde", "abcdef", "abcdefg", "strasse"].map(|line| board.guess(line));
    let wrong = Ok(Verdict::WrongAnswer);
    assert_eq!(
        verdicts,
        [Err(Slip::NotAGuess), wrong, wrong, Ok(Verdict::RightAnswer)]
    );
}
