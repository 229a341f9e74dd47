//! The web door, through a WebSocket client and plain HTTP.

use std::io::{Read, Write};
use std::net::SocketAddr;

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::support::web::{Page, connect, request};
use crate::support::{HELLO, Server};

/// `Server::hello` with a web door, and that door's address.
fn with_web(flags: &[&str]) -> (Server, SocketAddr) {
    let server = Server::hello(&[&["--web", "127.0.0.1:0"], flags].concat());
    let address = server.next_address("web");
    (server, address)
}

#[test]
fn a_message_is_a_line_and_the_reply_is_what_tcp_gets_in_json() {
    let (server, web) = with_web(&[]);
    let (mut page, mut bot) = (Page::open(web), server.player());
    bot.ask_json("/json");
    for line in [
        "e",
        "",
        "/nonsense",
        "z\r\n",
        &"x".repeat(1025),
        "/name a\x07\tb",
        "hello",
        "/quit",
    ] {
        page.0.send(line.into()).unwrap();
        assert_eq!(
            page.text() + "\r\n",
            bot.send(line.trim_end().to_owned() + "\n").line()
        );
    }
    assert!(page.0.read().unwrap().is_close());
}

#[test]
fn messages_sent_together_with_the_request_are_all_answered() {
    let (_server, web) = with_web(&[]);
    let head = "GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
                Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
    let mut socket = connect(web);
    socket
        .write_all(&[head.as_bytes(), &b"\x81\x81\0\0\0\0e".repeat(300)].concat())
        .unwrap();
    let mut response = Vec::new();
    while !response.ends_with(b"\r\n\r\n") {
        assert_eq!((&socket).take(1).read_to_end(&mut response).unwrap(), 1);
    }
    let mut page = Page(WebSocket::from_raw_socket(
        socket,
        tungstenite::protocol::Role::Client,
        None,
    ));
    let events: Vec<_> = (0..301).map(|_| page.object()["event"].take()).collect();
    assert_eq!(events, [&["dealt", "hit"][..], &["repeat"; 299]].concat());
    assert!(
        request(web, "GET /ws", "", b"")
            .0
            .starts_with("http/1.1 400")
    );
}

#[test]
fn what_is_not_a_line_is_refused() {
    let (_server, web) = with_web(&[]);
    let mut page = Page::open(web);
    assert_eq!(page.ask(&b"e"[..])["code"], "not_utf8");
    assert_eq!(page.ask("e\nl")["code"], "not_a_guess");
    assert_eq!(page.ask("x".repeat(65_537))["code"], "endless_line");
}

#[test]
fn both_doors_share_rooms_and_places() {
    let (server, web) = with_web(&[]);
    let (mut teacher, mut pupil) = (Page::open(web), server.player());
    let opened = teacher.ask("/class");
    pupil.ask(&format!("/join {}", opened["code"].as_str().unwrap()));
    teacher.ask("/start");
    pupil.ask("hello");
    assert_eq!(
        [
            teacher.object()["event"].take(),
            teacher.object()["event"].take()
        ],
        ["solved", "finished"]
    );
    let back = server
        .player()
        .ask(&format!("/resume {}", opened["token"].as_str().unwrap()));
    assert!(back.contains("You are the host."), "{back}");
    assert_eq!(teacher.object()["code"], "replaced");
}

#[test]
fn limits_on_players_cover_both_doors_but_not_the_pages_files() {
    let (server, web) = with_web(&["--max-per-ip", "1"]);
    let mut first = Page::open(web);
    let _idle = [(); 4].map(|()| connect(web));
    let refusal = Page::over(connect(web), &[("x-forwarded-for", "192.0.2.1")])
        .unwrap()
        .object();
    assert_eq!(
        json!([refusal["event"], refusal["code"]]),
        json!(["goodbye", "address_full"])
    );
    assert!(server.connect().rest().starts_with("Too many players"));
    first.ask("/quit");
    assert_eq!(server.connect().reply(), HELLO);
}

#[test]
fn one_address_has_six_plain_connections_for_each_player() {
    let (server, web) = with_web(&["--max-per-ip", "1"]);
    let mut held = [(); 7].map(|()| connect(web));
    server.log_through("count=1 reason=AddressFull");
    let is_served = |socket: &mut std::net::TcpStream| {
        let (mut status, asked) = ([0; 12], socket.write_all(b"GET / HTTP/1.1\r\n\r\n"));
        asked.and(socket.read_exact(&mut status)).is_ok() && &status == b"HTTP/1.1 200"
    };
    assert_eq!(
        held.iter_mut()
            .map(is_served)
            .filter(|&served| served)
            .count(),
        6
    );
}

#[test]
fn an_idle_page_is_dismissed() {
    let (_server, web) = with_web(&["--idle-timeout", "1"]);
    assert_eq!(Page::open(web).object()["code"], "idle");
}

