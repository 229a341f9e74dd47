//! The TCP transport's framing: lines as a terminal sends them, and output as it is.

use std::time::Duration;

use tokio::time::Instant;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::lines::{Lines, Received};
use crate::client::{CloseReason, Format, Input};
use crate::hub::{Gauge, Metrics};
use crate::net::connection_log::Disconnection;
use crate::net::framing::Framing;

/// How long Ctrl-C waits for the timing mark that some telnet clients send after it.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(250);

/// The framing of one TCP connection.
#[derive(Default)]
pub struct Terminal(Lines);

impl Framing for Terminal {
    const FORMAT: Format = Format::Text;

    fn gauge(metrics: &Metrics) -> Gauge {
        metrics.players.with("tcp")
    }

    /// Telnet's options are refused on the way.
    fn next_input(
        &mut self,
        input: &mut BytesMut,
        is_whole: bool,
        output: &mut Vec<u8>,
    ) -> Option<Input> {
        // Every batch ends by asking once more, when there is seldom anything left.
        if input.is_empty() && !is_whole && !self.0.is_interrupted() {
            return None;
        }
        loop {
            let decoded = if is_whole {
                self.0.decode_eof(input)
            } else {
                self.0.decode(input)
            };
            match decoded.ok()?? {
                Received::Input(input) => return Some(input),
                Received::Negotiation(refusal) => output.extend_from_slice(&refusal),
            }
        }
    }

    /// A read stops short at telnet's urgent data.
    fn may_have_more(&self) -> bool {
        self.0.is_mid_line()
    }

    fn due(&self) -> Option<Instant> {
        self.0
            .is_interrupted()
            .then(|| Instant::now() + TIMING_MARK_WAIT)
    }

    fn on_timer(&mut self, _has_token: bool) -> Option<Disconnection> {
        self.0
            .is_interrupted()
            .then_some(Disconnection::Goodbye(CloseReason::Quit))
    }
}
