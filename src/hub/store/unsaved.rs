//! Which holders have changed since the store last looked.

use std::collections::BTreeSet;

use crate::hub::ledger::Key;

/// Their keys. However long the store is stuck, there are no more than the holders that are in the
/// directory or in the file.
#[derive(Default)]
pub struct Unsaved {
    keys: BTreeSet<Key>,
    /// The store has never heard of a later key.
    last_taken: Key,
}

impl Unsaved {
    /// Notes that a holder has changed.
    pub fn note_change(&mut self, key: Key) {
        self.keys.insert(key);
    }

    /// Notes that a holder has gone.
    pub fn note_removal(&mut self, key: Key) {
        match key <= self.last_taken {
            true => self.keys.insert(key),
            false => self.keys.remove(&key),
        };
    }

    /// Takes the keys, and `more` with them.
    pub(super) fn take(&mut self, more: impl Iterator<Item = Key>) -> BTreeSet<Key> {
        self.keys.extend(more);
        self.last_taken = self
            .keys
            .last()
            .map_or(self.last_taken, |last| self.last_taken.max(*last));
        std::mem::take(&mut self.keys)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_and_goes_unseen_leaves_nothing_behind() {
        let mut unsaved = Unsaved::default();
        unsaved.take([1].into_iter());
        for key in 1..1000 {
            unsaved.note_change(key);
            unsaved.note_removal(key);
        }
        assert_eq!(unsaved.take([].into_iter()), [1].into());
    }
}
