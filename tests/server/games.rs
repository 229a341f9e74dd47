//! Solo play, beyond what the transcripts show.

use std::collections::HashSet;

use crate::support::{AGAIN, GOODBYE, GUESS, HELLO, HELLO_E, HELLO_SLIP, Server, line_starting};

#[test]
fn the_seventh_miss_loses_and_y_deals_afresh() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    for miss in ["a", "b", "c", "d", "world", "f"] {
        assert!(player.ask(miss).ends_with(GUESS));
    }
    let loss = "g is not in the word. Too bad. 0 incorrect guesses remaining.\r\n\
                You are out of guesses. The word was: hello\r\n";
    assert_eq!(player.ask("g"), format!("{loss}{AGAIN}"));
    assert_eq!(player.ask("Y"), HELLO);
    assert_eq!(
        player.ask(" HELLO "),
        format!("Congrats, you guessed the word hello!\r\n{AGAIN}")
    );
    assert_eq!(player.send("No\n").rest(), GOODBYE);
}

#[test]
fn slips_are_free() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    for slip in ["", "  ", "3", "*", "he", "hellos", "e!", "\u{9b}"] {
        assert_eq!(player.ask(slip), HELLO_SLIP, "{slip:?}");
    }
    assert_eq!(player.ask("e"), HELLO_E);
}

#[test]
fn bare_commands_give_way_to_the_answer() {
    for word in ["help", "quit", "exit"] {
        let server = Server::start(&["--game", "letterbox"], &[("a.txt", word)]);
        let mut player = server.player();
        assert!(player.ask("?").contains("/quit - "));
        assert_eq!(
            player.ask_first(word),
            format!("Congrats, you guessed the word {word}!")
        );
    }
    let server = Server::start(&["--game", "letterbox"], &[("a.txt", "frog")]);
    assert!(
        server
            .player()
            .ask("help")
            .contains("\r\n7 incorrect guesses remaining.")
    );
    assert_eq!(server.player().send("EXIT\n").rest(), GOODBYE);
}

#[test]
fn the_menu_takes_numbers_names_and_titles() {
    let server = Server::start(&[], &[("a.txt", "ox")]);
    for (choice, first) in [
        ("1", "Word lists: a.txt"),
        ("Hidden Word", "Word lists: a.txt"),
        ("HANGMAN", "Hi, let's play Hangman. The clue is: a.txt"),
        ("3", "The word to guess has 2 letters."),
    ] {
        assert_eq!(server.player().ask_first(choice), first);
    }
    assert!(
        server
            .player()
            .ask("0")
            .starts_with("The games are: 1 or hidden, 2 or hangman, ")
    );
}

#[test]
fn a_game_defaults_to_its_own_list_else_the_first_that_suits() {
    let files = [
        ("a.txt", "ox"),
        ("b.txt", "Pet|cat"),
        ("WORDS.csv", "horse"),
    ];
    let server = Server::start(&[], &files);
    let mut player = server.player();
    assert_eq!(
        player.ask_first("/game hangman"),
        "Hi, let's play Hangman. The clue is: Pet"
    );
    assert_eq!(
        player.ask_first("/game letterbox"),
        "The word to guess has 5 letters."
    );
    player.ask("/game hidden");
    assert_eq!(
        player.ask_first(""),
        "Guess a letter in the secret word: **"
    );
    assert_eq!(
        player.ask_first("/list B"),
        "Guess a letter in the secret word: ***"
    );
    assert_eq!(
        player.ask_first("/game letterbox"),
        "The word to guess has 3 letters."
    );
}

#[test]
fn hangman_keeps_gaps_visible_and_lists_a_repeat_once() {
    let server = Server::start(&["--game", "hangman"], &[("a.txt", "Odd|IT'S 4 (A) GO!")]);
    let mut player = server.player();
    let board = "I_ '_ 4 (A) _ _ !\r\nLetter already guessed: i\r\nGuess a letter:\r\n";
    assert_eq!(
        player.ask("i"),
        format!("Letter i was found 1 times in the secret puzzle\r\n{board}")
    );
    assert_eq!(
        player.ask("I"),
        format!("Letter I was already guessed\r\n{board}")
    );
}

#[test]
fn a_puzzle_cannot_pass_for_a_prompt_or_a_notice() {
    for puzzle in ["Guess a letter:", "[room] hello"] {
        let server = Server::start(
            &["--game", "hangman"],
            &[("a.txt", &format!("Trap|{puzzle}"))],
        );
        let won =
            format!(" {puzzle}\r\nCongratulations! You solve the puzzle: {puzzle}\r\n{AGAIN}");
        assert_eq!(server.player().ask(puzzle), won);
    }
}

#[test]
fn no_puzzle_repeats_until_the_list_is_used_up_and_players_get_their_own_order() {
    let server = Server::start(&["--game", "hidden"], &[]);
    let orders = [(); 2].map(|()| {
        let mut player = server.player();
        player.ask("words");
        let deal = |_| {
            (
                line_starting(&player.ask("*"), "You gave up"),
                player.ask("y"),
            )
                .0
        };
        (0..100).map(deal).collect::<Vec<_>>()
    });
    assert_eq!(HashSet::<_>::from_iter(&orders[0]).len(), 100);
    assert_ne!(orders[0], orders[1]);
}

#[test]
fn a_hundred_players_at_once_each_have_their_own_game() {
    let server = Server::start(&["--game", "hangman"], &[("a.txt", "Rare|QUIZ")]);
    let misses = |n: usize| [&"abcdefghjk"[n / 10..][..1], &"lmnoprstvw"[n % 10..][..1]];
    let mut players: Vec<_> = (0..100).map(|_| server.player()).collect();
    std::thread::scope(|scope| {
        for (n, player) in players.iter_mut().enumerate() {
            scope.spawn(move || {
                let [first, second] = misses(n);
                player.ask(first);
                if n % 10 == 9 {
                    return player
                        .send("half a li")
                        .socket()
                        .shutdown(std::net::Shutdown::Both)
                        .unwrap();
                }
                player.ask(second);
                let expected = format!(
                    "QUIZ\r\nLetter already guessed: {first} {second}\r\n\
                     Congratulations! You solve the puzzle: QUIZ\r\n{AGAIN}"
                );
                assert_eq!(player.ask("quiz"), expected);
            });
        }
    });
}

#[test]
fn each_page_of_the_help_fits_a_terminal_and_all_has_every_line() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    // No board is longer than a shared one of Hangman, with lives and a guess.
    for line in [
        "/game hangman",
        "/room",
        "/set mode turns",
        "/set misses 7",
        "/start",
        "z",
    ] {
        player.ask(line);
    }
    let first = player.ask("/help");
    let all = player.ask("/help ALL");
    assert!(first.contains("It is your turn."));
    let topics = first.lines().filter_map(|line| line.strip_prefix("/help "));
    let topics = Vec::from_iter(topics.filter_map(|line| line.split(' ').next()));
    assert_eq!(
        topics,
        ["alone", "rooms", "classes", "homework", "bots", "all"]
    );
    for topic in [""].iter().chain(&topics[..5]) {
        let page = player.ask(&format!("/help {topic}"));
        assert!(page.lines().count() <= 23, "{page}");
        assert!(
            page.lines()
                .all(|line| line.len() < 80 && all.contains(line)),
            "{page}"
        );
    }
    assert_eq!(
        player.ask("/help me"),
        "There is no such topic. Type /help to see them, or /help all.\r\nGuess a letter:\r\n"
    );
}
