//! Stopping, and being killed, in the middle of play.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::json;

use crate::support::state::{State, count, stop, way_back};
use crate::support::{Client, Server, line_starting};

const SHUTTING_DOWN: &str = "The server is shutting down. Goodbye!\r\n";

#[test]
fn a_lesson_goes_on_after_a_restart_on_other_lists() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    let mut teacher = server.player();
    let mut pupil = server.player();
    let mut solo = server.player();
    let mut passer_by = server.player();
    let join = line_starting(&teacher.ask("/class"), "/join");
    pupil.ask("/name Zoë");
    pupil.ask(&join);
    let ways_back = [&mut teacher, &mut pupil, &mut solo]
        .map(|player| line_starting(&player.ask("/resume"), "/resume"));
    for line in ["/set time off", "/add A bird|owl", "/start"] {
        teacher.ask(line);
    }
    pupil.ask("owl");
    teacher.ask("/start Животное|мышь");
    pupil.ask("ш");
    solo.ask("e");
    let report = teacher.ask("/report csv");
    pupil.notices();

    server.signal(Signal::TERM);
    let reminder = |line| {
        format!(
            "Your place is kept. When the server is back, connect again and type:\r\n{line}\r\n{SHUTTING_DOWN}"
        )
    };
    assert_eq!(
        [pupil.rest(), solo.rest()],
        [&ways_back[1], &ways_back[2]].map(reminder)
    );
    assert_eq!([teacher.rest(), passer_by.rest()], [SHUTTING_DOWN; 2]);
    assert_eq!(server.exit().0, Some(0));
    assert_eq!(
        fs::metadata(state.path()).unwrap().permissions().mode() & 0o777,
        0o600
    );

    let (server, _) = state.serve("other");
    let [mut teacher, mut pupil, mut solo] = ways_back.map(|line| {
        let mut player = server.player();
        assert!(player.ask(&line).starts_with("Welcome back"));
        player
    });
    assert_eq!(teacher.ask("/report csv"), report);
    assert_eq!(
        pupil.ask("м"),
        "Nice! м is in the word.\r\nм-ш-\r\nAvailable letters: абвгдеёжзийкл нопрстуфхцч щъыьэюя\r\n\
         7 incorrect guesses remaining.\r\nPlease enter your guess:\r\n"
    );
    pupil.ask("мышь");
    teacher.ask("/start");
    assert_eq!(
        pupil.ask_first("owl"),
        "Congrats, you guessed the word owl!"
    );
    assert_eq!(
        solo.ask_first("hello"),
        "Congrats, you guessed the word hello!"
    );
    solo.ask("y");
    assert_eq!(
        solo.ask_first("other"),
        "Congrats, you guessed the word other!"
    );
}

#[test]
fn without_the_flag_nothing_is_written_and_nobody_is_promised_a_way_back() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    player.ask("/resume");
    server.signal(Signal::TERM);
    assert_eq!(player.rest(), SHUTTING_DOWN);
    assert_eq!(fs::read_dir(&server.folder).unwrap().count(), 1);
}

/// Three pupils who play "hello" in matches without end, by one script, so that a count of moves
/// says all that their class should show.
struct Match {
    /// The teacher, then the pupils.
    members: Vec<Client>,
    moves: usize,
}

impl Match {
    const SCRIPT: [&str; 5] = ["z", "h", "e", "l", "o"];
    /// A round is its start, and then each pupil's guesses in turn.
    const ROUND: usize = 1 + 3 * Self::SCRIPT.len();

    fn make_move(&mut self) {
        let reply = match (self.moves % Self::ROUND).checked_sub(1) {
            None => self.members[0].ask_json("/start"),
            Some(guess) => self.members[1 + guess % 3].ask_json(Self::SCRIPT[guess / 3]),
        };
        assert_ne!(reply["event"], "error", "{reply}");
        self.moves += 1;
    }

