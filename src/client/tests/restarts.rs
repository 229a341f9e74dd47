//! What a restart keeps, and what is written for it.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::hub::{Recorder, Records};
use crate::seeded;

/// A world with a state file that is only a value.
struct Stored {
    world: World,
    recorder: Recorder,
    file: Records,
}

impl Stored {
    fn start(words: &str, file: &Records) -> Self {
        let hub = file.restore(
            library(words, Accents::Ignored),
            Bounds::for_players(None, None),
        );
        Self {
            world: World::around(hub.unwrap()),
            recorder: Recorder::default(),
            file: Records::default(),
        }
    }

    fn new(words: &str) -> Self {
        Self::start(words, &Records::default())
    }

    /// Saves, and returns the size of each record that was written.
    fn save(&mut self) -> Vec<usize> {
        let changes = self.recorder.changes(&self.world.0.hub).unwrap_or_default();
        self.file
            .written
            .retain(|(key, _), _| !changes.removed.contains(key));
        self.file.written.extend(changes.written.clone());
        changes.written.values().map(Vec::len).collect()
    }

    /// Shuts down, with `players` leaving one by one, and starts again on `words`.
    fn restart(mut self, players: impl IntoIterator<Item = Player>, words: &str) -> Self {
        self.world.0.hub.stop();
        players.into_iter().for_each(drop);
        self.save();
        Self::start(words, &self.file)
    }
}

#[tokio::test(start_paused = true)]
async fn a_turn_keeps_its_time_and_waits_fifteen_seconds_for_its_player() {
    for (pause, turn, seconds) in [(14.0, 3, 46), (15.0, 2, 90)] {
        let stored = Stored::new("owl");
        let (mut class, _) = stored.world.room::<3>("/class", Format::Json);
        class[0].run(&["/set mode turns", "/start"]);
        class[1].run(&["o"]);
        wait(30.0).await;
        let ways_back = class.each_mut().map(Player::way_back);
        let stored = stored.restart(class.into_iter().rev(), "other");
        wait(300.0).await;
        let _first = stored.world.back(&ways_back[1]);
        wait(pause).await;
        let (_second, state) = stored.world.back(&ways_back[2]);
        assert_eq!(
            json!([state["turn"], state["room"]["seconds_left"], state["mask"]]),
            json!([turn, seconds, ["o", null, null]])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_half_hour_goes_on_from_where_it_was() {
    let stored = Stored::new("ox");
    let ([teacher], _) = stored.world.room("/class", Format::Json);
    let (mut early, mut late) = (
        vec![teacher.drop_out(), stored.world.bot().drop_out()],
        stored.world.bot(),
    );
    wait(1000.0).await;
    early.push(late.way_back());
    let stored = stored.restart([late], "ox");
    wait(799.0).await;
    let is_kept = || {
        Vec::from_iter(early.iter().map(|line| {
            stored
                .world
                .0
                .hub
                .knows(crate::hub::Token::read(&line[8..]).unwrap())
        }))
    };
    assert_eq!(is_kept(), [true; 3]);
    wait(1.0).await;
    assert_eq!(is_kept(), [false, false, true]);
}

#[test]
fn members_without_a_token_have_left_and_a_room_of_only_those_is_not_stored() {
    let mut stored = Stored::new("ox");
    let (mut room, join) = stored.world.room::<2>("/room", Format::Json);
    room[0].run(&["/start", "ox"]);
    assert_eq!(stored.save().len(), 1, "only the clock");
    let way_back = room[1].way_back();
    let stored = stored.restart(room, "ox");
    let (_host, state) = stored.world.back(&way_back);
    assert_eq!(column(&state["room"]["members"], "number"), json!([2]));
    assert_eq!(stored.world.back(&join).1["event"], "joined");
}

#[test]
fn only_what_has_changed_is_written() {
    let mut stored = Stored::new("ox");
    let (mut class, _) = stored.world.room::<2>("/class", Format::Json);
    let (_other, mut solo) = (
        stored.world.room::<2>("/class", Format::Json),
        stored.world.bot(),
    );
    (0..500).for_each(|n| class[0].run(&[&format!("/add Clue number {n}|word")]));
    class[0].run(&["/set time off", "/start", "/stop", "/start"]);
    solo.run(&["/resume"]);
    assert!(stored.save().iter().sum::<usize>() > 10_000);

    solo.run(&["/ping", "/stats"]);
    class[1].run(&["/ping", "/who"]);
    assert_eq!(stored.save(), [0; 0]);
    class[1].run(&["w"]);
    assert!(matches!(stored.save()[..], [clock, room] if clock < 10 && room < 2000));
    class[0].run(&["/stop", "/set time 60", "/start"]);
    assert_eq!(
        [stored.save().len(), stored.save().len()],
        [4, 1],
        "then the clock runs"
    );
}

/// A command, a guess, `JOIN` for joining the room, `DROP`, or a number of seconds to wait.
fn any_step() -> impl Strategy<Value = &'static str> {
    let steps = "o,w,é,ㅎ,z,x,owl,owl,cow,cow,한글,été,*,y,/start,/start,/start,/start Tree|Öl (n),/stop,/hint,/daily,/game hidden,\
                 /game hangman,/list a,/name Kit,/name Zoë,/kick #3,/leave,/room,/class,/close,/clear,/add A bird|owl,/add 한글,\
                 /set mode turns,/set mode race,/set rounds 2,/set misses 2,/set names shown,/set host plays,\
                 /set accents ö,/set lock on,/resume,JOIN,JOIN,DROP,6,20,100";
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
    let mut stored = Stored::new("owl\nété");
    let (mut players, join) = stored.world.room::<3>(opening, Format::Json);
    for (who, step) in steps {
        // The host has most to do.
        let player = &mut players[who % 3 * usize::from(who < 3 || !step.starts_with('/'))];
        match (step, step.parse()) {
            (_, Ok(seconds)) => wait(seconds).await,
            ("DROP", _) => {
                *player = stored
                    .world
                    .back(&std::mem::replace(player, stored.world.bot()).drop_out())
                    .0
            }
            _ => drop(player.say(if step == "JOIN" { &join } else { step })),
        }
        // No change goes unnoticed: the file is what a new one would be, the clock aside.
        stored.save();
        let afresh = Recorder::default().changes(&stored.world.0.hub).unwrap();
        assert!(
            afresh
                .written
                .iter()
                .skip(1)
                .eq(stored.file.written.iter().skip(1)),
            "after {step}"
        );
    }
    let ways_back = players.each_mut().map(Player::way_back);
    let (players, before) = everything_seen(&stored.world, &ways_back);
    let stored = stored.restart(players, "other");
    assert_eq!(everything_seen(&stored.world, &ways_back).1, before);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whatever_has_happened_everyone_sees_the_same_after_a_restart(
        opening in prop::sample::select(&["/room", "/class"][..]),
        steps in prop::collection::vec((0..6_usize, any_step()), 0..60),
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
        runtime.unwrap().block_on(check_restart(opening, steps));
    }
}
