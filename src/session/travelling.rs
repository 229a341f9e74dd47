//! A session on its way to the node that has its room, and back. It is away only while it is in that room.

use serde::{Deserialize, Serialize};

use super::place::Place;
use super::{MOST_MOVES, Message, Session};
use crate::code::RoomCode;
use crate::hub::{Caller, Key, Location, Network, NoPlace, Resumed};
use crate::room::Player;
use crate::rules::Denial;
use crate::store::Owner;
use crate::token::Token;

/// The way to other nodes, which a door supplies.
pub trait Relay: Send {
    /// Asks `owner` to take the player with this `luggage` to where `key` leads.
    fn send(
        &mut self,
        owner: Owner,
        key: Key,
        luggage: Luggage,
    ) -> impl Future<Output = Result<(), Rebuff>> + Send;
}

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
    card: Option<Box<Token>>,
}

/// Why another node has not taken a player in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Rebuff {
    /// No connection to it could be made.
    NoLink,
    /// It does not have the place any more, and the database will say who has.
    Moved,
    Unknown,
    Full,
    Locked,
    NoSpace,
    Unreachable,
    NeedsCard,
    KeptOut,
}

impl Rebuff {
    /// What the player who came with `key` is told.
    pub(super) fn reason(self, key: Key) -> NoPlace {
        match self {
            Self::Unknown => key.unknown(),
            Self::Full => Denial::RoomFull.into(),
            Self::Locked => Denial::RoomLocked.into(),
            Self::NeedsCard => Denial::NeedsCard.into(),
            Self::KeptOut => Denial::KeptOut.into(),
            Self::NoSpace => NoPlace::NoSpace,
            Self::NoLink | Self::Moved | Self::Unreachable => NoPlace::NodeUnreachable,
        }
    }
}

impl From<NoPlace> for Rebuff {
    fn from(reason: NoPlace) -> Self {
        match reason {
            NoPlace::UnknownRoom | NoPlace::UnknownToken | NoPlace::Removed(_) => Self::Unknown,
            NoPlace::Denied(Denial::RoomFull) => Self::Full,
            NoPlace::Denied(Denial::RoomLocked) => Self::Locked,
            NoPlace::Denied(Denial::NeedsCard) => Self::NeedsCard,
            NoPlace::Denied(Denial::KeptOut) => Self::KeptOut,
            NoPlace::NoSpace => Self::NoSpace,
            _ => Self::Unreachable,
        }
    }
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
            card: self.card.clone(),
        }
    }

    /// The session of a solo player from `network` who has come with `luggage`.
    pub fn unpack(luggage: &Luggage, network: Network) -> Self {
        Self {
            place: Place::Solo(luggage.player.clone()),
            wrong_codes: luggage.wrong_codes,
            class_left: luggage.class_left,
            homework_left: luggage.homework_left.clone(),
            card: luggage.card.clone(),
            ..Self::new(network)
        }
    }

    /// Leaves the present place, now that `key` has taken the player to another node. A kept solo
    /// place has gone with them if they joined by a code.
    pub(super) fn depart(&mut self, key: Key) {
        if let (Place::KeptSolo(attachment), Key::Code(_)) = (&self.place, key) {
            attachment.give_up();
        }
        self.place = Place::Solo(Player::default());
    }

    /// Takes a `caller` who has come from another node with `luggage` into the room that `key` leads
    /// to. Returns their session, and the reply to the line that sent them.
    pub async fn receive(
        luggage: &Luggage,
        key: Key,
        caller: Caller<'_>,
    ) -> Result<(Self, Message<'static>), Rebuff> {
        let mut session = Self {
            is_visitor: true,
            ..Self::unpack(luggage, caller.network)
        };
        for _ in 0..MOST_MOVES {
            let Location::Here(id, holder) = caller.locate(key).await? else {
                return Err(Rebuff::Moved);
            };
            let reply = match key {
                Key::Code(code) => {
                    session
                        .join((id, holder), code, luggage.token, caller)
                        .await?
                }
                Key::Token(token) => match caller.resume(holder, token)? {
                    // A solo place is never relayed. Once it is put away, the edge brings it back.
                    Some(Resumed::Solo(attachment)) => {
                        drop(attachment);
                        caller.commit(id).await?;
                        return Err(Rebuff::Moved);
                    }
                    Some(place) => Some(session.take_up(place, caller).await),
                    None => None,
                },
            };
            match reply {
                Some(_) if session.farewell().is_some() => break,
                Some(reply) => return Ok((session, reply)),
                None => {}
            }
        }
        Err(Rebuff::Unreachable)
    }

    /// Whether it is a visitor who is alone again, and so is to go back to their own node. One who has gone
    /// from their room into its homework stays, since any node can serve that.
    pub fn is_homeward(&self) -> bool {
        self.is_visitor && matches!(self.place, Place::Solo(_) | Place::KeptSolo(_))
    }
}
