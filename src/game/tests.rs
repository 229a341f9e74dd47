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
                None => Err(GuessError::NotAGuess),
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
    assert_eq!(board.guess("creme"), Err(GuessError::NotAGuess));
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
    let mut lost = board_of(Game::Hangman, "cat");
    let mut won = board_of(Game::Hangman, "cat");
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
    assert_eq!(board.guess("a"), Err(GuessError::OutsideAlphabet));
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
        [
            Err(GuessError::NotAGuess),
            wrong,
            wrong,
            Ok(Verdict::RightAnswer)
        ]
    );
}

/// Words in many languages, each with the single keys that type it on its ordinary keyboard.
const TYPED_WORDS: &[(&str, &str)] = &[
    ("Fußball Größe", "f u ß b a l l g r ö ß e"),
    ("cœur été", "c o e u r é t é"),
    ("año canción", "a ñ o c a n c i o n"),
    ("ĳs bĳna", "i j s b i j n a"),
    ("żółw łoś", "z o l w l o s"),
    ("İzmir ışık", "i z m i r ı ş ı k"),
    ("Việt đường", "v i e t d u o n g"),
    ("þú æði", "þ u æ ð i"),
    ("știință țară", "ş t i i n ţ ă a r"),
    ("σοφός ψυχή", "σ ο φ ο ς ψ υ χ η"),
    ("ёжик чай", "ё ж и к ч а й"),
    ("воўк лес", "в о ў к л е с"),
    ("қала өмір", "қ а л а ө м і р"),
    ("բարև տուն", "բ ա ր ե ւ տ ո ւ ն"),
    ("კატა ძაღლი", "კ ა ტ ა ძ ღ ლ ი"),
    ("שָׁלוֹם מים", "ש ל ו ם מ י"),
    ("سَمَاء أرض مدرسة", "س م ا ء أ ر ض د ة"),
    ("ﻛﺘﺎﺏ ﺳﻼﻡ", "ك ت ا ب س ل م"),
    ("مسئله خانۀ کتاب", "م س ء ی ل ه خ ا ن ک ت ب"),
    ("ٹوپی ہاتھ", "ٹ و پ ی ہ ا ت ھ"),
    ("नमस्ते क्षमा ज़रा", "न म ् त े स ष क्ष ा ज ़ र"),
    ("বাংলা সময়", "ব া ং ল স ম \u{9df}"),
    ("தமிழ் பூனை", "த ம ி ழ ் ப ூ ன ை"),
    ("తెలుగు అమ్మ", "త ె ల ు గ అ మ ్"),
    ("กิน น้ำ แมว", "ิ ก ้ ำ น แ ม ว"),
    ("ខ្មែរ ឆ្មា", "្ ម ែ ខ រ ា ឆ"),
    ("한글 닭 까치", "ㅏ ㄴ ㅎ ㅡ ㄹ ㄱ ㄷ ㄲ ㅣ ㅊ"),
    ("がっこう コーヒー", "゛ か っ こ う ー ひ"),
    ("ሰላም ድመት", "ስ ል ም ድ ት"),
    ("⽇本", "日 本"),
    ("있다 까치", "ㅅ ㅆ ㅇ ㄷ ㄱ ㅊ"),
    ("きょう", "き よ う"),
    ("അവൻ", "അ വ ന"),
    ("སྐད", "ཀ ས ད"),
    ("ײִד װאַסער", "י ד ו א ס ע ר"),
];

#[test]
fn any_word_is_won_with_single_keys_and_none_of_its_own_costs_a_life() {
    for (words, keys) in TYPED_WORDS {
        for keys in [
            Vec::from_iter(keys.split(' ')),
            Vec::from_iter(keys.rsplit(' ')),
        ] {
            let mut board = board_of(Game::Letterbox, words);
            for key in keys {
                if board.outcome().is_none() {
                    assert_ne!(
                        board.guess(key),
                        Err(GuessError::OutsideAlphabet),
                        "{key} in {words}"
                    );
                }
            }
            assert_eq!((drawn(&board), board.misses()), (words.to_string(), 0));
        }
    }
}

#[test]
fn a_key_reveals_the_syllables_that_it_starts_and_a_whole_answer_needs_their_vowels() {
    let mut board = board_of(Game::Letterbox, "한글 학교");
    let hit = |count| Ok(Verdict::Letter(LetterVerdict::Hit(count)));
    let free = Err(GuessError::RevealsNothing);
    let verdicts = ["ㅎ", "ㄴ", "ㅜ", "학", "ㅂ", "흔글 학교"].map(|line| board.guess(line));
    assert_eq!(
        verdicts,
        [
            hit(2),
            free,
            free,
            free,
            Ok(Verdict::Letter(LetterVerdict::Miss)),
            Ok(Verdict::WrongAnswer)
        ]
    );
    assert_eq!((drawn(&board), board.misses()), ("한_ 학_".into(), 2));
}

#[test]
fn a_whole_answer_may_be_spelled_out_either_way_and_have_its_brackets_or_not() {
    for pair in [
        ["FUSSBALL", "Fußball"],
        ["coeur", "cœur"],
        ["ĳs", "ijs"],
        ["բարև", "բարեւ"],
        ["quick(ly)", "quick"],
        ["l'école (f)", "l'ecole"],
    ] {
        for [answer, typed] in [pair, [pair[1], pair[0]]] {
            assert_eq!(
                board_of(Game::Hangman, answer).guess(typed),
                Ok(Verdict::RightAnswer),
                "{typed} for {answer}"
            );
        }
    }
    let mut board = board_of(Game::Hangman, "quick(ly)");
    assert_eq!(
        (drawn(&board), board.guess("y"), board.guess("quickly")),
        (
            "_____(ly)".into(),
            Err(GuessError::RevealsNothing),
            Ok(Verdict::RightAnswer)
        )
    );
    assert_eq!(
        [
            drawn(&board_of(Game::Hangman, "(all)")),
            drawn(&board_of(Game::Hangman, "a) b (c"))
        ],
        ["(___)", "_) _ (_"]
    );
}

#[test]
fn the_answer_is_blanked_in_its_clue_until_the_round_ends() {
    for (answer, clue, blanked) in [
        (
            "hop",
            "Frogs hop high. HOP! A shop, hope",
            "Frogs ___ high. ___! A shop, hope",
        ),
        ("ice cream (n)", "An ice-cream van", "An ___ van"),
        ("été", "Ete ou hiver", "___ ou hiver"),
        ("猫", "我的猫很小", "我的___很小"),
    ] {
        let mut board = Board::new(
            Game::Hangman,
            Misses::Game,
            Puzzle::typed("", answer, clue, &Accents::Ignored).unwrap(),
        );
        assert_eq!(board.clue(), Some(blanked));
        board.give_up();
        assert_eq!(board.clue(), Some(clue));
    }
}
