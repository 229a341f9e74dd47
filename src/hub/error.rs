//! Why the hub cannot do what a player asks.

use crate::rules::{Denial, Removal};
use crate::store::school::Missing;

/// Why a player cannot have a place, or add to one.
#[derive(Clone, Copy, PartialEq)]
pub enum NoPlace {
    UnknownRoom,
    UnknownToken,
    /// The token is unknown because its player was put out of their room.
    Removed(Removal),
    /// The database does not answer.
    Unreachable,
    /// The key is not in memory, and may be in a database that could not be opened.
    NoDatabase,
    /// Its term is over, and it has yet to be erased.
    Expired,
    /// It is stored in a form that this server cannot read, and is left as it is.
    Unreadable,
    /// The node that has the place does not answer.
    NodeUnreachable,
    /// The bounds on what is kept in memory are reached, and all of it is in use.
    NoSpace,
    /// Homework, cards and desks need a database, and there is none.
    NeedsState,
    /// A desk has as many classes or lists as it may.
    DeskFull,
    OnOtherDesk,
    /// A list has been changed since it was read.
    Stale,
    /// The database has reached its size.
    StateFull,
    /// The caller's address has added enough for a day.
    DailyLimit,
    /// The teacher's key is missing, or is wrong.
    NeedsKey {
        is_wrong: bool,
    },
    Denied(Denial),
}

impl From<Denial> for NoPlace {
    fn from(denial: Denial) -> Self {
        Self::Denied(denial)
    }
}

impl From<Missing> for NoPlace {
    fn from(missing: Missing) -> Self {
        match missing {
            Missing::Gone => Self::UnknownToken,
            Missing::Expired => Self::Expired,
            Missing::TooNew => Self::Unreadable,
        }
    }
}
