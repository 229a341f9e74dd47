//! What real clients send, and what the decoder makes of it.

use super::*;

/// Checks what `bytes` decode to, whole and a byte at a time.
#[track_caller]
fn check(bytes: &[u8], expected: &[Received]) {
    assert_eq!(Lines::decode_all([bytes]), expected);
    assert_eq!(Lines::decode_all(bytes.chunks(1)), expected);
}

/// A line of `text`.
fn line(text: &str) -> Received {
    Received::Input(Input::Line(text.into()))
}

#[test]
fn every_line_end_ends_one_line() {
    check(
        b"a\nb\r\nc\r\0d\r\0\r\ne",
        &["a", "b", "c", "d", "", "e"].map(line),
    );
}

#[test]
fn options_are_refused_and_refusals_are_not_answered() {
    let refusals = [
        Received::Negotiation([0xff, 0xfe, 0x1f]),
        Received::Negotiation([0xff, 0xfc, 0x01]),
    ];
    check(
        b"\xff\xfb\x1f\xff\xfd\x01\xff\xfc\x0a\xff\xfe\x0d",
        &refusals,
    );
}

#[test]
fn commands_are_stripped_even_inside_a_character() {
    check(
        b"\xc3\xff\xf1\xff\xfa\x18\n\xff\xff\x03\xff\xf0\xa9\xff\xf2\n",
        &[line("é")],
    );
    check(
        b"a\xff\xff\nb\n",
        &[Received::Input(Input::NotUtf8), line("b")],
    );
}

#[test]
fn editing_keys_edit_and_other_controls_vanish() {
    check("ab\x08é\x7f\x7f\x7fc\n".as_bytes(), &[line("c")]);
    check(b"xy\x15a\xff\xf8bc\xff\xf7\n", &[line("b")]);
    check(
        b"\x1b[A\x1bOPa\x1b[1;5C\x1b]0;x\x07\x1b(B\x07\0\tb\x1b[\nc\n",
        &[line("a b"), line("c")],
    );
}

#[test]
fn a_consoles_function_keys_vanish() {
    check(b"\x1b[[Ba\x1b[[A\x1b[17~\n", &[line("a")]);
}

#[test]
fn backspace_erases_one_character_in_any_encoding() {
    for typed in [&b"caf\x82"[..], b"caf\xe9", "caf🦊".as_bytes()] {
        check(&[typed, b"\x08e\n"].concat(), &[line("cafe")]);
    }
    check(b"\xc3\xa9\x82\x82\x08\x08\n", &[line("é")]);
}

#[test]
fn are_you_there_is_answered_and_the_line_goes_on() {
    check(b"a\xff\xf6b\n", &[Received::Input(Input::Ping), line("ab")]);
}

#[test]
fn leaving_comes_after_the_timing_mark_is_answered() {
    check(
        b"a\xff\xf4\xff\xfd\x06b\n",
        &[Received::Negotiation(WONT_TIMING_MARK), LEAVE],
    );
    for keys in [&b"\xff\xf4"[..], b"a\x03", b"\x04", b"\xff\xec"] {
        check(keys, &[LEAVE]);
    }
    check(
        b"\xff\xed\xff\xfd\x06a\n",
        &[Received::Negotiation(WONT_TIMING_MARK), line("a")],
    );
}

#[test]
fn limits_fall_exactly_where_they_are_stated() {
    let longest = "a".repeat(1024);
    check(
        format!("{longest}\r\n{longest}a\r\nb\n").as_bytes(),
        &[
            line(&longest),
            Received::Input(Input::LineTooLong),
            line("b"),
        ],
    );
    check(&[b'a'; 65_536], &[Received::Input(Input::LineTooLong)]);
    check(
        &[b'a'; 65_537],
        &[Received::Input(Input::End(CloseReason::EndlessLine))],
    );
    check(
        &[&b"\xff\xfa"[..], &[b'\n'; 65_535]].concat(),
        &[Received::Input(Input::End(CloseReason::EndlessLine))],
    );
}

#[test]
fn other_protocols_are_known_by_their_first_line_only() {
    for greeting in [
        &b"OPTIONS * HTTP/1.1\r\n"[..],
        b"SSH-2.0-x\r\n",
        b"\x16\x03\x01\x02",
    ] {
        check(
            greeting,
            &[Received::Input(Input::End(CloseReason::WrongProtocol))],
        );
    }
    check(
        b"get\nGET / HTTP/1.1\n",
        &[line("get"), line("GET / HTTP/1.1")],
    );
}
