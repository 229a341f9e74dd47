//! The store's questions and changes, in SQLite's SQL.

use std::ops::RangeInclusive;

use anyhow::Result;
use rusqlite::{OptionalExtension, params};

use super::{Sqlite, saving};
use crate::store::{
    Batch, Change, Cutoffs, HolderId, InUse, Key, Loaded, Part, Store, StoredAmounts,
};

/// One transaction deletes so many expired holders at most.
const MOST_EXPIRED: usize = 1000;

impl Store for Sqlite {
    fn begin(&mut self, _keys: &[String]) -> Result<()> {
        Ok(self.connection()?.execute_batch("BEGIN")?)
    }

    fn commit(&mut self) -> Result<()> {
        Ok(self.connection()?.execute_batch("COMMIT")?)
    }

    fn roll_back(&mut self) {
        // It fails if the error has rolled it back already.
        let _ = self.connection().map(|own| own.execute_batch("ROLLBACK"));
    }

    fn find(&mut self, key: &str, cutoffs: Cutoffs) -> Result<Option<(HolderId, Option<Part>)>> {
        let mut find = self.connection()?.prepare_cached(
            "SELECT id, part FROM keys JOIN holders ON id = holder
             WHERE key = ?1 AND used_at > iif(is_long_term, ?2, ?3)",
        )?;
        let values = params![key, cutoffs.long_term, cutoffs.short_term];
        Ok(find.query_row(values, |row| row.try_into()).optional()?)
    }

    fn load(&mut self, id: HolderId, parts: RangeInclusive<Part>) -> Result<Loaded> {
        let mut records = self.connection()?.prepare_cached(
            "SELECT max(clock, 0), part, checksum, CAST(data AS BLOB) FROM records JOIN holders ON id = holder
             WHERE holder = ? AND part BETWEEN ? AND ? ORDER BY part",
        )?;
        let mut rows = records.query(params![id, parts.start(), parts.end()])?;
        let mut loaded = Loaded::default();
        while let Some(row) = rows.next()? {
            loaded.clock = row.get(0)?;
            loaded.add(row.get(1)?, row.get(2).ok(), row.get(3)?);
        }
        Ok(loaded)
    }

    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>> {
        saving::save(self.connection()?, batch)?;
        Ok(Vec::new())
    }

    fn set_aside(&mut self, id: HolderId, part: Part) -> Result<()> {
        let transaction = self.connection()?.savepoint()?;
        transaction.execute(
            "INSERT INTO records_set_aside SELECT * FROM records WHERE holder = ? AND part = ?",
            params![id, part],
        )?;
        saving::remove_record(&transaction, id, part)?;
        Ok(transaction.commit()?)
    }

    fn delete_expired(&mut self, cutoffs: Cutoffs, in_use: InUse) -> Result<usize> {
        let ids: Vec<_> = self
            .connection()?
            .prepare_cached(
                "SELECT id FROM holders WHERE is_long_term = 1 AND used_at <= ?1
                 UNION ALL SELECT id FROM holders WHERE is_long_term = 0 AND used_at <= ?2",
            )?
            .query_map([cutoffs.long_term, cutoffs.short_term], |row| row.get(0))?
            .filter(|id| !id.as_ref().is_ok_and(|&id| in_use(id)))
            .take(MOST_EXPIRED)
            .collect::<Result<_, _>>()?;
        self.delete(&ids)
    }

    fn delete_oldest_casual(&mut self, mut bytes: u64, in_use: InUse) -> Result<usize> {
        let mut casual = self.connection()?.prepare_cached(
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
        drop(rows);
        drop(casual);
        self.delete(&ids)
    }

    fn totals(&mut self) -> Result<StoredAmounts> {
        let mut totals = self.connection()?.prepare_cached(
            "SELECT codes, tokens, casual_bytes, (page_count - freelist_count) * page_size
             FROM totals, pragma_page_count, pragma_freelist_count, pragma_page_size",
        )?;
        let (codes, tokens, casual_bytes, bytes) = totals.query_row([], |row| row.try_into())?;
        Ok(StoredAmounts {
            codes,
            tokens,
            bytes,
            casual_bytes,
        })
    }

    /// It is unknown if the disk is full.
    fn last_id(&mut self) -> HolderId {
        let last = self
            .connection()
            .map(|own| own.query_row("SELECT max(id) FROM holders", [], |row| row.get(0)));
        last.ok().and_then(Result::ok).unwrap_or(0)
    }

    fn check(&mut self) -> Result<()> {
        self.check_file()
    }

    /// It empties the write-ahead log, which it cannot while a backup is being made.
    fn erase_traces(&mut self) -> Result<bool> {
        let is_busy: bool =
            self.connection()?
                .query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        Ok(!is_busy)
    }
}

impl Sqlite {
    /// Each holder that has not ended, as a change that has neither its keys nor its records.
    pub(in crate::store) fn holders(&mut self) -> Result<Vec<Change>> {
        let mut holders = self.connection()?.prepare(
            "SELECT id, is_long_term, casual_bytes IS NOT NULL, used_at FROM holders WHERE used_at > 0",
        )?;
        let changes = holders.query_map([], |row| {
            let (id, is_long_term, is_casual, used_until) = row.try_into()?;
            Ok(Change {
                id,
                is_long_term,
                is_casual,
                used_until,
                ..Change::default()
            })
        })?;
        Ok(changes.collect::<Result<_, _>>()?)
    }

    /// The keys that lead to a holder.
    pub(in crate::store) fn keys_of(&mut self, id: HolderId) -> Result<Vec<Key>> {
        let mut keys = self
            .connection()?
            .prepare_cached("SELECT key, is_token, part FROM keys WHERE holder = ?")?;
        let keys = keys.query_map([id], |row| {
            let (text, is_token, part) = row.try_into()?;
            Ok(Key {
                text,
                is_token,
                part,
            })
        })?;
        Ok(keys.collect::<Result<_, _>>()?)
    }

    /// Deletes holders, with their keys and records, and returns how many.
    pub(super) fn delete(&mut self, ids: &[HolderId]) -> Result<usize> {
        let transaction = self.connection()?.savepoint()?;
        for id in ids {
            transaction
                .prepare_cached("DELETE FROM holders WHERE id = ?")?
                .execute([id])?;
        }
        transaction.commit()?;
        Ok(ids.len())
    }
}
