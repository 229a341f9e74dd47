//! Rooms with their default settings.

use proptest::prelude::*;

use super::*;
use crate::seeded;
use crate::words::Puzzle;

#[tokio::test(start_paused = true)]
async fn a_round_ends_after_three_minutes() {
    let ([mut host, mut slow], _) = World::new("quartz").room("/room", Format::Text);
    host.say("/start");
    host.say("quartz");
    slow.say("x");
    wait(179.99).await;
    assert_eq!(slow.hear(), "");
    wait(0.01).await;
    let results = "[room] Round 1 is out of time. The answer was: quartz\r\n\
                   [room] 1. Player1, 0 misses, 2 points, score 2\r\n\
                   [room] Not solved: Player2, score 0\r\n";
    assert_eq!([slow.hear(), host.hear()], [results; 2]);
    assert_eq!(
        slow.say("/stats"),
        format!("Rounds: 1. Wins: 0. Streak: 0. Average misses: 1.0.\r\n{WAITING}")
    );
}

#[tokio::test(start_paused = true)]
async fn a_guess_that_comes_too_late_hears_of_the_end_first_and_wins_nothing() {
    let ([mut host], _) = World::new("quartz").room("/room", Format::Text);
    host.say("/start");
    tokio::time::advance(Duration::from_secs(180)).await;
    let mut output = Vec::new();
    let hub = &host.service.hub;
    host.client.answer_line(
        &Input::Line("quartz".into()),
        hub,
        hub.clock.now(),
        &mut output,
    );
    let heard = "[room] Round 1 is out of time. The answer was: quartz\r\n[room] Not solved: Player1, score 0\r\n";
    assert_eq!(
        String::from_utf8(output).unwrap(),
        format!("{heard}Type /start to begin a round.\r\n{WAITING}")
    );
}

