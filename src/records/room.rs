//! A room's main record.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::{Keys, MAIN, Main, Tokens};
use crate::room::{Boards, LargeParts, MemberId, OPENER, Room};
use crate::school::Roster;
use crate::store::Loaded;
use crate::stored::{self, is_default};
use crate::token::Token;

/// A room's main record. It is written from a borrowed room, and read as an owned one.
#[derive(Serialize, Deserialize)]
pub struct StoredRoom<'a, R> {
    tokens: BTreeMap<MemberId, Token>,
    #[serde(default, skip_serializing_if = "is_default")]
    other_tokens: OtherTokens,
    pub room: R,
    boards: Option<Boards<'a>>,
}

/// The rest of a room's [`Tokens`], as its record has them.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct OtherTokens {
    offered: BTreeMap<MemberId, Token>,
    kicked: BTreeMap<MemberId, Token>,
}

impl StoredRoom<'_, Room> {
    /// The main record of a `room` that has these `tokens`.
    pub fn encode(room: &Room, tokens: &Tokens) -> Vec<u8> {
        stored::encode(&Main::Room(StoredRoom {
            tokens: tokens.current.clone(),
            other_tokens: OtherTokens {
                offered: tokens.offered.clone(),
                kicked: tokens.kicked.clone(),
            },
            room,
            boards: room.boards(),
        }))
    }

    /// The room in a holder's `loaded` records, or `None` if it has no sound main record or is a solo place.
    pub fn decode(loaded: &Loaded) -> Result<Option<Self>> {
        let Some((MAIN, record)) = loaded.records.first() else {
            return Ok(None);
        };
        match stored::decode(record) {
            Ok(Main::Room(room)) if loaded.version == stored::VERSION => Ok(Some(room)),
            Ok(Main::Solo { .. }) if loaded.version == stored::VERSION => Ok(None),
            _ => bail!("its room cannot be read, and may be from a newer release"),
        }
    }

    /// All its tokens, as a live room keeps them.
    fn tokens(&self) -> Tokens {
        Tokens {
            current: self.tokens.clone(),
            offered: self.other_tokens.offered.clone(),
            kicked: self.other_tokens.kicked.clone(),
        }
    }

    /// The code and the tokens that lead to it.
    pub fn keys(&self) -> Keys {
        self.tokens().keys(self.room.code())
    }

    /// Its tokens, and its room with the boards and these `large_parts` put back.
    pub fn into_parts(mut self, large_parts: LargeParts) -> Result<(Tokens, Room)> {
        let tokens = self.tokens();
        self.room.reassemble(self.boards, large_parts)?;
        Ok((tokens, self.room))
    }

    /// If it is a class, its room without its boards and its words, and its teacher's token.
    pub fn into_class(mut self) -> Option<(Room, Token)> {
        self.room.store_marks_in_database();
        let token = self.tokens.get(&OPENER).filter(|_| self.room.is_class())?;
        Some((self.room, *token))
    }

    /// Its main record and its keys once it has followed its `roster`, as it would in memory.
    pub fn follow(self, roster: &Roster) -> Result<(Vec<u8>, Keys)> {
        let (mut tokens, mut room) = self.into_parts(LargeParts::default())?;
        room.store_marks_in_database();
        if let Some(token) = roster.token_since(room.roster_revision()) {
            tokens.current.insert(OPENER, token);
            tokens.offered.remove(&OPENER);
        }
        room.follow(roster);
        tokens.current.retain(|&id, _| room.has_member(id));
        tokens.offered.retain(|&id, _| room.has_member(id));
        tokens.kicked.retain(|&id, _| room.has_kicked(id));
        Ok((Self::encode(&room, &tokens), tokens.keys(room.code())))
    }
}
