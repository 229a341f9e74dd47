//! What a player types to get into a place.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::HubError;
use crate::code::RoomCode;
use crate::token::Token;

/// A code or a token.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Key {
    Code(RoomCode),
    Token(Token),
}

impl Key {
    /// The error for this key if it leads nowhere.
    pub fn unknown(self) -> HubError {
        match self {
            Self::Code(_) => HubError::UnknownRoom,
            Self::Token(_) => HubError::UnknownToken,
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
