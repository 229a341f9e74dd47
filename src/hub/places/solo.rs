//! A connection's hold on a solo place that has a token.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::hub::memory::{Exit, KeptSolo, Presence, Space};
use crate::hub::{Caller, Delivery, Holder, Hub, Inbox, Network, NoPlace};
use crate::room::Player;
use crate::store::HolderId;
use crate::token::Token;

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
        let kept = Holder::add_solo(hub, id, network, token, std::mem::take(player));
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
