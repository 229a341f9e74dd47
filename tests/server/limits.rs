//! Seats, idling and clients that take more than their share.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::support::{GOODBYE, HELLO, HELLO_E, HELLO_SLIP, Server};

const IDLE: &str = "You have been idle for too long. Goodbye!\r\n";

#[test]
fn a_refusal_is_one_line_and_a_seat_comes_back_however_it_is_left() {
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
fn one_address_gets_four_hundred_seats_unless_the_limit_is_off() {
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
    let (mut busy, mut idle) = (server.player(), server.player());
    std::thread::scope(|scope| {
        let dismissal = scope.spawn(|| idle.rest());
        while !dismissal.is_finished() {
            assert_eq!(busy.ask(""), HELLO_SLIP);
        }
        assert_eq!(dismissal.join().unwrap(), IDLE);
    });
    assert_eq!(busy.ask("e"), HELLO_E);
}

#[test]
fn others_are_served_while_one_client_floods() {
    let server = Server::hello(&[]);
    let (flooder, is_done) = (server.player(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let flood = |_| {
                flooder.socket().write_all(&[b'\n'; 8192]).is_ok()
                    && !is_done.load(Ordering::Relaxed)
            };
            (0..10_000).all(flood)
        });
        let mut first = vec![0; HELLO_SLIP.len() * 1000];
        flooder.socket().read_exact(&mut first).unwrap();
        scope.spawn(|| std::io::copy(&mut flooder.socket(), &mut std::io::sink()));
        let replies: Vec<_> = (0..20).map(|_| server.player().ask("e")).collect();
        is_done.store(true, Ordering::Relaxed);
        flooder.socket().shutdown(std::net::Shutdown::Both).unwrap();
        assert_eq!(first, HELLO_SLIP.repeat(1000).as_bytes());
        assert_eq!(replies, [HELLO_E; 20]);
    });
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
