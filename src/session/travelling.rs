//! A session on its way to the node that has its room, and back. It is away only while it is in that room.

use serde::{Deserialize, Serialize};

use super::{Event, Message, Place, Session};
use crate::hub::{Caller, Lookup, Network, NoPlace, Resumed, RoomAttachment, Token};
use crate::room::{Player, RoomCode};
use crate::store::HolderId;

/// What a session takes from one node to another. It follows the rules for [stored](crate::stored) types.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Luggage {
    player: Player,
    /// That of a kept solo place, which follows the player into a room.
    token: Option<Token>,
    wrong_codes: u8,
    class_left: Option<Token>,
    homework_left: Option<Box<(RoomCode, Token)>>,
}

/// What has become of a visitor.
pub enum Reception {
    /// They are in their room, as this tells.
    InRoom(Box<Session>, Box<Message<'static>>),
    /// Their token is for this kept solo place, which nobody is attached to any more. It can go to them.
    Solo(HolderId),
}

impl Session {
    /// A copy of what it would take to another node. Only a solo player takes a game.
    pub fn pack(&mut self) -> Luggage {
        let (player, token) = self
            .with_solo(|player, token| (player.clone(), token))
            .unwrap_or_default();
        Luggage {
            player,
            token,
            wrong_codes: self.wrong_codes,
            class_left: self.class_left,
            homework_left: self.homework_left.clone(),
        }
    }

    /// The session of a solo player from `network` who has come with `luggage`.
    pub fn unpack(luggage: &Luggage, network: Network) -> Self {
        Self {
            place: Place::Solo(luggage.player.clone()),
            wrong_codes: luggage.wrong_codes,
            class_left: luggage.class_left,
            homework_left: luggage.homework_left.clone(),
            ..Self::new(network)
        }
    }

    /// Leaves the present place, now that `lookup` has taken the player to another node. A kept solo
    /// place has gone with them if they joined by a code.
    pub fn depart(&mut self, lookup: Lookup) {
        if let (Place::KeptSolo(attachment), Lookup::Code(_)) = (&self.place, lookup) {
            attachment.give_up();
        }
        self.place = Place::Solo(Player::default());
    }

    /// Takes a `caller` who has come from another node with `luggage` to where `lookup` leads.
    pub fn receive(
        luggage: &Luggage,
        lookup: Lookup,
        caller: Caller,
    ) -> Result<Reception, NoPlace> {
        let mut session = Self {
            is_visitor: true,
            ..Self::unpack(luggage, caller.network)
        };
        let reply = match lookup {
            Lookup::Code(code) => {
                let (code, mut player) = (code.to_string(), luggage.player.clone());
                let arrival = RoomAttachment::join(caller, &code, &mut player, luggage.token)?;
                session.arrive(arrival, |room, token| Event::Joined { room, token })
            }
            Lookup::Token(token) => match caller.resume(token)? {
                Resumed::Room(arrival) => session.return_to_room(arrival),
                Resumed::Solo(attachment) => return Ok(Reception::Solo(attachment.holder())),
            },
            Lookup::Space | Lookup::Ready => return Err(NoPlace::UnknownRoom),
        };
        Ok(Reception::InRoom(session.into(), reply.into()))
    }

    /// Whether it is a visitor who is out of their room, and so is to go back to their own node.
    pub fn is_homeward(&self) -> bool {
        self.is_visitor && !matches!(self.place, Place::Room(_) | Place::Gone(..))
    }
}
