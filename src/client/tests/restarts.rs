//! What a restart keeps, and what is written for it.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::seeded;

#[tokio::test(start_paused = true)]
async fn a_turn_keeps_its_time_and_waits_fifteen_seconds_for_its_player() {
    for (pause, turn, seconds) in [(14.0, 3, 46), (15.0, 2, 90)] {
        let world = World::stored("owl");
        let (mut class, _) = world.room::<3>("/class", Format::Json);
        class[0].run(&["/set mode turns", "/start"]);
        class[1].run(&["o"]);
        wait(30.0).await;
        let ways_back = class.each_mut().map(Player::way_back);
        let world = world.restart(class.into_iter().rev(), "other");
        wait(300.0).await;
        let _first = world.back(&ways_back[1]);
        wait(pause).await;
        let (_second, state) = world.back(&ways_back[2]);
        assert_eq!(
            json!([state["turn"], state["room"]["seconds_left"], state["mask"]]),
            json!([turn, seconds, ["o", null, null]])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn after_a_kill_a_race_has_the_time_that_was_left_at_the_last_save() {
    let world = World::stored("owl");
    let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
    teacher.run(&["/start"]);
    let way_back = pupil.way_back();
    world.rest(40.0).await;
    world.tick();
    let world = world.kill("owl");
    wait(600.0).await;
    assert_eq!(world.back(&way_back).1["seconds_left"], 50);
}

#[test]
fn members_without_a_token_have_left_and_a_room_of_only_those_is_not_stored() {
    let world = World::stored("ox");
    let (mut room, join) = world.room::<2>("/room", Format::Json);
    room[0].run(&["/start", "ox"]);
    world.tick();
    assert_eq!(world.metric("store_writes_total"), 0);
    let way_back = room[1].way_back();
    let world = world.restart(room, "ox");
    let (_host, state) = world.back(&way_back);
    assert_eq!(column(&state["room"]["members"], "number"), json!([2]));
    assert_eq!(world.back(&join).1["event"], "joined");
}

#[test]
fn only_what_has_changed_is_written() {
    let world = World::stored("ox");
    let saved = || {
        let counts =
            || ["store_writes_total", "store_written_bytes_total"].map(|name| world.metric(name));
        let before = counts();
        world.tick();
        [0, 1].map(|at| counts()[at] - before[at])
    };
    let (mut class, _) = world.room::<2>("/class", Format::Json);
    let _other = world.room::<2>("/class", Format::Json);
    let mut solo = world.bot();
    (0..500).for_each(|n| class[0].run(&[&format!("/add Clue number {n}|word")]));
    class[0].run(&["/set time off", "/start", "/stop", "/start"]);
    solo.run(&["/resume"]);
    assert!(matches!(saved(), [1, (10_000..)]));

    solo.run(&["/ping", "/stats"]);
    class[1].run(&["/ping", "/who"]);
    assert_eq!(saved(), [0, 0]);
    class[1].run(&["w"]);
    assert!(matches!(saved(), [1, 1..3000]));
    class[0].run(&["/stop", "/set time 60", "/start"]);
    assert!(
        matches!([saved(), saved()], [[1, (10_000..)], [1, 0]]),
        "then the clock runs"
    );
}

/// A command, a guess, `JOIN` for joining the room, `DROP`, or a number of seconds to wait.
fn any_step() -> impl Strategy<Value = &'static str> {
    let steps = "o,w,é,ㅎ,z,x,owl,owl,cow,cow,한글,été,*,y,/start,/start,/start,/start Tree|Öl (n),/stop,/hint,/daily,/game hidden,\
                 /game hangman,/list a,/name Kit,/name Zoë,/kick #3,/leave,/room,/class,/close,/clear,/add A bird|owl,/add 한글,\
                 /set mode turns,/set mode race,/set rounds 2,/set misses 2,/set names shown,/set host plays,\
                 /set accents ö,/set lock on,/resume,/finish,/erase #2,/newtoken,/set title Week 1,JOIN,JOIN,DROP,6,20,100";
    prop::sample::select(Vec::from_iter(steps.split(',')))
}

/// Brings everyone back, and returns them with all that each can then see.
fn everything_seen(world: &World, ways_back: &[String]) -> (Vec<Player>, Vec<String>) {
    let mut players: Vec<_> = ways_back.iter().map(|line| world.back(line).0).collect();
    let mut seen = Vec::new();
    for (player, way_back) in players.iter_mut().zip(ways_back) {
        seen.extend(
            [
                way_back,
                "/stats",
                "/report",
                "/report csv",
                "/report 1",
                "/set",
                "/challenge",
            ]
            .map(|line| player.say(line)),
        );
    }
    (players, seen)
}

/// Has three players take `steps`, and checks that a restart then changes nothing.
async fn check_restart(opening: &str, steps: Vec<(usize, &str)>) {
    let world = World::stored("owl\nété");
    let (mut players, join) = world.room::<3>(opening, Format::Json);
    for (who, step) in steps {
        // The host has most to do.
        let player = &mut players[who % 3 * usize::from(who < 3 || !step.starts_with('/'))];
        match (step, step.parse()) {
            (_, Ok(seconds)) => wait(seconds).await,
            ("DROP", _) => {
                *player = world
                    .back(&std::mem::replace(player, world.bot()).drop_out())
                    .0
            }
            _ => drop(player.say(if step == "JOIN" { &join } else { step })),
        }
        world.tick();
    }
    let ways_back = players.each_mut().map(Player::way_back);
    let (players, before) = everything_seen(&world, &ways_back);
    let world = world.restart(players, "other");
    assert_eq!(everything_seen(&world, &ways_back).1, before);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn whatever_has_happened_everyone_sees_the_same_after_a_restart(
        opening in prop::sample::select(&["/room", "/class"][..]),
        steps in prop::collection::vec((0..6_usize, any_step()), 0..60),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
        runtime.unwrap().block_on(check_restart(opening, steps));
    }
}
