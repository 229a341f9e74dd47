//! As little of a WebSocket client as the load needs, so that it stays faster than the server.

use std::io::{Read, Write};
use std::net::TcpStream;

use anyhow::{Result, ensure};
use memchr::memmem;

const UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n\
    Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\
    Sec-WebSocket-Version: 13\r\n\r\n";
/// The first byte of a whole message of text, and of a ping.
const TEXT: u8 = 0x81;
const PING: u8 = 0x89;
const PONG: &[u8] = b"\x8a\x80\0\0\0\0";

/// Makes `socket` a WebSocket, and reads nothing past the server's agreement.
pub fn upgrade(socket: &mut TcpStream) -> Result<()> {
    socket.write_all(UPGRADE)?;
    let mut head = [0; 512];
    let seen = socket.peek(&mut head)?;
    let length = memmem::find(&head[..seen], b"\r\n\r\n").map_or(0, |end| end + 4);
    ensure!(
        head[..length].starts_with(b"HTTP/1.1 101"),
        "the server did not upgrade"
    );
    Ok(socket.read_exact(&mut head[..length])?)
}

/// Sends a short `line`, under a mask of zeros.
pub fn send(mut socket: &TcpStream, line: &[u8]) -> Result<()> {
    ensure!(line.len() < 126, "a line is too long for a short frame");
    let header = [TEXT, 0x80 | line.len() as u8, 0, 0, 0, 0];
    Ok(socket.write_all(&[&header, line].concat())?)
}

/// Takes the next whole message off the front of `input`, and answers any ping before it.
pub fn next_message<'a>(mut socket: &TcpStream, input: &mut &'a [u8]) -> Result<Option<&'a [u8]>> {
    loop {
        let (kind, length, rest) = match **input {
            [kind, length @ ..126, ref rest @ ..] => (kind, length.into(), rest),
            [kind, 126, high, low, ref rest @ ..] => (kind, u16::from_be_bytes([high, low]), rest),
            _ => return Ok(None),
        };
        let Some((message, rest)) = rest.split_at_checked(length.into()) else {
            return Ok(None);
        };
        *input = rest;
        if kind != PING {
            ensure!(kind == TEXT, "the server closed a WebSocket");
            return Ok(Some(message));
        }
        socket.write_all(PONG)?;
    }
}
