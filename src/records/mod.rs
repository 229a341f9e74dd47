//! The stored form of a room or a solo place. It is up to three records of MessagePack: a main one, a room's own
//! list, and the rounds that a friends' room keeps. `version_1` and `version_3` convert what earlier releases stored.

mod keys;
mod room;
mod tokens;
pub mod version_1;
pub mod version_3;

use std::borrow::Cow;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::room::{ClassMarks, LargeParts, Player, Room};
use crate::store::Part;
use crate::stored::decode;
use crate::token::Token;

pub use keys::Keys;
pub use room::StoredRoom;
pub use tokens::Tokens;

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

/// What has been read of a holder's records.
#[derive(Default)]
pub struct Decoded {
    pub main: Option<Main<'static>>,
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
}
