//! What tests and fuzzers can see of a hub's memory.

use std::collections::BTreeMap;

use super::recorder::Recorder;
use crate::hub::Hub;
use crate::store::{HolderId, Part};

impl Hub {
    /// A line for each token, in order, and then one for each code.
    pub fn ways_in(&self) -> Vec<String> {
        let directory = self.directory.lock();
        let mut lines = Vec::from_iter(
            directory
                .tokens
                .keys()
                .map(|token| format!("/resume {token}")),
        );
        lines.sort();
        lines.extend(directory.codes.keys().map(|code| format!("/join {code}")));
        lines
    }

    /// Every holder's records, as a new database would be given them. They then count as saved.
    pub fn records(&self) -> BTreeMap<HolderId, Vec<(Part, Vec<u8>)>> {
        let ids = Vec::from_iter(self.directory.lock().holders.keys().copied());
        let changes = Recorder::default().draft(self, &ids).batch.changes;
        changes
            .into_iter()
            .map(|change| (change.id, change.written))
            .collect()
    }
}

#[cfg(test)]
impl super::Keeper {
    /// Answers the questions that are waiting, as its task would.
    pub fn answer_waiting(&mut self) {
        let queue = self.questions.as_mut().unwrap();
        let asked = std::iter::from_fn(|| queue.try_recv().ok()).collect();
        drop(self.answer(asked));
    }

    /// Saves, and puts away everything that is abandoned.
    pub fn put_all_away(&mut self) {
        self.save().unwrap();
        self.put_away_abandoned(std::time::Duration::ZERO).unwrap();
    }
}
