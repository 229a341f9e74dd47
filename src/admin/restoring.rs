//! Keeps the log whole when a backup is restored.

use anyhow::Result;

use super::Admin;
use crate::store::Engine;
use crate::store::admin::log;

impl Admin {
    /// Records that the `backup` with this name has been restored, and takes over the log of any database that it has
    /// `replaced`. Returns the erasures and the moves in that which have now been undone.
    pub fn note_restore(
        &mut self,
        backup: String,
        replaced: Option<&mut dyn Engine>,
    ) -> Result<Vec<String>> {
        let entries = log::all(&mut *self.engine)?;
        // A file may have been replaced because it was damaged.
        let mut later = replaced
            .and_then(|engine| log::all(engine).ok())
            .unwrap_or_default();
        later.retain(|entry| {
            entries
                .binary_search_by_key(&entry.time, |known| known.time)
                .is_err()
        });
        let undone = later
            .iter()
            .filter(|entry| ["erase", "move"].contains(&&*entry.action));
        let undone = undone
            .map(|entry| format!("{} {}", entry.action, entry.subject))
            .collect();
        self.record("restore", backup, |transaction| {
            later
                .into_iter()
                .try_for_each(|entry| log::add(transaction, entry))
        })?;
        Ok(undone)
    }
}
