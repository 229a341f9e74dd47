//! A room on its way to the database, and back.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::OpenRoom;
use crate::hub::directory::Holder;
use crate::hub::keeping::records::{self, Main, Snapshot};
use crate::hub::{Hub, Network, clock};
use crate::room::{Boards, LargeParts, MemberId, Moment, Room, RoomCode};
use crate::store::HolderId;
use crate::token::Token;

/// A room's main record. It is written from a borrowed room, and read as an owned one.
#[derive(Serialize, Deserialize)]
pub struct StoredRoom<'a, R> {
    tokens: BTreeMap<MemberId, Token>,
    room: R,
    boards: Option<Boards<'a>>,
}

impl StoredRoom<'_, Room> {
    /// The code and the tokens that lead to it.
    pub fn keys(&self) -> (Option<RoomCode>, Vec<Token>) {
        (
            Some(self.room.code()),
            self.tokens.values().copied().collect(),
        )
    }
}

impl OpenRoom {
    /// The room as it is, unless there is no use in storing it: without a token nobody could come back,
    /// and only other nodes need to find its code.
    pub fn snapshot(&mut self, hub: &Hub) -> Option<Snapshot> {
        self.saved = Some(self.room.revision());
        let room = &self.room;
        (!self.tokens.is_empty() || hub.membership().is_some()).then(|| Snapshot {
            main: records::encode(&Main::Room(StoredRoom {
                tokens: self.tokens.clone(),
                room,
                boards: room.boards(),
            })),
            large_parts: room.large_parts(),
            code: Some(room.code()),
            tokens: self.tokens.values().copied().collect(),
            is_class: room.is_class(),
            is_teachers_work: room.is_teachers_work(),
            is_counting_down: room.is_counting_down(),
        })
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
            mut room,
            boards,
        } = stored;
        room.reassemble(boards, large_parts)?;
        let has_token = |id| tokens.contains_key(&id);
        hub.in_context(|context| room.wake(saved, has_token, clock::unreached_number(), &context));
        ensure!(
            room.member_count() == tokens.len(),
            "a token leads to no member"
        );

        let shared = Arc::new(Mutex::new(Self::new(id, network, room)));
        let mut open = shared.lock();
        let mut directory = hub.directory.lock();
        directory.add(id, Holder::Room(Arc::clone(&shared)), network);
        directory.codes.insert(open.room.code(), id);
        directory
            .tokens
            .extend(tokens.values().map(|token| (*token, id)));
        drop(directory);
        // Waking is no use of the room, and would come out the same again, so it is not saved.
        (open.tokens, open.saved) = (tokens, None);
        open.meet_deadline(hub);
        open.saved = Some(open.room.revision());
        Ok(())
    }
}
