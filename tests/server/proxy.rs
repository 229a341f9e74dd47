//! The PROXY protocol, by hand and through HAProxy.

use crate::support::{Client, HELLO, HELLO_E, HELLO_SLIP, Server};

const ADDRESS_FULL: &str = "Too many players are connected from your address. Goodbye!\r\n";
const NO_HEADER: &str = "This port expects a PROXY protocol header. Goodbye!\r\n";

fn from(server: &Server, address: &str) -> Client {
    let (family, to) = if address.contains(':') {
        ("TCP6", "::1")
    } else {
        ("TCP4", "127.0.0.1")
    };
    let mut client = server.connect();
    client.send(format!("PROXY {family} {address} {to} 4000 2323\r\n"));
    client
}

#[test]
fn the_headers_address_counts_for_limits_by_network() {
    let server = Server::hello(&["--proxy-protocol", "--max-per-ip", "1"]);
    let mut clients = Vec::new();
    for (address, greeting) in [
        ("192.0.2.1", HELLO),
        ("192.0.2.2", HELLO),
        ("::ffff:192.0.2.1", ADDRESS_FULL),
        ("2001:db8:0:1::1", HELLO),
        ("2001:db8:0:1:ffff::2", ADDRESS_FULL),
        ("2001:db8:0:2::1", HELLO),
    ] {
        let mut client = from(&server, address);
        assert_eq!(client.reply(), greeting, "{address}");
        clients.push(client);
    }
    server.log_through("peer=192.0.2.2:4000");
}

#[test]
fn a_version_2_header_may_come_with_the_first_line() {
    let server = Server::hello(&["--proxy-protocol"]);
    let header = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x7f\0\0\x01\x0f\xa0\x09\x13";
    server
        .connect()
        .send([&header[..], b"e\n"].concat())
        .expect(HELLO)
        .expect(HELLO_E);
    server.log_through("peer=192.0.2.7:4000");
}

#[test]
fn a_local_header_is_accepted_whatever_its_family() {
    let server = Server::hello(&["--proxy-protocol"]);
    for rest in [&b"\0\0\0"[..], b"\x11\0\0", b"\x21\0\x02ab", b"\xff\0\0"] {
        let mut client = server.connect();
        client.send([b"\r\n\r\n\0\r\nQUIT\n\x20", rest, b"e\n"].concat());
        client.expect(HELLO).expect(HELLO_E);
    }
}

#[test]
fn the_header_is_required_and_waiting_for_one_holds_up_nobody() {
    let server = Server::hello(&["--proxy-protocol"]);
    let _silent = server.connect();
    assert_eq!(server.connect().send("e\r\n").rest(), NO_HEADER);
    assert_eq!(from(&server, "192.0.2.1").reply(), HELLO);
}

#[test]
fn without_the_flag_a_header_is_just_a_line() {
    let server = Server::hello(&[]);
    from(&server, "192.0.2.1").expect(HELLO).expect(HELLO_SLIP);
    assert!(
        server
            .log_through("opened")
            .last()
            .unwrap()
            .contains("peer=127.0.0.1:")
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs haproxy"]
fn haproxy_spreads_players_by_address_and_survives_a_node() {
    use std::net::{SocketAddr, TcpListener};
    use std::os::fd::OwnedFd;

    use socket2::{Domain, Socket, Type};

    use crate::support::{Process, folder};

    // Each node has its own word, which shows where a player has landed.
    let node = |word| {
        Server::start(
            &["--proxy-protocol", "--game", "letterbox"],
            &[("a.txt", word)],
        )
    };
    let (first, second) = (node("ox"), node("owl"));
    let page = include_str!("../../docs/hosting.md");
    let config = page
        .split_once("```haproxy")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let config = config
        .replace("bind :2323", "bind fd@0")
        .replace("10.0.0.1:2323", &first.address.to_string())
        .replace("10.0.0.2:2323", &second.address.to_string());
    assert!(!config.contains(":2323"), "the test must stay on loopback");
    let folder = folder(&[("haproxy.cfg", config)]);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let front = listener.local_addr().unwrap();
    let mut haproxy = std::process::Command::new("haproxy");
    haproxy
        .args(["-db", "-f", "haproxy.cfg"])
        .current_dir(&folder)
        .stdin(OwnedFd::from(listener));
    let mut haproxy = Process(
        haproxy
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap(),
    );

    let word_length_from = |host: u8| {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket
            .bind(&SocketAddr::from(([127, 0, 1, host], 0)).into())
            .unwrap();
        socket.connect(&front.into()).unwrap();
        let mut player = Client::over(socket.into());
        let length = player.reply().lines().nth(1).unwrap().len();
        assert_eq!(player.ask_first("o"), "Nice! o is in the word.");
        length
    };
    let landings: Vec<_> = (1..=20).map(word_length_from).collect();
    assert!(
        landings.contains(&2) && landings.contains(&3),
        "{landings:?}"
    );
    assert_eq!(Vec::from_iter((1..=20).map(word_length_from)), landings);
    assert!(
        first
            .log_through("opened")
            .last()
            .unwrap()
            .contains("peer=127.0.1.")
    );

    first.signal(rustix::process::Signal::TERM);
    assert_eq!(first.exit().0, Some(0));
    assert_eq!(Vec::from_iter((1..=20).map(word_length_from)), [3; 20]);
    let warnings = crate::support::lines_of(haproxy.0.stderr.take());
    let mut warnings = std::iter::from_fn(|| warnings.recv_timeout(crate::support::PATIENCE).ok());
    assert!(warnings.any(|line| line.contains("nodes/one is DOWN")));
    assert_eq!(Vec::from_iter((1..=20).map(word_length_from)), [3; 20]);
}
