//! Hands a client over to the node that has their room, and back. The *edge* has the connection,
//! and sends a [`Handoff`] to the room's *owner*. The owner returns the session's state once the
//! player is out of the room.

use serde::{Deserialize, Serialize};

use super::idle::Idle;
use super::{Client, CloseReason, Format, Input, RelayError, Service, SessionState};
use crate::hub::{Caller, Key, Network};
use crate::render::MessageKind;
use crate::session::Session;

/// What the edge sends to ask the owner for a place for a player.
#[derive(Serialize, Deserialize)]
pub struct Handoff {
    /// The player's own address, which their limits go by.
    pub network: Network,
    pub format: Format,
    pub destination: Key,
    #[serde(rename = "luggage")]
    pub state: SessionState,
}

/// At the edge.
impl Client {
    /// The address that the player's limits go by.
    pub fn network(&self) -> Network {
        self.session.network
    }

    /// Takes the player back with their `state`, and any line that the other node left `unanswered`.
    pub fn take_back(
        &mut self,
        state: &SessionState,
        unanswered: Option<Input>,
        service: &Service,
    ) {
        self.session = Session::from_state(state, self.session.network);
        self.idle = Idle::new(service.hub.clock.now());
        self.unanswered = unanswered.map(Box::new);
    }

    /// Ends the session without a goodbye, since the owner has written one.
    pub fn close_silently(&mut self, close_reason: CloseReason) {
        self.session.close(close_reason);
    }
}

/// At the room's owner.
impl Client {
    /// Takes the player of `handoff` into their room, and writes the reply to the line that sent
    /// them.
    pub async fn receive(
        handoff: Handoff,
        service: &Service,
        output: &mut Vec<u8>,
    ) -> Result<Self, RelayError> {
        let caller = Caller {
            hub: &service.hub,
            network: handoff.network,
        };
        let (session, reply) =
            Session::receive(&handoff.state, handoff.destination, caller).await?;
        let mut client = Self {
            session,
            ..Self::new(handoff.network, handoff.format, service)
        };
        client.write_message(MessageKind::Reply, &reply, service.hub.clock.now(), output);
        Ok(client)
    }

    /// Whether another node has its connection.
    pub fn is_relayed(&self) -> bool {
        self.session.is_relayed
    }

    /// Whether the player is relayed here, and their last line is for the edge to answer.
    pub fn is_handed_back(&self) -> bool {
        self.is_handed_back
    }

    /// The state that a relayed player takes back to the edge.
    pub fn export_state(&mut self) -> SessionState {
        self.session.export_state()
    }
}
