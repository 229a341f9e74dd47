//! Databases of every released format.

use std::fs;
use std::io::Read;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::state::{State, stop};
use crate::support::{BINARY, PATIENCE, Process, Server};

/// Each version's file, with lines for JSON clients and the replies that they got. A `/resume` is sent
/// on a new connection. Later versions may add fields.
const VERSION_1: (&[u8], &str) = (
    include_bytes!("states/1.redb.gz"),
    include_str!("states/1.txt"),
);
const VERSION_2: (&[u8], &str) = (
    include_bytes!("states/2.sqlite.gz"),
    include_str!("states/2.txt"),
);
const VERSION_3: (&[u8], &str) = (
    include_bytes!("states/3.sqlite.gz"),
    include_str!("states/3.txt"),
);
/// These have half-done homework, corrected and removed words, removed pupils, teams, spelling, and rounds
/// in play. The replies are those of the release that wrote them.
pub const SCHOOL: (&[u8], &str) = (
    include_bytes!("states/3-school.sqlite.gz"),
    include_str!("states/3-school.txt"),
);
#[cfg(target_os = "linux")]
const POSTGRES_1: (&[u8], &str) = (
    include_bytes!("states/postgres-1.sql.gz"),
    include_str!("states/postgres-1.txt"),
);

fn unzip(zipped: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    flate2::read::GzDecoder::new(zipped)
        .read_to_end(&mut file)
        .unwrap();
    file
}

fn unzipped(zipped: &[u8]) -> State {
    let state = State::new();
    fs::write(state.path(), unzip(zipped)).unwrap();
    state
}

/// An SQLite file, in which nothing has expired.
pub fn fresh(zipped: &[u8]) -> State {
    let state = unzipped(zipped);
    state.alter("UPDATE holders SET used_at = unixepoch()");
    state
}

/// Checks that a server on `state` holds the `dialogue`.
fn assert_whole(state: &State, dialogue: &str) {
    assert_holds(&state.serve("other").0, dialogue);
}

fn assert_holds(server: &Server, dialogue: &str) {
    let mut clients = Vec::new();
    let exchanges = Vec::from_iter(dialogue.lines().map(|line| line.split_once('\t').unwrap()));
    assert!(exchanges.len() > 10);
    for (line, expected) in exchanges {
        if line.starts_with("/resume") {
            clients.push(server.bot("/ping").0);
        }
        let reply = clients.last_mut().unwrap().ask_json(line);
        assert_has(&reply, &serde_json::from_str(expected).unwrap(), line);
    }
}

/// Checks that `actual` has all that is `expected`, in the reply to `line`.
fn assert_has(actual: &Value, expected: &Value, line: &str) {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields
            .iter()
            .for_each(|(name, value)| assert_has(&actual[name], value, line)),
        (Value::Array(values), Value::Array(items)) if values.len() == items.len() => values
            .iter()
            .zip(items)
            .for_each(|(value, item)| assert_has(value, item, line)),
        _ => assert_eq!(actual, expected, "{line}"),
    }
}

#[test]
fn a_file_of_version_1_opens_whole_and_stays_so() {
    assert_whole(&unzipped(VERSION_1.0), VERSION_1.1);
    let state = unzipped(VERSION_1.0);
    stop(state.serve("other").0);
    assert!(fs::read(state.path()).unwrap().starts_with(b"SQLite"));
    assert_whole(&state, VERSION_1.1);
}

#[test]
fn a_file_of_version_2_opens_whole() {
    assert_whole(&fresh(VERSION_2.0), VERSION_2.1);
}

/// Its homework has marks that today's rules would not give.
#[test]
fn a_file_of_version_3_keeps_its_marks_and_its_homework_ignores_capitals() {
    assert_whole(&fresh(VERSION_3.0), VERSION_3.1);
}

#[test]
fn a_schools_file_of_version_3_gives_the_same_replies_as_before() {
    assert_whole(&fresh(SCHOOL.0), SCHOOL.1);
    let state = fresh(SCHOOL.0);
    stop(state.serve("other").0);
    assert_whole(&state, SCHOOL.1);
}

#[test]
fn a_damaged_register_of_version_3_passes_nobodys_work_to_a_newcomer() {
    let state = fresh(SCHOOL.0);
    state.alter(
        "UPDATE records SET checksum = checksum + 1
         WHERE part = 1 AND holder IN (SELECT holder FROM keys WHERE part IS NOT NULL)",
    );
    let (server, _) = state.serve("other");
    let (mut teacher, state) = server.bot(SCHOOL.1.split_once('\t').unwrap().0);
    let before = teacher.ask_json("/report")["players"].take();
    let join = format!("/join {}", state["homework"]["code"].as_str().unwrap());
    let (mut newcomer, joined) = server.bot(&join);
    assert_eq!(joined["homework"]["learned"], 0);
    for line in ["/name Newcomer", "/start", "x"] {
        newcomer.ask_json(line);
    }
    let after = teacher.ask_json("/report")["players"].take();
    let before = before.as_array().unwrap();
    let after = after.as_array().unwrap();
    assert_eq!((before.len(), after.len()), (5, 6));
    assert!(before.iter().all(|row| after.contains(row)));
}

#[test]
#[ignore = "is slow, so .ci/run runs it"]
fn a_conversion_that_is_killed_at_any_moment_loses_nothing() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..12 {
        for (state, dialogue) in [
            (unzipped(VERSION_1.0), VERSION_1.1),
            (fresh(SCHOOL.0), SCHOOL.1),
        ] {
            let mut command = Command::new(BINARY);
            command.args(["--listen", "127.0.0.1:0", "--state", "state"]);
            let process = Process::start(&mut command, state.0.path());
            let start = Instant::now();
            let has_begun = || {
                ["state.new", "state-shm"]
                    .iter()
                    .any(|name| state.0.path().join(name).exists())
            };
            while !has_begun() {
                assert!(start.elapsed() < PATIENCE);
                std::thread::yield_now();
            }
            std::thread::sleep(Duration::from_micros(rng.random_range(0..40_000)));
            drop(process);
            assert_whole(&state, dialogue);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs PostgreSQL and its feature"]
fn schema_1_of_postgres_opens_whole_even_if_nodes_are_killed_as_they_convert_it() {
    let database = crate::support::postgres::Postgres::start();
    let flags = [
        "--game",
        "letterbox",
        "--node",
        "127.0.0.1:0",
        "--state",
        &database.url(),
    ];
    let dump = String::from_utf8(unzip(POSTGRES_1.0)).unwrap();
    for delay in (0..200).step_by(25) {
        database.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        database.query(&dump);
        database.query("UPDATE holders SET used_at = extract(epoch FROM now())");
        let mut command = Command::new(BINARY);
        command.args(["--listen", "127.0.0.1:0"]).args(flags);
        let process = Process::start(&mut command, database.folder.path());
        std::thread::sleep(Duration::from_millis(delay));
        drop(process);
        let server = Server::start(&flags, &[("words.txt", "other")]);
        assert_holds(&server, POSTGRES_1.1);
        stop(server);
    }
}

#[test]
fn a_damaged_file_of_version_1_is_refused_and_left_alone() {
    let state = unzipped(VERSION_1.0);
    let good = fs::read(state.path()).unwrap();
    let mut changed = good.clone();
    memchr::memmem::find_iter(&good, b"hello").for_each(|at| changed[at] = b'j');
    for damaged in [&changed[..], &good[..good.len() / 2], &good[..100]] {
        fs::write(state.path(), damaged).unwrap();
        state.assert_refused("it is damaged, or is not a state file: ");
    }
}
