//! The owner's end of a link, as a framing: the edge's messages in, and updates out.

use tokio::time::Instant;
use tokio_util::bytes::BytesMut;

use super::messages::{
    self, End, Forward, HEARTBEAT, MAX_MESSAGE_FROM_EDGE, Reader, RelayedState, Update,
};
use crate::client::{Client, CloseReason, Format, Input};
use crate::hub::{Gauge, Metrics};
use crate::net::connection_log::Disconnection;
use crate::net::framing::Framing;
use crate::net::socket::Buffers;

/// One relayed player's link.
pub struct PeerFraming {
    reader: Reader,
    /// The start of a message. It is kept here, since a connection takes leftover input to mean
    /// that there is work to do.
    unread: BytesMut,
    /// What goes out with the next output, and whether it must go even without any.
    update: Update,
    is_due: bool,
    last_sent: Option<RelayedState>,
    owes_answer: bool,
    dismissal: Option<CloseReason>,
    next_heartbeat: Instant,
    is_broken: bool,
}

impl Default for PeerFraming {
    fn default() -> Self {
        Self {
            reader: Reader::new(MAX_MESSAGE_FROM_EDGE),
            unread: BytesMut::new(),
            update: Update::default(),
            is_due: false,
            last_sent: None,
            owes_answer: false,
            dismissal: None,
            next_heartbeat: Instant::now() + HEARTBEAT,
            is_broken: false,
        }
    }
}

impl Framing for PeerFraming {
    /// It is never used, since a relayed player brings their own format.
    const FORMAT: Format = Format::Text;

    fn gauge(metrics: &Metrics) -> Gauge {
        metrics.relays_in.clone()
    }

    fn next_input(
        &mut self,
        input: &mut BytesMut,
        _is_whole: bool,
        _output: &mut Vec<u8>,
    ) -> Option<Input> {
        self.unread.extend_from_slice(input);
        input.clear();
        match self.reader.next(&mut self.unread, &mut Vec::new()) {
            Ok(Some(Forward::Input(input))) => {
                self.owes_answer = true;
                return Some(input);
            }
            Ok(Some(Forward::Dismissal(close_reason))) => self.dismissal = Some(close_reason),
            Ok(None) => {}
            Err(_) => self.is_broken = true,
        }
        None
    }

    fn observe(&mut self, client: &mut Client, is_over: bool) {
        let relayed = RelayedState {
            format: client.format,
            has_token: client.has_token(),
        };
        let is_answer = self.owes_answer && !client.is_handed_back();
        self.owes_answer &= !is_answer;
        self.update = Update {
            is_answer,
            relayed: (self.last_sent.replace(relayed) != Some(relayed)).then_some(relayed),
            end: is_over.then(|| {
                client
                    .close_reason()
                    .map_or_else(|| End::Returned(client.export_state().into()), End::Goodbye)
            }),
        };
        self.is_due |= is_answer || self.update.relayed.is_some() || is_over;
    }

    fn wrap_output(
        &mut self,
        Buffers {
            output, scratch, ..
        }: &mut Buffers,
        _are_last: bool,
    ) {
        if std::mem::take(&mut self.is_due) || !output.is_empty() {
            std::mem::swap(output, scratch);
            messages::write(&self.update, scratch, output);
            scratch.clear();
        }
    }

    fn has_ended(&self) -> bool {
        self.is_broken
    }

    fn due(&self) -> Option<Instant> {
        Some(
            self.dismissal
                .map_or(self.next_heartbeat, |_| Instant::now()),
        )
    }

    fn on_timer(&mut self, _has_token: bool) -> Option<Disconnection> {
        self.next_heartbeat = Instant::now() + HEARTBEAT;
        self.is_due = true;
        self.dismissal.map(Disconnection::Goodbye)
    }
}
