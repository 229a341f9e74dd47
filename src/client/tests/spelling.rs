//! Spelling first, alone and in a race.

use serde_json::json;

use super::*;

#[test]
fn alone_a_board_is_covered_until_its_one_attempt_and_is_then_the_rescue() {
    let world = World::new("A pal, or a friend|friend");
    let mut player = world.bot();
    let covered = player.ask("/set spell on");
    assert_eq!(
        json!([
            covered["expect"],
            covered["mask"],
            covered["clue"],
            covered["say"]
        ]),
        json!(["spelling", null, "A pal, or a ___", null])
    );
    assert_eq!(player.ask("/set speech en-GB")["say"], "friend");
    assert_eq!(player.ask("/set speech en_GB")["code"], "bad_setting");
    for (line, code) in [
        ("", "not_a_guess"),
        (" . ", "not_a_guess"),
        ("/hint", "spell_first"),
    ] {
        let reply = player.ask(line);
        assert!(
            reply["code"] == code
                && !reply["message"]
                    .as_str()
                    .unwrap()
                    .contains(char::is_numeric)
        );
    }
    let rescue = player.ask("freind");
    assert_eq!(
        json!([
            rescue["event"],
            rescue["expect"],
            rescue["mask"][5],
            rescue["attempt"],
            rescue["misses"]
        ]),
        json!(["wrong_spelling", "guess", null, "freind", 0])
    );
    assert_eq!(player.ask("freind")["event"], "repeated_answer");
    let won = player.ask("Friend.");
    assert_eq!(
        json!([won["event"], won["spelt"], won["say"]]),
        json!(["right_answer", false, null])
    );

    for (line, event) in [
        ("exit", "wrong_spelling"),
        ("help", "wrong_spelling"),
        ("n", "wrong_spelling"),
        ("FRIEND!", "right_spelling"),
    ] {
        assert_eq!(player.ask("/game hidden")["expect"], "list");
        assert_eq!(player.ask("")["expect"], "spelling");
        assert_eq!(player.ask(line)["event"], event);
    }
}

#[test]
fn accents_in_an_attempt_follow_the_setting_and_not_the_list() {
    let world = World::new("été");
    for (accents, event) in [("loose", "right_spelling"), ("strict", "wrong_spelling")] {
        let mut solo = world.bot();
        let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
        let lines = ["/set spell on", &format!("/set accents {accents}")];
        solo.run(&lines);
        teacher.run(&[&lines[..], &["/start"]].concat());
        assert_eq!(
            [
                solo.ask("ete")["event"].take(),
                pupil.ask("ete")["event"].take()
            ],
            [event; 2]
        );
    }
}

#[test]
fn in_a_class_nothing_tells_the_length_and_only_the_host_is_sent_the_word() {
    let world = World::new("ox");
    let ([mut teacher, mut first, mut second], _) = world.room("/class", Format::Json);
    teacher.run(&[
        "/add Stripes|zebra",
        "/set spell on",
        "/set speech en",
        "/set standings all",
    ]);
    let started = teacher.ask("/start");
    assert_eq!(
        json!([started["say"], started["mask"]]),
        json!(["zebra", null])
    );
    let heard = first.hear() + &second.say("zebbra") + &first.say("/who");
    assert!(heard.contains("\"expect\":\"spelling\"") && !heard.contains("zebra"));
    let members = first.room()["members"].take();
    assert_eq!(
        column(&members, "status"),
        json!(["watching", "spelling", "guessing"])
    );
    assert_eq!(column(&members, "letters"), json!([null, null, null]));
}

#[test]
fn only_right_spellers_rank_and_the_report_has_what_each_typed() {
    let world = World::new("ox");
    let (mut class, _) = world.room::<5>("/class", Format::Json);
    class[0].run(&[
        "/add Stripes|zebra",
        "/set spell on",
        "/set ties first",
        "/start",
    ]);
    class[1].run(&["=zebbra", "zebra"]);
    class[2].run(&["zebra"]);
    class[3].run(&["sebra", "/quit"]);
    class[0].run(&["/stop"]);
    let results = class[0].room()["results"].take();
    assert_eq!(
        json!([column(&results["standings"], "number"), results["spelt_by"]]),
        json!([[3], 1])
    );

    class[0].run(&["/start"]);
    class[1].run(&["zebra"]);
    class[0].run(&["/stop"]);
    let report = class[0].ask("/report");
    assert_eq!(
        json!(["attempts", "first_try", "learned"].map(|field| column(&report["players"], field))),
        json!([
            [["=zebbra"], ["zebra"], ["sebra"], [null]],
            [0, 1, 0, 0],
            [1, 1, 0, 0]
        ])
    );
    assert_eq!(report["words"][0]["clue"], "Stripes");
    assert!(
        class[0].ask("/report csv")["csv"]
            .as_str()
            .unwrap()
            .contains(",0,1,\"'=zebbra\"\r\n")
    );
}

