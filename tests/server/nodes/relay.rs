//! Players whose place is on another node.

use std::io::{Read, Write};
use std::net::Shutdown;
use std::time::{Duration, Instant};

use serde_json::json;

use super::{Node, eventually, goodbye, mask, nodes, way_in};
use crate::support::postgres::Postgres;
use crate::support::state::way_back;
use crate::support::web::{Page, connect};
use crate::support::{Client, GUESS, WAITING, line_starting};

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_page_goes_from_room_to_room_and_is_never_two_hops_from_one() {
    let (_database, all) = nodes::<3>();
    let [one, two, edge] = &all;
    let relays = |expected: [[u64; 2]; 3]| {
        let now = || {
            all.each_ref()
                .map(|node| ["relays_out", "relays_in"].map(|name| node.metric(name)))
        };
        eventually(|| (now() == expected).then_some(()));
    };
    let (mut host, first) = one.server.bot("/class");
    let (_other, second) = two.server.bot("/class");
    let mut page = Page::open(edge.web);
    page.ask("/name Kit");
    let in_first = page.ask(way_in(&first));
    assert_eq!(in_first["name"], "Kit");
    relays([[0, 1], [0, 0], [1, 0]]);
    assert_eq!(edge.metric("players{door=\"web\"}"), 1);
    host.ask_json("/start");
    assert_eq!(mask(&page.ask("l")), "--ll-");

    let (_replaced, in_second) = edge.server.bot(&way_in(&second));
    assert_eq!(
        page.ask("/resume AAAAAAAAAAAAAAAA")["code"],
        "unknown_token"
    );
    assert_eq!(page.ask(way_back(&in_second))["event"], "resumed");
    relays([[0, 0], [0, 1], [1, 0]]);
    assert_eq!(mask(&page.ask(way_back(&in_first))), "--ll-");
    assert_eq!(page.ask("/leave")["event"], "left");
    relays([[0, 0]; 3]);
    assert_eq!(page.ask("/name")["name"], "Kit");
    let check = |token: &serde_json::Value| {
        format!(
            "/check {} {}",
            token.as_str().unwrap(),
            &way_in(&second)[6..]
        )
    };
    assert_eq!(
        [&in_second, &first].map(|opened| page.ask(check(&opened["token"]))["found"].take()),
        [true, false]
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn lines_that_come_together_are_each_answered_once_on_the_right_node() {
    let (_database, [owner, edge]) = nodes();
    let (mut host, opened) = owner.server.bot("/room");
    host.ask_json("/start");
    let join = way_in(&opened);
    let lines = [
        &join,
        "/json",
        &"x".repeat(2000),
        "/who",
        "/leave",
        "/who",
        &join,
        "/leave",
        "/game letterbox",
        "/room",
    ];
    let mut client = edge.server.player();
    client
        .send(lines.join("\r\n"))
        .socket()
        .shutdown(Shutdown::Write)
        .unwrap();
    assert!(client.reply().starts_with("You have joined"));
    let replies = client.rest();
    let replies = replies
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let told = |reply: serde_json::Value| {
        reply[if reply["event"] == "error" {
            "code"
        } else {
            "event"
        }]
        .clone()
    };
    assert_eq!(
        Vec::from_iter(
            replies
                .filter(|message| message["type"] == "reply")
                .map(told)
        ),
        [
            "json",
            "line_too_long",
            "who",
            "left",
            "not_in_room",
            "joined",
            "left",
            "dealt",
            "room_opened"
        ]
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_refusal_leaves_the_players_own_game_as_it_was() {
    let (_database, [owner, edge]) = nodes();
    let (mut host, opened) = owner.server.bot("/class");
    host.ask_json("/set lock on");
    let (mut player, kept) = edge.server.bot("/resume");
    player.ask_json("s");
    let refusal = player.ask_json(&way_in(&opened));
    assert_eq!(
        json!([refusal["code"], mask(&refusal)]),
        json!(["room_locked", "-----s"])
    );
    host.ask_json("/set lock off");
    assert_eq!(player.ask_json(&way_in(&opened))["token"], kept["token"]);
    let (_again, resumed) = edge.server.bot(&way_back(&kept));
    assert_eq!(resumed["in_room"], true);
    assert_eq!(goodbye(&mut player), "replaced");
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_solo_game_moves_to_the_node_that_its_player_comes_back_to() {
    let (_database, [one, two]) = nodes();
    let (mut older, kept) = one.server.bot("/resume");
    for (node, letter, expected) in [
        (&two, "h", "h----"),
        (&one, "e", "he---"),
        (&two, "o", "he--o"),
    ] {
        older.ask_json(letter);
        let (newer, resumed) = node.server.bot(&way_back(&kept));
        assert_eq!(mask(&resumed), expected);
        assert_eq!(
            goodbye(&mut std::mem::replace(&mut older, newer)),
            "replaced"
        );
        assert_eq!(node.metric("relays_out"), 0);
    }
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn limits_and_wrong_codes_go_by_the_player_and_not_by_their_node() {
    let database = Postgres::start();
    let flags = [
        "--proxy-protocol",
        "--max-per-ip",
        "1",
        "--idle-timeout",
        "0",
    ];
    let [owner, edge] = [(); 2].map(|()| Node::start(&database.url(), "hello", &flags));
    let from = |node: &Node, host: u8| {
        let mut client = node.server.connect();
        client.send(format!("PROXY TCP4 192.0.2.{host} 192.0.2.200 1 2323\r\n"));
        client
    };
    let greeted = |mut client: Client| client.reply().ends_with(GUESS).then_some(client).unwrap();
    let mut host = greeted(from(&owner, 1));
    let join = line_starting(&host.ask("/class"), "/join");
    let mut pupils = [2, 3, 4].map(|address| greeted(from(&edge, address)));
    pupils[0].ask("/join AAAAAAAA");
    assert!(
        pupils
            .iter_mut()
            .all(|pupil| pupil.ask(&join).ends_with(WAITING))
    );
    assert_eq!(
        from(&edge, 2).rest(),
        "Too many players are connected from your address. Goodbye!\r\n"
    );

    let start = Instant::now();
    let wrong = "/resume AAAAAAAAAAAAAAAA";
    (0..8).for_each(|_| assert!(pupils[0].ask(wrong).ends_with(WAITING)));
    assert!(start.elapsed() >= Duration::from_secs(8));
    assert!(pupils[1].ask(wrong).ends_with(WAITING));
    pupils[0].ask("/leave");
    assert_eq!(
        pupils[0].ask(wrong),
        "That is too many wrong room codes. Goodbye!\r\n"
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn the_node_port_gives_nothing_to_anyone_without_the_secret() {
    let (database, [owner]) = nodes();
    let (_host, opened) = owner.server.bot("/class");
    let guess = [&b"hangman\x01"[..], &[0; 64]].concat();
    for (sent, heard) in [
        (&b""[..], 0),
        (b"hang", 0),
        (b"GET / HTTP/1.0\r\n\r\n", 0),
        (b"hangman\x02", 0),
        (&guess, 32),
    ] {
        let mut stranger = connect(owner.for_nodes);
        stranger.write_all(sent).unwrap();
        let mut answer = Vec::new();
        // What it has not read makes its close a reset.
        let closed = stranger
            .read_to_end(&mut answer)
            .map_err(|error| error.kind());
        assert!(
            matches!(closed, Ok(_) | Err(std::io::ErrorKind::ConnectionReset))
                && answer.len() <= heard
        );
    }
    database.query("UPDATE secret SET secret = '0123456789abcdef'");
    let impostor = Node::start(&database.url(), "hello", &[]);
    assert_eq!(
        impostor.server.bot(&way_in(&opened)).1["code"],
        "unreachable"
    );
    eventually(|| {
        (owner.metric("relay_refusals_total") == 5 + impostor.metric("relay_failures_total"))
            .then_some(())
    });
    assert_eq!(impostor.metric("takeovers_total"), 0);
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn homework_is_done_on_every_node_at_once_with_no_relay() {
    let (_database, all) = nodes::<3>();
    let (mut teacher, opened) = all[0].server.bot("/homework");
    teacher.ask_json("/add A pal|friend");
    let mut pupils = Vec::from_iter(
        all.iter()
            .cycle()
            .take(30)
            .map(|node| node.server.bot("/ping").0),
    );
    for pupil in &mut pupils {
        pupil.send(format!("{}\n/start\nfreind\n", way_in(&opened)));
    }
    for pupil in &mut pupils {
        assert_eq!(
            [(); 3].map(|()| pupil.object()["event"].take()),
            ["joined", "dealt", "wrong_spelling"]
        );
    }
    assert_eq!(all.each_ref().map(|node| node.metric("relays_out")), [0; 3]);
    let report = teacher.ask_json("/report");
    let marks = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| json!([player["number"], player["attempts"]]));
    assert_eq!(
        Vec::from_iter(marks),
        Vec::from_iter((2..32).map(|n| json!([n, ["freind"]])))
    );
}

#[test]
#[ignore = "needs PostgreSQL and its feature"]
fn a_relayed_connection_is_probed_only_once_it_has_a_token() {
    let (_database, [owner, edge]) = nodes();
    let (_host, room) = owner.server.bot("/room");
    let (mut guest, _) = edge.server.bot(&way_in(&room));
    assert!(!guest.is_probed());
    guest.ask_json("/resume");
    assert!(guest.is_probed());
}
