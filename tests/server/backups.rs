//! `backup`, `restore`, and who may have a backup through the page.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::old_files::{SCHOOL, fresh};
use crate::support::state::{State, await_writes, count, metric, stop, way_back};
use crate::support::web::connect;
use crate::support::{BINARY, Server, run};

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
    let home = State::new().0;
    let address = taken.local_addr().unwrap().to_string();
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

/// The names in the `folder` of `state`, in order.
fn names_in(state: &State, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(state.0.path().join(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_series_keeps_its_latest_and_a_failure_deletes_none_and_shows_in_a_metric() {
    let state = State::new();
    let (_server, metrics) = state.serve("hello");
    let status = || {
        ["backup_failing", "backup_last_success_timestamp_seconds"]
            .map(|name| metric(metrics, name).min(1))
    };
    let back_up = |folder| {
        run(
            state.0.path(),
            &["backup", "--state", "state", "--keep", "3", folder],
        )
    };
    assert_eq!(status(), [0, 0]);
    assert_eq!(back_up("nightly").0, 0);
    let older = [
        "hangman-2001-01-01T000000Z.db",
        "hangman-2002-01-01T000000Z.db",
        "hangman-2003-01-01T000000Z.db.new",
        "notes.db",
    ];
    for name in older {
        fs::write(state.0.path().join("nightly").join(name), "").unwrap();
    }
    let (_, said, _) = back_up("nightly");
    let names = names_in(&state, "nightly");
    assert_eq!(
        (names.len(), &*names[0], &*names[3]),
        (4, older[1], "notes.db")
    );
    assert_eq!(said, format!("wrote and checked nightly/{}\n", names[2]));
    assert_eq!(status(), [0, 1]);

    assert_eq!(back_up("nightly/notes.db").0, 1);
    assert_eq!((status(), names_in(&state, "nightly")), ([1, 1], names));
    back_up("nightly");
    assert_eq!(status(), [0, 1]);
}

#[test]
fn restore_refuses_a_running_server_or_a_bad_backup_and_keeps_the_file_with_its_log() {
    let state = State::new();
    let (server, metrics) = state.serve("hello");
    let earlier = server.bot("/class").1;
    await_writes(metrics, 1);
    run(state.0.path(), &["backup", "--state", "state", "copy"]);
    let restore = |backup: &str| run(state.0.path(), &["restore", "--state", "state", backup]);
    assert_eq!(
        restore("copy").2,
        "error: cannot replace state: another server is using it\n"
    );
    let later = server.bot("/class").1;
    await_writes(metrics, 2);
    drop(server);

    let good = fs::read(state.0.path().join("copy")).unwrap();
    let mut scrambled = good.clone();
    scrambled[good.len() - 2048..].fill(0xff);
    let before = (names_in(&state, ""), fs::read(state.path()).unwrap());
    for bad in [
        &good[..good.len() / 2],
        &scrambled,
        b"my shopping list",
        b"",
    ] {
        fs::write(state.0.path().join("copy"), bad).unwrap();
        assert_eq!(restore("copy").0, 1);
        assert!((names_in(&state, ""), fs::read(state.path()).unwrap()) == before);
    }
    fs::write(state.0.path().join("copy"), good).unwrap();

    let events = || {
        let (server, _) = state.serve("hello");
        [&earlier, &later].map(|class| server.bot(&way_back(class)).1["event"].take())
    };
    assert_eq!(restore("copy").0, 0);
    assert_eq!(events(), ["resumed", "error"]);
    let kept = names_in(&state, "")
        .into_iter()
        .find(|name| name.starts_with("state.replaced-"))
        .unwrap();
    assert_eq!(restore(&kept).0, 0);
    assert_eq!(events(), ["resumed", "resumed"]);
}

/// A server that `--open` has started on `state` with these `flags`, its page's port, and the secret of its own desk.
fn opened(state: &State, flags: &[&str]) -> (Server, u16, String) {
    let browser = crate::support::browser::Browser::new();
    let mut command = Command::new(BINARY);
    let path = state.path();
    command.env("BROWSER", browser.program());
    let basics = [
        "--open",
        "--web",
        "127.0.0.1:0",
        "--state",
        path.to_str().unwrap(),
    ];
    let server = Server::launch(command, &[&basics, flags].concat(), &[]);
    let port = server.next_address("web").port();
    let ticket = json!({ "ticket": browser.next_page().split_once('=').unwrap().1 }).to_string();
    let secret = secret_in(send(port, "POST /desks/own", "", "", ticket.as_bytes()));
    (server, port, secret)
}

/// The status and the body that answer a browser on this computer, with this `secret` and further `headers`.
fn send(port: u16, start: &str, secret: &str, headers: &str, body: &[u8]) -> (u16, Vec<u8>) {
    let mut socket = connect(([127, 0, 0, 1], port).into());
    let head = format!(
        "{start} HTTP/1.0\r\nHost: localhost:{port}\r\nHangman-Secret: {secret}\r\nContent-Type: application/json"
    );
    write!(
        socket,
        "{head}\r\n{headers}Content-Length: {}\r\n\r\n",
        body.len()
    )
    .unwrap();
    socket.write_all(body).unwrap();
    let mut response = Vec::new();
    socket.read_to_end(&mut response).unwrap();
    let body = response.split_off(memchr::memmem::find(&response, b"\r\n\r\n").unwrap() + 4);
    (
        str::from_utf8(&response[9..12]).unwrap().parse().unwrap(),
        body,
    )
}

fn secret_in((_, body): (u16, Vec<u8>)) -> String {
    serde_json::from_slice::<Value>(&body).unwrap()["secret"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn only_the_servers_own_teacher_at_its_own_computer_has_a_backup_through_the_page() {
    let statuses = |port, secret: &str, headers| {
        ["GET /desk/backup", "PUT /desk/backup"]
            .map(|start| send(port, start, secret, headers, b"").0)
    };
    let state = State::new();
    let (server, port, personal) = opened(&state, &[]);
    let colleague = secret_in(send(port, "POST /desks", "", "", b"{}"));
    assert_eq!(statuses(port, &personal, ""), [200, 422]);
    assert_eq!(statuses(port, &colleague, ""), [403; 2]);
    assert_eq!(
        statuses(port, &personal, "X-Forwarded-For: 10.0.0.9\r\n"),
        [403; 2]
    );
    stop(server);

    let (server, port, personal) = opened(&state, &["--forwarded-for"]);
    assert_eq!(statuses(port, &personal, ""), [403; 2]);
    stop(server);
    let hosted = Server::hello(&[
        "--web",
        "127.0.0.1:0",
        "--state",
        state.path().to_str().unwrap(),
    ]);
    assert_eq!(
        statuses(hosted.next_address("web").port(), &personal, ""),
        [403; 2]
    );
}

#[test]
fn a_restore_through_the_page_drops_what_is_in_play_and_converts_an_older_backup() {
    let state = State::new();
    let (server, port, personal) = opened(&state, &[]);
    let (mut teacher, class) = server.bot("/class");
    let secret = secret_in(send(
        port,
        "PUT /desk/backup",
        &personal,
        "",
        &fs::read(fresh(SCHOOL.0).path()).unwrap(),
    ));
    assert_eq!(teacher.object()["event"], "goodbye");
    assert_eq!(server.bot(&way_back(&class)).1["code"], "unknown_token");
    assert_eq!(
        [&personal, &secret].map(|secret| send(port, "GET /desk", secret, "", b"").0),
        [401, 200]
    );
    let (line, _) = SCHOOL.1.split_once('\t').unwrap();
    assert_eq!(server.bot(line).1["event"], "resumed");
    stop(server);

    let kept = names_in(&state, "")
        .into_iter()
        .find(|name| name.starts_with("state.replaced-"))
        .unwrap();
    let (_, listed, _) = run(state.0.path(), &["admin", "classes", "--state", &kept]);
    assert!(listed.contains(class["code"].as_str().unwrap()), "{listed}");
}

#[test]
fn restore_keeps_the_log_and_says_which_erasures_it_has_undone() {
    let state = State::new();
    let (server, _) = state.serve("hello");
    let class = server.bot("/class").1;
    stop(server);
    let code = class["code"].as_str().unwrap();
    let command = |line: &str| {
        run(
            state.0.path(),
            &Vec::from_iter(line.split(' ').chain(["--state", "state"])),
        )
        .1
    };
    command(&format!("admin link {code}"));
    command("backup copy");
    command(&format!("admin erase --class {code} --yes"));
    let said = command("restore copy");
    assert!(
        said.ends_with(&format!(
            "works again\nundone, to repeat before you start the server: erase class {code}\n"
        )),
        "{said}"
    );
    let log = command("admin log");
    assert_eq!(
        Vec::from_iter(
            log.lines()
                .skip(1)
                .map(|line| line.split_whitespace().nth(1).unwrap())
        ),
        ["link", "erase", "restore"]
    );
    assert!(command("admin classes").contains(code));
}
