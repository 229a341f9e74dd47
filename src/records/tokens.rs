//! The tokens of a room's members.

use std::collections::BTreeMap;

use super::Keys;
use crate::code::RoomCode;
use crate::room::MemberId;
use crate::token::Token;

/// All of one room's tokens, by member.
#[derive(Default)]
pub struct Tokens {
    pub current: BTreeMap<MemberId, Token>,
    /// A new token works beside the current one until it is sure to reach its member. Using it ends the current one.
    pub offered: BTreeMap<MemberId, Token>,
    /// The tokens of pupils who have been kicked, which work again if they are let back.
    pub kicked: BTreeMap<MemberId, Token>,
}

impl Tokens {
    /// The tokens that lead to a member now.
    pub fn working(&self) -> impl Iterator<Item = Token> {
        self.current.values().chain(self.offered.values()).copied()
    }

    /// The member that `token` leads to.
    pub fn member_with(&self, token: Token) -> Option<MemberId> {
        let mut working = self.current.iter().chain(&self.offered);
        working.find_map(|(&id, &other)| (other == token).then_some(id))
    }

    /// The keys of a room that has these tokens and this `code`.
    pub fn keys(&self, code: RoomCode) -> Keys {
        Keys {
            code: Some(code),
            tokens: self.working().collect(),
            kicked: self.kicked.values().copied().collect(),
        }
    }
}
