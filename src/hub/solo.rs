//! A solo player who has a token. Their game lives here, where a later connection can take it over.

use std::borrow::Cow;
use std::sync::Arc;

use parking_lot::Mutex;

use super::directory::{Exit, Holder};
use super::keeping::records::{Keys, Main, Snapshot};
use super::ledger::{Abandoned, Status};
use super::{Caller, Delivery, Hub, Inbox, Network, NoPlace, Space, clock};
use crate::room::{Moment, Player};
use crate::store::HolderId;
use crate::stored;
use crate::token::Token;

/// A kept solo place.
pub struct KeptSolo {
    id: HolderId,
    token: Token,
    player: Player,
    presence: Presence,
    /// Whether it may have changed since its last snapshot.
    is_unsaved: bool,
    is_gone: bool,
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
    /// Puts a place into `hub`, with nobody attached. It counts against `network`.
    fn open(
        hub: &Hub,
        id: HolderId,
        network: Network,
        token: Token,
        player: Player,
    ) -> Arc<Mutex<Self>> {
        let kept = Arc::new(Mutex::new(Self {
            id,
            token,
            player,
            presence: Presence::AwaySince(hub.clock.now()),
            is_unsaved: false,
            is_gone: false,
        }));
        let mut directory = hub.directory.lock();
        directory.add(id, Holder::Solo(Arc::clone(&kept)), network);
        directory.tokens.entry(token).or_insert(id);
        kept
    }

    /// As `open`, for a place that has been stored.
    pub(super) fn bring_back(
        hub: &Hub,
        id: HolderId,
        network: Network,
        token: Token,
        mut player: Player,
    ) {
        player.solo.step.skip_to(clock::unreached_number());
        Self::open(hub, id, network, token, player)
            .lock()
            .update_ledger(hub);
    }

    /// The place as it is, unless it is on its way out.
    pub(super) fn snapshot(&mut self, hub: &Hub) -> Option<Snapshot> {
        self.is_unsaved = false;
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

    /// Has the place saved.
    fn note_change(&mut self, hub: &Hub) {
        if !std::mem::replace(&mut self.is_unsaved, true) {
            hub.directory.lock().note_change(self.id);
        }
    }

    /// Ends the place if it has been kept for long enough.
    pub(super) fn meet_deadline(&mut self, hub: &Hub) {
        let since = self.presence.away_since();
        if since.is_some_and(|since| since + hub.term(false) <= hub.clock.now()) {
            self.leave_memory(hub, Exit::Ended);
        }
    }

    /// Ends the place if nobody is attached, and returns whether it has gone.
    pub(super) fn evict(&mut self, hub: &Hub) -> bool {
        if self.presence.away_since().is_some() {
            self.leave_memory(hub, Exit::Ended);
        }
        self.is_gone
    }

    /// As [`Holder::put_away`].
    pub(super) fn put_away(&mut self, hub: &Hub) -> bool {
        let may_go = self.presence.away_since().is_some() && !self.is_unsaved && !self.is_gone;
        if may_go {
            self.leave_memory(hub, Exit::PutAway);
        }
        may_go
    }

    /// As [`Holder::let_go`].
    pub(super) fn let_go(&mut self, hub: &Hub) {
        let away = Presence::AwaySince(hub.clock.now());
        if let Presence::Attached(inbox) = std::mem::replace(&mut self.presence, away) {
            inbox.deliver(Delivery::TakenOver);
        }
        self.leave_memory(hub, Exit::PutAway);
    }

    /// Takes the place out of the directory.
    fn leave_memory(&mut self, hub: &Hub, exit: Exit) {
        if !std::mem::replace(&mut self.is_gone, true) {
            hub.directory.lock().remove(self.id, [self.token], exit);
        }
    }

    /// Whether its token still leads here. It does not once the player is in a room.
    fn is_current(&self, hub: &Hub) -> bool {
        !self.is_gone && hub.directory.lock().id_of(self.token) == Some(self.id)
    }

    /// Changes who is attached, and tells the hub. Returns who was.
    fn set_presence(&mut self, presence: Presence, hub: &Hub) -> Presence {
        let before = std::mem::replace(&mut self.presence, presence);
        self.note_change(hub);
        self.update_ledger(hub);
        before
    }

    /// Tells the hub how the place stands.
    fn update_ledger(&self, hub: &Hub) {
        let since = self.presence.away_since();
        let status = Status {
            units: 1 + self
                .player
                .solo
                .board()
                .map_or(0, |board| board.bytes() / 1024),
            abandoned: since.map(|since| Abandoned { members: 0, since }),
            deadline: since.map(|since| since + hub.term(false)),
        };
        hub.update(self.id, status);
    }
}

/// A connection's hold on a kept solo place.
pub struct SoloAttachment {
    hub: Arc<Hub>,
    kept: Arc<Mutex<KeptSolo>>,
    inbox: Arc<Inbox>,
}

impl SoloAttachment {
    /// The space that a new kept place from `network` takes.
    pub fn space_to_keep(network: Network) -> Space {
        Space {
            network,
            units: 1,
            is_for_class: false,
        }
    }

    /// Takes the `caller`'s `player` into a new kept place.
    pub fn keep(Caller { hub, network }: Caller, player: &mut Player) -> Result<Self, NoPlace> {
        let id = hub.directory.lock().new_id();
        let token = Token::random(&mut rand::rng());
        let kept = KeptSolo::open(hub, id, network, token, std::mem::take(player));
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

    /// The id of its holder.
    pub fn holder(&self) -> HolderId {
        self.kept.lock().id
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
        let mut kept = self.kept.lock();
        if self.holds(&kept) {
            kept.leave_memory(&self.hub, Exit::Ended);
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
            kept.leave_memory(hub, Exit::Ended);
        } else if self.holds(&kept) {
            kept.set_presence(Presence::AwaySince(hub.clock.now()), hub);
        }
    }
}
