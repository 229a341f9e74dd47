//! How long things are kept, and what a wrong clock does to them.

use super::homework::{pupil, set};
use super::*;

/// Lets a server run for this many `hours`, and do its erasing.
async fn run_for(world: &World, hours: f64) {
    world.rest(hours * HOUR).await;
    world.rest(10.0).await;
    world.tick();
}

/// The ways back to a class and to homework, each with the name Quokka in it, which are unloaded.
async fn class_and_homework(world: &World) -> [String; 2] {
    let ([teacher, mut pupil], _) = world.room("/class", Format::Json);
    pupil.run(&["/name Quokka"]);
    drop(pupil);
    let join = set(world, &["aa"]).1;
    let ways_back = [teacher, self::pupil(world, &join, "Quokka")].map(Player::drop_out);
    world.rest(5.0).await;
    ways_back
}

#[tokio::test(start_paused = true)]
async fn a_class_lasts_400_days_from_its_last_use_and_the_rest_seven_downtime_included() {
    let world = World::stored("ox");
    let open = |opening| {
        let ([host], join) = world.room(opening, Format::Json);
        [host.drop_out(), join]
    };
    let [used, early, late, early_room, late_room] =
        ["/class", "/class", "/class", "/room", "/room"].map(open);
    let solos = [world.bot().drop_out(), world.bot().drop_out()];
    let world = world.restart([], "ox");

    wait(7.0 * DAY - 60.0).await;
    let kept = [&early_room[0], &solos[0], &used[0]].map(|line| world.result(line));
    assert_eq!(kept, ["resumed"; 3]);
    // Asking after a class is no use of it.
    world
        .bot()
        .run(&[&format!("/check {} 22222222", &late[0][8..])]);
    world.rest(120.0).await;
    let gone = [&late_room[0], &late_room[1], &solos[1]];
    assert_eq!(gone.map(|line| world.result(line)), ["expired"; 3]);
    run_for(&world, 8.1).await;
    assert_eq!(
        gone.map(|line| world.result(line)),
        ["unknown_token", "unknown_room", "unknown_token"]
    );

    wait(393.0 * DAY - 9.0 * HOUR).await;
    assert_eq!(world.result(&early[0]), "resumed");
    world.rest(HOUR).await;
    assert_eq!(
        [&late[0], &late[1], &used[0]].map(|line| world.result(line)),
        ["expired", "expired", "resumed"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_class_that_stays_connected_without_a_change_is_still_in_use() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let way_back = teacher.way_back();
    world.rest(401.0 * DAY).await;
    world.tick();
    assert_eq!(world.kill("ox").result(&way_back), "resumed");
}

#[tokio::test(start_paused = true)]
async fn homework_is_kept_from_its_last_use_or_a_due_date_at_most_a_year_ahead() {
    let world = World::stored("ox");
    let [used, early, late] = [(); 3].map(|()| set(&world, &["aa"]).1);
    let [far, farther] = [(); 2].map(|()| {
        let (mut teacher, join) = set(&world, &["aa"]);
        teacher.run(&["/set due 9999-12-31T00:00:00Z"]);
        join
    });
    for (days, kept, expired) in [
        (300.0, &used, None),
        (106.5, &early, None),
        (1.0, &used, Some(&late)),
        (356.5, &far, None),
        (3.0, &used, Some(&farther)),
    ] {
        wait(days * DAY).await;
        assert_eq!(world.result(kept), "joined");
        assert!(expired.is_none_or(|line| world.result(line) == "expired"));
    }
}

#[tokio::test(start_paused = true)]
async fn what_has_expired_is_erased_after_eight_hours_of_running_time_across_restarts() {
    let mut world = World::stored("ox");
    let ways_back = class_and_homework(&world).await;
    for _ in 0..3 {
        world = world.restart([], "ox");
        wait(500.0 * DAY).await;
        world = world.kill("ox");
        run_for(&world, 2.6).await;
        assert_eq!(
            ways_back.each_ref().map(|line| world.result(line)),
            ["expired"; 2]
        );
        // The server is down from here on.
        world.database().persister.lock().close().unwrap();
        world = world.kill("ox");
    }
    assert!(has_trace(&world, "Quokka"));
    run_for(&world, 0.3).await;
    assert_eq!(
        ways_back.map(|line| world.result(&line)),
        ["unknown_token"; 2]
    );
    assert_eq!([world.metric("rooms"), world.metric("kept_places")], [0, 0]);
    assert!(!has_trace(&world, "Quokka"));
}

#[tokio::test(start_paused = true)]
async fn a_clock_that_is_two_years_ahead_for_a_school_day_erases_nothing() {
    let world = World::stored("ox");
    let ways_back = class_and_homework(&world).await;
    // To the server, this is the same as a clock that jumps the other way.
    let shift = |days: i64| {
        let sql = "UPDATE holders SET used_at = used_at + ? * 86400";
        world.sql().execute(sql, [days]).unwrap();
    };
    for _ in 0..2 {
        shift(-730);
        run_for(&world, 7.0).await;
        assert_eq!(
            ways_back.each_ref().map(|line| world.result(line)),
            ["expired"; 2]
        );
        shift(730);
        run_for(&world, 2.0).await;
    }
    assert_eq!(ways_back.map(|line| world.result(&line)), ["resumed"; 2]);
}