#[test]
fn a_slow_reader_hears_each_round_in_order_with_its_own_board() {
    let ([mut host, mut racer], _) = World::new("a").room("/room", Format::Json);
    host.run(&["/start ox", "/stop", "/start cat"]);
    let heard = Value::from(racer.objects());
    assert_eq!(
        column(&heard, "event"),
        serde_json::json!(["started", "finished", "started"])
    );
    assert_eq!(
        column(&heard, "mask").to_string(),
        "[[null,null],[null,null],[null,null,null]]"
    );
    assert_eq!(column(&heard, "answer").to_string(), r#"[null,"ox",null]"#);
}

#[tokio::test(start_paused = true)]
async fn coming_and_going_cannot_scroll_a_room() {
    let world = World::new("quartz");
    let ([mut host], join) = world.room("/room", Format::Text);
    let mut arrivals_heard = || {
        (0..100).for_each(|_| drop(world.player().say(&join)));
        host.hear().lines().count()
    };
    assert_eq!(arrivals_heard(), 10);
    wait(4.0).await;
    assert_eq!(arrivals_heard(), 2);
}

#[test]
fn a_full_room_solves_at_once_and_the_setter_hears_of_all_and_a_racer_of_three() {
    let world = World::new("quartz");
    let (mut players, join) = world.room::<200>("/room", Format::Text);
    assert!(world.player().say(&join).starts_with("That room is full"));
    players[0].say("/start cat");
    players[2..]
        .iter_mut()
        .for_each(|solver| drop(solver.say("cat")));
    assert_eq!(
        [0, 1].map(|at| players[at].hear().matches("has solved").count()),
        [198, 3]
    );
    drop(players);
    assert!(
        world
            .player()
            .say(&join)
            .starts_with("No room has that code.")
    );
}

#[test]
fn nobody_who_leaves_is_dealt_the_rooms_answer_under_any_clue() {
    let world = World::new("clue|puzzle\nBird|owl\nHoots|OWL\nWise|öwl\nBeast|ox");
    for way_out in ["/leave", "/kick #2", "late"].repeat(20) {
        let ([mut host, mut leaver], join) = world.room("/room", Format::Text);
        host.say("/start owl");
        let leaving = match way_out {
            "/leave" => leaver.say("/leave"),
            "/kick #2" => (host.say(way_out), leaver.hear()).1,
            _ => {
                let mut late = world.player();
                (late.say(&join), late.say("/leave")).1
            }
        };
        assert!(leaving.contains("has 2 letters"), "{leaving}");
    }
}

#[test]
fn a_name_typed_during_a_round_is_shown_only_after_it() {
    let world = World::new("quartz");
    let ([mut host, mut cheat], join) = world.room("/room", Format::Text);
    host.say("/start");
    assert!(
        cheat
            .say("/name quartz")
            .starts_with("Your name is quartz.")
    );
    cheat.say("quartz");
    let mut late = world.player();
    late.say("/name it is quartz");
    assert!(
        late.say(&join)
            .starts_with("You have joined as it is quartz.")
    );
    let seen = host.hear() + &host.say("/who") + &host.say("/report");
    assert!(
        seen.contains("Player2 has solved it") && !seen.contains("quartz"),
        "{seen}"
    );
    host.say("/stop");
    assert!(host.hear().contains("1. quartz, 0 misses"));
    assert!(
        host.say("/who")
            .contains("Player #3: it is quartz, waiting")
    );
}

#[test]
fn a_set_puzzles_accents_are_not_given_away() {
    let world = World::with("a", Accents::Strict, MemoryLimits::for_players(None, None));
    let ([mut setter, mut pupil], _) = world.room("/room", Format::Text);
    setter.say("/start Größe");
    let reply = "ü is not in the word. Too bad. 6 incorrect guesses remaining.\r\n-----\r\n\
                 Available letters: any Latin letter except ü\r\n";
    assert!(pupil.say("ü").starts_with(reply));
}

#[test]
fn someone_who_has_left_can_still_be_shut_out_and_struck_from_the_standings() {
    let ([mut host, mut pest], join) = World::new("ox").room("/room", Format::Json);
    host.run(&["/start", "ox"]);
    pest.run(&["ox", "/leave"]);
    assert_eq!(host.ask("/kick #3")["code"], "unknown_player");
    assert_eq!(host.ask("/kick #2")["name"], "Player2");
    assert_eq!(
        column(&host.room()["results"]["standings"], "name"),
        serde_json::json!(["Player1"])
    );
    assert_eq!(pest.ask(&join)["code"], "unknown_room");
}

#[tokio::test(start_paused = true)]
async fn a_silent_racer_times_out_though_rounds_go_on_and_a_waiter_does_not() {
    let world = World::new("quartz");
    let ([mut host, mut silent], join) = world.room("/room", Format::Text);
    // A long lobby is not held against anyone.
    for _ in 0..3 {
        wait(500.0).await;
        host.say("/who");
        assert!(!silent.is_dismissed());
    }
    host.say("/set time off");
    for seconds in [299.0, 300.0] {
        host.say("/start cat");
        silent.hear();
        wait(seconds).await;
        host.say("/stop");
        assert!(!silent.is_dismissed());
        wait(100.0).await;
    }
    host.say("/start cat");
    silent.say("/ping");
    let mut late = world.player();
    late.say(&join);
    wait(1.0).await;
    assert_eq!([silent.is_dismissed(), late.is_dismissed()], [true, false]);
}

#[test]
fn each_wrong_code_or_token_holds_the_connection_and_the_tenth_closes_it() {
    let Player {
        mut client,
        service,
        ..
    } = World::new("ox").player();
    let mut lines = ["/join ABCDEFGH", "/resume ABCDEFGHABCDEFGH", "/resume x"]
        .into_iter()
        .cycle();
    for count in 1..=10 {
        let next = client.answer_batch(&service, &mut Vec::new(), |_| {
            lines.next().map(|line| Input::Line(line.into()))
        });
        let Next::Await(async_command) = next else {
            panic!("it has not waited");
        };
        let next = client.run_now(&async_command, &service, &mut Vec::new(), || {});
        assert!(matches!(next, Next::Hold(delay) if delay == Duration::from_secs(1)));
        assert_eq!(
            client.close_reason(),
            (count == 10).then_some(CloseReason::WrongCodes)
        );
    }
}

#[test]
fn a_dear_line_ends_its_batch_and_sends_the_client_to_the_back() {
    let Player {
        mut client,
        service,
        ..
    } = World::new("ox").player();
    let mut taken = 0;
    let next = client.answer_batch(&service, &mut Vec::new(), |_| {
        // This stands for the line's work.
        std::thread::sleep(MAX_TIME * 2);
        taken += 1;
        Some(Input::Line("e".into()))
    });
    assert!(matches!((next, taken), (Next::Queue, 1)));
}

#[tokio::test(start_paused = true)]
async fn a_batch_is_bounded_in_lines_and_in_output() {
    let Player {
        mut client,
        service,
        ..
    } = World::new("ox").player();
    for (line, max) in [("", 64..=64), ("/help all", 5..=15)] {
        let mut taken = 0;
        let next = client.answer_batch(&service, &mut Vec::new(), |_| {
            taken += 1;
            (taken < 1000).then(|| Input::Line(line.into()))
        });
        assert!(
            matches!(next, Next::Yield) && max.contains(&taken),
            "{taken}"
        );
    }
}

/// A guess or a command. `JOIN` stands for joining the room.
fn any_line() -> impl Strategy<Value = &'static str> {
    let lines = "一,二,三,四,五,六,七,一二,a,*,,y,2,help,JOIN,/start,/start a|b,/who,/hint,/daily,/challenge,\
                 /game,/game hidden,/game letterbox,/list,/list a,/json,/stats,/name x,/kick #3,/leave,\
                 /room,/play 4222222222222,/class,/resume,/stop,/set,/set misses 1,/add a,/clear,/report,\
                 /report csv,/watch,/close,/ping";
    prop::sample::select(lines.split(',').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_commands_get_a_rooms_answer_out_early_or_a_reply_without_one_prompt(
        lines in prop::collection::vec((0..2_usize, any_line()), 0..60),
    ) {
        let ([mut setter, _never_finishes, mut others @ ..], join) = World::new("quartz").room::<4>("/room", Format::Text);
        setter.say("/start 熊猫");
        let secret = Puzzle::typed("", "熊猫", "", &Accents::Ignored).unwrap().fingerprint().encode();
        for (who, line) in lines {
            let player = &mut others[who];
            let notices = player.hear();
            let reply = player.say(if line == "JOIN" { &join } else { line });
            prop_assert!(!(notices.clone() + &reply).contains(['熊', '猫']) && !reply.contains(&secret));
            if player.client.format == Format::Json {
                prop_assert_eq!(reply.lines().count(), 1);
            } else {
                let prompts: Vec<_> = reply.lines().map(|line| render::is_prompt(line.as_bytes())).collect();
                prop_assert_eq!(prompts.iter().position(|&is| is), Some(prompts.len() - 1));
                prop_assert!(notices.lines().all(|line| line.starts_with("[room] ")));
            }
        }
    }
}
