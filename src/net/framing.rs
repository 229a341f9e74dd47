//! All that differs between the doors' connections: how bytes carry lines.

use tokio::time::Instant;
use tokio_util::bytes::BytesMut;

use super::connection_log::Disconnection;
use super::socket::Buffers;
use crate::client::{Client, Format, Input};
use crate::hub::{Gauge, Metrics};

/// One connection's way of carrying lines. It does no I/O.
pub trait Framing: Default + Send + 'static {
    /// How its players are spoken to at first.
    const FORMAT: Format;

    /// What counts its players.
    fn gauge(metrics: &Metrics) -> Gauge;

    /// The next thing in `input`, to which nothing will be added if it `is_whole`. What the framing
    /// must itself answer at once goes into `output`.
    fn next_input(
        &mut self,
        input: &mut BytesMut,
        is_whole: bool,
        output: &mut Vec<u8>,
    ) -> Option<Input>;

    /// Sees how the `client` stands, and whether the connection `is_over`, before its output is wrapped.
    fn observe(&mut self, _client: &mut Client, _is_over: bool) {}

    /// Turns the lines in the output into what is sent, and ends them if they are the `last`.
    fn wrap_output(&mut self, _buffers: &mut Buffers, _are_last: bool) {}

    /// Whether the client has closed its side within the framing, or has broken it.
    fn has_ended(&self) -> bool {
        false
    }

    /// Whether the last read may have stopped short of what the kernel has.
    fn may_have_more(&self) -> bool {
        false
    }

    /// When `keep_time` must next be called, if ever.
    fn due(&self) -> Option<Instant>;

    /// Does what is due, which may end the connection. Others wait for a player who `has_token`.
    fn on_timer(&mut self, has_token: bool) -> Option<Disconnection>;
}
