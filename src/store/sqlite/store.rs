//! The parts of [`Store`] that need SQLite's own SQL.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::engine::Reader;
use super::{Sqlite, log, restore, saving};
use crate::school::Date;
use crate::store::{Batch, Engine, HolderId, InUse, Pool, Store, StoredAmounts};

impl Store for Sqlite {
    fn engine(&mut self) -> &mut dyn Engine {
        &mut self.writer
    }

    fn pool(&self) -> Pool {
        Pool {
            writers: vec![Box::new(self.writer.clone())],
            reader: Box::new(Reader(self.file.lock().file.path().into())),
        }
    }

    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>> {
        saving::save(self.file.lock().connection()?, batch)
    }

    fn delete_oldest_casual(&mut self, mut bytes: u64, in_use: InUse) -> Result<usize> {
        let mut file = self.file.lock();
        let transaction = file.connection()?.transaction()?;
        let mut ids = Vec::new();
        let mut casual = transaction.prepare_cached(
            "SELECT id, casual_bytes FROM holders WHERE casual_bytes IS NOT NULL ORDER BY used_at, id",
        )?;
        let mut rows = casual.query([])?;
        while bytes > 0
            && let Some(row) = rows.next()?
        {
            let (id, size) = row.try_into()?;
            if !in_use(id) {
                ids.push(id);
                bytes = bytes.saturating_sub(size);
            }
        }
        drop(rows);
        drop(casual);
        for id in &ids {
            transaction
                .prepare_cached("DELETE FROM holders WHERE id = ?")?
                .execute([id])?;
        }
        transaction.commit()?;
        Ok(ids.len())
    }

    fn totals(&mut self) -> Result<StoredAmounts> {
        let mut file = self.file.lock();
        let mut totals = file.connection()?.prepare_cached(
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
        let mut file = self.file.lock();
        let last = file.connection().map(|connection| {
            connection.query_row("SELECT max(id) FROM holders", [], |row| row.get(0))
        });
        last.ok().and_then(Result::ok).unwrap_or(0)
    }

    fn restore(&mut self, upload: &Path, date: Date) -> Result<PathBuf> {
        restore::overwrite(&mut self.file.lock(), upload, date)
    }

    fn check(&mut self) -> Result<()> {
        self.file.lock().check_file()
    }

    /// It empties the write-ahead log, which it cannot while a backup or a report is being made.
    fn erase_traces(&mut self) -> Result<bool> {
        let mut file = self.file.lock();
        let path = file.file.path().to_owned();
        log::erase(file.connection()?, &path)
    }
}
