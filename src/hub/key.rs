//! What a player types to get into a place, and where that leads.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Holder, NoPlace};
use crate::code::RoomCode;
use crate::store::school::HomeworkId;
use crate::store::{HolderId, Owner};
use crate::token::Token;

/// A code or a token.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Key {
    Code(RoomCode),
    Token(Token),
}

impl Key {
    /// The refusal for this key if it leads nowhere.
    pub fn unknown(self) -> NoPlace {
        match self {
            Self::Code(_) => NoPlace::UnknownRoom,
            Self::Token(_) => NoPlace::UnknownToken,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => code.fmt(f),
            Self::Token(token) => token.fmt(f),
        }
    }
}

/// Where a key leads.
pub enum Location {
    /// To this node's memory.
    Here(HolderId, Holder),
    /// To homework, which is only ever in the database.
    Homework(HomeworkId),
    /// To another node's memory.
    Elsewhere(HolderId, Owner),
}

/// Tells one location from another: a holder, and the number of any homework in it.
pub type LocationId = (HolderId, Option<u32>);

impl Location {
    /// The id of what is there.
    pub fn id(&self) -> LocationId {
        match self {
            Self::Here(id, _) | Self::Elsewhere(id, _) => (*id, None),
            Self::Homework(id) => (id.class, Some(id.number)),
        }
    }
}
