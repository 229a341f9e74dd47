//! A room on its way to the database, and back.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::OpenRoom;
use super::tokens::OtherTokens;
use crate::hub::directory::Holder;
use crate::hub::keeping::records::{Keys, Main, Snapshot};
use crate::hub::{Hub, Network, clock};
use crate::room::{Boards, LargeParts, MemberId, Moment, OPENER, Room};
use crate::school::{Roster, Work};
use crate::store::HolderId;
use crate::stored::{encode, is_default};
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

impl StoredRoom<'_, Room> {
    /// The code and the tokens that lead to it.
    pub fn keys(&self) -> Keys {
        self.other_tokens.keys(self.room.code(), &self.tokens)
    }

    /// If it is a class, its room without its boards and its words, and its teacher's token.
    pub fn into_class(mut self) -> Option<(Room, Token)> {
        self.room.send_marks_out();
        let token = self.tokens.get(&OPENER).filter(|_| self.room.is_class())?;
        Some((self.room, *token))
    }

    /// Its main record and its keys once it has followed its `roster`, as it would in memory.
    pub fn follow(self, roster: &Roster) -> Result<(Vec<u8>, Keys)> {
        let Self {
            mut tokens,
            mut other_tokens,
            mut room,
            boards,
        } = self;
        room.reassemble(boards, LargeParts::default())?;
        room.send_marks_out();
        if let Some(token) = roster.token_since(room.roster_revision()) {
            tokens.insert(OPENER, token);
            other_tokens.offered.remove(&OPENER);
        }
        room.follow(roster);
        tokens.retain(|&id, _| room.has_member(id));
        other_tokens.offered.retain(|&id, _| room.has_member(id));
        other_tokens.kicked.retain(|&id, _| room.has_kicked(id));
        let keys = other_tokens.keys(room.code(), &tokens);
        let stored = StoredRoom {
            tokens,
            other_tokens,
            room: &room,
            boards: room.boards(),
        };
        Ok((encode(&Main::Room(stored)), keys))
    }
}

impl OpenRoom {
    /// The room as it is, unless there is no use in storing it: without a token nobody could come back,
    /// and only other nodes need to find its code.
    pub fn snapshot(&mut self, hub: &Hub) -> Option<Snapshot> {
        self.saved = Some(self.room.revision());
        let room = &self.room;
        (!self.tokens.is_empty() || hub.membership().is_some()).then(|| Snapshot {
            main: encode(&Main::Room(StoredRoom {
                tokens: self.tokens.clone(),
                other_tokens: self.other_tokens.clone(),
                room,
                boards: room.boards(),
            })),
            large_parts: room.large_parts(),
            marks: room.marks(),
            keys: self.other_tokens.keys(room.code(), &self.tokens),
            is_class: room.is_class(),
            is_teachers_work: room.is_teachers_work(),
            is_counting_down: room.is_counting_down(),
        })
    }

    /// Empties a class's outbox of the rounds that have been `saved`.
    pub fn forget_marks(&mut self, saved: &[Work]) {
        self.room.forget_marks(saved);
    }

    /// Puts a room into `hub` as it was when it was `saved`, with everyone away. It counts against
    /// `network`.
    pub fn bring_back(
        hub: &Hub,
        (id, network): (HolderId, Network),
        (stored, large_parts): (StoredRoom<Room>, LargeParts),
        saved: Moment,
    ) -> Result<()> {
        let StoredRoom {
            tokens,
            other_tokens,
            mut room,
            boards,
        } = stored;
        room.reassemble(boards, large_parts)?;
        let has_token = |id| tokens.contains_key(&id);
        hub.in_context(|context| room.wake(saved, has_token, clock::unreached_number(), &context));
        ensure!(
            room.member_count() == tokens.len() + room.card_count(),
            "a token leads to no member"
        );

        let shared = Arc::new(Mutex::new(Self::new(id, network, room, hub)));
        let mut open = shared.lock();
        let mut directory = hub.directory.lock();
        directory.add(id, Holder::Room(Arc::clone(&shared)), network);
        directory.codes.insert(open.room.code(), id);
        let working = tokens.values().chain(other_tokens.offered.values());
        directory.tokens.extend(working.map(|token| (*token, id)));
        drop(directory);
        open.other_tokens = other_tokens;
        // Waking is no use of the room, and would come out the same again, so it is not saved.
        (open.tokens, open.saved) = (tokens, None);
        open.meet_deadline(hub);
        open.saved = Some(open.room.revision());
        Ok(())
    }
}
