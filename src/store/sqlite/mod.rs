//! The store in a SQLite file, which only one server can have.

pub mod backup;
mod disk;
mod engine;
mod file;
mod header;
mod log;
pub mod restore;
mod saving;
mod schema;
mod shared;
mod store;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use parking_lot::Mutex;
use rusqlite::{Connection, ffi};
use tracing::warn;

use self::engine::Writer;
use super::Batch;

pub use disk::transfer_path;
pub use file::StateFile;
pub use header::{Contents, DAMAGED};
pub use shared::SharedFile;

/// A state file that is in use.
pub struct Sqlite {
    /// Whoever writes takes turns at this. Only the store keeps it open.
    file: Arc<Mutex<OpenFile>>,
    writer: Writer,
}

/// The one connection that writes to a state file.
struct OpenFile {
    /// With the identity of the file that it is to. `None` until that could be opened.
    open: Option<(Connection, Option<u64>)>,
    file: StateFile,
}

impl Sqlite {
    /// Opens `file`. A full disk stops no game and may pass, so then it is opened later.
    pub fn open(file: StateFile) -> Result<Self> {
        let mut file = OpenFile { open: None, file };
        if let Err(error) = file.connection()
            && !is_disk_full(&error)
        {
            return Err(error);
        }
        let file = Arc::new(Mutex::new(file));
        let writer = Writer(Arc::downgrade(&file));
        Ok(Self { file, writer })
    }

    /// Replaces `file`, all at once, with a database that has just `batch`.
    pub fn create(file: &StateFile, batch: &Batch) -> Result<()> {
        file.replace(|new| {
            let mut connection = schema::connect(new)?;
            // If this is cut short, the new file is thrown away.
            connection.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            saving::save(&mut connection, batch).map(drop)
        })
    }
}

impl OpenFile {
    /// The connection to the file.
    fn connection(&mut self) -> Result<&mut Connection> {
        let open = match self.open.take() {
            Some(open) => open,
            None => (self.file.connect()?, self.file.identity()),
        };
        Ok(&mut self.open.insert(open).0)
    }

    /// Writes a file that has been deleted afresh from the open one. It fails if another has taken its place.
    fn check_file(&mut self) -> Result<()> {
        let (Some((connection, opened)), found) = (&self.open, self.file.identity()) else {
            return Ok(());
        };
        if found.is_some() {
            ensure!(found == *opened, "another file has been put in its place");
            return Ok(());
        }
        self.file.replace(|new| disk::copy_into(connection, new))?;
        self.open = None;
        self.file.claim_again();
        warn!("the state file had been deleted, and has been written again");
        Ok(())
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        if let Some((connection, identity)) = &self.open
            && *identity == self.file.identity()
        {
            log::stop(connection);
        }
    }
}

/// Whether `error` may come from a lack of space. A folder in which the log's index cannot be opened, mapped or
/// locked has another fault, which will not pass.
fn is_disk_full(error: &anyhow::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    const OF_SQLITE: [i32; 5] = [
        ffi::SQLITE_FULL,
        ffi::SQLITE_IOERR_WRITE,
        ffi::SQLITE_IOERR_FSYNC,
        ffi::SQLITE_IOERR_TRUNCATE,
        ffi::SQLITE_IOERR_SHMSIZE,
    ];
    let of_sqlite = error.downcast_ref().and_then(rusqlite::Error::sqlite_error);
    let of_system = error.downcast_ref().map(io::Error::kind);
    of_sqlite.is_some_and(|error| OF_SQLITE.contains(&error.extended_code.get()))
        || matches!(of_system, Some(StorageFull | QuotaExceeded | FileTooLarge))
}

/// Removes the file at `path`, if there is one.
fn remove_if_there(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}
