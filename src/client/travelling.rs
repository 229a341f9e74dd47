//! A client whose room is on another node. The *edge* has the connection and sends a [`Traveller`]. The
//! room's owner receives them as a *visitor*, and sends their luggage home once they are out of the room.

use serde::{Deserialize, Serialize};

use super::idle::Idle;
use super::{Client, Farewell, Format, Input, Luggage, Rebuff, Service};
use crate::hub::{Caller, Key, Network};
use crate::session::Session;
use crate::voice::MessageKind;

/// A player who asks another node for a place.
#[derive(Serialize, Deserialize)]
pub struct Traveller {
    /// Their own, which their limits go by.
    pub network: Network,
    pub format: Format,
    pub destination: Key,
    pub luggage: Luggage,
}

/// At the edge.
impl Client {
    /// The address that the player's limits go by.
    pub fn network(&self) -> Network {
        self.session.network
    }

    /// Takes the player back with their `luggage`, and any line that the other node left `unanswered`.
    pub fn come_home(&mut self, luggage: &Luggage, unanswered: Option<Input>, service: &Service) {
        self.session = Session::unpack(luggage, self.session.network);
        self.idle = Idle::new(service.hub.clock.now());
        self.unanswered = unanswered.map(Box::new);
    }

    /// Ends the session, with a goodbye that the other node has written.
    pub fn end_away(&mut self, farewell: Farewell) {
        self.session.close(farewell);
    }
}

/// At the room's owner.
impl Client {
    /// Takes `traveller` into their room, and writes the reply to the line that sent them.
    pub async fn receive(
        traveller: Traveller,
        service: &Service,
        output: &mut Vec<u8>,
    ) -> Result<Self, Rebuff> {
        let caller = Caller {
            hub: &service.hub,
            network: traveller.network,
        };
        let (session, reply) =
            Session::receive(&traveller.luggage, traveller.destination, caller).await?;
        let mut client = Self {
            session,
            ..Self::new(traveller.network, traveller.format, service)
        };
        client.tell(MessageKind::Reply, &reply, service.hub.clock.now(), output);
        Ok(client)
    }

    /// Whether another node has its connection.
    pub fn is_visitor(&self) -> bool {
        self.session.is_visitor
    }

    /// Whether it is a visitor whose last line is for their own node to answer.
    pub fn is_sent_home(&self) -> bool {
        self.is_sent_home
    }

    /// What a visitor takes back to their own node.
    pub fn pack(&mut self) -> Luggage {
        self.session.pack()
    }
}
