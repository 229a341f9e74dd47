//! Which holders have changed since the keeper last looked.

use std::collections::BTreeSet;

use crate::store::HolderId;

/// Their ids. However long the keeper is stuck, there are no more than the holders that are in the
/// directory or in the database.
pub struct Unsaved {
    ids: BTreeSet<HolderId>,
    /// The database has never heard of a later id.
    last_taken: HolderId,
}

impl Unsaved {
    /// No changes to a database whose ids go up to `last_id`.
    pub fn after(last_id: HolderId) -> Self {
        Self {
            ids: BTreeSet::new(),
            last_taken: last_id,
        }
    }

    /// Notes that a holder has changed.
    pub fn note_change(&mut self, id: HolderId) {
        self.ids.insert(id);
    }

    /// Notes that a holder has ended.
    pub fn note_end(&mut self, id: HolderId) {
        match id <= self.last_taken {
            true => self.ids.insert(id),
            false => self.ids.remove(&id),
        };
    }

    /// Takes the ids.
    pub(super) fn take(&mut self) -> Vec<HolderId> {
        self.last_taken = self.ids.last().map_or(0, |last| *last).max(self.last_taken);
        Vec::from_iter(std::mem::take(&mut self.ids))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_and_goes_unseen_leaves_nothing_behind() {
        let mut unsaved = Unsaved::after(1);
        for id in 1..1000 {
            unsaved.note_change(id);
            unsaved.note_end(id);
        }
        assert_eq!(unsaved.take(), [1]);
    }
}