    /// Brings everyone back, and checks that the class is as it was after some number of moves.
    fn resume(server: &Server, ways_back: &[String]) -> Self {
        let (mut members, states): (Vec<_>, Vec<_>) =
            ways_back.iter().map(|line| server.bot(line)).unzip();
        let report = members[0].ask_json("/report");
        let rounds = report["players"][0]["played"].as_u64().unwrap() as usize;
        let mut moves = rounds * Self::ROUND;
        if states[0]["room"]["racing"] == true {
            let guesses: usize = states[1..]
                .iter()
                .map(|state| state["tries"].as_u64().unwrap() as usize)
                .sum();
            for (pupil, state) in states[1..].iter().enumerate() {
                assert_eq!(
                    state["guesses"],
                    json!(Self::SCRIPT[..(guesses + 2 - pupil) / 3])
                );
            }
            moves += 1 + guesses;
        }
        let totals = report["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|pupil| json!([pupil["solved"], pupil["misses"], pupil["score"]]));
        assert_eq!(
            Vec::from_iter(totals),
            vec![json!([rounds, rounds, rounds]); 3]
        );
        Self { members, moves }
    }
}

/// Kills the server of one class at moments that `seed` chooses. Returns the moves that were saved.
fn play_through_kills(seed: u64) -> usize {
    let state = State::new();
    let mut rng = StdRng::seed_from_u64(seed);
    let (server, _) = state.serve("hello");
    let (mut teacher, opened) = server.bot("/class");
    teacher.ask_json("/set rounds 10");
    let join = format!("/join {}", opened["code"].as_str().unwrap());
    let pupils = [(); 3].map(|()| way_back(&server.bot(&join).1));
    let ways_back = [&[way_back(&opened)][..], &pupils].concat();
    drop(teacher);
    stop(server);

    let mut could_be = 0..=0;
    for kill in 0..=6 {
        let (server, metrics) = state.serve("hello");
        let mut game = Match::resume(&server, &ways_back);
        assert!(
            could_be.contains(&game.moves),
            "{} is not in {could_be:?}",
            game.moves
        );
        if kill == 6 {
            return game.moves;
        }
        // Half of the kills aim at a write, which comes on the second. Each match has one that is late.
        let milliseconds = match kill % 2 {
            0 => rng.random_range(0..2000),
            _ => rng.random_range(970..1010),
        };
        let start = Instant::now();
        let mut seen = vec![(0, game.moves)];
        while start.elapsed() < Duration::from_millis(milliseconds)
            || (kill == 0 && seen[seen.len() - 1].0 < 4)
        {
            game.make_move();
            seen.push((count(metrics, "writes"), game.moves));
        }
        // A write has every move that came before the end of the one ahead of it.
        let writes = seen[seen.len() - 1].0;
        let (_, saved) = seen
            .iter()
            .rfind(|(then, _)| then + 2 <= writes)
            .unwrap_or(&seen[0]);
        could_be = *saved..=game.moves;
        server.signal(Signal::KILL);
    }
    unreachable!()
}

#[test]
fn a_match_that_is_killed_at_random_moments_goes_on_from_its_last_write() {
    std::thread::scope(|scope| {
        let classes = [1, 2, 3, 4, 5].map(|seed| scope.spawn(move || play_through_kills(seed)));
        assert!(classes.into_iter().all(|class| class.join().unwrap() > 0));
    });
}

#[test]
fn no_kill_loses_a_homework_mark_that_a_pupil_has_seen() {
    let state = State::new();
    let mut rng = StdRng::seed_from_u64(1);
    let (mut server, _) = state.serve("hello");
    let (mut teacher, opened) = server.bot("/homework");
    (0..200).for_each(|n| drop(teacher.ask_json(&format!("/add w{n}"))));
    let join = format!("/join {}", opened["code"].as_str().unwrap());
    let ways_back = [(); 4].map(|()| way_back(&server.bot(&join).1));
    let mut seen = [0; 4];
    for _ in 0..6 {
        let mut pupils = ways_back.each_ref().map(|line| server.bot(line));
        for ((_, state), seen) in pupils.iter().zip(&mut seen) {
            let learned = state["homework"]["learned"].as_u64().unwrap();
            assert!(
                (*seen..=*seen + 1).contains(&learned),
                "{learned} of {seen}"
            );
            *seen = learned;
        }
        for _ in 0..rng.random_range(1..30) {
            let who = rng.random_range(0..4);
            pupils[who].0.ask_json("/start");
            assert_eq!(
                pupils[who].0.ask_json(&format!("w{}", seen[who]))["event"],
                "right_spelling"
            );
            seen[who] += 1;
        }
        // The kill comes straight after one pupil's reply, while another's attempt is on its way.
        pupils[0].0.send(format!("/start\nw{}\n", seen[0]));
        drop(server);
        server = state.serve("hello").0;
    }
}
