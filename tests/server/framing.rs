//! Lines and telnet commands on a real socket.

use std::net::Shutdown;

use crate::support::{GOODBYE, GUESS, HELLO, HELLO_E, HELLO_SLIP, Server};

#[test]
fn every_line_is_answered_after_a_half_close() {
    let server = Server::hello(&[]);
    let mut client = server.connect();
    client
        .send("1\n2\r\n3\r\0".repeat(500) + "e")
        .socket()
        .shutdown(Shutdown::Write)
        .unwrap();
    assert_eq!(
        client.rest(),
        format!("{HELLO}{}{HELLO_E}", HELLO_SLIP.repeat(1500))
    );
}

#[test]
fn a_line_may_arrive_in_pieces() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    // Each refusal shows that the bytes before it have been read.
    player.send(b"\xc3\xff\xfd\x01").expect(b"\xff\xfc\x01");
    player.send(b"\xa9\xff\xfb\x03").expect(b"\xff\xfe\x03");
    assert_eq!(player.send("\r").reply(), HELLO_E.replace("! e", "! é"));
    assert_eq!(player.send("\n/quit\n").rest(), GOODBYE);
}

#[test]
fn long_and_garbled_lines_get_one_error_and_the_game_goes_on() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    assert_eq!(player.ask(&"x".repeat(1024)), HELLO_SLIP);
    for length in [1025, 60_000] {
        assert_eq!(
            player.ask(&"x".repeat(length)),
            format!("That line is too long. Type a shorter one.\r\n{GUESS}")
        );
    }
    let garbled = "That line is not UTF-8 text. Set your terminal to UTF-8 and try again.\r\n";
    assert_eq!(player.send(b"\xe9\n").reply(), format!("{garbled}{GUESS}"));
    assert_eq!(player.send(b"x\x7f\x1b[Ae\x07\n").reply(), HELLO_E);
}

#[test]
fn ctrl_c_gets_its_timing_mark_before_the_goodbye() {
    let server = Server::hello(&[]);
    assert_eq!(
        server
            .player()
            .send(b"\xff\xf4\xff\xfd\x06")
            .expect(b"\xff\xfc\x06")
            .rest(),
        GOODBYE
    );
    for keys in [&b"\xff\xf4"[..], b"\x03", b"\x04", b"\xff\xec"] {
        assert_eq!(server.player().send(keys).rest(), GOODBYE);
    }
}

#[test]
fn every_ctrl_z_gets_its_timing_mark() {
    let server = Server::hello(&[]);
    let mut player = server.player();
    for command in [0xed, 0xf3, 0xed] {
        player
            .send([0xff, command, 0xff, 0xfd, 0x06])
            .expect(b"\xff\xfc\x06");
    }
    assert_eq!(player.ask("e"), HELLO_E);
}

#[test]
fn urgent_data_does_not_stall_the_game() {
    let server = Server::hello(&[]);
    for (urgent, rest) in [(&b"\xff"[..], &b"\xf2e\r\n"[..]), (b"\xff\xf2", b"e\r\n")].repeat(20) {
        let mut player = server.player();
        socket2::SockRef::from(player.socket())
            .send_out_of_band(urgent)
            .unwrap();
        assert_eq!(player.send(rest).reply(), HELLO_E);
    }
}

#[test]
fn a_goodbye_arrives_with_unread_input_behind_it() {
    let server = Server::hello(&[]);
    for _ in 0..20 {
        assert_eq!(
            server
                .player()
                .send(format!("/quit\n{}", "e\n".repeat(100_000)))
                .rest(),
            GOODBYE
        );
    }
}

#[test]
fn other_protocols_are_told_what_to_use() {
    let server = Server::hello(&[]);
    let told = "This is a word game. Connect with telnet or netcat. Goodbye!\r\n";
    for greeting in [
        &b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"[..],
        b"\x16\x03\x01\x02\0\x01",
        b"SSH-2.0-a\r\n",
    ] {
        assert_eq!(
            server.connect().send(greeting).rest(),
            format!("{HELLO}{told}")
        );
    }
}

#[test]
fn what_never_ends_is_closed() {
    let server = Server::hello(&[]);
    for start in [&b""[..], b"\xff\xfa\x18"] {
        let rest = server.player().send(start).send([b'x'; 100_000]).rest();
        assert_eq!(rest, "That line is too long and has no end. Goodbye!\r\n");
    }
}
