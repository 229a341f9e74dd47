//! The store's questions and changes, in SQL.

use std::ops::{Bound, RangeBounds};

use rusqlite::{Connection, OptionalExtension, Result, params};

use super::schema::{self, PAGE_SIZE};
use crate::store::{Batch, Change, Cutoffs, HolderId, Key, Loaded, Part, Totals};

/// The tables of a database that is open.
pub struct Tables(pub(super) Connection);

impl Tables {
    /// Runs `work` as one transaction, so that all its changes wait for the disk together.
    pub fn together<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.0.execute_batch("BEGIN")?;
        let done = work(self).and_then(|done| Ok(self.0.execute_batch("COMMIT").map(|()| done)?));
        if !self.0.is_autocommit() {
            self.0.execute_batch("ROLLBACK")?;
        }
        done
    }

    /// The holder that `key` leads to, unless it has expired, and the record if it names one.
    pub fn find(&self, key: &str, cutoffs: Cutoffs) -> Result<Option<(HolderId, Option<Part>)>> {
        let mut find = self.0.prepare_cached(
            "SELECT id, part FROM keys JOIN holders ON id = holder
             WHERE key = ?1 AND used_at > iif(is_long_term, ?2, ?3)",
        )?;
        find.query_row(params![key, cutoffs.long_term, cutoffs.short_term], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })
        .optional()
    }

    /// The records of a holder's `parts`, each checked against its checksum.
    pub fn load(&self, id: HolderId, parts: impl RangeBounds<Part>) -> Result<Loaded> {
        let bound = |bound, otherwise| {
            if let Bound::Included(&part) = bound {
                part
            } else {
                otherwise
            }
        };
        let (first, last) = (
            bound(parts.start_bound(), 0),
            bound(parts.end_bound(), Part::MAX),
        );
        let mut clock = self
            .0
            .prepare_cached("SELECT max(clock, 0) FROM holders WHERE id = ?")?;
        let mut loaded = Loaded {
            clock: clock.query_row([id], |row| row.get(0))?,
            records: Vec::new(),
            damaged: Vec::new(),
        };
        let mut records = self.0.prepare_cached(
            "SELECT part, checksum, CAST(data AS BLOB) FROM records
             WHERE holder = ? AND part BETWEEN ? AND ? ORDER BY part",
        )?;
        let mut rows = records.query(params![id, first, last])?;
        while let Some(row) = rows.next()? {
            let (part, data): (Part, Vec<u8>) = (row.get(0)?, row.get(2)?);
            match row.get(1).ok() == Some(crc32fast::hash(&data)) {
                true => loaded.records.push((part, data)),
                false => loaded.damaged.push(part),
            }
        }
        Ok(loaded)
    }

    /// Saves `batch`, whole or not at all, and waits for the disk.
    pub fn save(&mut self, batch: &Batch) -> Result<()> {
        let transaction = self.0.savepoint()?;
        for change in &batch.changes {
            save_change(&transaction, change, batch)?;
        }
        for &id in &batch.still_in_use {
            transaction
                .prepare_cached("UPDATE holders SET used_at = ?2, clock = ?3 WHERE id = ?1")?
                .execute([id, batch.date, batch.clock])?;
        }
        // Zeroing a large class needs space, and this does not.
        for &id in &batch.ended {
            set_keys(&transaction, id, &[])?;
            transaction
                .prepare_cached("UPDATE holders SET used_at = 0 WHERE id = ?")?
                .execute([id])?;
        }
        transaction.commit()
    }

    /// Moves a record that cannot be read out of the way.
    pub fn set_aside(&mut self, id: HolderId, part: Part) -> Result<()> {
        let transaction = self.0.savepoint()?;
        transaction.execute(
            "INSERT INTO records_set_aside SELECT * FROM records WHERE holder = ? AND part = ?",
            params![id, part],
        )?;
        remove_record(&transaction, id, part)?;
        transaction.commit()
    }

    /// Up to so `many` holders that have ended or expired, and are not `in_use`.
    pub fn expired(
        &self,
        cutoffs: Cutoffs,
        many: usize,
        in_use: impl Fn(HolderId) -> bool,
    ) -> Result<Vec<HolderId>> {
        let mut expired = self.0.prepare_cached(
            "SELECT id FROM holders WHERE is_long_term = 1 AND used_at <= ?1
             UNION ALL SELECT id FROM holders WHERE is_long_term = 0 AND used_at <= ?2",
        )?;
        let ids = expired.query_map([cutoffs.long_term, cutoffs.short_term], |row| row.get(0))?;
        ids.filter(|id| !id.as_ref().is_ok_and(|&id| in_use(id)))
            .take(many)
            .collect()
    }

    /// The oldest casual holders that are not `in_use`, enough to free so many `bytes`.
    pub fn oldest_casual(
        &self,
        mut bytes: u64,
        in_use: impl Fn(HolderId) -> bool,
    ) -> Result<Vec<HolderId>> {
        let mut casual = self.0.prepare_cached(
            "SELECT id, casual_bytes FROM holders WHERE casual_bytes IS NOT NULL ORDER BY used_at, id",
        )?;
        let (mut rows, mut ids) = (casual.query([])?, Vec::new());
        while bytes > 0
            && let Some(row) = rows.next()?
        {
            if !in_use(row.get(0)?) {
                ids.push(row.get(0)?);
                bytes = bytes.saturating_sub(row.get(1)?);
            }
        }
        Ok(ids)
    }

    /// Deletes holders, with their keys and records.
    pub fn delete(&mut self, ids: &[HolderId]) -> Result<()> {
        let transaction = self.0.savepoint()?;
        for id in ids {
            transaction
                .prepare_cached("DELETE FROM holders WHERE id = ?")?
                .execute([id])?;
        }
        transaction.commit()
    }

    /// How much is stored.
    pub fn totals(&self) -> Result<Totals> {
        let mut totals = self.0.prepare_cached(
            "SELECT codes, tokens, casual_bytes, (page_count - freelist_count) * page_size,
                 (SELECT coalesce(max(id), 0) FROM holders)
             FROM totals, pragma_page_count, pragma_freelist_count, pragma_page_size",
        )?;
        totals.query_row([], |row| {
            Ok(Totals {
                codes: row.get(0)?,
                tokens: row.get(1)?,
                casual_bytes: row.get(2)?,
                bytes: row.get(3)?,
                last_id: row.get(4)?,
            })
        })
    }

    /// Empties the write-ahead log, which still has what was deleted. Returns whether it could,
    /// which it cannot while a backup is being made.
    pub fn empty_log(&self) -> Result<bool> {
        self.0
            .query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| {
                row.get(0).map(|is_busy: bool| !is_busy)
            })
    }
}