#[test]
fn a_right_attempt_scores_one_point_and_a_clean_rescue_none() {
    let world = World::new("ox");
    let (mut class, _) = world.room::<4>("/class", Format::Json);
    class[0].run(&[
        "/add Stripes|zebra",
        "/set spell on",
        "/set rounds 5",
        "/set standings all",
    ]);
    for round in 0..5 {
        class[0].run(&["/start"]);
        class[1].run(&["sebra", "zebra"]);
        class[2].run(if round < 2 {
            &["zebra"]
        } else {
            &["sebra", "x", "zebra"]
        });
        class[3].run(&["zebra"]);
    }
    let standings = class[0].room()["final_standings"].take();
    assert_eq!(column(&standings, "number"), json!([4, 3, 2]));
    assert_eq!(column(&standings, "score"), json!([5, 2, 0]));
}

#[test]
fn capitals_count_in_a_list_that_has_lower_case_entries_unless_they_are_set() {
    for (other, setting, event) in [
        ("cat", "auto", "wrong_spelling"),
        ("Cat", "auto", "right_spelling"),
        ("cat", "off", "right_spelling"),
        ("Cat", "on", "wrong_spelling"),
    ] {
        let world = World::stored(&format!("Wednesday\n{other}"));
        let set = ["/set spell on", &format!("/set capitals {setting}")];
        let add = ["/add Wednesday", &format!("/add {other}")];
        for words in [&add[..], &[]] {
            let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
            teacher.run(&[&set[..], words, &["/set order listed", "/start"]].concat());
            assert_eq!(pupil.ask("wednesday")["event"], event);
        }
        let ([mut teacher, mut pupil], _) = world.room("/homework", Format::Json);
        teacher.run(&[set, add].concat());
        pupil.run(&["/start"]);
        assert_eq!(pupil.ask("wednesday")["event"], event);

        let mut solo = world.bot();
        solo.run(&set);
        while solo.ask("/show")["word"] != "Wednesday" {
            solo.run(&["/stop", "y"]);
        }
        assert_eq!(solo.ask("wednesday")["event"], event);
    }
}

#[test]
fn homework_has_strict_accents_and_settles_its_capitals_at_the_first_attempt() {
    let world = World::stored("ox");
    let ([mut teacher, mut first, mut second], _) = world.room("/homework", Format::Json);
    teacher.run(&["/add Été"]);
    first.run(&["/start"]);
    assert_eq!(teacher.ask("/set")["settings"]["capitals"], "auto");
    assert_eq!(first.ask("Ete")["event"], "wrong_spelling");
    teacher.run(&["/add cat"]);
    assert_eq!(
        teacher.ask("/set capitals auto")["settings"]["capitals"],
        "off"
    );
    second.run(&["/start"]);
    assert_eq!(second.ask("été")["event"], "right_spelling");
}

#[test]
fn an_attempt_is_marked_by_the_rules_of_the_moment_and_not_of_the_deal() {
    let world = World::stored("ox");
    let ([mut teacher, mut pupil], _) = world.room("/homework", Format::Json);
    teacher.run(&["/add Wednesday"]);
    pupil.run(&["/start"]);
    teacher.run(&["/add cat"]);
    assert_eq!(pupil.ask("wednesday")["event"], "wrong_spelling");
}

#[test]
fn only_a_word_with_nothing_to_go_on_is_shown_and_in_a_class_only_to_the_host() {
    let world = World::new("ox");
    let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
    teacher.run(&["/set spell on", "/set order listed"]);
    for (entry, warnings, word) in [
        ("colour/color", json!(["no_clue"]), json!("colour")),
        (
            "the table|la table",
            json!(["clue_is_word"]),
            json!("la table"),
        ),
        ("groß|big", json!([]), json!(null)),
        ("groß|large", json!(["shared_clue"]), json!(null)),
    ] {
        assert_eq!(teacher.ask(&format!("/add {entry}"))["warnings"], warnings);
        assert_eq!(teacher.ask("/start")["clueless"], !word.is_null());
        assert_eq!(teacher.ask("/show")["word"], word);
        assert_eq!(pupil.ask("/show")["code"], "nothing_to_show");
        teacher.run(&["/stop"]);
    }
}
