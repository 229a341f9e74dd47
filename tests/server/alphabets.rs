//! Playing lists that are not in plain English.

use crate::support::{Client, Server, line_starting};

fn letterbox(word: &str, flags: &[&str]) -> (Server, Client) {
    let server = Server::start(
        &[&["--game", "letterbox"], flags].concat(),
        &[("a.txt", word)],
    );
    let player = server.player();
    (server, player)
}

/// The board and the available letters after `guess`.
fn after(player: &mut Client, guess: &str) -> [String; 2] {
    let reply = player.ask(guess);
    let available = line_starting(&reply, "Available").replace("Available letters: ", "");
    [reply.lines().nth(1).unwrap().into(), available]
}

#[test]
fn a_us_keyboard_reveals_the_true_spelling() {
    let (_server, mut player) = letterbox("Łøße\u{301}ñx", &[]);
    for guess in ["l", "O", "s", "n"] {
        player.ask(guess);
    }
    assert_eq!(
        after(&mut player, "È"),
        ["Łøßéñ-", "abcd fghijk m pqr tuvwxyz"]
    );
    assert_eq!(player.ask_first("e"), "e is not an available letter");
}

#[test]
fn strict_accents_are_guesses_of_their_own() {
    let (_server, mut player) = letterbox("élève", &["--strict-accents"]);
    assert_eq!(
        after(&mut player, "e"),
        ["----e", "abcd fghijklmnopqrstuvwxyzèé"]
    );
    assert_eq!(
        after(&mut player, "E\u{301}"),
        ["é---e", "abcd fghijklmnopqrstuvwxyzè"]
    );
    assert_eq!(player.ask_first("eleve"), "Sorry, that is not the answer.");
}

#[test]
fn only_the_accents_named_are_kept_apart() {
    let (_server, mut player) = letterbox("cañón", &["--strict-accents=ñ"]);
    player.ask("o");
    assert_eq!(
        after(&mut player, "n"),
        ["---ón", "abcdefghijklm pqrstuvwxyzñ"]
    );
    assert_eq!(player.ask_first("canon"), "Sorry, that is not the answer.");
}

#[test]
fn greek_and_cyrillic_fold_as_their_readers_expect() {
    let (_server, mut player) = letterbox("Σοφός", &[]);
    player.ask("σ");
    assert_eq!(
        after(&mut player, "Ο"),
        ["Σο-ός", "αβγδεζηθικλμνξ πρ τυφχψω"]
    );
    let (_server, mut player) = letterbox("синий", &[]);
    assert_eq!(
        after(&mut player, "И"),
        ["-и-и-", "абвгдеёжз йклмнопрстуфхцчшщъыьэюя"]
    );
    assert!(
        player
            .ask_first("c")
            .starts_with("That letter is not in this list's alphabet.")
    );
}

#[test]
fn a_huge_script_is_named_and_any_of_its_letters_is_a_guess() {
    let (_server, mut player) = letterbox("熊猫", &[]);
    assert_eq!(
        player.ask_first("狗"),
        "狗 is not in the word. Too bad. 6 incorrect guesses remaining."
    );
    assert_eq!(
        after(&mut player, "猫"),
        ["-猫", "any Han letter except 狗 猫"]
    );
}

#[test]
fn a_syllable_of_several_code_points_is_one_letter() {
    let (_server, mut player) = letterbox("किताब", &[]);
    assert_eq!(
        after(&mut player, "ता"),
        ["-ता-", "any Devanagari letter except ता"]
    );
}
