//! JSON mode.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Client, Server, table_under};

fn bot(server: &Server) -> Client {
    let mut client = server.player();
    client.ask_json("/json");
    client
}

fn fields<const N: usize>(object: &Value, names: [&str; N]) -> Value {
    names
        .into_iter()
        .map(|name| object.get(name).expect(name).clone())
        .collect()
}

#[test]
fn every_documented_error_code_is_sent_for_its_cause() {
    let server = Server::start(&["--max-per-ip", "0"], &[("words.txt", "hello")]);
    let mut seen = BTreeSet::new();
    let mut script = |bot: &mut Client, steps: &[(&str, &'static str)]| {
        for &(line, code) in steps {
            let reply = bot.ask_json(line);
            assert_eq!(
                reply["code"]
                    .as_str()
                    .filter(|_| reply["event"] == "error")
                    .unwrap_or(""),
                code,
                "{line}"
            );
            seen.insert(code);
        }
    };
    let mut host = bot(&server);
    let mut guest = bot(&server);
    #[rustfmt::skip]
    script(&mut host, &[
        (&"x".repeat(2000), "line_too_long"), ("/x", "unknown_command"), ("/help x", "unknown_topic"), ("/play", "missing_argument"),
        ("9", "unknown_game"), ("/list x", "unknown_list"), ("/hint", "no_round"),
        ("/challenge", "no_puzzle_yet"), ("/play x", "unknown_challenge"), ("/who", "not_in_room"),
        ("/name \u{202e}", "bad_name"), ("/join x", "unknown_room"), ("3", ""), ("", "not_a_guess"),
        ("ж", "outside_alphabet"), ("/hint", ""), ("/hint", ""), ("/hint", ""), ("/hint", "last_letter"),
        ("a", ""), ("b", ""), ("c", ""), ("/hint", "last_life"), ("o", ""), ("o", "not_yes_or_no"),
        ("/room", ""), ("/daily", "in_room"), ("e", "waiting"), ("/start 1", "bad_puzzle"),
        ("/start a", "nobody_to_race"), ("/set mode turns", ""), ("/start ox (n)", ""),
        ("n", "reveals_nothing"), ("/stop", ""), ("/set mode race", ""),
        ("/kick x", "unknown_player"), ("/kick player1", "kicking_self"),
    ]);
    let join = format!(
        "/join {}",
        host.ask_json("/who")["room"]["code"].as_str().unwrap()
    );
    script(
        &mut guest,
        &[
            (&join, ""),
            ("/name player1", "name_taken"),
            ("/start", "not_host"),
        ],
    );
    host.ask_json("/leave");
    script(
        &mut guest,
        &[
            ("/start a", "not_opener"),
            ("/start", ""),
            ("/start", "round_in_progress"),
        ],
    );
    #[rustfmt::skip]
    script(&mut host, &[
        ("/daily 1999-01-01", "bad_date"), ("/resume x", "unknown_token"), ("/class", ""),
        ("/set x", "unknown_setting"), ("/set time 4", "bad_setting"), ("/report x", "unknown_report"),
        ("/set mode turns", ""), ("/set host plays", ""), ("/name A", ""), ("/start", ""), ("/stop", ""),
        ("/name B", "name_fixed"), ("/pass", "no_turn"), ("/move #2 1", "unknown_team"), ("/at 0 /start", "too_late"),
    ]);
    let class = format!(
        "/join {}",
        host.ask_json("/who")["room"]["code"].as_str().unwrap()
    );
    let mut pupil = bot(&server);
    script(&mut host, &[("/start", "")]);
    script(&mut pupil, &[(&class, ""), ("e", "not_your_turn")]);
    (0..1000).for_each(|n| script(&mut host, &[(&format!("/add w{n}"), "")]));
    script(&mut host, &[("/add more", "list_full"), ("/kick #2", "")]);
    script(&mut pupil, &[(&class, "room_locked")]);
    script(&mut host, &[("/close", "")]);
    let mut crowd: Vec<_> = (1..200).map(|_| bot(&server)).collect();
    crowd
        .iter_mut()
        .for_each(|member| script(member, &[(&join, "")]));
    script(&mut host, &[(&join, "room_full")]);
    #[rustfmt::skip]
    script(&mut host, &[
        ("/homework", "needs_state"), ("/words", "not_in_homework"), ("/set spell on", ""), ("/hint", "spell_first"),
        ("/show", ""), ("x", ""), ("/show", "nothing_to_show"),
    ]);
    let stored = Server::hello(&["--state", "state"]);
    let (mut teacher, opened) = stored.bot("/homework");
    script(
        &mut teacher,
        &[("/remove 1", "unknown_entry"), ("/start", "not_pupil")],
    );
    let join = format!("/join {}", opened["code"].as_str().unwrap());
    let mut learner = stored.bot(&join).0;
    script(&mut learner, &[("/start", "no_words")]);
    script(&mut teacher, &[("/add owl", ""), ("/set spell off", "")]);
    #[rustfmt::skip]
    script(&mut learner, &[("/learn", "no_learning"), ("/cover", "nothing_to_cover"), ("/game hidden", "nothing_asked")]);
    script(&mut teacher, &[("/set learn on", "")]);
    #[rustfmt::skip]
    script(&mut learner, &[("/learn", ""), ("owl", "cover_first"), ("/start", ""), ("o", ""), ("/learn", "word_in_play")]);
    let (mut teacher, opened) = stored.bot("/class");
    let card = format!(
        "/resume {}",
        teacher.ask_json("/pupil Ann")["token"].as_str().unwrap()
    );
    let join = format!("/join {}", opened["code"].as_str().unwrap());
    let mut child = bot(&stored);
    #[rustfmt::skip]
    script(&mut child, &[
        ("/pupil Bo", "not_in_class"), (&join, "needs_card"), (&card, ""), ("/work 7", "unknown_work"), (&join, ""),
        ("/resume", "has_card"),
    ]);
    (1..200).for_each(|_| script(&mut teacher, &[("/pupil Bo", "")]));
    #[rustfmt::skip]
    script(&mut teacher, &[("/pupil Bo", "roster_full"), ("/kick #1001", ""), ("/homework", ""), ("/erase Ann", "on_roster")]);
    script(&mut child, &[(&join, "kept_out")]);
    #[rustfmt::skip]
    script(&mut teacher, &[
        ("/add owl", ""), ("/set kind test", ""), ("/finish", "not_open"), ("/set opens now", ""),
    ]);
    #[rustfmt::skip]
    script(&mut child, &[("/work 1", ""), ("/start", ""), ("/hint", "in_test"), ("oul", "")]);
    script(
        &mut teacher,
        &[("/set kind practice", "kind_fixed"), ("/finish", "")],
    );
    script(&mut child, &[("owl", "test_ended")]);
    assert_eq!(host.send(b"\xe9\n").object()["code"], "not_utf8");

    assert!(
        server
            .player()
            .ask("/watch")
            .starts_with("That is for programs")
    );

    seen.remove("");
    seen.extend(["not_utf8", "needs_json"]);
    // These take a minute's absence, a key, a desk, or a server in trouble, and have tests of their own.
    seen.extend([
        "standing_in",
        "needs_key",
        "no_space",
        "state_full",
        "daily_limit",
        "unreachable",
        "expired",
        "unreadable",
        "class_full",
        "in_plan",
        "test_open",
        "not_a_test",
    ]);
    assert_eq!(seen, table_under("Errors"));
}

#[test]
fn a_bot_can_choose_play_and_give_up() {
    let server = Server::start(&[], &[("a.txt", "Say \"hi\"|né 1")]);
    let mut bot = bot(&server);
    assert_eq!(
        fields(&bot.ask_json("hidden"), ["event", "lists", "expect"]),
        json!(["lists", ["a.txt"], "list"])
    );
    assert_eq!(
        fields(&bot.ask_json(""), ["mask", "clue"]),
        json!([[null, null, " ", "1"], null])
    );
    let state = ["event", "outcome", "answer", "expect"];
    assert_eq!(
        fields(&bot.ask_json("*"), state),
        json!(["gave_up", "gave_up", "né 1", "play_again"])
    );
    bot.ask_json("/game hangman");
    let miss = fields(
        &bot.ask_json("X"),
        [
            "event",
            "clue",
            "guesses",
            "misses",
            "misses_left",
            "answer",
        ],
    );
    assert_eq!(miss, json!(["miss", "Say \"hi\"", ["X"], 1, null, null]));
}

#[test]
fn notices_are_told_apart_and_keep_the_answer_from_a_loser() {
    let server = Server::start(&["--game", "hidden"], &[("a.txt", "owl")]);
    let mut host = bot(&server);
    let mut guest = bot(&server);
    let code = host.ask_json("/room")["code"].clone();
    guest.ask_json(&format!("/join {}", code.as_str().unwrap()));
    assert_eq!(
        fields(&host.object(), ["type", "event", "name"]),
        json!(["notice", "arrived", "Player2"])
    );
    host.ask_json("/start");
    let state = ["type", "event", "mask", "answer", "expect"];
    assert_eq!(
        fields(&guest.object(), state),
        json!(["notice", "started", [null, null, null], null, "guess"])
    );
    assert_eq!(
        fields(&guest.ask_json("*"), state),
        json!(["reply", "gave_up", [null, null, null], null, "wait"])
    );
    host.ask_json("owl");
    assert_eq!(
        fields(&guest.object(), ["event", "answer"]),
        json!(["solved", null])
    );
    assert_eq!(
        fields(&guest.object(), ["event", "answer", "solution"]),
        json!(["finished", "owl", "owl"])
    );
}

#[test]
fn an_unasked_goodbye_is_a_notice() {
    let server = Server::hello(&["--idle-timeout", "1"]);
    let mut client = server.connect();
    client.send("/json\n").reply();
    client.object();
    let goodbye = fields(&client.object(), ["type", "event", "code", "expect"]);
    assert_eq!(goodbye, json!(["notice", "goodbye", "idle", "nothing"]));
}
