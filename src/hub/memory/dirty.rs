//! Which holders have changed since the keeper last looked.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::store::HolderId;

/// Their ids. However long the keeper is stuck, there are no more than the holders that are in the
/// directory or in the database.
pub struct Unsaved {
    ids: BTreeSet<HolderId>,
    /// The ids that this server has made, and that the database cannot have heard of.
    unheard_of: Range<HolderId>,
}

impl Unsaved {
    /// No changes to a database whose ids go up to `last_id`.
    pub fn after(last_id: HolderId) -> Self {
        Self {
            ids: BTreeSet::new(),
            unheard_of: last_id + 1..last_id + 1,
        }
    }

    /// Notes that this server has made the next `id`.
    pub fn note_new(&mut self, id: HolderId) {
        self.unheard_of.end = id + 1;
    }

    /// Notes that a holder has changed.
    pub fn note_change(&mut self, id: HolderId) {
        self.ids.insert(id);
    }

    /// Notes that a holder has ended.
    pub fn note_end(&mut self, id: HolderId) {
        match self.unheard_of.contains(&id) {
            true => self.ids.remove(&id),
            false => self.ids.insert(id),
        };
    }

    /// Notes that any holder may be about to be saved.
    pub fn note_saving(&mut self) {
        self.unheard_of.start = self.unheard_of.end;
    }

    /// Takes the ids.
    pub fn take(&mut self) -> Vec<HolderId> {
        self.note_saving();
        Vec::from_iter(std::mem::take(&mut self.ids))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_and_goes_unseen_leaves_nothing_behind() {
        let mut unsaved = Unsaved::after(1);
        (2..1000).for_each(|id| unsaved.note_new(id));
        // The first and the last were made by an earlier run, and by another node.
        for id in 1..=1000 {
            unsaved.note_change(id);
            unsaved.note_end(id);
        }
        assert_eq!(unsaved.take(), [1, 1000]);
    }
}
