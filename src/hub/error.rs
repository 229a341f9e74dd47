//! Why the hub cannot do what a player asks.

use crate::rules::{Removal, RuleError};
use crate::store::school::LoadError;

/// Why a player cannot have a place, or add to one.
#[derive(Clone, Copy, PartialEq)]
pub enum HubError {
    UnknownRoom,
    UnknownToken,
    /// The token is unknown because its player was put out of their room.
    Removed(Removal),
    /// The database does not answer.
    Unreachable,
    /// The key is not in memory, and may be in a database that could not be opened.
    NoDatabase,
    /// It has expired, and has yet to be erased.
    Expired,
    /// It is stored in a form that this server cannot read, and is left as it is.
    Unreadable,
    /// The node that has the place does not answer.
    NodeUnreachable,
    /// The limits on what is kept in memory are reached, and all of it is in use.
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
    Rule(RuleError),
}

impl From<RuleError> for HubError {
    fn from(error: RuleError) -> Self {
        Self::Rule(error)
    }
}

impl From<LoadError> for HubError {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Gone => Self::UnknownToken,
            LoadError::Expired => Self::Expired,
            LoadError::TooNew => Self::Unreadable,
        }
    }
}
