//! A connection's handle to a solo place that has a token.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::hub::memory::{Exit, Presence, ResumableSolo, Space};
use crate::hub::{Caller, Delivery, Holder, Hub, HubError, Inbox, Network};
use crate::room::Player;
use crate::store::HolderId;
use crate::token::Token;

/// A connection's handle to its solo place. Dropping it leaves the place for its token to resume.
pub struct SoloHandle {
    hub: Arc<Hub>,
    place: Arc<Mutex<ResumableSolo>>,
    inbox: Arc<Inbox>,
}

impl SoloHandle {
    /// The space that a new resumable place from `network` takes.
    pub fn space_needed(network: Network) -> Space {
        Space {
            network,
            units: 1,
            is_for_class: false,
        }
    }

    /// Takes the `caller`'s `player` into a new resumable place.
    pub fn create(Caller { hub, network }: Caller, player: &mut Player) -> Result<Self, HubError> {
        let id = hub.directory.lock().new_id();
        let token = Token::random(&mut rand::rng());
        let solo = Holder::add_solo(hub, id, network, token, std::mem::take(player));
        Self::resume(hub, solo).ok_or(HubError::NoSpace)
    }

    /// Attaches to `solo`, unless it has just gone.
    pub(super) fn resume(hub: &Arc<Hub>, solo: Arc<Mutex<ResumableSolo>>) -> Option<Self> {
        let inbox = Arc::<Inbox>::default();
        let mut place = Some(solo.lock()).filter(|place| place.is_current(hub))?;
        if let Presence::Attached(older) =
            place.set_presence(Presence::Attached(Arc::clone(&inbox)), hub)
        {
            older.deliver(Delivery::Replaced);
        }
        drop(place);
        Some(Self {
            hub: Arc::clone(hub),
            place: solo,
            inbox,
        })
    }

    /// The id of its holder.
    pub fn holder(&self) -> HolderId {
        self.place.lock().id
    }

    /// The notices that wait for the connection.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Runs `act` on the player and their token, unless a newer connection has the place.
    pub fn with_lock<T>(&self, act: impl FnOnce(&mut Player, Token) -> T) -> Option<T> {
        let solo = &mut *self.place.lock();
        self.holds(solo).then(|| {
            solo.mark_dirty(&self.hub);
            act(&mut solo.player, solo.token)
        })
    }

    /// Gives the place up, so that its token leads nowhere.
    pub fn delete(&self) {
        let mut solo = self.place.lock();
        if self.holds(&solo) {
            solo.leave_memory(&self.hub, Exit::Ended);
        }
    }

    /// Whether this is the newest handle to `solo`.
    fn holds(&self, solo: &ResumableSolo) -> bool {
        matches!(&solo.presence, Presence::Attached(inbox) if Arc::ptr_eq(inbox, &self.inbox))
    }
}

impl Drop for SoloHandle {
    fn drop(&mut self) {
        let hub = &self.hub;
        let mut solo = self.place.lock();
        if !solo.is_current(hub) {
            solo.leave_memory(hub, Exit::Ended);
        } else if self.holds(&solo) {
            solo.set_presence(Presence::AwaySince(hub.clock.now()), hub);
        }
    }
}
