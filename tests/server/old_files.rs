//! State files of every released format.

use std::fs;
use std::io::Read;
use std::process::Command;
use std::time::Instant;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::state::{State, stop};
use crate::support::{BINARY, PATIENCE, Process};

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

fn unzipped(zipped: &[u8]) -> State {
    let (state, mut file) = (State::new(), Vec::new());
    flate2::read::GzDecoder::new(zipped)
        .read_to_end(&mut file)
        .unwrap();
    fs::write(state.path(), file).unwrap();
    state
}

/// Checks that a server on `state` holds the `dialogue`.
fn assert_whole(state: &State, dialogue: &str) {
    let ((server, _), mut clients) = (state.serve("other"), Vec::new());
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
        (Value::Array(own), Value::Array(items)) if own.len() == items.len() => own
            .iter()
            .zip(items)
            .for_each(|(own, item)| assert_has(own, item, line)),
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
    let state = unzipped(VERSION_2.0);
    state.alter("UPDATE holders SET used_at = unixepoch()");
    assert_whole(&state, VERSION_2.1);
}

/// Its homework has marks that today's rules would not give.
#[test]
fn a_file_of_version_3_keeps_its_marks_and_its_homework_ignores_capitals() {
    let state = unzipped(VERSION_3.0);
    state.alter("UPDATE holders SET used_at = unixepoch()");
    assert_whole(&state, VERSION_3.1);
}

#[test]
fn a_conversion_that_is_killed_at_any_moment_loses_nothing() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..12 {
        let state = unzipped(VERSION_1.0);
        let mut command = Command::new(BINARY);
        command.args(["--listen", "127.0.0.1:0", "--state", "state"]);
        let (process, start) = (Process::start(&mut command, state.0.path()), Instant::now());
        let has_begun = || {
            ["state.new", "state-shm"]
                .iter()
                .any(|name| state.0.path().join(name).exists())
        };
        while !has_begun() {
            assert!(start.elapsed() < PATIENCE);
            std::thread::yield_now();
        }
        std::thread::sleep(std::time::Duration::from_micros(
            rng.random_range(0..20_000),
        ));
        drop(process);
        assert_whole(&state, VERSION_1.1);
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
