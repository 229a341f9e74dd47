//! Tokens, and what happens while their players are away.

use serde_json::json;

use super::*;

const HALF_AN_HOUR: f64 = 1800.0;

#[test]
fn a_solo_place_comes_back_whole_and_the_newest_connection_wins() {
    let world = World::new("quartz");
    let mut first = world.bot();
    first.run(&["/name Fox", "quartz", "y", "q", "x"]);
    let line = first.way_back();
    assert_eq!(first.way_back(), line);
    let (mut second, state) = world.back(&line.to_lowercase());
    assert_eq!(
        json!([
            state["event"],
            state["name"],
            state["guesses"],
            state["misses"],
            state["room"]
        ]),
        json!(["resumed", "Fox", ["q", "x"], 1, null])
    );
    assert_eq!(column(&first.objects().into(), "code"), json!(["replaced"]));
    drop(first);
    assert_eq!(second.ask("/stats")["wins"], 1);
    assert_eq!(second.ask(&line)["event"], "resumed");
    assert_eq!(second.ask("u")["event"], "hit");
}

#[tokio::test(start_paused = true)]
async fn a_solo_place_is_kept_for_half_an_hour_after_an_idle_time_out() {
    let world = World::new("ox");
    let mut players = [world.bot(), world.bot()];
    let [early, late] = players.each_mut().map(Player::way_back);
    wait(600.0).await;
    assert!(players.iter_mut().all(Player::is_dismissed));
    wait(HALF_AN_HOUR - 0.01).await;
    assert_eq!(world.back(&early).1["event"], "resumed");
    wait(0.01).await;
    assert_eq!(world.back(&late).1["code"], "unknown_token");
}

#[tokio::test(start_paused = true)]
async fn a_room_keeps_its_places_until_half_an_hour_after_its_last_member() {
    let world = World::new("ox");
    let ([teacher, pupil], join) = world.room("/class", Format::Json);
    let line = pupil.drop_out();
    wait(HALF_AN_HOUR * 3.0).await;
    drop(teacher);
    wait(HALF_AN_HOUR - 0.01).await;
    assert_eq!(world.back(&line).1["room"]["you"], 2);
    wait(HALF_AN_HOUR).await;
    assert_eq!(
        [line, join].map(|line| world.back(&line).1["code"].take()),
        ["unknown_token", "unknown_room"]
    );
}

#[test]
fn quitting_leaving_and_a_kick_give_a_place_up_except_the_teachers() {
    let world = World::new("ox");
    let (mut players, join) = world.room::<5>("/class", Format::Json);
    let mut solo = world.bot();
    let lines = players.each_mut().map(Player::way_back);
    let of_solo = solo.way_back();
    let [mut teacher, mut quitter, mut leaver, _kicked, mut stayer] = players;
    solo.run(&["/quit"]);
    quitter.run(&["/quit"]);
    leaver.run(&["/leave"]);
    teacher.run(&["/kick #4", "/leave"]);
    for line in lines[1..4].iter().chain([&of_solo]) {
        assert_eq!(world.back(line).1["code"], "unknown_token");
    }
    assert_eq!(teacher.way_back(), lines[0]);
    assert_eq!(stayer.ask("/start")["code"], "not_host");
    assert_eq!(teacher.ask(&join)["room"]["you"], 1);
    teacher.run(&["/quit"]);
    assert_eq!(world.back(&lines[0]).0.ask("/close")["event"], "closed");
    assert_eq!(stayer.events(), "closed");
    assert_eq!(
        [0, 4].map(|at| world.back(&lines[at]).1["code"].take()),
        ["unknown_token"; 2]
    );
}

#[test]
fn a_solo_token_follows_its_player_into_a_room() {
    let world = World::new("ox");
    let ([_teacher], join) = world.room("/class", Format::Json);
    let mut pupil = world.bot();
    let line = pupil.way_back();
    assert_eq!(
        format!("/resume {}", pupil.ask(&join)["token"].as_str().unwrap()),
        line
    );
    drop(pupil);
    assert_eq!(world.back(&line).1["room"]["you"], 2);
}

#[tokio::test(start_paused = true)]
async fn a_round_waits_fifteen_seconds_for_the_absent_who_then_read_its_results() {
    let world = World::new("ox");
    let ([mut teacher, mut quick, mut absent], _) = world.room("/class", Format::Json);
    teacher.run(&["/start"]);
    absent.run(&["z"]);
    let line = absent.drop_out();
    wait(30.0).await;
    quick.run(&["ox"]);
    assert_eq!(
        column(&teacher.room()["members"], "away"),
        json!([false, false, true])
    );
    wait(14.99).await;
    assert_eq!(quick.events(), "");
    wait(0.01).await;
    assert_eq!(quick.events(), "finished");
    let state = world.back(&line).1;
    assert_eq!(
        json!([state["room"]["results"]["solution"], state["guesses"]]),
        json!(["ox", ["z"]])
    );
}

#[tokio::test(start_paused = true)]
async fn the_clocks_stand_still_while_no_racer_is_present() {
    let world = World::new("ox");
    let ([mut teacher, pupil], _) = world.room("/class", Format::Json);
    teacher.run(&["/set rounds 2", "/start"]);
    wait(20.0).await;
    let line = pupil.drop_out();
    wait(500.0).await;
    let (mut pupil, state) = world.back(&line);
    assert_eq!(
        json!([state["expect"], state["room"]["seconds_left"]]),
        json!(["guess", 70])
    );
    pupil.run(&["ox"]);
    wait(2.0).await;
    drop(pupil);
    wait(500.0).await;
    let (mut pupil, state) = world.back(&line);
    assert_eq!(
        json!([state["room"]["phase"], state["room"]["seconds_left"]]),
        json!(["pause", 4])
    );
    wait(4.0).await;
    assert_eq!(pupil.events(), "started");
}

#[tokio::test(start_paused = true)]
async fn an_absent_host_hands_over_after_a_minute_and_gets_the_room_back() {
    let world = World::new("ox");
    let ([host, mut guest], _) = world.room("/room", Format::Json);
    let line = host.drop_out();
    wait(59.99).await;
    assert_eq!(guest.ask("/start")["code"], "not_host");
    wait(0.01).await;
    assert_eq!(guest.events(), "hosting");
    assert_eq!(column(&guest.room()["members"], "number"), json!([2, 1]));
    for line in ["/kick #1", "/close", "/clear"] {
        assert_eq!(guest.ask(line)["code"], "standing_in", "{line}");
    }
    let (mut host, state) = world.back(&line);
    assert!(state["room"]["code"].is_string());
    assert_eq!(guest.events(), "host_returned");
    host.run(&["/start cat"]);
}
