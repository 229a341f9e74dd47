//! Racing, through real sockets.

use std::time::{Duration, Instant};

use crate::support::{Client, GUESS, HELLO, Server, WAITING, eventually, line_starting};

/// A host and `guests` others in one room, with no notices left over, and the line that joins it.
fn room(server: &Server, guests: usize) -> (Client, Vec<Client>, String) {
    let mut host = server.player();
    let join = line_starting(&host.ask("/room"), "/join");
    let mut guests: Vec<_> = (0..guests).map(|_| server.player()).collect();
    for guest in &mut guests {
        assert!(guest.ask(&join.to_lowercase()).ends_with(WAITING));
    }
    guests
        .iter_mut()
        .chain([&mut host])
        .for_each(|member| drop(member.notices()));
    (host, guests, join)
}

fn marked(lines: &str) -> String {
    lines
        .lines()
        .map(|line| format!("[room] {line}\r\n"))
        .collect()
}

#[test]
fn a_class_of_35_races_despite_a_dropout_a_deaf_player_and_a_lost_host() {
    let server = Server::hello(&[]);
    let (mut host, mut pupils, _) = room(&server, 34);
    let dropout = pupils.pop().unwrap();
    let mut deaf = pupils.pop().unwrap();
    let started = "Round 1 has started, with 35 players. Fewest misses wins.\r\n";
    assert_eq!(host.ask("/start"), format!("{started}{HELLO}"));
    for pupil in &mut pupils {
        pupil.expect(marked(&format!("{started}{HELLO}")));
    }
    deaf.flood_until_stuck();
    drop(dropout);
    server.log_through("closed");
    host.ask("/quit");
    pupils[0].expect("[room] You are now the host. Between rounds, type /start.\r\n");

    // Players 2 to 33 finish in that order, with 0, 1, 2, 0, 1, 2... misses.
    for (place, pupil) in pupils.iter_mut().enumerate() {
        ["x", "z"][..place % 3]
            .iter()
            .for_each(|miss| drop(pupil.ask(miss)));
        assert_eq!(
            pupil.ask("hello"),
            format!("Congrats, you guessed the word hello!\r\n{WAITING}")
        );
    }
    assert!(
        pupils[0]
            .ask("/who")
            .contains("Player #34: Player34, 0 of 5 letters, 0 misses, score 0\r\n")
    );
    pupils[0].ask("/kick player34");

    let mut results = marked("Round 1 is over. The answer was: hello");
    let by_rank = (0..3).flat_map(|misses| {
        (misses..32)
            .step_by(3)
            .map(move |place| (place + 2, misses))
    });
    for ((number, misses), rank) in by_rank.zip(1..) {
        let misses = ["0 misses", "1 miss", "2 misses"][misses];
        let points = 35 - rank;
        results += &marked(&format!(
            "{rank}. Player{number}, {misses}, {points} points, score {points}"
        ));
    }
    for pupil in &mut pupils {
        let notices = pupil.notices();
        assert!(notices.ends_with(&results), "{notices}");
    }
}

#[test]
fn losing_giving_up_and_leaving_show_nothing_until_the_round_ends() {
    let server = Server::hello(&[]);
    let (mut host, mut guests, join) = room(&server, 3);
    let [loser, leaver, last] = &mut guests[..] else {
        unreachable!()
    };
    host.ask("/start zebra");
    for command in [
        "/hint",
        "/challenge",
        "/daily",
        "/play 5CXDQTHGNPT8R",
        "/room",
        &join,
    ] {
        assert_eq!(
            loser.ask(command),
            format!("You cannot do that in a room. Type /leave to play alone.\r\n{GUESS}")
        );
    }
    let replies = ["c", "d", "f", "g", "h", "i", "j"].map(|miss| loser.ask(miss));
    assert!(replies[6].ends_with(&format!(
        "You are out of guesses. The answer comes when the round ends.\r\n{WAITING}"
    )));

    assert_eq!(
        leaver.ask("/leave"),
        format!("You have left the room. Here is a puzzle of your own.\r\n{HELLO}")
    );
    assert_eq!(
        line_starting(&leaver.ask("/challenge"), "/play"),
        "/play 5CXDQTHGNPT8R"
    );
    assert!(
        leaver
            .ask(&join)
            .ends_with(&format!("You will be in the next one.\r\n{WAITING}"))
    );
    assert_eq!(
        leaver.ask_first("zebra"),
        "There is nothing to guess until the next round starts."
    );
    assert!(!(loser.notices() + &leaver.notices()).contains("zebra"));

    last.ask("zebra");
    let results = "Player4 has solved it, with 0 misses.\nRound 1 is over. The answer was: zebra\n\
                   1. Player4, 0 misses, 3 points, score 3\nNot solved: Player2, score 0";
    assert_eq!(
        [loser.notices(), leaver.notices()],
        [marked(results), marked(results)]
    );

    host.ask("/game hidden");
    host.ask("/start");
    assert_eq!(
        last.ask("*"),
        format!("You gave up. The answer comes when the round ends.\r\n{WAITING}")
    );
    assert!(
        last.ask("/who")
            .contains("Player #4: Player4, out, 0 misses, score 3\r\n")
    );
}

