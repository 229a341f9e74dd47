//! The store in a SQLite file, which one server has to itself.

mod file;
mod header;
mod schema;
mod tables;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};

use anyhow::{Result, ensure};
use rusqlite::ErrorCode;
use tracing::warn;

use super::Batch;

pub use file::{StateFile, back_up};
pub use header::{Contents, DAMAGED};
pub use tables::Tables;

/// A state file that is in use.
pub struct Store {
    /// With the identity of the file that they are in. `None` until that could be opened.
    open: Option<(Tables, Option<u64>)>,
    file: StateFile,
}

impl Store {
    /// Opens `file`. A full disk stops no game and may pass, so then it is opened later.
    pub fn open(file: StateFile) -> Result<Self> {
        let mut store = Self { open: None, file };
        match store.tables() {
            Err(error) if !is_disk_full(&error) => Err(error),
            _ => Ok(store),
        }
    }

    /// Replaces `file`, all at once, with a database that has just `batch`.
    pub fn create(file: &StateFile, batch: &Batch) -> Result<()> {
        file.replace(|new| {
            let mut tables = Tables(schema::connect(new)?);
            // If this is cut short, the new file is thrown away.
            tables
                .0
                .execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            Ok(tables.save(batch)?)
        })
    }

    /// The tables.
    pub fn tables(&mut self) -> Result<&mut Tables> {
        let open = match self.open.take() {
            Some(open) => open,
            None => (Tables(self.file.connect()?), self.file.identity()),
        };
        Ok(&mut self.open.insert(open).0)
    }

    /// Makes sure that what is saved can be found again: a file that has been deleted is written
    /// afresh from the open one. It fails if another has taken its place.
    pub fn check_file(&mut self) -> Result<()> {
        let (Some((tables, opened)), found) = (&self.open, self.file.identity()) else {
            return Ok(());
        };
        if found.is_some() {
            ensure!(found == *opened, "another file has been put in its place");
            return Ok(());
        }
        self.file.replace(|new| file::copy_into(&tables.0, new))?;
        self.open = None;
        self.file.claim_again();
        warn!("the state file had been deleted, and has been written again");
        Ok(())
    }
}

/// Whether `error` may come from a lack of space.
fn is_disk_full(error: &anyhow::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    let of_sqlite = error
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error_code);
    let of_system = error.downcast_ref().map(io::Error::kind);
    matches!(
        of_sqlite,
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)
    ) || matches!(of_system, Some(StorageFull | QuotaExceeded | FileTooLarge))
}