#[cfg(unix)]
#[test]
fn shutdown_says_goodbye_to_pages() {
    let (server, web) = with_web(&[]);
    let (mut page, _idle) = (Page::open(web), connect(web));
    server.signal(rustix::process::Signal::TERM);
    assert_eq!(page.object()["code"], "shutdown");
    drop(page);
    let (code, log) = server.exit();
    assert!(
        code == Some(0) && !log.concat().contains("gave up"),
        "{log:?}"
    );
}

#[test]
fn a_proxy_names_the_client_by_its_header_or_the_last_forwarded_address() {
    let (server, web) = with_web(&["--proxy-protocol"]);
    let mut socket = connect(web);
    socket
        .write_all(b"PROXY TCP4 192.0.2.1 127.0.0.1 4000 80\r\n")
        .unwrap();
    Page::over(socket, &[]).unwrap().object();
    server.log_through("peer=192.0.2.1:4000");

    let (_server, web) = with_web(&["--forwarded-for", "--max-per-ip", "1"]);
    let mut pages = ["192.0.2.1", "192.0.2.1, 192.0.2.2", "192.0.2.9, 192.0.2.1"]
        .map(|chain| Page::over(connect(web), &[("x-forwarded-for", chain)]).unwrap());
    assert_eq!(
        pages.each_mut().map(|page| page.object()["event"].take()),
        ["dealt", "dealt", "goodbye"]
    );
}

#[test]
fn another_sites_page_is_refused() {
    let (_server, web) = with_web(&[]);
    for (origin, status) in [
        ("https://class.test:8323", None),
        ("http://class.test", Some(403)),
        ("null", Some(403)),
    ] {
        assert_eq!(
            Page::over(connect(web), &[("origin", origin)]).err(),
            status,
            "{origin}"
        );
    }
    assert!(
        request(web, "POST /read", "Origin: http://other.test\r\n", b"cat")
            .0
            .starts_with("http/1.1 403")
    );
}

#[test]
fn the_page_is_compressed_revalidated_and_under_a_strict_policy() {
    let (_server, web) = with_web(&[]);
    let (head, plain) = request(web, "GET /", "", b"");
    assert_eq!(plain, include_bytes!("../../src/doors/web/page/index.html"));
    assert!(
        head.contains("content-security-policy: default-src 'self';")
            && head.contains("cache-control: no-cache\r\n")
    );
    let (zipped, mut unzipped) = (
        request(web, "GET /", "Accept-Encoding: br, gzip\r\n", b"").1,
        Vec::new(),
    );
    flate2::read::GzDecoder::new(&zipped[..])
        .read_to_end(&mut unzipped)
        .unwrap();
    assert_eq!(unzipped, plain);

    let tag = head
        .split_once("etag: w")
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();
    let status = |start, headers: &str| request(web, start, headers, b"").0[9..12].to_owned();
    let known = format!("If-None-Match: W{tag}\r\n");
    assert_eq!(
        [status("GET /", &known), status("GET /main.js", &known)],
        ["304", "200"]
    );
    assert_eq!(
        [
            status("GET /../Cargo.toml", ""),
            status("GET /types.d.ts", "")
        ],
        ["404"; 2]
    );
    assert_eq!(
        status("GET /", &format!("X: {}\r\n", "x".repeat(20_000))),
        "431"
    );
}

#[test]
fn an_upload_is_previewed_with_the_shorter_column_as_the_puzzle() {
    let (_server, web) = with_web(&[]);
    let read = |query: &str, body: &[u8]| {
        serde_json::from_slice::<Value>(&request(web, &format!("POST /read?{query}"), "", body).1)
            .unwrap()
    };
    let preview = read("name=a.txt", b"owl\tIt hoots\n42\tA number");
    let rows = json!([
        {"line": 1, "cells": ["owl", "It hoots"], "puzzle": "owl", "clue": "It hoots", "trouble": null, "is_skipped": false},
        {"line": 2, "cells": ["42", "A number"], "puzzle": "42", "clue": "A number", "trouble": "no_letters", "is_skipped": true},
    ]);
    assert_eq!(
        json!([preview["rows"], preview["warnings"][0]["kind"]]),
        json!([rows, "guessed_order"])
    );
    assert_eq!(
        read("puzzle=2&clue=0&encoding=latin1", b"a\tcaf\xe9")["rows"][0]["puzzle"],
        "café"
    );
    assert_eq!(read("", b"%PDF-1.7")["refusal"]["kind"], "document");
    assert!(
        request(web, "POST /read", "", &vec![b'a'; (2 << 20) + 1])
            .0
            .starts_with("http/1.1 413")
    );
}

#[cfg(unix)]
#[test]
fn listen_alone_opens_no_web_door() {
    let server = Server::hello(&[]);
    server.signal(rustix::process::Signal::TERM);
    assert_eq!(Vec::from_iter(&server.output), [""; 0]);
}
