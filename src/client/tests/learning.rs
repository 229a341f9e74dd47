//! What a pupil does with their words for no mark.

use serde_json::json;

use super::homework::{pupil, reported, set, spell_next};
use super::*;

#[test]
fn no_word_is_seen_before_it_is_asked_unless_the_teacher_says_so() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["owl", "cat"]);
    let mut kit = pupil(&world, &join, "Kit");
    let refusals = ["/learn", "/cover", "/game hangman"].map(|line| kit.ask(line)["code"].take());
    assert_eq!(
        json!(refusals),
        json!(["no_learning", "nothing_to_cover", "nothing_asked"])
    );
    spell_next(&mut kit, &[]);
    for _ in 0..10 {
        kit.run(&["/game letterbox"]);
        assert_eq!(kit.ask("/stop")["answer"], "owl");
    }
    assert_eq!(teacher.ask("/report")["players"][0].get("studied"), None);

    teacher.run(&["/set learn on"]);
    assert_eq!(kit.ask("/learn 2")["homework"]["word"], "cat");
    teacher.run(&["/set learn off"]);
    assert!(!kit.say("/who").contains("cat"));
}

#[test]
fn learning_and_games_leave_no_mark_and_the_report_says_who_learnt() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["owl", "cat"]);
    teacher.run(&["/set learn on"]);
    let [mut kit, mut bo] = ["Kit", "Bo"].map(|name| pupil(&world, &join, name));
    let mut shown = Vec::new();
    for attempt in ["oul", "owl", "cat", "owl"] {
        shown.push(kit.ask("/learn")["homework"]["word"].take());
        assert_eq!(kit.ask(attempt)["code"], "cover_first");
        let covered = kit.ask("/cover");
        assert_eq!(
            json!([covered["homework"].get("word"), covered["mask"]]),
            json!([null, null])
        );
        kit.run(&[attempt]);
    }
    assert_eq!(json!(shown), json!(["owl", "owl", "cat", "owl"]));
    for game in ["hangman", "letterbox", "hidden"] {
        assert_eq!(kit.ask(&format!("/game {game}"))["game"], game);
        kit.run(&["z", "/stop"]);
    }
    assert_eq!(kit.ask("/who")["homework"]["left"], 2);
    for player in [&mut kit, &mut bo] {
        while spell_next(player, &[]).is_some() {}
    }
    assert_eq!(reported(&mut teacher, "first_try"), json!([2, 2]));
    let players = teacher.ask("/report")["players"].take();
    assert_eq!(
        [players[0].get("studied"), players[1].get("studied")],
        [Some(&json!(true)), None]
    );
}

#[test]
fn a_copy_is_the_rescue_and_the_first_attempt_stays_the_mark() {
    let world = World::stored("ox");
    let (mut teacher, join) = set(&world, &["owl"]);
    teacher.run(&["/set rescue copy"]);
    let mut kit = pupil(&world, &join, "Kit");
    kit.run(&["/start"]);
    let wrong = kit.ask("oul");
    assert_eq!(
        json!([wrong["outcome"], wrong["answer"]]),
        json!(["lost", "owl"])
    );
    assert_eq!(wrong["homework"]["right_ends"], json!([1, 1]));
    kit.run(&["/cover"]);
    assert_eq!(kit.ask("owl")["homework"]["learned"], 0);
    assert_eq!(spell_next(&mut kit, &[]).as_deref(), Some("owl"));
    let marks = ["first_try", "learned"].map(|field| reported(&mut teacher, field));
    assert_eq!(json!(marks), json!([[0], [1]]));
}

#[test]
fn a_test_has_no_learning_and_closes_that_of_its_practice() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let card = super::cards::add(&mut teacher, "Ann");
    let way_back = teacher.way_back();
    teacher.run(&["/homework", "/add A bird|owl", "/set learn on", &way_back]);
    teacher.run(&[
        "/homework",
        "/add A bird|owl",
        "/set learn on",
        "/set kind test",
    ]);
    let mut ann = world.back(&card).0;
    ann.run(&["/work 1", "/learn"]);
    teacher.run(&["/set opens now"]);
    let mut sitter = world.back(&card).0;
    sitter.run(&["/work 2", "/start"]);
    for line in ["/learn", "/cover", "/game hangman"] {
        for (player, code) in [(&mut ann, "test_open"), (&mut sitter, "in_test")] {
            let reply = player.ask(line);
            assert_eq!(reply["code"], code, "{line}");
            assert!(!reply.to_string().contains("owl"), "{reply}");
        }
    }
}
