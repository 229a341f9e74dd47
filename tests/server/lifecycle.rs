//! Signals, and running short of descriptors.

use std::fs::{self, File};

use rustix::process::Signal;

use crate::support::{GOODBYE, HELLO, HELLO_E, PATIENCE, Server, lines_of};

const SHUTTING_DOWN: &str = "The server is shutting down. Goodbye!\r\n";

#[test]
fn a_signal_says_goodbye_to_everyone_and_frees_the_port() {
    for signal in [Signal::INT, Signal::TERM] {
        let server = Server::hello(&[]);
        let players: Vec<_> = (0..20).map(|_| server.player()).collect();
        server.signal(signal);
        for mut player in players {
            assert_eq!(player.rest(), SHUTTING_DOWN);
        }
        let address = server.address.to_string();
        assert_eq!(server.exit().0, Some(0));
        assert_eq!(
            Server::hello(&["--listen", &address]).connect().reply(),
            HELLO
        );
    }
}

#[test]
fn a_stuck_client_does_not_stop_a_shutdown() {
    let server = Server::hello(&[]);
    let mut stuck = server.player();
    let mut other = server.player();
    stuck.flood_until_stuck();
    assert_eq!(other.ask("e"), HELLO_E);
    server.signal(Signal::TERM);
    assert_eq!(other.rest(), SHUTTING_DOWN);
    server.log_through("gave up on clients that are not reading count=1");
    assert_eq!(server.exit().0, Some(0));
}

#[test]
fn a_reload_swaps_the_lists_and_a_bad_one_keeps_them() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    let reload = |bytes: &[u8], logged| {
        fs::write(server.folder.path().join("words.txt"), bytes).unwrap();
        server.signal(Signal::HUP);
        server.log_through(logged);
    };
    reload(b"owl", "reloaded the lists");
    assert_eq!(player.ask("e"), HELLO_E);
    assert_eq!(
        player.ask_first("hello"),
        "Congrats, you guessed the word hello!"
    );
    assert_eq!(player.ask_first("y"), "The word to guess has 3 letters.");
    reload(
        b"caf\xe9",
        "kept the old lists: words.txt: line 1 is not UTF-8",
    );
    assert_eq!(
        server.player().ask_first("owl"),
        "Congrats, you guessed the word owl!"
    );
}

#[test]
fn a_reload_that_is_asked_for_during_start_up_waits_for_it() {
    let server = Server::hello_from_pipe(|process| process.signal(Signal::HUP));
    server.log_through("kept the old lists");
    assert_eq!(server.player().ask("e"), HELLO_E);
}

#[test]
fn a_reload_refuses_a_pipe_and_the_next_one_works() {
    for words in ["lists", "lists/a.txt"] {
        let server = Server::hello_after(
            "mkdir lists && echo ox | tee lists/a.txt >lists/b.txt",
            &["--words", words],
        );
        let path = server.folder.path().join("lists/a.txt");
        fs::remove_file(&path).unwrap();
        crate::support::make_pipe(&path);
        server.signal(Signal::HUP);
        server.log_through("kept the old lists: lists/a.txt: it is a pipe or a device");
        fs::remove_file(&path).unwrap();
        fs::write(&path, "owl").unwrap();
        server.signal(Signal::HUP);
        server.log_through("reloaded the lists");
        assert_eq!(
            server.player().ask_first("/list a"),
            "The word to guess has 3 letters."
        );
    }
}

#[test]
fn the_soft_descriptor_limit_is_raised() {
    let server = Server::hello_after("ulimit -Sn 32", &["--max-players", "80"]);
    let mut players: Vec<_> = (0..80).map(|_| server.connect()).collect();
    assert!(players.iter_mut().all(|player| player.reply() == HELLO));
}

#[test]
fn a_low_hard_limit_lowers_the_most_players() {
    let server = Server::hello_after("ulimit -n 64", &[]);
    server.log_through("--max-players is lowered from 10000 to 40");
    let mut players: Vec<_> = (0..40).map(|_| server.connect()).collect();
    assert!(players.iter_mut().all(|player| player.reply() == HELLO));
    assert_eq!(
        server.connect().rest(),
        "The server is full. Try again later. Goodbye!\r\n"
    );
}

#[test]
fn running_out_of_descriptors_is_waited_out() {
    let server = Server::hello_after("ulimit -n 40", &["--max-players", "0"]);
    let mut players: Vec<_> = (0..60).map(|_| server.connect()).collect();
    server.log_through("could not accept connections");
    for player in &mut players {
        player
            .expect(HELLO)
            .send("/quit\n")
            .socket()
            .shutdown(std::net::Shutdown::Write)
            .unwrap();
        assert_eq!(player.rest(), GOODBYE);
    }
}

#[test]
fn a_storm_of_refusals_is_summarised() {
    let server = Server::hello(&["--max-players", "1"]);
    let mut player = server.player();
    for _ in 0..600 {
        assert_eq!(
            server.connect().reply(),
            "The server is full. Try again later. Goodbye!\r\n"
        );
    }
    assert_eq!(player.ask("e"), HELLO_E);
    server.signal(Signal::TERM);
    let (_, log) = server.exit();
    let count = |line: &String| {
        line.split_once("refused connections count=")?
            .1
            .split(' ')
            .next()?
            .parse()
            .ok()
    };
    let counts: Vec<usize> = log.iter().filter_map(count).collect();
    assert!(
        counts.len() <= 3 && counts.iter().sum::<usize>() == 600,
        "{log:#?}"
    );
}

#[test]
fn rust_log_filters_the_log() {
    let server = Server::hello_after("export RUST_LOG=error", &[]);
    assert_eq!(server.player().send("/quit\n").rest(), GOODBYE);
    server.signal(Signal::TERM);
    assert_eq!(server.exit(), (Some(0), vec![]));
}

#[test]
fn a_log_that_nobody_reads_holds_up_nobody_and_says_what_it_lost() {
    let server = Server::hello_after("mkfifo log && exec 2<>log", &[]);
    // Far more lines than a pipe and the server hold.
    for _ in 0..3000 {
        assert_eq!(server.player().send("/quit\n").rest(), GOODBYE);
    }
    let log = lines_of(File::open(server.folder.path().join("log")).ok());
    let mut log = std::iter::from_fn(|| log.recv_timeout(PATIENCE).ok());
    assert!(log.any(|line| line.ends_with("log lines that nobody was reading")));
}
