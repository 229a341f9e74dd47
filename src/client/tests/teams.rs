//! Teams: dealing them, their scores, their turns, and the report.

use serde_json::json;

use super::*;

/// The size of each team, by who is in the room.
fn sizes(teacher: &mut Player) -> Vec<usize> {
    let room = teacher.room();
    let members = room["members"].as_array().unwrap();
    let size = |team: &Value| {
        members
            .iter()
            .filter(|member| member["team"] == team["number"])
            .count()
    };
    room["teams"].as_array().unwrap().iter().map(size).collect()
}

fn scores(player: &mut Player) -> Value {
    column(&player.room()["teams"], "score")
}

/// A class in which the first pupil is one team, and the other three are another.
fn uneven(world: &World) -> ([Player; 5], String) {
    let (mut players, join) = world.room("/class", Format::Json);
    players[0].run(&[
        "/set teams 2",
        "/move #2 1",
        "/move #3 2",
        "/move #4 2",
        "/move #5 Triangles",
    ]);
    (players, join)
}

#[tokio::test(start_paused = true)]
async fn teams_are_even_and_a_late_arrival_joins_the_smallest() {
    let world = World::new("cat");
    let ([mut teacher, mut first, gone, _rest @ ..], join) =
        world.room::<9>("/class", Format::Json);
    let way_back = gone.drop_out();
    teacher.run(&["/set teams 3"]);
    assert_eq!(sizes(&mut teacher), [3, 2, 2]);
    assert_eq!(teacher.room()["members"][0]["team"], Value::Null);
    assert_eq!(first.events(), "team_changed");

    let (_late, joined) = world.back(&join);
    let (_back, resumed) = world.back(&way_back);
    assert_eq!([&joined["team"], &resumed["team"]], [2, 3]);

    let mut deal = || {
        teacher.run(&["/set teams 3"]);
        assert_eq!(sizes(&mut teacher), [3, 3, 3]);
        column(&teacher.room()["members"], "team")
    };
    let first_deal = deal();
    assert!((0..9).any(|_| deal() != first_deal));

    for (line, code) in [
        ("/set teams 1", "bad_setting"),
        ("/set teams 9", "bad_setting"),
        ("/move #2 4", "unknown_team"),
        ("/move #1 1", "unknown_player"),
        ("/move #2", "missing_argument"),
    ] {
        assert_eq!(teacher.ask(line)["code"], code, "{line}");
    }
    assert_eq!(first.ask("/move #2 1")["code"], "not_host");
    teacher.run(&["/set teams off"]);
    assert_eq!(first.room()["teams"], json!([]));
    assert!(first.ask("/ping").get("team").is_none());
}

#[tokio::test(start_paused = true)]
async fn a_race_scores_the_mean_of_those_who_played_and_the_report_keeps_it() {
    let world = World::stored("cat");
    let (mut players, join) = uneven(&world);
    players[0].run(&["/start"]);
    let (late, _) = world.back(&join);
    // 3 points each for the two with no miss, 2 for the one with a miss, and none for the last.
    for (place, guesses) in [(1, &["cat"][..]), (2, &["cat"]), (3, &["x", "cat"])] {
        players[place].run(guesses);
    }
    players[0].run(&["/stop"]);
    assert_eq!(scores(&mut players[0]), json!([3.0, 1.67]));

    let way_back = players[0].way_back();
    let world = world.restart(players.into_iter().chain([late]), "cat");
    let (mut teacher, _) = world.back(&way_back);
    teacher.run(&["/move #2 2", "/finish"]);
    assert_eq!(scores(&mut teacher), json!([0.0, 0.0]));
    let report = teacher.ask("/report");
    assert_eq!(column(&report["team_scores"], "score"), json!([3.0, 1.67]));
    assert_eq!(
        column(&report["players"], "team"),
        json!([1, 2, 2, 2, null])
    );
    let csv = teacher.ask("/report csv")["csv"].take();
    let ends = csv
        .as_str()
        .unwrap()
        .lines()
        .map(|row| row.splitn(8, ',').last().unwrap());
    let triangles = "\"Triangles\",1.67";
    assert!(ends.eq([
        "\"Team\",\"Team score\"",
        "\"Circles\",3",
        triangles,
        triangles,
        triangles,
        ","
    ]));
}