/// Saves the `change` to one holder, at the time of `batch`.
fn save_change(database: &Connection, change: &Change, batch: &Batch) -> Result<()> {
    let id = change.id;
    database
        .prepare_cached(
            "INSERT INTO holders (id, is_long_term, used_at, clock) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET used_at = ?3, clock = ?4 WHERE (used_at, clock) != (?3, ?4)",
        )?
        .execute(params![
            id,
            change.is_long_term,
            batch.date.max(change.used_until),
            batch.clock
        ])?;
    for (part, data) in &change.written {
        let padding = schema::padding(data.len());
        database
            .prepare_cached(
                "INSERT INTO records VALUES (?1, ?2, ?3, zeroblob(?4), ?5)
                 ON CONFLICT DO UPDATE SET checksum = ?3, padding = zeroblob(?4), data = ?5",
            )?
            .execute(params![id, part, crc32fast::hash(data), padding, data])?;
    }
    for &part in &change.removed {
        remove_record(database, id, part)?;
    }
    if let Some(keys) = &change.keys {
        set_keys(database, id, keys)?;
    }
    for key in &change.removed_keys {
        database
            .prepare_cached("DELETE FROM keys WHERE key = ?")?
            .execute([key])?;
    }
    add_keys(database, id, &change.added_keys)?;
    // An eighth of a page covers a row, its entries in the indexes, and the space left around them.
    database
        .prepare_cached(
            "UPDATE holders SET casual_bytes = CASE WHEN ?2 THEN
                 (SELECT sum(length(padding) + length(data) + ?3) FROM records WHERE holder = ?1)
                 + (SELECT count(*) * ?3 / 2 FROM keys WHERE holder = ?1) END
             WHERE id = ?1 AND (?2 OR casual_bytes IS NOT NULL)",
        )?
        .execute(params![id, change.is_casual, PAGE_SIZE / 8])?;
    Ok(())
}

/// Deletes one record.
fn remove_record(database: &Connection, id: HolderId, part: Part) -> Result<()> {
    let mut remove =
        database.prepare_cached("DELETE FROM records WHERE holder = ? AND part = ?")?;
    remove.execute(params![id, part]).map(drop)
}

/// Makes `keys` a holder's only ones.
fn set_keys(database: &Connection, id: HolderId, keys: &[Key]) -> Result<()> {
    database
        .prepare_cached("DELETE FROM keys WHERE holder = ?")?
        .execute([id])?;
    add_keys(database, id, keys)
}

/// Has `keys` lead to a holder. A token follows its player from another. A code that has been drawn
/// twice stays with the first.
fn add_keys(database: &Connection, id: HolderId, keys: &[Key]) -> Result<()> {
    let mut add = database.prepare_cached(
        "INSERT INTO keys VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET holder = ?3 WHERE ?2",
    )?;
    keys.iter().try_for_each(|key| {
        add.execute(params![key.text, key.is_token, id, key.part])
            .map(drop)
    })
}
