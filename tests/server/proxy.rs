//! The PROXY protocol.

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