#[tokio::test(start_paused = true)]
async fn in_turns_the_teams_alternate_and_each_member_gets_a_turn() {
    let world = World::new("abcdefghij");
    let (players, _) = uneven(&world);
    let mut players = Vec::from(players);
    players[0].run(&["/set mode turns", "/start"]);
    let mut turns = Vec::new();
    for letter in ["a", "b", "c", "d", "e", "f", "g", "h"] {
        let turn = players[0].room()["turn"].as_u64().unwrap();
        players[turn as usize - 1].run(&[letter]);
        turns.push(turn);
    }
    assert_eq!(turns, [2, 3, 2, 4, 2, 5, 2, 3]);
    // The host's own guess is for nobody.
    players[0].run(&["i"]);
    assert_eq!(scores(&mut players[0]), json!([4.0, 4.0]));

    players[1].run(&["/leave"]);
    players[3].run(&["x"]);
    assert_eq!(players[0].ask("/ping")["turn_team"], 1);
    // With no host to guess for it, an empty team is skipped.
    drop(players.remove(0));
    assert_eq!(players[1].room()["turn"], 5);
}

#[tokio::test(start_paused = true)]
async fn one_phone_does_not_take_every_turn_from_a_team_with_none() {
    let world = World::new("abcdefgh");
    let ([mut teacher, mut pupil], join) = world.room("/class", Format::Json);
    teacher.run(&["/set mode turns", "/set teams 2", "/start"]);
    for (pupils, teachers) in [("a", "b"), ("x", "c")] {
        pupil.run(&[pupils]);
        wait(200.0).await;
        assert_eq!(pupil.ask("h")["code"], "not_your_turn");
        teacher.run(&[teachers]);
    }
    assert_eq!(scores(&mut teacher), json!([1.0, 2.0]));
    pupil.run(&["d"]);
    let (mut late, _) = world.back(&join);
    assert_eq!(late.ask("e")["event"], "hit");
    assert_eq!(scores(&mut teacher), json!([2.0, 3.0]));
}

#[tokio::test(start_paused = true)]
async fn teams_are_even_whoever_falls_asleep_in_the_lobby() {
    for sleepers in 0..16 {
        let world = World::new("cat");
        let ([mut teacher], join) = world.room("/class", Format::Json);
        teacher.run(&["/set teams 2"]);
        let mut awake = Vec::new();
        let mut ways_back = Vec::new();
        for pupil in 0..4 {
            let (player, _) = world.back(&join);
            if sleepers & 1 << pupil == 0 {
                awake.push(player);
            } else {
                ways_back.push(player.drop_out());
            }
        }
        assert_eq!(sizes(&mut teacher), [2, 2], "{sleepers}");
        let in_first = awake
            .iter_mut()
            .map(|player| player.ask("/ping")["team"] == 1);
        let in_first = in_first.filter(|is_in| *is_in).count();
        assert!((2 * in_first).abs_diff(awake.len()) <= 1, "{sleepers}");
        awake.extend(ways_back.iter().map(|line| world.back(line).0));
        assert_eq!(sizes(&mut teacher), [2, 2], "{sleepers}");
    }
}

#[tokio::test(start_paused = true)]
async fn with_no_devices_the_host_guesses_for_each_team_in_turn() {
    let world = World::new("banana");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    teacher.run(&["/set mode turns", "/set teams 3"]);
    let turns =
        ["/start", "a", "a", "x", "/pass", "n"].map(|line| teacher.ask(line)["turn_team"].take());
    assert_eq!(turns, [1, 2, 2, 3, 1, 2]);
    wait(500.0).await;
    teacher.run(&["b"]);
    assert_eq!(scores(&mut teacher), json!([5.0, 1.0, 0.0]));
    assert_eq!(teacher.ask("/start")["turn_team"], 3);
}
