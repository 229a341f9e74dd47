//! A client whose room is on another node. The *edge* has the connection and sends a [`Traveller`]. The
//! room's owner receives them as a *visitor*, and sends their luggage home once they are out of the room.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::idle::Idle;
use super::waiting::Waiting;
use super::{Client, Farewell, Format, Input, Luggage, Service};
use crate::hub::{Answer, Answers, Caller, Found, Lookup, Network, NoPlace, Question};
use crate::room::Denial;
use crate::session::{Reception, Session};
use crate::store::{HolderId, Owner};
use crate::voice::MessageKind;

/// A node that is stopping lets go of its rooms within moments, so a line waits this long for that.
const HANDOVER_TIME: Duration = Duration::from_secs(2);
const RETRY_DELAY: Duration = Duration::from_millis(250);
/// A visitor may need their room brought back, the database shown to be ready, and space made.
const MOST_LOOKUPS: usize = 4;

/// A player who asks another node for a place.
#[derive(Serialize, Deserialize)]
pub struct Traveller {
    /// Their own, which their limits go by.
    network: Network,
    format: Format,
    destination: Lookup,
    luggage: Luggage,
}

/// Why a node has not taken a traveller in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Rebuff {
    /// It does not have the place any more, and the database will say who has.
    Moved,
    Unknown,
    Full,
    Locked,
    NoSpace,
    Unreachable,
}

impl From<NoPlace> for Rebuff {
    fn from(reason: NoPlace) -> Self {
        match reason {
            NoPlace::Elsewhere(_) => Self::Moved,
            NoPlace::UnknownRoom | NoPlace::UnknownToken | NoPlace::Removed(_) => Self::Unknown,
            NoPlace::Denied(Denial::RoomFull) => Self::Full,
            NoPlace::Denied(Denial::RoomLocked) => Self::Locked,
            NoPlace::NoSpace => Self::NoSpace,
            _ => Self::Unreachable,
        }
    }
}

impl Waiting {
    /// What has led to another node, the holder that it has led to, and that node.
    fn trip(&self) -> Option<(Lookup, HolderId, Owner)> {
        let lookup = self.destination?;
        match self.answers.found(lookup)? {
            Found::Elsewhere(holder, owner) => Some((lookup, holder, owner)),
            _ => None,
        }
    }
}

/// At the edge.
impl Client {
    /// The node that the waiting line needs, and whom to send there. Nothing is given up yet.
    pub fn plan_trip(&mut self) -> Option<(Owner, Traveller)> {
        let (destination, _, owner) = self.waiting.as_ref()?.trip()?;
        let traveller = Traveller {
            network: self.session.network,
            format: self.format,
            destination,
            luggage: self.session.pack(),
        };
        Some((owner, traveller))
    }

    /// Notes that the node cannot be reached. Its holder is taken over if its lease has run out too.
    pub async fn miss_owner(&mut self, service: &Service) {
        let Some(waiting) = self.waiting.as_mut() else {
            return;
        };
        let Some((lookup, holder, owner)) = waiting.trip() else {
            return;
        };
        if owner.has_lapsed {
            let question = Question::TakeOver(holder, owner.node);
            waiting.take_answer(service.hub.ask(question, self.session.network).await);
        } else if waiting.since.elapsed() < HANDOVER_TIME {
            tokio::time::sleep(RETRY_DELAY).await;
        } else {
            return waiting.take_answer(None);
        }
        waiting.answers.forget(lookup);
    }

    /// Has the waiting line tried again, and answered here, with the node's `rebuff`.
    pub fn take_rebuff(&mut self, rebuff: Rebuff) {
        let Some(waiting) = self.waiting.as_mut() else {
            return;
        };
        let Some(lookup) = waiting.destination else {
            return;
        };
        let found = match rebuff {
            Rebuff::Moved => return waiting.answers.forget(lookup),
            Rebuff::Unreachable => return waiting.take_answer(None),
            Rebuff::Unknown => Found::Nothing,
            Rebuff::Full => Found::Refused(Denial::RoomFull.into()),
            Rebuff::Locked => Found::Refused(Denial::RoomLocked.into()),
            Rebuff::NoSpace => Found::Refused(NoPlace::NoSpace),
        };
        waiting.take_answer(Some(Answer::Exhausted(lookup, found)));
    }

    /// Notes that the other node has answered the waiting line, and has the player now.
    pub fn depart(&mut self) {
        if let Some(lookup) = self.waiting.take().and_then(|waiting| waiting.destination) {
            self.session.depart(lookup);
        }
    }

    /// Takes the player back with their `luggage`, and any line that the other node left `unanswered`.
    pub fn come_home(&mut self, luggage: &Luggage, unanswered: Option<Input>, service: &Service) {
        self.session = Session::unpack(luggage, self.session.network);
        self.idle = Idle::new(service.hub.clock.now());
        self.waiting = unanswered.map(Waiting::new);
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
        let Traveller {
            network,
            format,
            destination,
            luggage,
        } = traveller;
        let (hub, mut answers) = (&service.hub, Answers::default());
        let ask = async |question| hub.ask(question, network).await.ok_or(Rebuff::Unreachable);
        for _ in 0..=MOST_LOOKUPS {
            let caller = Caller {
                hub,
                network,
                answers: &answers,
            };
            match Session::receive(&luggage, destination, caller) {
                Err(NoPlace::NotInMemory(lookup)) => {
                    answers.add(ask(Question::Lookup(lookup)).await?)
                }
                Err(reason) => return Err(reason.into()),
                Ok(Reception::Solo(holder)) => {
                    return ask(Question::Commit(holder)).await.and(Err(Rebuff::Moved));
                }
                Ok(Reception::InRoom(session, reply)) => {
                    let mut client = Self {
                        session: *session,
                        ..Self::new(network, format, service)
                    };
                    if let Some(promise) = answers.promise.take()
                        && !client.keep_promise(promise, service).await
                    {
                        return Err(Rebuff::Unreachable);
                    }
                    client.tell(MessageKind::Reply, &reply, hub.clock.now(), output);
                    return Ok(client);
                }
            }
        }
        Err(Rebuff::Unreachable)
    }

    /// Whether another node has its connection.
    pub fn is_visitor(&self) -> bool {
        self.session.is_visitor
    }

    /// What a visitor takes back to their own node.
    pub fn pack(&mut self) -> Luggage {
        self.session.pack()
    }
}
