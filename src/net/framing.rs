//! All that differs between the transports' connections: how bytes carry lines.

use tokio::time::Instant;
use tokio_util::bytes::BytesMut;

use super::connection_log::Disconnection;
use super::socket::Buffers;
use crate::client::{Client, Format, Input};
use crate::hub::{Gauge, Metrics};

/// One connection's way of carrying lines. It does no I/O.
pub trait Framing: Default + Send + 'static {
    /// The format that its players start with.
    const FORMAT: Format;

    /// The gauge that counts its players.
    fn gauge(metrics: &Metrics) -> Gauge;

    /// The next thing in `input`, to which nothing will be added if it `is_whole`. What the framing
    /// must itself answer at once goes into `output`.
    fn next_input(
        &mut self,
        input: &mut BytesMut,
        is_whole: bool,
        output: &mut Vec<u8>,
    ) -> Option<Input>;

    /// Lets the framing look at the `client` before its output is wrapped, and says whether the
    /// connection `is_over`.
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

    /// When `on_timer` must next be called, if ever.
    fn due(&self) -> Option<Instant>;

    /// Does what is due, which may end the connection. A player who `has_token` is dropped sooner
    /// when silent, since others may be waiting for them.
    fn on_timer(&mut self, has_token: bool) -> Option<Disconnection>;
}
