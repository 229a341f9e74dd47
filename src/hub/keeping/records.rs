//! A holder as records of MessagePack: a main one, a room's own list, and one for each lesson.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::hub::rooms::{OpenRoom, StoredRoom};
use crate::hub::solo::KeptSolo;
use crate::hub::{Hub, Network};
use crate::room::{LargeParts, Lesson, Moment, Player, Room, RoomCode};
use crate::store::{HolderId, Key, Part};
use crate::token::Token;

pub const MAIN: Part = 0;
pub const OWN_LIST: Part = 1;
/// A lesson's part is this and its number. Those below are free for other uses.
pub const LESSONS: Part = 15;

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
    pub code: Option<RoomCode>,
    pub tokens: Vec<Token>,
    pub is_class: bool,
    pub is_teachers_work: bool,
    pub is_counting_down: bool,
}

/// What has been read of a holder's records.
#[derive(Default)]
pub struct Decoded {
    main: Option<Main<'static>>,
    pub large_parts: LargeParts,
}

impl Decoded {
    /// Reads the record of one `part`. Lessons must come in order.
    pub fn read(&mut self, part: Part, record: &[u8]) -> Result<()> {
        match part {
            MAIN => self.main = Some(rmp_serde::from_slice(record)?),
            OWN_LIST => self.large_parts.own_list = rmp_serde::from_slice(record)?,
            _ => {
                let lesson: Arc<Lesson> = rmp_serde::from_slice(record)?;
                ensure!(part == part_of(&lesson), "a lesson has another's number");
                self.large_parts.lessons.push(lesson);
            }
        }
        Ok(())
    }

    /// The code and the tokens that lead to the holder, unless its main record is missing.
    pub fn keys(&self) -> Option<(Option<RoomCode>, Vec<Token>)> {
        Some(match self.main.as_ref()? {
            Main::Solo { token, .. } => (None, vec![*token]),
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

/// The part that `lesson` is stored as.
pub fn part_of(lesson: &Lesson) -> Part {
    LESSONS.saturating_add(lesson.number)
}

/// The store's keys for a `code` and `tokens`.
pub fn keys(code: Option<RoomCode>, tokens: &[Token]) -> Vec<Key> {
    let key = |text, is_token| Key {
        text,
        is_token,
        part: None,
    };
    let of_tokens = tokens.iter().map(|token| key(token.to_string(), true));
    of_tokens
        .chain(code.map(|code| key(code.to_string(), false)))
        .collect()
}

/// `value` as a record.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    // These types always serialize, and writing to memory cannot fail.
    rmp_serde::to_vec_named(value).unwrap_or_default()
}
