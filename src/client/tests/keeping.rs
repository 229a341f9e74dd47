//! With a database: putting away, bringing back, expiry, and records that are bad.

use serde_json::json;

use super::*;

/// What a new connection that sends `line` is told: the event, or the error's code.
fn result(world: &World, line: &str) -> String {
    let reply = world.back(line).1;
    let field = if reply["event"] == "error" {
        "code"
    } else {
        "event"
    };
    reply[field].as_str().unwrap().into()
}

#[tokio::test(start_paused = true)]
async fn what_nobody_is_connected_to_leaves_memory_and_comes_back_by_code_or_token() {
    let world = World::stored("ox");
    let ([mut teacher, pupil], join) = world.room("/class", Format::Json);
    teacher.run(&["/add owl", "/start"]);
    wait(20.0).await;
    let ways_back = [teacher, pupil, world.bot()].map(Player::drop_out);
    let check = format!("/check {} {}", &ways_back[1][8..], &join[6..]);
    for (line, field, value) in [
        (&check, "found", json!(true)),
        (&ways_back[2], "event", json!("resumed")),
        (&ways_back[0], "seconds_left", json!(70)),
        (&join, "event", json!("joined")),
    ] {
        world.rest(DAY).await;
        assert!(world.0.hub.ways_in().is_empty());
        assert_eq!([world.metric("rooms"), world.metric("kept_places")], [1, 3]);
        assert_eq!(world.back(line).1[field], value, "{line}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_teacher_who_walked_out_finds_their_class_after_it_has_been_put_away() {
    let world = World::stored("ox");
    let ([mut teacher], join) = world.room("/class", Format::Json);
    let way_back = teacher.way_back();
    teacher.run(&["/leave"]);
    world.rest(5.0).await;
    assert_eq!(teacher.way_back(), way_back);
    world.rest(5.0).await;
    assert_eq!(teacher.ask(&join)["room"]["you"], 1);
}

#[tokio::test(start_paused = true)]
async fn a_class_lasts_sixty_days_from_its_last_use_and_the_rest_seven_downtime_included() {
    let world = World::stored("ox");
    let open = |opening| {
        let ([mut host], join) = world.room(opening, Format::Json);
        host.run(&["/name Quokka"]);
        [host.drop_out(), join]
    };
    let [used, early, late, early_room, late_room] =
        ["/class", "/class", "/class", "/room", "/room"].map(open);
    let solos = [world.bot().drop_out(), world.bot().drop_out()];
    let world = world.restart([], "ox");

    wait(7.0 * DAY - 60.0).await;
    let kept = [&early_room[0], &solos[0], &used[0]].map(|line| result(&world, line));
    assert_eq!(kept, ["resumed"; 3]);
    // Asking after a class is no use of it.
    world
        .bot()
        .run(&[&format!("/check {} 22222222", &late[0][8..])]);
    world.rest(120.0).await;
    assert_eq!(
        [&late_room[0], &late_room[1], &solos[1]].map(|line| result(&world, line)),
        ["unknown_token", "unknown_room", "unknown_token"]
    );

    wait(53.0 * DAY - 120.0).await;
    assert_eq!(result(&world, &early[0]), "resumed");
    world.rest(120.0).await;
    assert_eq!(
        [&late[0], &late[1], &used[0]].map(|line| result(&world, line)),
        ["unknown_token", "unknown_room", "resumed"]
    );
    world.rest(61.0 * DAY).await;
    assert!(has_trace(&world, "Quokka"));
    world.rest(10.0).await;
    world.tend();
    assert_eq!([world.metric("rooms"), world.metric("kept_places")], [0, 0]);
    assert!(!has_trace(&world, "Quokka"));
}

#[tokio::test(start_paused = true)]
async fn a_class_that_stays_connected_without_a_change_is_still_in_use() {
    let world = World::stored("ox");
    let ([mut teacher], _) = world.room("/class", Format::Json);
    let way_back = teacher.way_back();
    world.rest(61.0 * DAY).await;
    world.tend();
    assert_eq!(result(&world.kill("ox"), &way_back), "resumed");
}

#[test]
fn what_has_ended_or_been_replaced_does_not_come_back_before_the_database_hears_of_it() {
    let world = World::stored("ox");
    let ([mut teacher, mut pupil], join) = world.room("/class", Format::Json);
    let mut solo = world.bot();
    let old = [&mut teacher, &mut pupil, &mut solo].map(Player::way_back);
    world.tend();
    let new = format!(
        "/resume {}",
        teacher.ask("/newtoken")["token"].as_str().unwrap()
    );
    pupil.run(&["/quit"]);
    solo.run(&["/quit"]);
    assert_eq!(
        old.each_ref().map(|line| result(&world, line)),
        ["unknown_token"; 3]
    );
    let world = world.restart([teacher], "ox");
    assert_eq!(
        old.each_ref().map(|line| result(&world, line)),
        ["unknown_token"; 3]
    );
    world.back(&new).0.run(&["/close"]);
    assert_eq!(
        [result(&world, &join), result(&world, &new)],
        ["unknown_room", "unknown_token"]
    );
}

#[tokio::test(start_paused = true)]
async fn no_name_lingers_of_a_pupil_who_never_played_or_was_erased() {
    let world = World::stored("ox");
    let (mut class, _) = world.room::<6>("/class", Format::Json);
    let names = ["Quitter", "Kicked", "Erased", "Leaver", "Player"];
    class[0].run(&["/set names shown", "/set rounds 1"]);
    for (pupil, name) in class[1..].iter_mut().zip(names) {
        pupil.run(&[&format!("/name {name} Q")]);
    }
    world.tend();
    assert!(
        names
            .iter()
            .all(|name| has_trace(&world, &format!("{name} Q")))
    );
    class[1].run(&["/quit"]);
    class[0].run(&["/kick #3", "/start", "/stop"]);
    class[4].run(&["/quit"]);
    world.tend();
    class[0].run(&["/erase erased q", "/erase #5", "/kick #6"]);
    world.rest(10.0).await;
    world.tend();
    assert_eq!(
        names.map(|name| has_trace(&world, &format!("{name} Q"))),
        [false, false, false, false, true]
    );
}

#[tokio::test(start_paused = true)]
async fn a_bad_record_is_set_aside_when_it_is_read_and_the_rest_go_on() {
    let world = World::stored("ox");
    let ways_back = [(); 4].map(|()| {
        let ([mut teacher], _) = world.room("/class", Format::Json);
        teacher.run(&["/add owl", "/set mode turns", "/start", "owl", "/finish"]);
        teacher.drop_out()
    });
    world.rest(5.0).await;
    let database =
        rusqlite::Connection::open(world.database().folder.path().join("state")).unwrap();
    let spoil = |class: u8, part: u8, change: &str| {
        let holder = format!("(SELECT min(id) + {class} FROM holders)");
        let sql = format!("UPDATE records SET {change} WHERE part = {part} AND holder = {holder}");
        assert_eq!(database.execute(&sql, []), Ok(1));
    };
    spoil(0, 0, "checksum = checksum + 1");
    spoil(1, 1, "data = CAST(replace(data, 'owl', 'awl') AS BLOB)");
    spoil(2, 16, "data = x'', checksum = 0");
    assert_eq!(world.metric("store_records_set_aside_total"), 0);

    assert_eq!(
        [(); 2].map(|()| result(&world, &ways_back[0])),
        ["unknown_token"; 2]
    );
    let seen = [1, 2, 3].map(|class| {
        let (mut teacher, state) = world.back(&ways_back[class]);
        json!([state["room"]["entries"], teacher.ask("/report")["rounds"]])
    });
    assert_eq!(json!(seen), json!([[0, ["owl"]], [1, []], [1, ["owl"]]]));
    assert_eq!(world.metric("store_records_set_aside_total"), 3);
}

#[test]
fn a_database_that_does_not_answer_is_no_wrong_code() {
    let mut world = World::stored("ox");
    world.1 = None;
    let mut player = world.bot();
    for line in [
        "/join 22222222",
        "/resume 2222222222222222",
        "/check 2222222222222222 22222222",
    ]
    .repeat(5)
    {
        assert_eq!(player.ask(line)["code"], "unreachable");
    }
    assert_eq!(player.ask("o")["event"], "hit");
}

/// Players resume and join one class, and drop out again, while a thread puts it away whenever it can.
/// Then it expires under them. Nobody may be turned away before that, or be lost by the class.
#[test]
fn threads_that_race_resuming_joining_putting_away_and_expiry_lose_nothing() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let world = World::stored("ox");
    let (class, join) = world.room::<3>("/class", Format::Json);
    let ways_back = class.map(Player::drop_out);
    let (is_over, is_expiring) = (AtomicBool::new(false), AtomicBool::new(false));
    let visit = |line: &str| {
        let mut tries = std::iter::repeat_with(|| result(&world, line));
        tries.find(|result| result != "unreachable").unwrap()
    };
    let put_away = || {
        let (mut times, path) = (0, world.database().folder.path().join("state"));
        let database = rusqlite::Connection::open(path).unwrap();
        while !is_over.load(Relaxed) {
            let mut keeper = world.database().keeper.lock();
            keeper.put_all_away();
            times += usize::from(world.0.hub.ways_in().is_empty());
            if is_expiring.load(Relaxed) {
                database
                    .execute("UPDATE holders SET used_at = 1", [])
                    .unwrap();
            }
            keeper.tend().unwrap();
            parking_lot::MutexGuard::unlock_fair(keeper);
        }
        times
    };
    let lines = [&ways_back[1], &ways_back[2], &join];
    std::thread::scope(|scope| {
        let keeper = scope.spawn(put_away);
        let mut results = Vec::new();
        for _ in 0..150 {
            let visitors = lines.map(|line| scope.spawn(|| visit(line)));
            results.push(visitors.map(|visitor| visitor.join().unwrap()));
        }
        let members = world.back(&ways_back[0]).1["room"]["members"]
            .as_array()
            .map(Vec::len);

        is_expiring.store(true, Relaxed);
        let is_unknown = |result: String| result.starts_with("unknown");
        let mut tries = (0..10_000).map(|_| {
            let visitors = lines.map(|line| scope.spawn(|| visit(line)));
            visitors.map(|visitor| is_unknown(visitor.join().unwrap()))
        });
        let has_expired = tries.any(|unknown| unknown == [true; 3]);
        let stays_expired = tries.take(20).all(|unknown| unknown == [true; 3]);
        is_over.store(true, Relaxed);

        assert!(keeper.join().unwrap() > 0);
        assert_eq!(results, vec![["resumed", "resumed", "joined"]; 150]);
        assert_eq!(
            (members, has_expired, stays_expired),
            (Some(153), true, true)
        );
    });
}
