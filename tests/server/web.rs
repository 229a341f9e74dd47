//! The web listener, through a WebSocket client and plain HTTP.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;
use tungstenite::{Message, WebSocket};

use crate::support::web::{Page, connect, request, with_web};
use crate::support::{HELLO, Server};

#[test]
fn a_message_is_a_line_and_the_reply_is_what_tcp_gets_in_json() {
    let (server, web) = with_web(&[]);
    let mut page = Page::open(web);
    let mut bot = server.player();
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
fn both_listeners_share_rooms_and_places() {
    let (server, web) = with_web(&[]);
    let mut teacher = Page::open(web);
    let mut pupil = server.player();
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
fn limits_on_players_cover_both_listeners_but_not_the_pages_files() {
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
fn past_six_plain_connections_for_each_player_the_idlest_gives_way() {
    let (_server, web) = with_web(&["--max-per-ip", "1"]);
    let is_served = |socket: &mut TcpStream| {
        let mut head = Vec::new();
        let asked = socket.write_all(b"HEAD / HTTP/1.1\r\n\r\n");
        while asked.is_ok() && !head.ends_with(b"\r\n\r\n") {
            if !matches!(socket.take(1).read_to_end(&mut head), Ok(1)) {
                return false;
            }
        }
        head.starts_with(b"HTTP/1.1 200")
    };
    let mut held = [(); 6].map(|()| connect(web));
    assert_eq!(held.each_mut().map(is_served), [true; 6]);
    assert_eq!(Page::open(web).ask("e")["event"], "hit");
    assert_eq!(held[0].read(&mut [0]).unwrap(), 0);
    assert!(held[1..].iter_mut().all(is_served));
}

#[test]
fn a_close_says_why() {
    let (_server, web) = with_web(&[]);
    let too_long = [&b"\x81\xff\0\0\0\0\0\x02\0\0\0\0\0\0"[..], &[b'e'; 0x20000]].concat();
    for (frame, code) in [
        (&b"\x81\x85\0\0\0\0/quit"[..], 1000),
        (b"\x81\x01e", 1002),
        (b"\x81\x81\0\0\0\0\xff", 1007),
        (&too_long, 1009),
    ] {
        let mut page = Page::open(web);
        page.0.get_mut().write_all(frame).unwrap();
        let close = std::iter::repeat_with(|| page.0.read().unwrap()).find(Message::is_close);
        let Some(Message::Close(Some(close))) = close else {
            panic!("{close:?}");
        };
        assert_eq!(u16::from(close.code), code);
    }
}

#[test]
fn an_upgrade_may_have_two_connection_lines_and_is_told_the_version() {
    let (_server, web) = with_web(&[]);
    let answer = |version| {
        let mut socket = connect(web);
        let mut head = [0; 300];
        let request = format!(
            "GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: keep-alive\r\nConnection: Upgrade\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: {version}\r\n\r\n"
        );
        socket.write_all(request.as_bytes()).unwrap();
        socket.read_exact(&mut head).unwrap();
        String::from_utf8_lossy(&head).into_owned()
    };
    assert!(answer(13).starts_with("HTTP/1.1 101"));
    assert!(answer(8).contains("sec-websocket-version: 13\r\n"));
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
    let mut page = Page::open(web);
    let _idle = connect(web);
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
    let mut pages = [
        "192.0.2.1",
        "192.0.2.1, 192.0.2.2",
        "192.0.2.9, 192.0.2.1",
        "[2001:db8::1]",
        "[2001:db8::2]:80",
    ]
    .map(|chain| Page::over(connect(web), &[("x-forwarded-for", chain)]).unwrap());
    assert_eq!(
        pages.each_mut().map(|page| page.object()["event"].take()),
        ["dealt", "dealt", "goodbye", "dealt", "goodbye"]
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
fn the_page_works_behind_a_proxy_that_changes_the_host() {
    let (server, web) = with_web(&[]);
    let status = |start, headers: &str| request(web, start, headers, b"").0[9..12].to_owned();
    for (headers, expected) in [
        ("Origin: https://class.test\r\n", "200"),
        ("Origin: https://class.test:443\r\n", "200"),
        (
            "Origin: https://a.test\r\nSec-Fetch-Site: same-origin\r\n",
            "200",
        ),
        (
            "Origin: https://a.test:8443\r\nX-Forwarded-Host: a.test:8443\r\n",
            "200",
        ),
        (
            "Origin: https://a.test\r\nSec-Fetch-Site: same-site\r\n",
            "403",
        ),
    ] {
        assert_eq!(status("GET /qr?link=a", headers), expected, "{headers}");
        assert_eq!(status("GET /main.js", headers), "200");
    }
    server.log_through("Origin");
}

#[test]
fn the_page_is_compressed_revalidated_and_under_a_strict_policy() {
    let (_server, web) = with_web(&[]);
    let (head, plain) = request(web, "GET /", "", b"");
    let lines = include_str!("../../src/page/index.html").lines();
    let unindented = Vec::from_iter(lines.map(str::trim)).join("\n");
    assert_eq!(plain, unindented.as_bytes());
    assert!(
        head.contains("content-security-policy: default-src 'self'; connect-src 'self' ws: wss:;")
            && head.contains("cache-control: no-cache\r\n")
    );
    let zipped = request(web, "GET /", "Accept-Encoding: br, gzip;q=1.0\r\n", b"").1;
    let mut unzipped = Vec::new();
    flate2::read::GzDecoder::new(&zipped[..])
        .read_to_end(&mut unzipped)
        .unwrap();
    assert_eq!(unzipped, plain);
    assert_eq!(
        request(web, "GET /", "Accept-Encoding: gzip;q=0\r\n", b"").1,
        plain
    );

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
    assert_eq!(status("GET /", &known.replace("W/", "\"other\", ")), "304");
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

#[cfg(unix)]
#[test]
fn listen_alone_opens_no_web_listener() {
    let server = Server::hello(&[]);
    server.signal(rustix::process::Signal::TERM);
    assert_eq!(Vec::from_iter(&server.output), [""; 0]);
}
