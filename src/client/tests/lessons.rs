//! A class over several lessons: their reports, who is waited for, and erasing a pupil.

use serde_json::json;

use super::*;

/// Each player's number, rounds solved and rounds played in the report that `line` asks for.
fn marks(teacher: &mut Player, line: &str) -> Value {
    let players = teacher.ask(line)["players"].take();
    json!(["number", "solved", "played"].map(|field| column(&players, field)))
}

#[tokio::test(start_paused = true)]
async fn next_week_the_same_class_plays_a_new_list_and_waits_for_nobody_who_has_not_come() {
    let world = World::stored("ox");
    let (mut class, _) = world.room::<3>("/class", Format::Json);
    class[0].run(&["/set title Birds", "/add owl", "/set rounds 5", "/start"]);
    class[1].run(&["owl"]);
    class[2].run(&["owl"]);
    let ways_back = class.map(Player::drop_out);
    world.rest(7.0 * DAY).await;

    let (mut pupil, state) = world.back(&ways_back[1]);
    let (mut teacher, _) = world.back(&ways_back[0]);
    let room = &state["room"];
    assert_eq!(
        json!([
            room["phase"],
            room["results"],
            room["lesson"],
            room["lessons"],
            column(&room["members"], "absent")
        ]),
        json!(["lobby", null, null, 1, [true, false, true]])
    );
    teacher.run(&["/clear", "/add cat", "/set title off"]);
    assert_eq!(teacher.ask("/start")["racers"], 1);
    pupil.run(&["cat"]);
    assert_eq!(
        column(&pupil.objects()[0]["standings"], "score"),
        json!([1])
    );

    assert_eq!(
        marks(&mut teacher, "/report"),
        json!([[2, 3], [2, 1], [2, 1]])
    );
    assert_eq!(
        marks(&mut teacher, "/report 1"),
        json!([[2, 3], [1, 1], [1, 1]])
    );
    assert_eq!(
        marks(&mut teacher, "/report 2"),
        json!([[2, 3], [1, 0], [1, 0]])
    );
    let lessons = teacher.ask("/report")["lessons"].take();
    assert_eq!(column(&lessons, "title"), json!(["Birds", "Host's list"]));
    assert!(lessons[0]["date"].as_str() < lessons[1]["date"].as_str());
    assert!(
        teacher.ask("/report CSV 2")["csv"]
            .as_str()
            .unwrap()
            .contains("\"Score\",\"cat\"\r\n")
    );
    for line in ["/report 3", "/report 1 2", "/report -1"] {
        assert_eq!(teacher.ask(line)["code"], "unknown_report");
    }
}

#[test]
fn finishing_ends_the_round_and_the_scores_but_keeps_the_members_and_the_report() {
    let world = World::new("ox");
    let ([mut teacher, mut pupil, mut absent], _) = world.room("/class", Format::Json);
    teacher.run(&["/set rounds 3", "/start"]);
    absent.run(&["ox"]);
    drop(absent);
    assert_eq!(pupil.ask("/finish")["code"], "not_host");
    assert_eq!(teacher.ask("/finish")["event"], "lesson_ended");
    assert_eq!(pupil.events(), "finished lesson_ended");
    assert_eq!(teacher.ask("/start")["round"], 1);
    pupil.run(&["ox"]);
    assert_eq!(pupil.events(), "finished");
    assert_eq!(
        marks(&mut teacher, "/report 1"),
        json!([[2, 3], [0, 1], [0, 1]])
    );
}

#[tokio::test(start_paused = true)]
#[ignore = "is slow, so .ci/run runs it"]
async fn a_class_has_so_many_marks_in_a_day_and_in_all() {
    let world = World::stored("ox");
    let ([mut teacher, _pupil], _) = world.room("/class", Format::Json);
    let mut play = || {
        let refusal = teacher.ask("/start")["code"].as_str().map(String::from);
        teacher.run(&["/finish"]);
        refusal
    };
    let mut refusals = Vec::new();
    for _ in 0..10 {
        let (lessons, refusal) = (0..1000).find_map(|n| Some((n, play()?))).unwrap();
        assert!(lessons > 900);
        refusals.push(refusal);
        world.tick();
        wait(DAY).await;
    }
    assert_eq!(
        refusals,
        [&["daily_limit"; 9][..], &["class_full"]].concat()
    );
    let lessons = teacher.ask("/report 1")["lessons"].take();
    assert!(lessons.as_array().unwrap().len() > 9000);
}

#[test]
fn totals_add_up_over_any_number_of_lessons_and_each_lessons_first_attempt_counts() {
    for world in [World::stored("ox"), World::new("ox")] {
        let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
        teacher.run(&["/add A bird|owl", "/set spell on"]);
        for _ in 0..120 {
            teacher.run(&["/start"]);
            pupil.run(&["owl"]);
            teacher.run(&["/finish"]);
        }
        teacher.run(&["/start"]);
        pupil.run(&["oul"]);
        teacher.run(&["/finish"]);
        let report = teacher.ask("/report");
        let line = &report["players"][0];
        assert_eq!(
            ["played", "solved", "first_try"].map(|field| &line[field]),
            [121, 120, 120]
        );
        let words = report["words"].as_array().unwrap();
        let marks = line["first_marks"].as_array().unwrap();
        let right = marks.iter().filter(|mark| **mark == true).count();
        assert_eq!([words.len(), marks.len(), right], [121, 121, 120]);
    }
}

