//! A solo player who has a token. Their game lives here, where a later connection can take it over.

use std::sync::Arc;

use parking_lot::Mutex;

use super::directory::Holder;
use super::ledger::{Abandoned, Key, Status};
use super::{Delivery, Hub, Inbox, KEEPING_TIME, Network, NoPlace, Token};
use crate::room::{Moment, Player};

/// A kept solo place.
pub struct KeptSolo {
    key: Key,
    token: Token,
    player: Player,
    presence: Presence,
}

/// Whether anyone is attached.
enum Presence {
    Attached(Arc<Inbox>),
    AwaySince(Moment),
}

impl KeptSolo {
    /// Lets the place go if it has been kept for long enough.
    pub(super) fn meet_deadline(&mut self, hub: &Hub) {
        if matches!(self.presence, Presence::AwaySince(since) if since + KEEPING_TIME <= hub.now())
        {
            self.forget(hub);
        }
    }

    /// Lets the place go if nobody is attached, and returns whether it did.
    pub(super) fn evict(&mut self, hub: &Hub) -> bool {
        let is_abandoned = matches!(self.presence, Presence::AwaySince(_));
        if is_abandoned {
            self.forget(hub);
        }
        is_abandoned
    }

    /// Takes the place out of the directory.
    fn forget(&self, hub: &Hub) {
        hub.directory.lock().remove(self.key, [self.token]);
    }

    /// Whether its token still leads here. It does not once the player is in a room.
    fn is_current(&self, hub: &Hub) -> bool {
        hub.directory.lock().owner_of(self.token) == Some(self.key)
    }

    /// Changes who is attached, and tells the hub. Returns who was.
    fn set_presence(&mut self, presence: Presence, hub: &Hub) -> Presence {
        let since = if let Presence::AwaySince(since) = presence {
            Some(since)
        } else {
            None
        };
        let abandoned = since.map(|since| Abandoned { members: 0, since });
        let places = 1 + self
            .player
            .solo
            .board()
            .map_or(0, |board| board.bytes() / 1024);
        hub.update(
            self.key,
            Status {
                places,
                abandoned,
                deadline: since.map(|since| since + KEEPING_TIME),
            },
        );
        std::mem::replace(&mut self.presence, presence)
    }
}

/// A connection's hold on a kept solo place.
pub struct SoloAttachment {
    hub: Arc<Hub>,
    kept: Arc<Mutex<KeptSolo>>,
    inbox: Arc<Inbox>,
}

impl SoloAttachment {
    /// Takes `player` into a new kept place that counts against `network`, or leaves them as they are.
    pub fn keep(hub: &Arc<Hub>, player: &mut Player, network: Network) -> Result<Self, NoPlace> {
        hub.make_space(network, 1)?;
        let (token, presence) = (
            Token::random(&mut rand::rng()),
            Presence::AwaySince(hub.now()),
        );
        let mut directory = hub.directory.lock();
        let key = directory.ledger.open(network);
        let kept = Arc::new(Mutex::new(KeptSolo {
            key,
            token,
            player: std::mem::take(player),
            presence,
        }));
        directory
            .holders
            .insert(key, Holder::Solo(Arc::clone(&kept)));
        directory.tokens.insert(token, key);
        drop(directory);
        Self::resume(hub, kept).ok_or(NoPlace::NoSpace)
    }

    /// Attaches to `kept`, unless it has just gone.
    pub(super) fn resume(hub: &Arc<Hub>, kept: Arc<Mutex<KeptSolo>>) -> Option<Self> {
        let inbox = Arc::<Inbox>::default();
        let mut place = Some(kept.lock()).filter(|place| place.is_current(hub))?;
        if let Presence::Attached(older) =
            place.set_presence(Presence::Attached(Arc::clone(&inbox)), hub)
        {
            older.deliver(Delivery::Replaced);
        }
        drop(place);
        Some(Self {
            hub: Arc::clone(hub),
            kept,
            inbox,
        })
    }

    /// What the connection has yet to hear.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Runs `act` on the player and their token, unless a newer connection has the place.
    pub fn visit<T>(&self, act: impl FnOnce(&mut Player, Token) -> T) -> Option<T> {
        let kept = &mut *self.kept.lock();
        self.holds(kept).then(|| act(&mut kept.player, kept.token))
    }

    /// Gives the place up, so that its token leads nowhere.
    pub fn give_up(&self) {
        let kept = self.kept.lock();
        if self.holds(&kept) {
            kept.forget(&self.hub);
        }
    }

    /// Whether this is the newest attachment to `kept`.
    fn holds(&self, kept: &KeptSolo) -> bool {
        matches!(&kept.presence, Presence::Attached(inbox) if Arc::ptr_eq(inbox, &self.inbox))
    }
}

impl Drop for SoloAttachment {
    fn drop(&mut self) {
        let (hub, mut kept) = (&self.hub, self.kept.lock());
        if !kept.is_current(hub) {
            kept.forget(hub);
        } else if self.holds(&kept) {
            kept.set_presence(Presence::AwaySince(hub.now()), hub);
        }
    }
}
