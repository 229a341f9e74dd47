//! A room or a solo place, as one type, and where a key can lead.

use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::{LiveRoom, ResumableSolo};
use crate::hub::{Hub, Network, clock};
use crate::records::{Decoded, Main};
use crate::room::{Moment, Player};
use crate::store::{HolderId, HomeworkId, Owner};
use crate::token::Token;

/// What is stored under one id, and holds players' places: a room, or a solo place with a token.
#[derive(Clone)]
pub enum Holder {
    Solo(Arc<Mutex<ResumableSolo>>),
    Room(Arc<Mutex<LiveRoom>>),
}

impl Holder {
    /// Puts a solo place into `hub`, with nobody attached. It counts against `network`.
    pub fn add_solo(
        hub: &Hub,
        id: HolderId,
        network: Network,
        token: Token,
        player: Player,
    ) -> Arc<Mutex<ResumableSolo>> {
        let solo = Arc::new(Mutex::new(ResumableSolo::new(
            id,
            token,
            player,
            hub.clock.now(),
        )));
        let mut directory = hub.directory.lock();
        directory.add(id, Self::Solo(Arc::clone(&solo)), network);
        directory.tokens.entry(token).or_insert(id);
        solo
    }

    /// Puts a `decoded` holder into `hub`, as it was when it was `saved` and with everyone away. It counts against
    /// `network`.
    pub fn load(
        decoded: Decoded,
        hub: &Hub,
        id: HolderId,
        network: Network,
        saved: Moment,
    ) -> Result<()> {
        match decoded.main.context("its main record is missing")? {
            Main::Solo { token, player } => {
                let mut player = player.into_owned();
                player.solo.step.skip_to(clock::unreached_number());
                Self::add_solo(hub, id, network, token, player)
                    .lock()
                    .update_ledger(hub);
            }
            Main::Room(stored) => {
                let (tokens, room) = stored.into_parts(decoded.large_parts)?;
                let room = LiveRoom::resume(id, network, room, tokens, saved, hub)?;
                Self::add_resumed_room(hub, room);
            }
        }
        Ok(())
    }

    /// Puts a `room` that has been stored into `hub`, with its code and its tokens.
    fn add_resumed_room(hub: &Hub, room: LiveRoom) {
        let shared = Arc::new(Mutex::new(room));
        let mut live = shared.lock();
        let mut directory = hub.directory.lock();
        directory.add(live.id, Self::Room(Arc::clone(&shared)), live.network);
        directory.codes.insert(live.room.code(), live.id);
        directory
            .tokens
            .extend(live.tokens.working().map(|token| (token, live.id)));
        drop(directory);
        live.catch_up(hub);
    }

    /// Does whatever is due, such as ending a round.
    pub fn on_deadline(&self, hub: &Hub) {
        match self {
            Self::Solo(solo) => solo.lock().on_deadline(hub),
            Self::Room(room) => room.lock().on_deadline(hub),
        }
    }

    /// Ends it if it is abandoned, and returns whether it has gone. One that is locked is in use.
    pub fn evict(&self, hub: &Hub) -> bool {
        match self {
            Self::Solo(solo) => solo.try_lock().is_some_and(|mut solo| solo.evict(hub)),
            Self::Room(room) => room.try_lock().is_some_and(|mut room| room.evict(hub)),
        }
    }

    /// Drops it unsaved, since another node has it, and sends its players to connect again.
    pub fn discard(&self, hub: &Hub) {
        match self {
            Self::Solo(solo) => solo.lock().discard(hub),
            Self::Room(room) => room.lock().discard(hub),
        }
    }

    /// Unloads it if it is abandoned and has not changed since its snapshot. Returns whether it
    /// did.
    pub fn unload(&self, hub: &Hub) -> bool {
        match self {
            Self::Solo(solo) => solo.lock().unload(hub),
            Self::Room(room) => room.lock().unload(hub),
        }
    }
}

/// Where a key leads.
pub enum Location {
    /// To this node's memory.
    Here(HolderId, Holder),
    /// To homework, which is only ever in the database.
    Homework(HomeworkId),
    /// To another node's memory.
    Elsewhere(HolderId, Owner),
}

/// Tells one location from another: a holder, and the number of any homework in it.
pub type LocationId = (HolderId, Option<u32>);

impl Location {
    /// The id of what is there.
    pub fn id(&self) -> LocationId {
        match self {
            Self::Here(id, _) | Self::Elsewhere(id, _) => (*id, None),
            Self::Homework(id) => (id.class, Some(id.number)),
        }
    }
}
