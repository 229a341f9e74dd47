//! `--state`: stopping, being killed, and files that cannot be used.

use std::fs;
use std::io::Read;
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::web::request;
use crate::support::{Client, PATIENCE, Server, line_starting, run};

const SHUTTING_DOWN: &str = "The server is shutting down. Goodbye!\r\n";

/// A state file in a folder that outlasts its servers.
struct State(TempDir);

impl State {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("state")
    }

    /// A server on it whose one word is `word`, and the address of its metrics.
    fn serve(&self, word: &str) -> (Server, SocketAddr) {
        let path = self.path();
        let flags = [
            "--game",
            "letterbox",
            "--metrics",
            "127.0.0.1:0",
            "--state",
            path.to_str().unwrap(),
        ];
        let server = Server::start(&flags, &[("words.txt", word)]);
        let metrics = server.next_address("metrics");
        (server, metrics)
    }

    /// Whether any file in the folder has `text` anywhere.
    fn has(&self, text: &str) -> bool {
        let mut files = fs::read_dir(&self.0)
            .unwrap()
            .filter_map(|file| fs::read(file.unwrap().path()).ok());
        files.any(|bytes| memchr::memmem::find(&bytes, text.as_bytes()).is_some())
    }

    /// Checks that a server refuses it for `cause`, and leaves it as it is.
    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        let before = fs::read(self.path()).ok();
        let (code, output, error) = run(
            self.0.path(),
            &["--listen", "127.0.0.1:0", "--state", "state"],
        );
        assert_eq!((code, &*output), (1, ""));
        assert!(
            error.starts_with(&format!("error: cannot use the state file state: {cause}")),
            "{error}"
        );
        assert!(fs::read(self.path()).ok() == before);
    }
}

fn stop(server: Server) {
    server.signal(Signal::TERM);
    assert_eq!(server.exit().0, Some(0));
}

/// The store's count of `what`.
fn count(metrics: SocketAddr, what: &str) -> u64 {
    let text = String::from_utf8(request(metrics, "GET /metrics", "", b"").1).unwrap();
    let name = format!("hangman_store_{what}_total ");
    line_starting(&text, &name)[name.len()..].parse().unwrap()
}

/// Asks until the store has counted `writes`.
fn await_writes(metrics: SocketAddr, writes: u64) {
    let start = Instant::now();
    while count(metrics, "writes") < writes {
        assert!(start.elapsed() < PATIENCE);
    }
}

fn way_back(reply: &Value) -> String {
    format!("/resume {}", reply["token"].as_str().unwrap())
}

#[test]
fn a_lesson_goes_on_after_a_restart_on_other_lists() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    let (mut teacher, mut pupil, mut solo, mut passer_by) = (
        server.player(),
        server.player(),
        server.player(),
        server.player(),
    );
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
    let (state, mut rng) = (State::new(), StdRng::seed_from_u64(seed));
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
        let (start, mut seen) = (Instant::now(), vec![(0, game.moves)]);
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
fn no_trace_of_a_name_outlasts_its_class() {
    let state = State::new();
    for stops in [false, true] {
        let (server, metrics) = state.serve("hello");
        let ((mut teacher, opened), (_other, _)) = (server.bot("/class"), server.bot("/class"));
        let (mut pupil, _) = server.bot(&format!("/join {}", opened["code"].as_str().unwrap()));
        pupil.ask_json("/name Pupil Quokka");
        teacher.ask_json("/start");
        // The round's clock is written every second.
        await_writes(metrics, count(metrics, "writes") + 2);
        assert!(state.has("Quokka"));
        teacher.ask_json("/close");
        if stops {
            stop(server);
        } else {
            let start = Instant::now();
            while state.has("Quokka") && start.elapsed() < PATIENCE {
                teacher.ask_json("/ping");
            }
        }
        assert!(!state.has("Quokka"));
    }
}

#[test]
fn a_file_that_is_in_use_damaged_or_newer_is_refused_and_left_alone() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    state.assert_refused("another server is using it");
    server.bot("/resume");
    stop(server);

    let good = fs::read(state.path()).unwrap();
    let mut changed = good.clone();
    memchr::memmem::find_iter(&good, b"hello").for_each(|at| changed[at] = b'j');
    for damaged in [
        &changed[..],
        &good[..good.len() / 2],
        &good[..100],
        b"my shopping list",
    ] {
        fs::write(state.path(), damaged).unwrap();
        state.assert_refused("it is damaged, or is not a state file: ");
    }

    fs::write(state.path(), good).unwrap();
    let transaction = redb::Database::open(state.path())
        .unwrap()
        .begin_write()
        .unwrap();
    transaction
        .open_table(redb::TableDefinition::<(), u64>::new("version"))
        .unwrap()
        .insert((), 2)
        .unwrap();
    transaction.commit().unwrap();
    state.assert_refused(
        "it is from a newer version of the server: its format is 2, and this one reads up to 1\n",
    );

    fs::remove_file(state.path()).unwrap();
    fs::create_dir(state.path()).unwrap();
    state.assert_refused("it is not a regular file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_logged_and_stops_no_game_and_saving_resumes_with_space() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let state = State::new();
    let (server, metrics) = state.serve("hello");
    let limit_files = |current| {
        prlimit(
            Some(Pid::from_child(&server.process.0)),
            Resource::Fsize,
            Rlimit {
                current,
                maximum: None,
            },
        )
        .unwrap()
    };
    limit_files(Some(0));
    let (mut player, token) = server.bot("/resume");
    server.log_through(
        "cannot save the state, and will keep trying while play goes on: I/O error: File too large",
    );
    assert_eq!(player.ask_json("e")["event"], "hit");
    assert!(count(metrics, "failures") > 0);
    limit_files(None);
    server.log_through("saved the state again");
    drop(server);
    assert_eq!(
        state.serve("hello").0.bot(&way_back(&token)).1["guesses"],
        json!(["e"])
    );
}

/// Each version's file is in `states/`, with lines for JSON clients and the replies that they got. A
/// `/resume` is sent on a new connection. Later versions may add fields.
#[test]
fn a_stored_file_of_each_version_opens_whole() {
    let versions = [(
        &include_bytes!("states/1.redb.gz")[..],
        include_str!("states/1.txt"),
    )];
    for (zipped, dialogue) in versions {
        let (state, mut file) = (State::new(), Vec::new());
        flate2::read::GzDecoder::new(zipped)
            .read_to_end(&mut file)
            .unwrap();
        fs::write(state.path(), file).unwrap();
        let ((server, _), mut clients) = (state.serve("other"), Vec::new());
        let exchanges: Vec<_> = dialogue
            .lines()
            .map(|line| line.split_once('\t').unwrap())
            .collect();
        assert!(exchanges.len() > 20);
        for (line, expected) in exchanges {
            if line.starts_with("/resume") {
                clients.push(server.bot("/ping").0);
            }
            assert_has(
                &clients.last_mut().unwrap().ask_json(line),
                &serde_json::from_str(expected).unwrap(),
                line,
            );
        }
    }
}

/// Checks that `actual` has all that is `expected`, in the reply to `line`.
fn assert_has(actual: &Value, expected: &Value, line: &str) {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields
            .iter()
            .for_each(|(name, value)| assert_has(&actual[name], value, line)),
        (Value::Array(own), Value::Array(items)) if own.len() == items.len() => own
            .iter()
            .zip(items)
            .for_each(|(own, item)| assert_has(own, item, line)),
        _ => assert_eq!(actual, expected, "{line}"),
    }
}
