//! Making space in memory for a new place, or for more words.

use super::HubError;
use crate::hub::Caller;
use crate::hub::memory::Space;
use crate::hub::persistence::{Persistence, Request};

/// Making space gives up after this many holders that may not go, so that no line takes long.
const MAX_PASSED_OVER: usize = 256;

impl Caller<'_> {
    /// Makes `space`. Abandoned holders are unloaded for it or, if the database cannot take them,
    /// ended.
    pub async fn make_space(self, space: Option<Space>) -> Result<(), HubError> {
        let Some(space) = space else {
            return Ok(());
        };
        let next_to_go = || {
            let directory = self.hub.directory.lock();
            directory
                .ledger
                .next_to_evict(space.network, space.units, None)
        };
        if self.can_unload() && matches!(next_to_go(), Ok(Some(_))) {
            self.request(Request::MakeSpace).await?;
        }
        if !self.can_unload() {
            self.evict(space)
        } else if space.is_for_class || matches!(next_to_go(), Ok(None)) {
            Ok(())
        } else {
            Err(HubError::NoSpace)
        }
    }

    /// Whether abandoned holders are left to the database. While a shared one is down nothing new is
    /// kept, so nothing old has to be ended.
    fn can_unload(self) -> bool {
        let works =
            |persistence: &Persistence| persistence.is_saving() || persistence.membership.is_some();
        self.hub.persistence.as_ref().is_some_and(works)
    }

    /// Makes `space` by ending abandoned holders.
    fn evict(self, Space { network, units, .. }: Space) -> Result<(), HubError> {
        let mut passed_over = None;
        let mut tries_left = MAX_PASSED_OVER;
        while tries_left > 0 {
            let directory = self.hub.directory.lock();
            let Some((rank, holder)) = directory.next_to_evict(network, units, passed_over)? else {
                return Ok(());
            };
            drop(directory);
            if !holder.evict(self.hub) {
                passed_over = Some(rank);
                tries_left -= 1;
            }
        }
        Err(HubError::NoSpace)
    }
}