#[test]
fn whoever_inherits_a_room_may_start_but_not_write_to_the_class() {
    let server = Server::hello(&[]);
    let (mut host, mut guests, _) = room(&server, 2);
    for command in ["/start", "/kick Player3", "/game hidden", "/list words"] {
        assert_eq!(
            guests[0].ask_first(command),
            "Only the room's host can do that."
        );
    }
    host.ask("/leave");
    assert!(
        guests[0]
            .ask_first("/start rude")
            .starts_with("Only the player who opened the room")
    );
    assert!(guests[0].ask("/start").ends_with(HELLO));
    assert_eq!(
        guests[0].ask_first("/start"),
        "Wait until this round is over."
    );
}

#[test]
fn names_and_set_puzzles_are_printable_and_names_are_unique() {
    let server = Server::hello(&[]);
    let (mut host, mut guests, join) = room(&server, 1);
    for bad in ["a\u{202e}b", "a\u{9b}31m", "a\u{200b}"] {
        assert_eq!(
            host.ask_first(&format!("/name {bad}")),
            "A name is 1 to 20 printable characters."
        );
        assert!(
            host.ask_first(&format!("/start {bad}|cat"))
                .starts_with("Type /start ANSWER")
        );
    }
    assert_eq!(
        host.ask_first("/name \x1b[31mPlayer3"),
        "Your name is Player3."
    );
    assert_eq!(
        guests[0].ask_first("/name PLAYER3"),
        "Someone in this room already has that name."
    );
    let mut namesake = server.player();
    namesake.ask("/name player3");
    let welcome = "Someone in this room already has your name.\r\nYou have joined as Player4.";
    assert!(namesake.ask(&join).starts_with(welcome));
}

#[test]
fn a_kick_changes_the_code_and_an_empty_room_is_gone() {
    let server = Server::hello(&[]);
    let (mut host, mut guests, old) = room(&server, 1);
    let new = line_starting(&host.ask("/kick #2"), "/join");
    let unknown = "No room has that code. Check it and try again.";
    assert_eq!(guests[0].ask_first(&old), unknown);
    assert!(guests[0].ask(&new).ends_with(WAITING));
    host.ask("/quit");
    guests[0].ask("/leave");
    assert_eq!(guests[0].ask_first(&new), unknown);
}

#[test]
fn a_wrong_code_holds_the_connection_and_its_seat() {
    let server = Server::hello(&["--max-players", "1"]);
    let mut stranger = server.player();
    let start = Instant::now();
    stranger
        .send("/join ABCDEFGH\n")
        .socket()
        .shutdown(std::net::Shutdown::Write)
        .unwrap();
    while server.connect().reply() != crate::support::HELLO {}
    assert!(start.elapsed() >= Duration::from_secs(1));
    assert_eq!(
        stranger.rest(),
        format!("No room has that code. Check it and try again.\r\n{GUESS}")
    );
}

#[test]
fn waiting_is_not_idling_while_the_room_is_in_use() {
    let server = Server::hello(&["--idle-timeout", "2"]);
    let (mut host, mut guests, _) = room(&server, 1);
    let mut loner = server.player();
    std::thread::scope(|scope| {
        let dismissal = scope.spawn(|| loner.rest());
        eventually(|| dismissal.is_finished().then_some(host.ask("/who")));
    });
    assert!(host.ask("/who").contains("Player #2: Player2, waiting"));
    assert_eq!(
        guests[0].rest(),
        "You have been idle for too long. Goodbye!\r\n"
    );
}
