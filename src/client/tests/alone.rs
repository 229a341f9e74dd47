//! Solo play.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::game::Challenge;
use crate::seeded;
use crate::words::{Day, Letter, glyphs};

#[test]
fn the_first_daily_result_stands_and_gives_nothing_away() {
    let mut bot = World::new("quartz").bot();
    let today = Day::today();
    let daily = format!("/daily {today}");
    bot.run(&[&daily, "x", "/hint"]);
    let result = format!("Daily Letterbox {today} (a.txt): solved, 2 misses, 1 hint");
    assert_eq!(bot.ask("quartz")["share"], result);
    for game in ["/game letterbox", "/game hangman"] {
        bot.run(&[game, &daily]);
        assert_eq!(bot.ask("quartz")["share"], result);
    }
    let record = bot.ask("/stats");
    assert_eq!([&record["rounds"], &record["streak"]], [1, 1]);
    assert_eq!(bot.ask("/daily 2020-01-01")["code"], "bad_date");
}

#[test]
fn a_limit_on_misses_is_told_in_every_game_and_never_rescues_a_board() {
    let mut player = World::new("ox").player();
    assert_eq!(
        player.say("/set misses off"),
        "The setting misses is now off.\r\n--\r\nAvailable letters: abcdefghijklmnopqrstuvwxyz\r\nPlease enter your guess:\r\n"
    );
    assert!(
        player
            .say("a")
            .starts_with("a is not in the word. Too bad.\r\n--\r\n")
    );
    assert!(
        player
            .say("/set misses 2")
            .starts_with("The setting misses is now 2, from the next puzzle on.\r\n")
    );
    assert!(!player.say("b").contains("remaining"));
    for opening in [
        &["/game hangman"][..],
        &["/game hidden", ""],
        &["/game letterbox"],
    ] {
        let dealt = opening
            .iter()
            .map(|line| player.say(line))
            .collect::<String>();
        assert!(
            dealt.contains("\n2 incorrect guesses remaining.\r\n"),
            "{dealt}"
        );
        assert!(
            player
                .say("a")
                .contains("\n1 incorrect guesses remaining.\r\n")
        );
        assert!(
            player
                .say("b")
                .contains("You are out of guesses. The word was: ox\r\n")
        );
    }
}

#[test]
fn stop_gives_up_in_any_game() {
    let mut bot = World::new("ox").bot();
    let reply = bot.ask("/stop");
    assert_eq!(
        json!([reply["event"], reply["answer"], reply["expect"]]),
        json!(["gave_up", "ox", "play_again"])
    );
    assert_eq!(bot.ask("/stop")["code"], "no_round");
}

#[test]
fn a_board_that_reads_as_a_goodbye_is_indented() {
    let mut player = World::new("Thanks for playing. Goodbye!").player();
    player.say("/game hangman");
    assert!(
        player
            .say("thanks for playing goodbye")
            .starts_with(" Thanks for playing. Goodbye!\r\n")
    );
}

#[test]
fn rounds_in_progress_do_not_keep_a_replaced_list() {
    let world = World::new("ox");
    let old = Arc::downgrade(&world.0.hub.library().lists()[0]);
    let mut solo = world.bot();
    let ([mut host], _) = world.room("/room", Format::Json);
    solo.run(&["/list a", "/daily", "ox", "/daily", "/resume"]);
    host.run(&["/list a", "/start"]);
    world
        .0
        .hub
        .replace_library(library("owl", Accents::Ignored));
    assert!(old.upgrade().is_none());
    assert_eq!(
        [solo, host].map(|mut player| player.ask("ox")["outcome"].take()),
        ["won"; 2]
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_entry_that_loads_can_be_won_in_every_game(
        words in "((\\PC|[a-zÀ-ɏα-ωЀ-ӿא-תء-يक-ह가-깋 '()\u{300}-\u{36f}\u{93e}-\u{94d}\u{200d}]){0,6}[a-zα-ωа-яก-ฮ]\n){1,3}",
        is_strict: bool,
    ) {
        let accents = if is_strict { Accents::Strict } else { Accents::Ignored };
        let quoted: String = words.lines().map(|word| format!("\"{}\",x\n", word.replace('"', "\"\""))).collect();
        let world = World::with(&format!("puzzle,clue\nox,x\n{quoted}"), accents.clone(), MemoryLimits::for_players(None, None));
        let list = world.0.hub.library().lists()[0].clone();
        let entries = words.lines().chain(["ox"]).map(|word| crate::text::tidy(word).to_lowercase());
        prop_assert_eq!(list.len(), std::collections::BTreeSet::from_iter(entries).len());
        for (game, puzzle) in Game::ALL.into_iter().flat_map(|game| list.puzzles().map(move |puzzle| (game, puzzle))) {
            let mut bot = world.bot();
            let mut state = bot.ask(&format!("/play {}", Challenge { game, is_spelt: false, puzzle: puzzle.fingerprint() }));
            for glyph in glyphs(puzzle.text()).filter(|glyph| Letter::of(glyph, &accents).is_some()) {
                if state["expect"] == "guess" {
                    state = bot.ask(glyph);
                }
            }
            prop_assert_eq!(json!([state["outcome"], state["misses"]]), json!(["won", 0]), "{}", puzzle.text());
        }
    }
}

#[test]
fn a_daily_puzzle_comes_back_as_it_was_left_or_else_clean() {
    let world = World::new("quartz");
    let fields = [
        "mask",
        "guesses",
        "missed",
        "tries",
        "misses",
        "misses_left",
        "outcome",
        "progress",
        "share",
        "expect",
    ];
    let board = |reply: &Value| json!(fields.map(|field| &reply[field]));
    let again = |left: &Value| {
        format!(
            "/daily {} {}",
            Day::today(),
            left["progress"].as_str().unwrap()
        )
    };
    for ending in ["quartz", "/stop", "b c d e"] {
        let (mut bot, clean) = world.back("/daily");
        for line in ["x", "/hint", "A", "quartt"]
            .into_iter()
            .chain(ending.split(' '))
        {
            let left = bot.ask(line);
            assert_eq!(board(&world.back(&again(&left)).1), board(&left), "{line}");
            assert_eq!(World::new("quarts").back(&again(&left)).1["tries"], 0);
        }
        let damaged = again(&clean).replace("playing", "playing ab");
        assert_eq!(board(&world.back(&damaged).1), board(&clean));
    }
}

#[test]
fn a_challenge_from_spelling_is_spelt() {
    let world = World::new("A rock|quartz");
    for (spell, expected) in [("off", "guess"), ("on", "spelling")] {
        let (mut bot, _) = world.back(&format!("/set spell {spell}"));
        let play = format!("/play {}", bot.ask("/challenge")["code"].as_str().unwrap());
        assert_eq!(world.back(&play).1["expect"], expected);
    }
}
