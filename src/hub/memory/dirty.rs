//! Which holders have changed since the persister last looked.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::store::HolderId;

/// The ids of the holders that need saving. However long the persister is stuck, there are no more
/// than the holders that are in the directory or in the database.
pub struct DirtySet {
    ids: BTreeSet<HolderId>,
    /// The ids that this server has made since the last save began. If one of those ends, there is
    /// nothing to delete.
    never_saved: Range<HolderId>,
}

impl DirtySet {
    /// An empty set, for a database whose ids go up to `last_id`.
    pub fn after(last_id: HolderId) -> Self {
        Self {
            ids: BTreeSet::new(),
            never_saved: last_id + 1..last_id + 1,
        }
    }

    /// Notes that this server has made the next `id`.
    pub fn mark_new(&mut self, id: HolderId) {
        self.never_saved.end = id + 1;
    }

    /// Notes that a holder has changed.
    pub fn mark_dirty(&mut self, id: HolderId) {
        self.ids.insert(id);
    }

    /// Notes that a holder has ended.
    pub fn mark_ended(&mut self, id: HolderId) {
        if self.never_saved.contains(&id) {
            self.ids.remove(&id);
        } else {
            self.ids.insert(id);
        }
    }

    /// Notes that any holder may be about to be saved.
    pub fn begin_save(&mut self) {
        self.never_saved.start = self.never_saved.end;
    }

    /// Empties the set, and returns its ids.
    pub fn take(&mut self) -> Vec<HolderId> {
        self.begin_save();
        Vec::from_iter(std::mem::take(&mut self.ids))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_and_goes_unseen_leaves_nothing_behind() {
        let mut dirty = DirtySet::after(1);
        for id in 2..1000 {
            dirty.mark_new(id);
        }
        // The first and the last were made by an earlier run, and by another node.
        for id in 1..=1000 {
            dirty.mark_dirty(id);
            dirty.mark_ended(id);
        }
        assert_eq!(dirty.take(), [1, 1000]);
    }
}
