//! Bytes to lines, as real terminals send them. It does no I/O, and never fails.

mod editor;
#[cfg(test)]
mod tests;

use std::io;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use self::editor::Editor;
use super::telnet::{CTRL_D, Completed, Telnet, WONT_TIMING_MARK};
use crate::client::{CloseReason, Input, MAX_LINE_LEN};

/// A client that sends more than this without a line end is not playing.
const MAX_BYTES_WITHOUT_LINE_END: u32 = 64 * 1024;
const CTRL_C: u8 = 0x03;
/// How a TLS handshake begins.
const TLS_GREETING: [u8; 2] = [0x16, 0x03];

/// What a client has sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Received {
    Input(Input),
    /// A telnet option, and this is its refusal.
    Negotiation([u8; 3]),
}

/// What Ctrl-C and Ctrl-D come to.
const LEAVE: Received = Received::Input(Input::End(CloseReason::Quit));

/// The decoder. It consumes every byte that it is given, and keeps at most one line of them.
#[derive(Default)]
pub struct Lines {
    telnet: Telnet,
    editor: Editor,
    since_line_end: u32,
    /// The last data byte, which tells whether an LF or NUL completes a line end.
    previous: u8,
    is_past_first_line: bool,
    interruption: Option<Interruption>,
}

/// Telnet follows Ctrl-C with a timing mark, and hides a goodbye that comes before its answer.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    AwaitingMark,
    Answered,
}

impl Lines {
    /// Whether the player has pressed Ctrl-C, and only a timing mark that may never come is awaited.
    pub fn is_interrupted(&self) -> bool {
        self.interruption.is_some()
    }

    /// Whether the bytes so far stop short of a line end.
    pub fn is_mid_line(&self) -> bool {
        self.since_line_end > 0
    }

    /// Takes a line that has come whole and is all printable ASCII, as most do. It needs no editing.
    fn take_plain_line(&mut self, bytes: &mut BytesMut) -> Option<Input> {
        if !self.is_past_first_line || self.is_mid_line() || self.is_interrupted() {
            return None;
        }
        let length = bytes
            .iter()
            .position(|byte| !(b' '..=b'~').contains(byte))?;
        let (line, rest) = bytes.split_at(length);
        let line_end = match rest {
            _ if length == 0 || length > MAX_LINE_LEN => return None,
            [b'\r', b'\n', ..] => 2,
            [b'\n', ..] => 1,
            _ => return None,
        };
        let input = Input::Line(str::from_utf8(line).ok()?.into());
        bytes.advance(length + line_end);
        self.previous = b'\n';
        Some(input)
    }

    /// Takes the next byte of the stream.
    fn step(&mut self, byte: u8) -> Option<Received> {
        self.since_line_end += 1;
        if self.since_line_end > MAX_BYTES_WITHOUT_LINE_END {
            self.since_line_end = 0;
            return Some(Received::Input(Input::End(CloseReason::EndlessLine)));
        }
        match self.telnet.step(byte)? {
            Completed::Data(_) | Completed::AreYouThere if self.is_interrupted() => None,
            Completed::AreYouThere => Some(Received::Input(Input::Ping)),
            Completed::Data(byte) => self.key(byte),
            Completed::Answer(answer) => {
                if self.is_interrupted() && answer == WONT_TIMING_MARK {
                    self.interruption = Some(Interruption::Answered);
                }
                Some(Received::Negotiation(answer))
            }
            Completed::Interrupt => {
                self.interruption = Some(Interruption::AwaitingMark);
                None
            }
        }
    }

    /// Takes a byte that is not part of a telnet command.
    fn key(&mut self, byte: u8) -> Option<Received> {
        let previous = std::mem::replace(&mut self.previous, byte);
        match byte {
            b'\n' | 0 if previous == b'\r' => self.since_line_end = 0,
            b'\r' | b'\n' => return Some(Received::Input(self.end_line())),
            CTRL_C if [previous, byte] == TLS_GREETING && !self.is_past_first_line => {
                return Some(Received::Input(Input::End(CloseReason::WrongProtocol)));
            }
            CTRL_C | CTRL_D => return Some(LEAVE),
            _ => self.editor.key(byte),
        }
        None
    }

    /// Finishes the line being typed.
    fn end_line(&mut self) -> Input {
        self.since_line_end = 0;
        let is_first = !std::mem::replace(&mut self.is_past_first_line, true);
        let (line, overflowed) = self.editor.take();
        if is_first && is_foreign_greeting(&line) {
            Input::End(CloseReason::WrongProtocol)
        } else if overflowed {
            Input::LineTooLong
        } else {
            str::from_utf8(&line).map_or(Input::NotUtf8, |line| Input::Line(line.into()))
        }
    }
}

#[cfg(any(test, feature = "fuzzing"))]
impl Lines {
    /// Decodes `chunks` as separate reads and then the end of the stream, up to the input that
    /// closes. It panics if more than a line is ever kept.
    pub fn decode_all<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<Received> {
        let mut lines = Self::default();
        let mut inputs = Vec::new();
        for chunk in chunks {
            let mut bytes = BytesMut::from(chunk);
            inputs.extend(std::iter::from_fn(|| lines.decode(&mut bytes).unwrap()));
            assert!(bytes.is_empty() && lines.editor.capacity() <= MAX_LINE_LEN);
        }
        inputs.extend(std::iter::from_fn(|| {
            lines.decode_eof(&mut BytesMut::new()).unwrap()
        }));
        let closes = |input: &Received| matches!(input, Received::Input(Input::End(_)));
        inputs.truncate(
            inputs
                .iter()
                .position(closes)
                .map_or(inputs.len(), |at| at + 1),
        );
        inputs
    }
}

impl Decoder for Lines {
    type Item = Received;
    type Error = io::Error;

    /// The next input in `bytes`, or `None` once they are all consumed.
    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Received>> {
        if let Some(input) = self.take_plain_line(bytes) {
            return Ok(Some(Received::Input(input)));
        }
        for (&byte, used) in bytes.iter().zip(1..) {
            if let Some(input) = self.step(byte) {
                bytes.advance(used);
                return Ok(Some(input));
            }
        }
        bytes.clear();
        let answered = self
            .interruption
            .take_if(|state| *state == Interruption::Answered);
        Ok(answered.map(|_| LEAVE))
    }

    /// Like `decode`, for when no more bytes will come: a last line needs no line end.
    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Received>> {
        Ok(self
            .decode(bytes)?
            .or_else(|| match self.interruption.take() {
                Some(_) => Some(LEAVE),
                None => (!self.editor.is_empty()).then(|| Received::Input(self.end_line())),
            }))
    }
}

/// Whether a connection's first `line`, or the start of it, is an HTTP request or an SSH greeting.
fn is_foreign_greeting(line: &[u8]) -> bool {
    let starts: [&[u8]; 4] = [b"GET /", b"POST /", b"SSH-1.", b"SSH-2."];
    starts.iter().any(|start| line.starts_with(start))
        || line.windows(6).any(|part| part == b" HTTP/")
}
