//! What tests and fuzzers can see of a hub's memory.

use std::collections::BTreeMap;

use super::tracker::ChangeTracker;
use crate::hub::Hub;
use crate::store::{HolderId, Part};

impl Hub {
    /// A line for each token, in order, and then one for each code.
    pub fn ways_in(&self) -> Vec<String> {
        let directory = self.directory.lock();
        let mut lines: Vec<_> = directory
            .tokens
            .keys()
            .map(|token| format!("/resume {token}"))
            .collect();
        lines.sort();
        lines.extend(directory.codes.keys().map(|code| format!("/join {code}")));
        lines
    }

    /// Every holder's records, as a new database would be given them. They then count as saved.
    pub fn records(&self) -> BTreeMap<HolderId, Vec<(Part, Vec<u8>)>> {
        let ids: Vec<_> = self.directory.lock().holders.keys().copied().collect();
        let changes = ChangeTracker::default()
            .prepare_save(self, &ids)
            .batch
            .changes;
        changes
            .into_iter()
            .map(|change| (change.id, change.written))
            .collect()
    }
}

#[cfg(test)]
impl super::Persister {
    /// Answers the requests that are waiting, as its task would.
    pub fn answer_waiting(&mut self) {
        let queue = self.requests.as_mut().unwrap();
        let requests = std::iter::from_fn(|| queue.try_recv().ok()).collect();
        drop(self.answer(requests));
    }

    /// Saves, and unloads everything that is abandoned.
    pub fn unload_all(&mut self) {
        self.save().unwrap();
        self.unload_abandoned(std::time::Duration::ZERO).unwrap();
    }
}
