//! A solo player who has a token. Their game lives here, where a later connection can take it over.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::directory::Holder;
use super::ledger::{Abandoned, Key, Status};
use super::store::encode;
use super::{Delivery, Hub, Inbox, KEEPING_TIME, Network, NoPlace, Token};
use crate::room::{Moment, Player};

/// A kept solo place.
pub struct KeptSolo {
    key: Key,
    network: Network,
    token: Token,
    player: Player,
    presence: Presence,
    /// Whether the store has been told of a change since it last looked.
    is_unsaved: bool,
}

/// A kept solo place's record.
#[derive(Serialize, Deserialize)]
struct Stored<P = Player> {
    network: Network,
    away_since: Option<Moment>,
    token: Token,
    player: P,
}

/// Whether anyone is attached.
enum Presence {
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

impl KeptSolo {
    /// Puts a place into `hub`, with nobody attached. The ledger learns of it from `set_presence`.
    fn open(
        hub: &Hub,
        Stored {
            network,
            away_since,
            token,
            player,
        }: Stored,
    ) -> Arc<Mutex<Self>> {
        let presence = Presence::AwaySince(away_since.unwrap_or(hub.now()));
        let mut directory = hub.directory.lock();
        let key = directory.ledger.open(network);
        let kept = Arc::new(Mutex::new(Self {
            key,
            network,
            token,
            player,
            presence,
            is_unsaved: false,
        }));
        directory
            .holders
            .insert(key, Holder::Solo(Arc::clone(&kept)));
        directory.tokens.insert(token, key);
        kept
    }

    /// Puts the place of `record` into `hub`, unless its token has since gone into a room.
    pub(super) fn restore(hub: &Hub, record: &[u8]) -> anyhow::Result<()> {
        let mut stored: Stored = rmp_serde::from_slice(record)?;
        stored.player.solo.step.skip_to(Hub::unreached_step());
        let since = stored.away_since.unwrap_or(hub.now());
        if !hub.knows(stored.token) {
            Self::open(hub, stored)
                .lock()
                .set_presence(Presence::AwaySince(since), hub);
        }
        Ok(())
    }

    /// The place's record, unless it is on its way out.
    pub(super) fn snapshot(&mut self, hub: &Hub) -> Option<Vec<u8>> {
        self.is_unsaved = false;
        self.is_current(hub).then(|| {
            encode(&Stored {
                network: self.network,
                away_since: self.presence.away_since(),
                token: self.token,
                player: &self.player,
            })
        })
    }

    /// Tells the store that the place may have changed.
    fn note_change(&mut self, hub: &Hub) {
        if !std::mem::replace(&mut self.is_unsaved, true) {
            hub.directory.lock().note_change(self.key);
        }
    }

    /// Lets the place go if it has been kept for long enough.
    pub(super) fn meet_deadline(&mut self, hub: &Hub) {
        if self
            .presence
            .away_since()
            .is_some_and(|since| since + KEEPING_TIME <= hub.now())
        {
            self.forget(hub);
        }
    }

    /// Lets the place go if nobody is attached, and returns whether it did.
    pub(super) fn evict(&mut self, hub: &Hub) -> bool {
        let is_abandoned = self.presence.away_since().is_some();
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
        self.note_change(hub);
        let since = presence.away_since();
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
        let kept = KeptSolo::open(
            hub,
            Stored {
                network,
                away_since: None,
                token: Token::random(&mut rand::rng()),
                player: std::mem::take(player),
            },
        );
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
        self.holds(kept).then(|| {
            kept.note_change(&self.hub);
            act(&mut kept.player, kept.token)
        })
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
