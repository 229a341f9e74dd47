//! A holder as records of MessagePack: a main one, a room's own list, and the rounds that a friends' room
//! keeps.

use std::borrow::Cow;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::code::RoomCode;
use crate::hub::rooms::{OpenRoom, StoredRoom};
use crate::hub::solo::KeptSolo;
use crate::hub::{Hub, Network};
use crate::room::{ClassMarks, LargeParts, Moment, Player, Room};
use crate::store::{HolderId, Key, Part};
use crate::stored::decode;
use crate::token::Token;

pub const MAIN: Part = 0;
pub const OWN_LIST: Part = 1;
pub const ROUNDS: Part = 2;

/// A holder's main record.
#[derive(Serialize, Deserialize)]
pub enum Main<'a, R = Room> {
    Solo {
        token: Token,
        player: Cow<'a, Player>,
    },
    Room(StoredRoom<'a, R>),
}

/// A holder as it was at one moment. Its large parts can be encoded without holding its lock.
#[derive(Default)]
pub struct Snapshot {
    pub main: Vec<u8>,
    pub large_parts: LargeParts,
    pub marks: Option<ClassMarks>,
    pub keys: Keys,
    pub is_class: bool,
    pub is_teachers_work: bool,
    pub is_counting_down: bool,
}

/// The keys that the database has for a holder.
#[derive(Default, PartialEq)]
pub struct Keys {
    pub code: Option<RoomCode>,
    pub tokens: Vec<Token>,
    /// The tokens of pupils who have been kicked.
    pub kicked: Vec<Token>,
}

impl Keys {
    /// Those of a solo place that has `token`.
    pub fn of_solo(token: Token) -> Self {
        Self {
            tokens: vec![token],
            ..Self::default()
        }
    }

    /// As the store takes them.
    pub fn spelled(&self) -> Vec<Key> {
        let key = |text, is_token, is_kicked| Key {
            text,
            is_token,
            is_kicked,
        };
        let tokens = self
            .tokens
            .iter()
            .map(|token| key(token.to_string(), true, false));
        let kicked = self
            .kicked
            .iter()
            .map(|token| key(token.to_string(), true, true));
        let code = self.code.map(|code| key(code.to_string(), false, false));
        tokens.chain(kicked).chain(code).collect()
    }
}

/// What has been read of a holder's records.
#[derive(Default)]
pub struct Decoded {
    main: Option<Main<'static>>,
    pub large_parts: LargeParts,
}

impl Decoded {
    /// Reads the record of one `part`.
    pub fn read(&mut self, part: Part, record: &[u8]) -> Result<()> {
        match part {
            MAIN => self.main = Some(decode(record)?),
            OWN_LIST => self.large_parts.own_list = decode(record)?,
            ROUNDS => self.large_parts.rounds = decode(record)?,
            _ => bail!("it has an unknown part"),
        }
        Ok(())
    }

    /// Whether the holder is a class.
    pub fn is_class(&self) -> bool {
        matches!(&self.main, Some(Main::Room(stored)) if stored.room.is_class())
    }

    /// The holder's keys, unless its main record is missing.
    pub fn keys(&self) -> Option<Keys> {
        Some(match self.main.as_ref()? {
            Main::Solo { token, .. } => Keys::of_solo(*token),
            Main::Room(stored) => stored.keys(),
        })
    }

    /// Puts the holder into `hub` under `id`, as it was when it was `saved`. It counts against `network`.
    pub fn bring_back(
        self,
        hub: &Hub,
        id: HolderId,
        network: Network,
        saved: Moment,
    ) -> Result<()> {
        match self.main.context("its main record is missing")? {
            Main::Solo { token, player } => {
                KeptSolo::bring_back(hub, id, network, token, player.into_owned())
            }
            Main::Room(stored) => {
                OpenRoom::bring_back(hub, (id, network), (stored, self.large_parts), saved)?
            }
        }
        Ok(())
    }
}
