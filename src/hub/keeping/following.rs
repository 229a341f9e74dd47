//! The keeper's part in rosters. Any node can edit one, so the rooms in memory are checked against theirs.

use anyhow::Result;

use super::Keeper;
use crate::hub::Holder;
use crate::store::HolderId;
use crate::store::school::rosters;

impl Keeper {
    /// Has each class among the holders with these `ids` follow its roster, if that has changed.
    pub(super) fn follow_rosters(&mut self, mut ids: Vec<HolderId>) -> Result<()> {
        ids.retain(|&id| self.recorder.is_class(id));
        if ids.is_empty() {
            return Ok(());
        }
        for (class, revision) in rosters::revisions(self.store.engine(), ids)? {
            let holder = self.hub.holder(class);
            if matches!(holder, Some(Holder::Room(room)) if room.lock().roster_revision() < revision)
            {
                let loaded = self
                    .store
                    .engine()
                    .together(|own| rosters::load(own, class))?;
                self.hub.follow(class, &loaded.roster);
            }
        }
        Ok(())
    }
}
