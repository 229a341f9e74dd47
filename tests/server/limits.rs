//! Limits on players, idling and clients that take more than their share.

use std::time::Duration;

use crate::support::{GOODBYE, HELLO, HELLO_E, HELLO_SLIP, Server};

const IDLE: &str = "You have been idle for too long. Goodbye!\r\n";

#[test]
fn a_refusal_is_one_line_and_a_permit_comes_back_however_it_is_left() {
    for (flag, refusal) in [
        (
            "--max-players",
            "The server is full. Try again later. Goodbye!\r\n",
        ),
        (
            "--max-per-ip",
            "Too many players are connected from your address. Goodbye!\r\n",
        ),
    ] {
        let server = Server::hello(&[flag, "1"]);
        let mut first = server.player();
        assert_eq!(server.connect().send("e\n".repeat(10_000)).rest(), refusal);
        assert_eq!(first.ask("/quit"), GOODBYE);

        let mut second = server.connect();
        second.expect(HELLO);
        socket2::SockRef::from(second.socket())
            .set_linger(Some(Duration::ZERO))
            .unwrap();
        drop(second);
        server.log_through("reason=ConnectionReset");
        assert_eq!(server.connect().reply(), HELLO);
    }
}

#[test]
fn one_address_gets_four_hundred_players_unless_the_limit_is_off() {
    for (flags, is_admitted) in [(&[][..], false), (&["--max-per-ip", "0"], true)] {
        let server = Server::hello(flags);
        let mut players: Vec<_> = (0..400).map(|_| server.connect()).collect();
        assert!(players.iter_mut().all(|player| player.reply() == HELLO));
        assert_eq!(server.connect().reply() == HELLO, is_admitted);
    }
}

#[test]
fn dripping_bytes_is_idling() {
    let server = Server::hello(&["--idle-timeout", "1"]);
    let mut player = server.player();
    // The read's timeout paces the drip.
    player
        .socket()
        .set_read_timeout(Some(Duration::from_millis(100)))
        .unwrap();
    let is_dismissed = (0..600).any(|_| player.send("x").socket().peek(&mut [0]).is_ok());
    assert!(is_dismissed);
    player.socket().set_read_timeout(None).unwrap();
    assert_eq!(player.rest(), IDLE);
}

#[test]
fn whole_lines_are_not_idling() {
    let server = Server::hello(&["--idle-timeout", "2"]);
    let mut busy = server.player();
    let mut idle = server.player();
    std::thread::scope(|scope| {
        let dismissal = scope.spawn(|| idle.rest());
        while !dismissal.is_finished() {
            assert_eq!(busy.ask(""), HELLO_SLIP);
        }
        assert_eq!(dismissal.join().unwrap(), IDLE);
    });
    assert_eq!(busy.ask("e"), HELLO_E);
}

#[cfg(unix)]
#[test]
fn others_are_served_in_the_middle_of_a_flood() {
    use rustix::process::{Pid, Signal, WaitOptions, waitpid};

    // With one worker, nothing but fairness can let the other player in.
    let server = Server::hello_after("export TOKIO_WORKER_THREADS=1", &[]);
    let mut flooder = server.player();
    let join = crate::support::line_starting(&flooder.ask("/room"), "/join");
    // Several, since tokio runs the task that it woke last ahead of the rest.
    let mut others = [(); 3].map(|()| server.player());
    others.iter_mut().for_each(|other| drop(other.ask(&join)));
    // All have sent by the time that the server looks: the flood first, and small enough for one read.
    server.signal(Signal::STOP);
    waitpid(
        Some(Pid::from_child(&server.process.0)),
        WaitOptions::UNTRACED,
    )
    .unwrap();
    flooder.send("\n".repeat(150) + "/name Last\n");
    others.iter_mut().for_each(|other| _ = other.send("/who\n"));
    server.signal(Signal::CONT);
    let during = others.each_mut().map(|other| other.reply()).concat();
    let flood: Vec<_> = (0..151).map(|_| flooder.reply()).collect();
    assert!(flood[150].starts_with("Your name is Last."));
    assert!(!during.contains("Last"), "{during}");
    assert!(others[0].ask("/who").contains("Last"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_client_that_stops_reading_has_little_output_pending() {
    let server = Server::hello(&[]);
    let mut stuck = server.player();
    stuck.flood_until_stuck();
    let ports = (
        server.address.port(),
        stuck.socket().local_addr().unwrap().port(),
    );
    let ends = format!(":{:04X} 0100007F:{:04X} 01 ", ports.0, ports.1);
    let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let queued = usize::from_str_radix(&table.split_once(&ends).unwrap().1[..8], 16).unwrap();
    assert!((1..128 * 1024).contains(&queued), "{queued}");
}
