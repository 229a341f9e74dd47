//! Settings, matches, a room's own list and the report.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;

#[tokio::test(start_paused = true)]
async fn hidden_names_reach_only_the_report_and_are_fixed_by_playing() {
    let ([mut teacher, mut first, mut second], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/watch", "/start"]);
    for pupil in [&mut first, &mut second] {
        pupil.run(&["/name =Kit"]);
    }
    second.run(&["z"]);
    first.run(&["ox"]);
    wait(1.0).await;
    let mut seen = teacher.hear() + &teacher.say("/stop") + &teacher.hear();
    seen = seen + &teacher.say("/who") + &teacher.say("/kick =Kit") + &first.hear();
    for event in ["solved", "room", "finished"] {
        assert!(seen.contains(&format!("\"event\":\"{event}\"")), "{event}");
    }
    assert!(!seen.contains("Kit"), "{seen}");
    assert_eq!(first.ask("/name Kat")["code"], "name_fixed");
    let aliases = [&mut first, &mut second]
        .map(|pupil| pupil.ask("/name")["alias"].as_str().unwrap().to_owned());
    second.run(&["/quit"]);
    let report = teacher.ask("/report");
    assert_eq!(
        report["players"],
        json!([
            {"number": 2, "name": "=Kit", "alias": aliases[0], "solved": 1, "played": 1, "misses": 0, "score": 2, "left": false, "team": null, "match_teams": [], "marks": [true]},
            {"number": 3, "name": "=Kit", "alias": aliases[1], "solved": 0, "played": 1, "misses": 1, "score": 0, "left": true, "team": null, "match_teams": [], "marks": [false]},
        ])
    );
    assert_eq!(
        report["words"],
        json!([{"puzzle": "ox", "solved": 1, "played": 2, "average_misses": 0.5, "order": 0}])
    );
    let csv = format!(
        "\"Name\",\"Alias\",\"Solved\",\"Played\",\"Misses\",\"Score\",\"ox\"\r\n\"'=Kit\",\"{}\",1,1,0,2,1\r\n\"'=Kit\",\"{}\",0,1,1,0,0\r\n",
        aliases[0], aliases[1]
    );
    assert_eq!(teacher.ask("/report CSV")["csv"], csv);
    assert_eq!(first.ask("/report")["code"], "not_host");
}

#[test]
fn the_report_has_the_hardest_word_first_and_a_column_for_each_of_the_last_hundred_rounds() {
    let ([mut teacher, mut pupil], _) = World::new("a").room("/class", Format::Json);
    for (word, guesses) in [("ox", &["ox"][..]), ("cat", &["z", "cat"]), ("owl", &[])].repeat(40) {
        teacher.run(&[&format!("/start {word}")]);
        pupil.run(guesses);
        teacher.say("/stop");
    }
    let words = teacher.ask("/report")["words"].take();
    assert_eq!(
        [column(&words, "puzzle"), column(&words, "played")],
        [json!(["owl", "cat", "ox"]), json!([40, 40, 40])]
    );
    let csv = teacher.ask("/report csv")["csv"].take();
    assert!(
        csv.as_str()
            .unwrap()
            .lines()
            .all(|row| row.split(',').count() == 106)
    );
}

#[test]
fn top_standings_show_five_and_ones_own_and_equal_misses_tie() {
    let (mut players, _) = World::new("ox").room::<9>("/class", Format::Json);
    players[0].run(&["/start"]);
    for (pupil, misses) in players[1..].iter_mut().zip([1, 0, 0, 1, 2, 3, 4]) {
        pupil.run(&["a", "b", "c", "d"][..misses]);
        pupil.run(&["ox"]);
    }
    assert!(
        players[0]
            .objects()
            .iter()
            .all(|solved| solved["solver_misses"].is_null())
    );
    assert_eq!(
        column(&players[7].room()["members"], "misses"),
        json!([null, null, null, null, null, null, null, 4, null])
    );
    players[0].run(&["/stop"]);
    let room = players[7].room();
    let standings = &room["results"]["standings"];
    assert_eq!(column(standings, "number"), json!([3, 4, 2, 5, 6, 8]));
    assert_eq!(column(standings, "rank"), json!([1, 1, 3, 3, 5, 7]));
    assert_eq!(column(standings, "points"), json!([7, 7, 5, 5, 4, 2]));
    assert_eq!(
        column(&room["members"], "score"),
        json!([null, 5, 7, 7, 5, 4, null, 2, null])
    );
    players[0].run(&["/set standings none"]);
    assert_eq!(
        column(&players[8].room()["results"]["standings"], "number"),
        json!([9])
    );
}

#[tokio::test(start_paused = true)]
async fn one_start_plays_a_match_and_the_next_begins_from_zero() {
    let ([mut teacher, mut pupil], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/set rounds 3", "/set time 5", "/start"]);
    pupil.run(&["ox"]);
    wait(5.99).await;
    assert_eq!(pupil.events(), "finished");
    wait(11.01).await;
    assert_eq!(pupil.events(), "started finished started");
    pupil.run(&["ox"]);
    assert_eq!(pupil.events(), "finished match_over");
    let room = teacher.room();
    assert_eq!(
        json!([room["phase"], column(&room["final_standings"], "score")]),
        json!(["final", [2]])
    );

    assert_eq!(teacher.ask("/start")["round"], 1);
    assert_eq!(pupil.room()["members"][1]["score"], 0);
    teacher.run(&["/stop", "/stop"]);
    assert_eq!(pupil.events(), "finished match_over");
    assert_eq!(teacher.ask("/report")["players"][0]["score"], 2);
}

#[test]
fn a_rooms_own_list_is_played_without_repeats_and_is_nobody_elses() {
    let ([mut teacher, mut pupil], _) = World::new("quartz").room("/class", Format::Json);
    teacher.run(&[
        r"/add x \| y|año",
        "/add owl",
        r"/add a\|b",
        "/add OWL",
        "/set accents ñ",
    ]);
    assert_eq!(
        [
            pupil.ask("/add cat")["code"].take(),
            pupil.ask("/list")["lists"].take()
        ],
        [json!("not_opener"), json!(["a.txt"])]
    );
    let mut dealt = BTreeSet::new();
    for _ in 0..3 {
        let started = teacher.ask("/start");
        assert!(
            started["mask"][0].is_null()
                && started["mask"].is_array()
                && started["answer"].is_null()
        );
        assert_eq!(pupil.ask("n")["event"], "miss");
        teacher.run(&["/stop"]);
        dealt.insert(json!([started["clue"], teacher.room()["results"]["solution"]]).to_string());
    }
    assert_eq!(
        Vec::from_iter(dealt),
        [r#"["x | y","año"]"#, r#"[null,"a|b"]"#, r#"[null,"owl"]"#]
    );
    (3..1000).for_each(|n| teacher.run(&[&format!("/add w{n}")]));
    assert_eq!(teacher.ask("/add more")["code"], "list_full");
    teacher.run(&["/clear", "/start"]);
    assert_eq!(pupil.ask("quartz")["outcome"], "won");
}

#[test]
fn a_kick_locks_a_class_and_keeps_its_code() {
    let world = World::new("ox");
    let ([mut teacher, mut pest, absent], join) = world.room("/class", Format::Json);
    let line = absent.drop_out();
    teacher.run(&["/start"]);
    assert_eq!(teacher.ask("/kick #2")["code"], join[6..]);
    assert_eq!(
        [
            pest.ask(&join)["code"].take(),
            world.back(&line).1["event"].take()
        ],
        ["room_locked", "resumed"]
    );
    assert_eq!(teacher.ask("/set time 5")["code"], "round_in_progress");
    teacher.run(&["/set lock off"]);
    pest.run(&[&join]);
}

#[tokio::test(start_paused = true)]
async fn a_watcher_hears_of_every_change_but_at_most_four_times_a_second() {
    let ([mut teacher, mut pupil], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/set misses off", "/watch"]);
    wait(5.0).await;
    assert_eq!(teacher.events(), "");
    teacher.run(&["/start"]);
    let mut heard = Vec::new();
    for letter in 'a'..='o' {
        pupil.run(&[&letter.to_string()]);
        wait(0.05).await;
        heard.extend(teacher.objects());
    }
    wait(0.25).await;
    heard.extend(teacher.objects());
    assert_eq!(
        (heard.len(), &heard[3]["room"]["members"][1]["found"]),
        (4, &json!(1))
    );
    wait(1.0).await;
    assert_eq!(teacher.objects()[0]["room"]["seconds_left"], 89);
}

#[test]
fn whoever_inherits_a_room_does_not_inherit_its_hidden_names() {
    let ([mut opener, mut heir], _) = World::new("ox").room("/room", Format::Json);
    opener.run(&["/set names hidden", "/leave"]);
    assert_eq!(
        ["/report", "/set names shown"].map(|line| heir.ask(line)["code"].take()),
        ["not_opener"; 2]
    );
}

#[test]
fn a_match_that_is_cut_short_still_ends_in_standings_with_those_who_left() {
    let ([mut teacher, mut winner, mut other], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/set rounds 3", "/start"]);
    winner.run(&["ox", "/quit"]);
    other.run(&["z", "ox"]);
    teacher.run(&["/set rounds 1", "/start"]);
    assert_eq!(
        column(&other.objects()[1]["standings"], "number"),
        json!([2, 3])
    );
}

#[test]
fn the_teacher_hears_of_every_solver_and_the_pupils_of_the_first_three() {
    for (opening, heard_by_first) in [("/class", 2), ("/room", 4)] {
        let (mut room, _) = World::new("ox").room::<6>(opening, Format::Json);
        room[0].run(&["/set host watches", "/start"]);
        room[1..].iter_mut().for_each(|pupil| pupil.run(&["ox"]));
        let heard = [0, 1].map(|place| room[place].events().matches("solved").count());
        assert_eq!(heard, [5, heard_by_first], "{opening}");
    }
}

#[test]
fn those_who_tie_beyond_the_top_five_are_counted() {
    let (mut room, _) = World::new("Beast|ox").room::<10>("/class", Format::Json);
    room[0].run(&["/game hangman", "/set rounds 1", "/start"]);
    room[1..].iter_mut().for_each(|pupil| pupil.run(&["ox"]));
    let [teachers, last_pupils] = [0, 9].map(|place| room[place].room());
    assert_eq!(
        [&teachers, &last_pupils]
            .map(|room| json!([room["results"]["more_tied"], room["final_more_tied"]])),
        [json!([4, 4]), json!([3, 3])]
    );
    assert_eq!(teachers["results"]["solution_meaning"], "Beast");
}

#[tokio::test(start_paused = true)]
async fn nobody_in_a_class_is_idle_while_its_hosts_page_is_open() {
    let ([mut teacher, mut pupil], _) = World::new("ox").room("/class", Format::Json);
    teacher.run(&["/watch", "/set rounds 1", "/start"]);
    pupil.run(&["ox"]);
    for _ in 0..10 {
        wait(601.0).await;
        assert!(!teacher.is_dismissed() && !pupil.is_dismissed());
    }
    assert_eq!(teacher.ask("/report")["players"][0]["solved"], 1);
    drop(teacher);
    wait(1201.0).await;
    assert!(pupil.is_dismissed());
}