#[test]
fn two_words_with_one_answer_each_have_a_first_attempt() {
    let world = World::stored("ox");
    let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
    teacher.run(&["/set spell on", "/start Money|bank"]);
    pupil.run(&["bank"]);
    teacher.run(&["/start River|bank"]);
    pupil.run(&["bnak", "bank"]);
    let attempts = column(&teacher.ask("/report")["players"], "attempts");
    assert_eq!(attempts, json!([["bnak", "bank"]]));
}

#[test]
fn each_match_keeps_its_own_teams() {
    let world = World::stored("ox");
    let (mut class, _) = world.room::<7>("/class", Format::Json);
    let way_back = class[0].way_back();
    class[0].run(&["/set rounds 1"]);
    let teams = ["/set teams 3", "/set teams 2"].map(|line| {
        class[0].run(&[line, "/start"]);
        let members = column(&class[0].room()["members"], "team");
        class[1].run(&["ox"]);
        class[0].run(&["/stop"]);
        members
    });
    let report = world.restart(class, "ox").back(&way_back).0.ask("/report");
    let counts = report["matches"].as_array().unwrap().iter();
    assert!(
        counts
            .map(|lesson| lesson["teams"].as_array().unwrap().len())
            .eq([3, 2])
    );
    assert_eq!(
        column(&report["players"], "match_teams"),
        Value::from_iter((1..7).map(|n| json!([teams[0][n], teams[1][n]])))
    );
}

#[test]
fn the_scores_of_teams_with_no_pupils_are_downloaded() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    teacher.run(&["/set mode turns", "/set teams 2", "/start", "ox"]);
    let report = teacher.ask("/report csv");
    let rows = Vec::from_iter(report["csv"].as_str().unwrap().lines().skip(1));
    assert_eq!(rows, [r#",,,,,,,"Circles",2"#, r#",,,,,,,"Triangles",0"#]);
}

#[test]
fn erasing_takes_a_pupil_out_of_every_report_and_a_kick_does_not() {
    let world = World::new("ox");
    let (mut class, join) = world.room::<4>("/class", Format::Json);
    for (pupil, name) in class[1..].iter_mut().zip(["Kit", "Kit", "Zoë"]) {
        pupil.run(&[&format!("/name {name}")]);
    }
    let way_back = class[3].way_back();
    class[0].run(&["/start", "/stop", "/finish", "/start", "/stop"]);
    assert_eq!(class[1].ask("/erase Zoë")["code"], "not_host");
    let refusals = ["/erase kit", "/erase Nobody", "/erase #1", "/erase"]
        .map(|line| class[0].ask(line)["code"].take());
    assert_eq!(
        refusals,
        [
            "unknown_player",
            "unknown_player",
            "kicking_self",
            "missing_argument"
        ]
    );

    assert_ne!(
        class[0].ask("/erase zoë")["name"],
        "Zoë",
        "it may be on a projector"
    );
    assert!(class[3].events().ends_with("removed"));
    assert_eq!(world.back(&way_back).1["removed"], "erased");
    world.bot().run(&[&join, "/quit"]);
    class[0].run(&["/kick #3"]);
    assert_eq!(marks(&mut class[0], "/report 1")[0], json!([2, 3]));
    class[0].run(&["/erase #3"]);
    for line in ["/report", "/report 1", "/report 2"] {
        assert_eq!(marks(&mut class[0], line)[0], json!([2]));
    }
}

#[tokio::test(start_paused = true)]
async fn a_pupil_who_has_gone_holds_up_one_round_and_no_more() {
    let world = World::new("ox");
    let ([mut teacher, mut pupil, gone], _) = world.room("/class", Format::Json);
    teacher.run(&["/start", "/stop"]);
    drop(gone);
    for (at_once, later) in [("", "finished"), ("finished", "")] {
        teacher.run(&["/start"]);
        pupil.run(&["ox"]);
        assert_eq!(pupil.events(), at_once);
        wait(15.0).await;
        assert_eq!(pupil.events(), later);
    }
}

#[tokio::test(start_paused = true)]
async fn a_race_that_the_lessons_end_cuts_short_counts_only_for_those_who_finished() {
    let world = World::new("cat");
    for (spell, guess, marks) in [
        ("off", "c", json!([[true], [null], [null]])),
        ("on", "kat", json!([[true], [false], [null]])),
    ] {
        let (mut class, _) = world.room::<4>("/class", Format::Json);
        class[0].run(&[&format!("/set spell {spell}"), "/start"]);
        class[1].run(&["cat"]);
        class[2].run(&[guess]);
        class[0].run(&["/finish"]);
        let report = class[0].ask("/report");
        assert_eq!(column(&report["players"], "marks"), marks);
        assert_eq!(column(&report["players"], "score"), json!([1, 0, 0]));
        assert_eq!(report["players"][2]["played"], 0);
        assert_eq!(class[3].ask("/stats")["rounds"], 0);
    }
}

#[tokio::test(start_paused = true)]
async fn nobody_scores_for_beating_a_pupil_who_is_removed_before_they_guess() {
    let world = World::new("cat");
    for removal in ["/kick #3", "/erase #3"] {
        let ([mut teacher, mut pupil, _removed], _) = world.room("/class", Format::Json);
        teacher.run(&["/start", removal]);
        pupil.run(&["cat"]);
        assert_eq!(pupil.room()["results"]["standings"][0]["points"], 1);
    }
}
