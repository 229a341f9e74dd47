//! The state file: where it is, what is refused, what is erased, and trouble with the disk.

use std::fs;

use serde_json::json;

use crate::support::state::{State, await_writes, count, stop, way_back};
use crate::support::{Server, eventually, run};

#[test]
fn no_trace_of_a_name_outlasts_its_class() {
    let state = State::new();
    for stops in [false, true] {
        let (server, metrics) = state.serve("hello");
        let (mut teacher, opened) = server.bot("/class");
        let (_other, _) = server.bot("/class");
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
            eventually(|| (!state.has("Quokka")).then_some(()));
        }
        assert!(!state.has("Quokka"));
    }
}

#[test]
fn a_file_that_is_in_use_foreign_cut_short_or_newer_is_refused_and_left_alone() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    state.assert_refused("another server is using it");
    server.bot("/resume");
    stop(server);

    let good = fs::read(state.path()).unwrap();
    for length in [20, 100, good.len() / 2, good.len() - 1] {
        fs::write(state.path(), &good[..length]).unwrap();
        state.assert_refused("it is damaged, or is not a state file: it is cut short\n");
    }
    fs::write(state.path(), "my shopping list").unwrap();
    state.assert_refused("it is damaged, or is not a state file: it is not a database\n");
    fs::write(state.path(), good).unwrap();
    state.alter("PRAGMA user_version = 99");
    state.assert_refused(
        "it is from a newer version of the server: its format is 99, and this one reads up to ",
    );

    fs::remove_file(state.path()).unwrap();
    state.alter("CREATE TABLE bookmarks (url)");
    state.assert_refused(
        "it is damaged, or is not a state file: it is another program's database\n",
    );
    fs::remove_file(state.path()).unwrap();
    fs::create_dir(state.path()).unwrap();
    state.assert_refused("it is not a regular file");
}

#[test]
fn the_flags_set_how_long_a_class_is_kept_and_how_much() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    let old = server.bot("/class").1;
    let young = server.bot("/class").1;
    stop(server);
    state.alter(
        "UPDATE holders SET used_at = used_at - 2 * 86400;
         UPDATE holders SET used_at = used_at - 86400 WHERE id = (SELECT min(id) FROM holders)",
    );
    let (server, _) = state.serve_with("hello", &["--keep-days", "3", "--max-state-mb", "1"]);
    assert_eq!(server.bot(&way_back(&old)).1["code"], "expired");
    server.log_through("expired, and will be erased after 8 hours of running time");
    assert_eq!(
        server.player().ask_first("/about"),
        "A class is kept for 3 days after its last use."
    );
    let (mut teacher, _) = server.bot(&way_back(&young));
    let mut replies =
        (0..1000).map(|n| teacher.ask_json(&format!("/add {n}{}|a", "x".repeat(990))));
    assert_eq!(
        replies.find(|reply| reply["event"] != "added").unwrap()["code"],
        "state_full"
    );
}

#[test]
fn a_file_that_is_deleted_while_the_server_runs_is_written_again() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    let put_away = server.bot("/class").1;
    stop(server);
    let (server, _) = state.serve("hello");
    let (_teacher, in_memory) = server.bot("/class");
    for file in fs::read_dir(&state.0).unwrap() {
        fs::remove_file(file.unwrap().path()).unwrap();
    }
    server.signal(rustix::process::Signal::TERM);
    server.log_through("the state file had been deleted, and has been written again");
    assert_eq!(server.exit().0, Some(0));
    let (server, _) = state.serve("hello");
    for class in [put_away, in_memory] {
        assert_eq!(server.bot(&way_back(&class)).1["event"], "resumed");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_logged_and_stops_no_game_and_saving_resumes_with_space() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let state = State::new();
    let (server, metrics) = state.serve("hello");
    let (mut teacher, opened) = server.bot("/class");
    await_writes(metrics, 1);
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
    teacher.ask_json("/close");
    let (mut player, token) = server.bot("/resume");
    server.log_through("cannot save the state, and will keep trying while play goes on");
    assert_eq!(player.ask_json("e")["event"], "hit");
    assert!(count(metrics, "failures") > 0);
    limit_files(None);
    server.log_through("saved the state again");
    drop(server);
    let (server, _) = state.serve("hello");
    assert_eq!(server.bot(&way_back(&token)).1["guesses"], json!(["e"]));
    assert_eq!(server.bot(&way_back(&opened)).1["code"], "unknown_token");
}

#[cfg(target_os = "linux")]
#[test]
fn a_server_starts_on_a_full_disk() {
    let server = Server::hello_after("ulimit -S -f 0", &["--state", "state"]);
    assert_eq!(server.bot("/class").1["event"], "room_opened");
    assert_eq!(server.bot("/join 22222222").1["code"], "unreachable");
    server.log_through("cannot save the state");
}

#[test]
fn a_folder_in_which_the_log_cannot_work_is_not_taken_for_a_full_disk() {
    let state = State::new();
    stop(state.serve("hello").0);
    crate::support::make_pipe(&state.0.path().join("state-shm"));
    let (code, _, said) = run(
        state.0.path(),
        &["--listen", "127.0.0.1:0", "--state", "state"],
    );
    assert_eq!(code, 1);
    assert!(
        said.ends_with("cannot keep its write-ahead log in that folder. Use one on a local disk\n"),
        "{said}"
    );
}
