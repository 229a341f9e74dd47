//! Starting, failing to start, and the log.

use std::net::SocketAddr;

use crate::support::{Client, HELLO, PATIENCE, Server, folder, run};

#[test]
fn the_built_in_lists_are_served_from_any_folder() {
    let server = Server::start(&["--game", "hidden"], &[]);
    let greeting = "Word lists: hiddenWords.txt, puzzles.txt, words.txt, animals.txt, food.txt, \
                    school.txt, geography.txt, space.txt, science.txt, year-1.txt, year-2.txt, \
                    years-3-and-4.txt, years-5-and-6.txt\r\nEnter filename:\r\n";
    assert_eq!(server.connect().reply(), greeting);
    let port = server.address.port();
    server.log_through(&format!("nc 127.0.0.1 {port}"));
    server.log_through(&format!("--listen 0.0.0.0:{port}"));
}

#[test]
fn a_bad_file_or_a_port_in_use_stops_start_up_and_is_named() {
    let folder = folder(&[("empty.txt", ""), ("blank.txt", "\n# a\n")]);
    let running = Server::hello(&[]);
    let taken = running.address.to_string();
    for (arguments, start) in [
        (
            ["--words", "missing.txt"],
            "error: missing.txt: cannot open it: ",
        ),
        (["--words", "empty.txt"], "error: empty.txt: it is empty."),
        (
            ["--words", "blank.txt"],
            "error: blank.txt: it has no playable entries.",
        ),
        (
            ["--listen", &taken],
            &format!("error: cannot listen on {taken}: "),
        ),
    ] {
        let (code, output, error) = run(folder.path(), &arguments);
        assert_eq!((code, &*output), (1, ""));
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn listen_is_repeatable_and_takes_ipv6() {
    let server = Server::hello(&["--listen", "127.0.0.1:0", "--listen", "[::1]:0"]);
    let second = server.output.recv_timeout(PATIENCE).unwrap();
    let second: SocketAddr = second
        .strip_prefix("listening on ")
        .unwrap()
        .parse()
        .unwrap();
    assert!(second.is_ipv6());
    assert_eq!(
        [server.connect().reply(), Client::connect(second).reply()],
        [HELLO; 2]
    );
}

#[test]
fn a_connection_logs_its_opening_and_closing_and_nothing_between() {
    let server = Server::hello(&[]);
    server.log_through("to let others in");
    let mut player = server.player();
    for line in ["e", "hello", "y", "hello", "n"] {
        player.ask(line);
    }
    let span = format!(
        "INFO connection{{id=1 peer={}}}:",
        player.socket().local_addr().unwrap()
    );
    let log = server.log_through("closed");
    let undated: Vec<_> = log
        .iter()
        .map(|line| line.split_once(' ').unwrap().1.trim())
        .collect();
    assert_eq!(
        undated,
        [
            format!("{span} opened"),
            format!("{span} closed rounds=2 wins=2 reason=Quit")
        ]
    );
}
