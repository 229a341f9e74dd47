//! A client whose room is on another node. The *edge* has the connection and sends a [`Handoff`]. The
//! room's owner receives them as a *visitor*, and sends their luggage home once they are out of the room.

use serde::{Deserialize, Serialize};

use super::idle::Idle;
use super::{Client, CloseReason, Format, Input, RelayError, Service, SessionState};
use crate::hub::{Caller, Key, Network};
use crate::render::MessageKind;
use crate::session::Session;

/// A player who asks another node for a place.
#[derive(Serialize, Deserialize)]
pub struct Handoff {
    /// Their own, which their limits go by.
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

    /// Ends the session, with a goodbye that the other node has written.
    pub fn close_silently(&mut self, close_reason: CloseReason) {
        self.session.close(close_reason);
    }
}

/// At the room's owner.
impl Client {
    /// Takes `handoff` into their room, and writes the reply to the line that sent them.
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

    /// Whether it is a visitor whose last line is for their own node to answer.
    pub fn is_handed_back(&self) -> bool {
        self.is_handed_back
    }

    /// What a visitor takes back to their own node.
    pub fn export_state(&mut self) -> SessionState {
        self.session.export_state()
    }
}
