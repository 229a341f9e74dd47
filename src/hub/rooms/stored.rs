//! A room on its way to the store, and back.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::OpenRoom;
use crate::hub::directory::Holder;
use crate::hub::ledger::Abandoned;
use crate::hub::store::encode;
use crate::hub::{Hub, Network, Token};
use crate::room::{History, MemberId, Moment, Room};
use crate::words::TypedList;

/// A room's own record.
#[derive(Serialize, Deserialize)]
struct Stored<R = Room, T = BTreeMap<MemberId, Token>> {
    network: Network,
    abandoned_since: Option<Moment>,
    tokens: T,
    room: R,
}

/// A room as it was at one moment. Its large parts can be encoded without holding its lock.
pub struct RoomSnapshot {
    pub record: Vec<u8>,
    pub large_parts: (Arc<TypedList>, Arc<History>),
    pub is_counting_down: bool,
}

impl OpenRoom {
    /// The room as it is, unless no token leads to it, since then nobody could come back.
    pub fn snapshot(&mut self) -> Option<RoomSnapshot> {
        self.saved = Some(self.version());
        (!self.tokens.is_empty()).then(|| RoomSnapshot {
            record: encode(&Stored {
                network: self.network,
                abandoned_since: self.status.abandoned.map(|abandoned| abandoned.since),
                tokens: &self.tokens,
                room: &self.room,
            }),
            large_parts: self.room.large_parts(),
            is_counting_down: self.room.is_counting_down(),
        })
    }

    /// Puts the room of `record` into `hub`, with everyone away.
    pub fn restore(hub: &Hub, record: &[u8], large_parts: (TypedList, History)) -> Result<()> {
        let Stored {
            network,
            abandoned_since,
            tokens,
            room,
        }: Stored = rmp_serde::from_slice(record)?;
        let has_token = |id| tokens.contains_key(&id);
        let room = room.restored(large_parts, has_token, hub.now(), Hub::unreached_step())?;
        ensure!(
            room.member_count() == tokens.len(),
            "a token leads to no member"
        );

        let mut directory = hub.directory.lock();
        let key = directory.ledger.open(network);
        directory.codes.insert(room.code(), key);
        directory
            .tokens
            .extend(tokens.values().map(|token| (*token, key)));
        let mut open = Self::new(key, network, room);
        open.status.abandoned = abandoned_since.map(|since| Abandoned {
            members: tokens.len(),
            since,
        });
        open.tokens = tokens;
        let holder = Holder::Room(Arc::new(Mutex::new(open)));
        directory.holders.insert(key, holder.clone());
        drop(directory);
        holder.meet_deadline(hub);
        Ok(())
    }
}
