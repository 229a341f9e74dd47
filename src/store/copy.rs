//! Copies a state file into another database.

use anyhow::{Result, ensure};

use super::{Batch, Change, Part, Sqlite, Store, StoredAmounts};

/// Copies all that `from` has into `to`, which must be empty, whole or not at all. Returns how much
/// `to` then has, and how many records were left out as damaged.
pub fn copy(from: &mut Sqlite, to: &mut dyn Store) -> Result<(StoredAmounts, usize)> {
    let damaged = to.together(&[], |to| {
        let StoredAmounts { codes, tokens, .. } = to.totals()?;
        ensure!(
            codes + tokens == 0,
            "the database has classes or places already"
        );
        let mut damaged = 0;
        for holder in from.holders()? {
            let loaded = from.load(holder.id, 0..=Part::MAX)?;
            damaged += loaded.damaged.len();
            let change = Change {
                is_new: true,
                added_keys: from.keys_of(holder.id)?,
                written: loaded.records,
                ..holder
            };
            to.save(&Batch {
                clock: loaded.clock,
                changes: vec![change],
                ..Batch::default()
            })?;
        }
        Ok(damaged)
    })?;
    Ok((to.totals()?, damaged))
}
