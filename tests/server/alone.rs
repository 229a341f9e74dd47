//! Hints, records, the daily puzzle and challenges.

use crate::support::{Server, line_starting};

#[test]
fn a_hint_takes_neither_the_last_letter_nor_the_last_life() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    for letter in ["h", "e", "l"] {
        assert_eq!(
            player.ask_first("/hint"),
            format!("Hint: the puzzle has the letter {letter}.")
        );
    }
    assert_eq!(
        player.ask_first("/hint"),
        "No hint: the last letter is yours to find."
    );

    let mut player = server.player();
    for miss in ["a", "b", "c", "d", "f", "g"] {
        player.ask(miss);
    }
    assert_eq!(
        player.ask_first("/hint"),
        "No hint: it would cost your last guess."
    );
}

#[test]
fn the_record_counts_wins_losses_and_rounds_abandoned_after_a_try() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    let mut record_after = |lines: &[&str]| {
        lines.iter().for_each(|line| drop(player.ask(line)));
        player.ask_first("/stats")
    };
    assert_eq!(
        record_after(&[]),
        "Rounds: 0. Wins: 0. Streak: 0. Average misses: 0.0."
    );
    let two_wins = ["x", "hello", "y", "/game letterbox", "hello"];
    assert_eq!(
        record_after(&two_wins),
        "Rounds: 2. Wins: 2. Streak: 2. Average misses: 0.5."
    );
    let abandoned = ["y", "x", "z", "/game", "letterbox"];
    assert_eq!(
        record_after(&abandoned),
        "Rounds: 3. Wins: 2. Streak: 0. Average misses: 1.0."
    );
}

#[test]
fn the_daily_puzzle_is_the_same_on_every_node() {
    let words: Vec<_> = (0..200).map(|n| format!("word{n}\n")).collect();
    let reversed: String = words.iter().rev().map(|word| &**word).collect();
    let nodes = [words.concat(), reversed].map(|list| Server::start(&[], &[("a.txt", &list)]));
    // Midnight can fall between one pair of deals, but not both.
    let deal = |node: &Server| node.player().ask("/daily");
    let pairs = [(); 2].map(|()| nodes.each_ref().map(deal));
    assert!(
        pairs.iter().any(|[first, second]| first == second),
        "{pairs:?}"
    );
}

#[test]
fn a_challenge_code_is_fixed_and_outlives_changes_to_the_list() {
    let server = Server::start(&["--game", "hangman"], &[("a.txt", "Food|Crème brûlée")]);
    let mut player = server.player();
    player.ask("creme brulee");
    player.ask("/game hidden");
    assert_eq!(
        line_starting(&player.ask("/challenge"), "/play"),
        "/play 4WSP8PJX3FMWT"
    );

    let files = [
        ("other.txt", "owl"),
        ("b.txt", "Food|Pie\nFood|Cre\u{300}me brûlée\nFood|Tart"),
    ];
    let server = Server::start(&["--game", "letterbox", "--strict-accents"], &files);
    let mut friend = server.player();
    let board = "Hi, let's play Hangman. The clue is: Food\r\n\
                 The secret puzzle is: _ _ _ _ _  _ _ _ _ _ _\r\nGuess a letter:\r\n";
    assert_eq!(friend.ask("/play 4WSP8PJX3FMWT"), board);
    for unknown in ["4WSP8PJX2FMWT", "ZWSP8PJX3FMWT", "é", "4"] {
        let refusal = "No puzzle on this server has that code. Check it and try again.\r\nGuess a letter:\r\n";
        assert_eq!(friend.ask(&format!("/play {unknown}")), refusal);
    }
}
