//! With a database: putting away, bringing back, and records that are bad.

use serde_json::json;

use super::*;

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

#[test]
fn what_has_ended_or_been_replaced_does_not_come_back_before_the_database_hears_of_it() {
    let world = World::stored("ox");
    let ([mut teacher, mut pupil], join) = world.room("/class", Format::Json);
    let mut solo = world.bot();
    let old = [&mut teacher, &mut pupil, &mut solo].map(Player::way_back);
    world.tick();
    let new = format!(
        "/resume {}",
        teacher.ask("/newtoken")["token"].as_str().unwrap()
    );
    pupil.run(&["/quit"]);
    solo.run(&["/quit"]);
    assert_eq!(
        old.each_ref().map(|line| world.result(line)),
        ["unknown_token"; 3]
    );
    let world = world.restart([teacher], "ox");
    assert_eq!(
        old.each_ref().map(|line| world.result(line)),
        ["unknown_token"; 3]
    );
    world.back(&new).0.run(&["/close"]);
    assert_eq!(
        [world.result(&join), world.result(&new)],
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
    world.tick();
    assert!(
        names
            .iter()
            .all(|name| has_trace(&world, &format!("{name} Q")))
    );
    class[1].run(&["/quit"]);
    class[0].run(&["/kick #3", "/start", "/stop"]);
    class[4].run(&["/quit"]);
    world.tick();
    class[0].run(&["/erase erased q", "/erase #5", "/kick #6"]);
    world.rest(10.0).await;
    world.tick();
    assert_eq!(
        names.map(|name| has_trace(&world, &format!("{name} Q"))),
        [false, false, false, false, true]
    );
}

#[tokio::test(start_paused = true)]
async fn a_bad_record_is_set_aside_when_it_is_read_and_the_rest_go_on() {
    let world = World::stored("ox");
    let ways_back = [(); 3].map(|()| {
        let ([mut teacher], _) = world.room("/class", Format::Json);
        teacher.run(&["/add owl", "/set mode turns", "/start", "owl", "/finish"]);
        teacher.drop_out()
    });
    world.rest(5.0).await;
    let database = world.sql();
    let spoil = |class: u8, part: u8, change: &str| {
        let holder = format!("(SELECT min(id) + {class} FROM holders)");
        let sql = format!("UPDATE records SET {change} WHERE part = {part} AND holder = {holder}");
        assert_eq!(database.execute(&sql, []), Ok(1));
    };
    spoil(0, 0, "checksum = checksum + 1");
    spoil(1, 1, "data = CAST(replace(data, 'owl', 'awl') AS BLOB)");
    assert_eq!(world.metric("store_records_set_aside_total"), 0);

    assert_eq!(
        [(); 2].map(|()| world.result(&ways_back[0])),
        ["unknown_token"; 2]
    );
    let seen = [1, 2].map(|class| {
        let (mut teacher, state) = world.back(&ways_back[class]);
        json!([state["room"]["entries"], teacher.ask("/report")["rounds"]])
    });
    assert_eq!(json!(seen), json!([[0, ["owl"]], [1, ["owl"]]]));
    assert_eq!(world.metric("store_records_set_aside_total"), 2);
}

#[tokio::test(start_paused = true)]
async fn a_record_from_a_newer_release_is_refused_and_left_as_it_is() {
    for (old, new) in [("letterbox", "wordsearch"), ("last_round", "next_round")] {
        let world = World::stored("ox");
        let ([teacher], _) = world.room("/class", Format::Json);
        let way_back = teacher.drop_out();
        world.rest(5.0).await;
        let database = world.sql();
        let read = || -> Vec<u8> {
            let record = database.query_row("SELECT data FROM records", [], |row| row.get(0));
            record.unwrap()
        };
        let write = |record: &[u8]| {
            let values = (record, crc32fast::hash(record));
            let sql = "UPDATE records SET data = ?, checksum = ?";
            database.execute(sql, values).unwrap();
        };
        let saved = read();
        let mut newer = saved.clone();
        let start = memchr::memmem::find(&saved.to_ascii_lowercase(), old.as_bytes()).expect(old);
        newer[start..][..new.len()].copy_from_slice(new.as_bytes());
        write(&newer);
        assert_eq!(world.result(&way_back), "unreadable");
        world.rest(5.0).await;
        assert_eq!(read(), newer);
        write(&saved);
        assert_eq!(world.result(&way_back), "resumed");
    }
}

#[test]
fn a_teacher_is_told_for_as_long_as_saves_fail() {
    let world = World::stored("ox");
    let ([mut teacher, mut pupil], _) = world.room("/class", Format::Json);
    let way_back = teacher.way_back();
    let refuse =
        "CREATE TRIGGER full BEFORE INSERT ON attempts BEGIN SELECT RAISE(FAIL, 'full'); END";
    world.sql().execute_batch(refuse).unwrap();
    teacher.run(&["/start"]);
    pupil.run(&["ox"]);
    assert!(world.database().persister.lock().tick().is_err());
    assert_eq!(teacher.ask("/finish")["unsaved"], true);
    assert_eq!(pupil.ask("/who")["unsaved"], Value::Null);
    world.sql().execute_batch("DROP TRIGGER full").unwrap();
    world.tick();
    assert_eq!(teacher.ask("/who")["unsaved"], Value::Null);
    let report = world.kill("ox").back(&way_back).0.ask("/report");
    assert_eq!(column(&report["players"], "solved"), json!([1]));
}

#[test]
fn a_server_that_could_not_open_its_database_calls_no_code_or_token_unknown() {
    let hub = Hub::lacking_database(
        library("ox", Accents::Ignored),
        MemoryLimits::for_players(None, None),
    );
    let world = World::around(hub, None);
    for line in [
        "/join 22222222",
        "/resume 2222222222222222",
        "/check 2222222222222222 22222222",
    ] {
        assert_eq!(world.result(line), "unreachable");
    }
    let (_class, join) = world.room::<1>("/class", Format::Json);
    assert_eq!(world.result(&join), "joined");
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

/// Players resume and join one class, and drop out again, while a thread unloads it whenever it
/// can. Then it expires under them. Nobody may be turned away before that, or be lost by the class.
#[test]
fn threads_that_race_resuming_joining_putting_away_and_expiry_lose_nothing() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    let world = World::stored("ox");
    let (class, join) = world.room::<3>("/class", Format::Json);
    let ways_back = class.map(Player::drop_out);
    let is_over = AtomicBool::new(false);
    let is_expiring = AtomicBool::new(false);
    let visit = |line: &str| {
        let mut tries = std::iter::repeat_with(|| world.result(line));
        tries.find(|result| result != "unreachable").unwrap()
    };
    let put_away = || {
        let mut times = 0;
        let database = world.sql();
        while !is_over.load(Relaxed) {
            let mut persister = world.database().persister.lock();
            persister.unload_all();
            times += usize::from(world.0.hub.ways_in().is_empty());
            if is_expiring.load(Relaxed) {
                database
                    .execute("UPDATE holders SET used_at = 1", [])
                    .unwrap();
            }
            persister.tick().unwrap();
            parking_lot::MutexGuard::unlock_fair(persister);
        }
        times
    };
    let lines = [&ways_back[1], &ways_back[2], &join];
    std::thread::scope(|scope| {
        let persister = scope.spawn(put_away);
        let mut results = Vec::new();
        for _ in 0..150 {
            let relayed_players = lines.map(|line| scope.spawn(|| visit(line)));
            results.push(relayed_players.map(|relayed| relayed.join().unwrap()));
        }
        let members = world.back(&ways_back[0]).1["room"]["members"]
            .as_array()
            .map(Vec::len);

        is_expiring.store(true, Relaxed);
        let mut tries = (0..10_000).map(|_| {
            let relayed_players = lines.map(|line| scope.spawn(|| visit(line)));
            relayed_players.map(|relayed| relayed.join().unwrap() == "expired")
        });
        let has_expired = tries.any(|expired| expired == [true; 3]);
        let stays_expired = tries.take(20).all(|expired| expired == [true; 3]);
        is_over.store(true, Relaxed);

        assert!(persister.join().unwrap() > 0);
        assert_eq!(results, vec![["resumed", "resumed", "joined"]; 150]);
        assert_eq!(
            (members, has_expired, stays_expired),
            (Some(153), true, true)
        );
    });
}
