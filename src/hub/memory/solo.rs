//! A solo player who has a token. Their game lives here, where a later connection can take it over.

use std::borrow::Cow;
use std::sync::Arc;

use super::directory::Exit;
use super::ledger::{Abandoned, Status};
use super::{Delivery, Inbox};
use crate::hub::Hub;
use crate::records::{Keys, Main, Snapshot};
use crate::room::{Moment, Player};
use crate::store::HolderId;
use crate::stored;
use crate::token::Token;

/// A solo player's game, which their token leads back to.
pub struct ResumableSolo {
    pub id: HolderId,
    pub token: Token,
    pub player: Player,
    pub presence: Presence,
    /// Whether it may have changed since its last snapshot.
    is_dirty: bool,
    is_gone: bool,
}

/// Whether anyone is attached.
pub enum Presence {
    Attached(Arc<Inbox>),
    AwaySince(Moment),
}

impl Presence {
    /// Since when nobody has been attached.
    fn away_since(&self) -> Option<Moment> {
        if let Self::AwaySince(since) = self {
            Some(*since)
        } else {
            None
        }
    }
}

impl ResumableSolo {
    /// A place that nobody has been attached to since `now`.
    pub fn new(id: HolderId, token: Token, player: Player, now: Moment) -> Self {
        Self {
            id,
            token,
            player,
            presence: Presence::AwaySince(now),
            is_dirty: false,
            is_gone: false,
        }
    }

    /// The place as it is, unless it is on its way out.
    pub fn snapshot(&mut self, hub: &Hub) -> Option<Snapshot> {
        self.is_dirty = false;
        let main: Main = Main::Solo {
            token: self.token,
            player: Cow::Borrowed(&self.player),
        };
        self.is_current(hub).then(|| Snapshot {
            main: stored::encode(&main),
            keys: Keys::of_solo(self.token),
            ..Snapshot::default()
        })
    }

    /// Marks the place as needing to be saved.
    pub fn mark_dirty(&mut self, hub: &Hub) {
        if !std::mem::replace(&mut self.is_dirty, true) {
            hub.directory.lock().mark_dirty(self.id);
        }
    }

    /// Ends the place if it has been kept for long enough.
    pub fn on_deadline(&mut self, hub: &Hub) {
        let since = self.presence.away_since();
        if since.is_some_and(|since| since + hub.retention(false) <= hub.clock.now()) {
            self.leave_memory(hub, Exit::Ended);
        }
    }

    /// Ends the place if nobody is attached, and returns whether it has gone.
    pub fn evict(&mut self, hub: &Hub) -> bool {
        if self.presence.away_since().is_some() {
            self.leave_memory(hub, Exit::Ended);
        }
        self.is_gone
    }

    /// Drops the place from memory if nobody is attached and it is saved. Returns whether it did.
    pub fn unload(&mut self, hub: &Hub) -> bool {
        let may_go = self.presence.away_since().is_some() && !self.is_dirty && !self.is_gone;
        if may_go {
            self.leave_memory(hub, Exit::Unloaded);
        }
        may_go
    }

    /// Drops the place unsaved, and sends any player to connect again.
    pub fn discard(&mut self, hub: &Hub) {
        let away = Presence::AwaySince(hub.clock.now());
        if let Presence::Attached(inbox) = std::mem::replace(&mut self.presence, away) {
            inbox.deliver(Delivery::TakenOver);
        }
        self.leave_memory(hub, Exit::Unloaded);
    }

    /// Takes the place out of the directory.
    pub fn leave_memory(&mut self, hub: &Hub, exit: Exit) {
        if !std::mem::replace(&mut self.is_gone, true) {
            hub.directory.lock().remove(self.id, [self.token], exit);
        }
    }

    /// Whether its token still leads here. It does not once the player is in a room.
    pub fn is_current(&self, hub: &Hub) -> bool {
        !self.is_gone && hub.directory.lock().id_of(self.token) == Some(self.id)
    }

    /// Changes who is attached, and tells the hub. Returns who was.
    pub fn set_presence(&mut self, presence: Presence, hub: &Hub) -> Presence {
        let before = std::mem::replace(&mut self.presence, presence);
        self.mark_dirty(hub);
        self.update_ledger(hub);
        before
    }

    /// Tells the ledger the place's size and deadline.
    pub fn update_ledger(&self, hub: &Hub) {
        let since = self.presence.away_since();
        let status = Status {
            units: 1 + self
                .player
                .solo
                .board()
                .map_or(0, |board| board.bytes() / 1024),
            abandoned: since.map(|since| Abandoned { members: 0, since }),
            deadline: since.map(|since| since + hub.retention(false)),
        };
        hub.update(self.id, status);
    }
}
