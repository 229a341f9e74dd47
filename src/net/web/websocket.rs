//! The WebSocket framing. Each message in is a line, and each message out is one JSON object.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::bytes::{Buf, BytesMut};
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::frame::{CloseFrame, FrameHeader};
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::client::{CloseReason, Format, Input, MAX_LINE_LEN};
use crate::hub::{Gauge, Metrics};
use crate::net::connection_log::Disconnection;
use crate::net::framing::Framing;
use crate::net::socket::Buffers;

/// A larger message ends the connection, as an endless line does.
const MAX_MESSAGE_BYTES: usize = 64 * 1024;
/// The library's default buffer would cost a hundred times a player's game.
const READ_BUFFER: usize = 64;
/// Each socket is pinged this often. A player with a token is away after this many with no answer.
const PING_INTERVAL: Duration = Duration::from_secs(7);
const MAX_UNANSWERED: u8 = 2;

/// One WebSocket's state.
pub struct WebSocket {
    protocol: WebSocketContext,
    /// Pings and pongs that have yet to be sent.
    control: Vec<u8>,
    next_ping: Instant,
    unanswered: u8,
    has_ended: bool,
    /// What its close frame will say.
    close_code: CloseCode,
}

impl Default for WebSocket {
    fn default() -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        Self {
            protocol: WebSocketContext::new(Role::Server, Some(config)),
            control: Vec::new(),
            next_ping: Instant::now() + PING_INTERVAL,
            unanswered: 0,
            has_ended: false,
            close_code: CloseCode::Normal,
        }
    }
}

impl Framing for WebSocket {
    const FORMAT: Format = Format::Json;

    fn gauge(metrics: &Metrics) -> Gauge {
        metrics.players.with("web")
    }

    fn next_input(
        &mut self,
        input: &mut BytesMut,
        _is_whole: bool,
        _output: &mut Vec<u8>,
    ) -> Option<Input> {
        while !self.has_ended {
            let message = self.protocol.read(&mut InMemory {
                input,
                output: &mut self.control,
            });
            self.unanswered *= u8::from(message.is_err());
            match message {
                Ok(Message::Text(text)) => return Some(line_in(&text)),
                Ok(Message::Binary(_)) => return Some(Input::NotUtf8),
                Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                Err(Error::Capacity(_)) => {
                    self.close_code = CloseCode::Size;
                    return Some(Input::End(CloseReason::EndlessLine));
                }
                Ok(Message::Close(_)) => self.has_ended = true,
                Err(Error::Utf8(_)) => {
                    self.has_ended = true;
                    self.close_code = CloseCode::Invalid;
                }
                Err(_) => {
                    self.has_ended = true;
                    self.close_code = CloseCode::Protocol;
                }
            }
        }
        None
    }

    /// Frames are written here, since the library would keep a buffer of the largest for each player.
    fn wrap_output(
        &mut self,
        Buffers {
            input,
            output,
            scratch,
        }: &mut Buffers,
        are_last: bool,
    ) {
        let header = FrameHeader {
            opcode: OpCode::Data(Data::Text),
            ..FrameHeader::default()
        };
        std::mem::swap(output, scratch);
        output.extend(std::mem::take(&mut self.control));
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', scratch) {
            let object = scratch[std::mem::replace(&mut start, end + 1)..end].trim_ascii_end();
            // Writing to memory cannot fail.
            let _ = header.format(object.len() as u64, output);
            output.extend_from_slice(object);
        }
        scratch.clear();
        if are_last {
            let frame = CloseFrame {
                code: self.close_code,
                reason: Default::default(),
            };
            // Its one error here says that the client closed first.
            let _ = self
                .protocol
                .close(&mut InMemory { input, output }, Some(frame));
        }
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn due(&self) -> Option<Instant> {
        Some(self.next_ping)
    }

    fn on_timer(&mut self, has_token: bool) -> Option<Disconnection> {
        let now = Instant::now();
        if now < self.next_ping {
            return None;
        } else if has_token && self.unanswered >= MAX_UNANSWERED {
            return Some(Disconnection::Failed(ErrorKind::TimedOut.into()));
        }
        self.next_ping = now + PING_INTERVAL;
        self.unanswered = self.unanswered.saturating_add(1);
        let stream = &mut InMemory {
            input: &mut BytesMut::new(),
            output: &mut self.control,
        };
        let sent = self
            .protocol
            .write(stream, Message::Ping(Default::default()));
        sent.is_err().then_some(Disconnection::Hangup)
    }
}

/// A connection's buffers, as the stream that the library expects.
struct InMemory<'a> {
    input: &'a mut BytesMut,
    output: &'a mut Vec<u8>,
}

impl Read for InMemory<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.input.is_empty() {
            Err(ErrorKind::WouldBlock.into())
        } else {
            self.input.reader().read(into)
        }
    }
}

impl Write for InMemory<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The line in a message's `text`. As over TCP, no control character gets any further.
fn line_in(text: &str) -> Input {
    if text.trim_end_matches(['\r', '\n']).len() > MAX_LINE_LEN {
        return Input::LineTooLong;
    }
    if !text.bytes().any(|byte| byte.is_ascii_control()) {
        return Input::Line(text.into());
    }
    let visible = |c: char| {
        if c.is_ascii_whitespace() {
            Some(' ')
        } else {
            Some(c).filter(|c| !c.is_ascii_control())
        }
    };
    Input::Line(text.chars().filter_map(visible).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `socket` makes of `frames`, and what it then sends.
    fn exchange(socket: &mut WebSocket, frames: &[u8]) -> (Vec<Input>, Vec<u8>) {
        let mut buffers = Buffers {
            input: frames.into(),
            ..Buffers::default()
        };
        let next = || socket.next_input(&mut buffers.input, false, &mut buffers.output);
        let inputs = std::iter::from_fn(next).collect();
        socket.wrap_output(&mut buffers, socket.has_ended());
        (inputs, buffers.output)
    }

    #[test]
    fn a_message_may_come_in_parts_around_a_ping_and_a_close_is_answered() {
        let mut socket = WebSocket::default();
        let parts = b"\x01\x81\0\0\0\0o\x89\x81\0\0\0\0!\x80\x81\0\0\0\0x";
        assert_eq!(
            exchange(&mut socket, &parts[..17]),
            (vec![], b"\x8a\x01!".into())
        );
        assert_eq!(
            exchange(&mut socket, &parts[17..]),
            (vec![Input::Line("ox".into())], vec![])
        );
        assert_eq!(
            exchange(&mut socket, b"\x88\x82\0\0\0\0\x03\xe8").1,
            b"\x88\x02\x03\xe8"
        );
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_player_with_a_token_is_dropped_for_two_pings_with_no_answer() {
        for (has_token, answer, last_ping) in [
            (true, &b""[..], 2),
            (false, b"", 9),
            (true, b"\x8a\x80\0\0\0\0", 9),
        ] {
            let mut socket = WebSocket::default();
            let mut pings = 0;
            while pings < 9 {
                tokio::time::sleep_until(socket.due().unwrap()).await;
                if socket.on_timer(has_token).is_some() {
                    break;
                }
                assert_eq!(exchange(&mut socket, answer).1, b"\x89\0");
                pings += 1;
            }
            assert_eq!(pings, last_ping);
        }
    }
}
