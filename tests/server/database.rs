//! The state file: where it is, what is refused, what is erased, trouble with the disk, and backups.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::state::{State, await_writes, count, stop, way_back};
use crate::support::{BINARY, Server, eventually, run};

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
    let (old, young) = (server.bot("/class").1, server.bot("/class").1);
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
fn a_backup_of_a_running_server_restores_even_over_what_a_kill_has_left() {
    let state = State::new();
    let (server, metrics) = state.serve("hello");
    let (mut teacher, opened) = server.bot("/class");
    for line in ["/add owl", "/set mode turns", "/start", "owl", "/start"] {
        teacher.ask_json(line);
    }
    await_writes(metrics, count(metrics, "writes") + 1);
    teacher.ask_json("/stop");
    await_writes(metrics, count(metrics, "writes") + 1);
    let back_up = |file| run(state.0.path(), &["backup", "--state", file, "copy"]);
    assert_eq!(back_up("state"), (0, String::new(), String::new()));
    assert_eq!(
        back_up("state").2,
        "error: cannot back up state: copy is there already\n"
    );
    assert_eq!(
        back_up("other").2,
        "error: cannot back up other: there is no such file, or it is empty\n"
    );
    let copy = state.0.path().join("copy");
    assert_eq!(
        fs::metadata(&copy).unwrap().permissions().mode() & 0o777,
        0o600
    );

    let writes = count(metrics, "writes");
    teacher.ask_json("/close");
    await_writes(metrics, writes + 1);
    drop(server);
    fs::rename(copy, state.path()).unwrap();
    let (server, _) = state.serve("other");
    let (mut teacher, resumed) = server.bot(&way_back(&opened));
    assert_eq!(resumed["room"]["entries"], 1);
    assert_eq!(teacher.ask_json("/report")["rounds"][0], "owl");
}

#[test]
fn a_backup_is_of_the_file_that_the_environment_names() {
    let state = State::new();
    stop(state.serve("owl").0);
    let mut backup = std::process::Command::new(BINARY);
    backup.args(["backup", "copy"]).current_dir(&state.0);
    backup
        .env("HANGMAN_STATE", state.path())
        .env("HOME", state.0.path());
    assert!(
        backup
            .env_remove("XDG_DATA_HOME")
            .status()
            .unwrap()
            .success()
    );
    assert!(state.0.path().join("copy").exists());
}

#[test]
fn as_a_teacher_starts_it_the_server_keeps_a_file_in_the_data_folder_or_says_why_not() {
    // Its port for metrics is taken, so the server goes no further than the database.
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (home, address) = (State::new().0, taken.local_addr().unwrap().to_string());
    let start = |flags: &[&str]| run(home.path(), &[&["--metrics", &address], flags].concat()).2;
    for flags in [&["--no-state"][..], &["--listen", "127.0.0.1:0"]] {
        assert!(start(flags).starts_with("error: cannot listen"));
        assert_eq!(fs::read_dir(&home).unwrap().count(), 0);
    }

    let said = start(&[]);
    let path = said
        .lines()
        .next()
        .unwrap()
        .strip_prefix("keeping classes in ")
        .unwrap();
    assert!(
        path.starts_with(home.path().to_str().unwrap())
            && path.ends_with("/hangman-server/state.db")
    );
    assert_eq!(run(home.path(), &["backup", "copy"]).0, 0);
    fs::write(path, "my shopping list").unwrap();
    let said = start(&[]);
    assert!(said.starts_with(&format!(
        "warning: classes will not be kept: cannot use the state file {path}: it is damaged"
    )));
    assert!(said.contains("\nerror: cannot listen"));
}

#[test]
fn a_plain_copy_that_is_put_back_after_a_kill_does_not_get_the_newer_log() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    let earlier = server.bot("/class").1;
    stop(server);
    let copy = fs::read(state.path()).unwrap();

    let (server, metrics) = state.serve("hello");
    let later = server.bot("/class").1;
    await_writes(metrics, 1);
    drop(server);
    assert!(state.0.path().join("state-wal").exists());
    fs::write(state.path(), copy).unwrap();
    let (server, _) = state.serve("hello");
    assert_eq!(server.bot(&way_back(&earlier)).1["event"], "resumed");
    assert_eq!(server.bot(&way_back(&later)).1["code"], "unknown_token");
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
