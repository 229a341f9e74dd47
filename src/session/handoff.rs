//! Hands a session over to the node that has its room, and back. It is away only while it is in
//! that room.

use serde::{Deserialize, Serialize};

use super::place::Place;
use super::{MAX_MOVES, Message, Session};
use crate::code::RoomCode;
use crate::hub::{Caller, HubError, Key, Location, Network, Resumed};
use crate::room::Player;
use crate::rules::RuleError;
use crate::store::Owner;
use crate::token::Token;

/// Reaches other nodes. The network layer implements it, and tests do so with plain calls.
pub trait Relay: Send {
    /// Asks `owner` to take the player with this `state` to where `key` leads.
    fn send(
        &mut self,
        owner: Owner,
        key: Key,
        state: SessionState,
    ) -> impl Future<Output = Result<(), RelayError>> + Send;
}

/// What a session takes from one node to another. It follows the rules for [stored](crate::stored) types.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SessionState {
    player: Player,
    /// The token of a solo player, which follows them into a room.
    token: Option<Token>,
    wrong_codes: u8,
    class_left: Option<Token>,
    homework_left: Option<Box<(RoomCode, Token)>>,
    card: Option<Box<Token>>,
}

/// Why another node has not taken a player in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum RelayError {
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

impl RelayError {
    /// What the player who came with `key` is told.
    pub(super) fn reason(self, key: Key) -> HubError {
        match self {
            Self::Unknown => key.unknown(),
            Self::Full => RuleError::RoomFull.into(),
            Self::Locked => RuleError::RoomLocked.into(),
            Self::NeedsCard => RuleError::NeedsCard.into(),
            Self::KeptOut => RuleError::KeptOut.into(),
            Self::NoSpace => HubError::NoSpace,
            Self::NoLink | Self::Moved | Self::Unreachable => HubError::NodeUnreachable,
        }
    }
}

impl From<HubError> for RelayError {
    fn from(reason: HubError) -> Self {
        match reason {
            HubError::UnknownRoom | HubError::UnknownToken | HubError::Removed(_) => Self::Unknown,
            HubError::Rule(RuleError::RoomFull) => Self::Full,
            HubError::Rule(RuleError::RoomLocked) => Self::Locked,
            HubError::Rule(RuleError::NeedsCard) => Self::NeedsCard,
            HubError::Rule(RuleError::KeptOut) => Self::KeptOut,
            HubError::NoSpace => Self::NoSpace,
            _ => Self::Unreachable,
        }
    }
}

impl Session {
    /// A copy of what it would take to another node. Only a solo player takes a game.
    pub fn export_state(&mut self) -> SessionState {
        let (player, token) = self
            .with_solo(|player, token| (player.clone(), token))
            .unwrap_or_default();
        SessionState {
            player,
            token,
            wrong_codes: self.wrong_codes,
            class_left: self.class_left,
            homework_left: self.homework_left.clone(),
            card: self.card.clone(),
        }
    }

    /// The session of a solo player from `network` who has come with `state`.
    pub fn from_state(state: &SessionState, network: Network) -> Self {
        Self {
            place: Place::Solo(state.player.clone()),
            wrong_codes: state.wrong_codes,
            class_left: state.class_left,
            homework_left: state.homework_left.clone(),
            card: state.card.clone(),
            ..Self::new(network)
        }
    }

    /// Leaves the present place, now that `key` has taken the player to another node. A resumable
    /// solo place has gone with them if they joined by a code.
    pub(super) fn depart(&mut self, key: Key) {
        if let (Place::ResumableSolo(handle), Key::Code(_)) = (&self.place, key) {
            handle.delete();
        }
        self.place = Place::Solo(Player::default());
    }

    /// Takes a `caller` who has come from another node with `state` into the room that `key` leads
    /// to. Returns their session, and the reply to the line that sent them.
    pub async fn receive(
        state: &SessionState,
        key: Key,
        caller: Caller<'_>,
    ) -> Result<(Self, Message<'static>), RelayError> {
        let mut session = Self {
            is_relayed: true,
            ..Self::from_state(state, caller.network)
        };
        for _ in 0..MAX_MOVES {
            let Location::Here(id, holder) = caller.locate(key).await? else {
                return Err(RelayError::Moved);
            };
            let reply = match key {
                Key::Code(code) => {
                    session
                        .join((id, holder), code, state.token, caller)
                        .await?
                }
                Key::Token(token) => match caller.resume(holder, token)? {
                    // A solo place is never relayed. Once it is unloaded, the edge loads it.
                    Some(Resumed::Solo(handle)) => {
                        drop(handle);
                        caller.commit(id).await?;
                        return Err(RelayError::Moved);
                    }
                    Some(place) => Some(session.resume_place(place, caller).await),
                    None => None,
                },
            };
            match reply {
                Some(_) if session.close_reason().is_some() => break,
                Some(reply) => return Ok((session, reply)),
                None => {}
            }
        }
        Err(RelayError::Unreachable)
    }

    /// Whether the player is relayed here and is alone again, and so is to go back to the edge. One
    /// who has gone from their room into its homework stays, since any node can serve that.
    pub fn must_return_to_edge(&self) -> bool {
        self.is_relayed && matches!(self.place, Place::Solo(_) | Place::ResumableSolo(_))
    }
}
