//! The persister's part in what others do to a class's rows. Any node can edit a roster, and
//! `admin` can erase a whole class, so the rooms in memory are checked against theirs.

use anyhow::Result;

use super::Persister;
use crate::hub::Holder;
use crate::store::HolderId;
use crate::store::school::rosters;

impl Persister {
    /// Updates each class among the holders with these `ids` from its roster, or closes it if it
    /// has been erased.
    pub(super) fn follow_rosters(&mut self, mut ids: Vec<HolderId>) -> Result<()> {
        ids.retain(|&id| self.tracker.is_class(id));
        if ids.is_empty() {
            return Ok(());
        }
        let revisions = rosters::revisions(self.store.engine(), &ids)?;
        for class in ids {
            let Some(Holder::Room(room)) = self.hub.holder(class) else {
                continue;
            };
            let followed = room.lock().room.roster_revision();
            match revisions.get(&class) {
                Some(&revision) if revision > followed => {
                    let loaded = self
                        .store
                        .engine()
                        .in_transaction(|transaction| rosters::load(transaction, class))?;
                    self.hub.follow(class, &loaded.roster);
                }
                Some(_) => {}
                None => room.lock().dissolve(&self.hub),
            }
        }
        Ok(())
    }
}
