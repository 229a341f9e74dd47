//! The tokens of a room's members.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::code::RoomCode;
use crate::hub::keeping::records::Keys;
use crate::room::MemberId;
use crate::token::Token;

/// Those beside the ones that members have now.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OtherTokens {
    /// A new token works beside the old until it is sure to reach its member. Using it ends the old.
    pub offered: BTreeMap<MemberId, Token>,
    /// Those of pupils who have been kicked, which work again if they are let back.
    pub kicked: BTreeMap<MemberId, Token>,
}

impl OtherTokens {
    /// The keys of a room that has these, this `code`, and these `tokens` of its members.
    pub fn keys(&self, code: RoomCode, tokens: &BTreeMap<MemberId, Token>) -> Keys {
        Keys {
            code: Some(code),
            tokens: tokens
                .values()
                .chain(self.offered.values())
                .copied()
                .collect(),
            kicked: self.kicked.values().copied().collect(),
        }
    }
}
