//! The write-ahead log beside a state file. It holds names that have since been erased, and SQLite applies it to
//! whatever file has the state file's name.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use rusqlite::{Connection, ffi};

use super::remove_if_there;
use super::schema::{BUSY_TIMEOUT, PAGE_SIZE};

const UNSUITABLE_FOLDER: &str =
    "SQLite cannot keep its write-ahead log in that folder. Use one on a local disk";
/// How long emptying the log waits for readers. Writers wait meanwhile.
const READER_TIMEOUT: Duration = Duration::from_millis(100);

/// The path of the log of the file at `path`.
pub fn path(path: &Path) -> PathBuf {
    beside(path, "-wal")
}

/// The path of one of SQLite's own files.
fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

/// Removes the log of the file at `path`, its index, and any journal from before the log was begun.
pub fn remove(path: &Path) -> io::Result<()> {
    remove_if_there(&beside(path, "-journal"))?;
    remove_if_there(&beside(path, "-wal"))?;
    remove_if_there(&beside(path, "-shm"))
}

/// Turns on the write-ahead log for `connection`.
pub fn start(connection: &Connection) -> Result<()> {
    let mode: String = connection.query_row("PRAGMA journal_mode = WAL", [], |row| row.get(0))?;
    ensure!(mode == "wal", UNSUITABLE_FOLDER);
    Ok(())
}

/// `error`, with its cause in plain words if it comes from a folder in which a log cannot work.
pub fn explain(error: anyhow::Error) -> anyhow::Error {
    match error
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error)
        .map(|error| error.extended_code.get())
    {
        Some(ffi::SQLITE_IOERR_SHMOPEN | ffi::SQLITE_IOERR_SHMMAP | ffi::SQLITE_IOERR_SHMLOCK) => {
            anyhow!(UNSUITABLE_FOLDER)
        }
        _ => error,
    }
}

/// If `connection` is the last, marks the file as having no log. A plain copy of it then has that mark too, so
/// when that is put back, a log beside it is known to be another file's.
pub fn stop(connection: &Connection) {
    let _ = connection.busy_timeout(Duration::ZERO);
    let _ = connection.pragma_update(None, "journal_mode", "DELETE");
}

/// Moves all of the log of the file at `path` into that file, overwrites it and empties it. Returns false if a
/// reader is in the way.
pub fn erase(connection: &mut Connection, path: &Path) -> Result<bool> {
    if !checkpoint(connection, "RESTART")? {
        return Ok(false);
    }
    match overwrite(connection, &self::path(path)) {
        // On a full disk, it matters more to give the log's space back.
        Err(error) if !super::is_disk_full(&error) => Err(error),
        _ => checkpoint(connection, "TRUNCATE"),
    }
}

/// Runs a checkpoint in this `mode`. Returns false if a reader is in the way.
pub fn checkpoint(connection: &Connection, mode: &str) -> Result<bool> {
    connection.busy_timeout(READER_TIMEOUT)?;
    let sql = format!("PRAGMA wal_checkpoint({mode})");
    let is_busy = connection.query_row(&sql, [], |row| row.get::<_, bool>(0));
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(!is_busy?)
}

/// Fills a `log` that has been restarted with zeros. They are written by a transaction that is rolled back, since
/// only SQLite can write there safely while others use the file.
pub fn overwrite(connection: &mut Connection, log: &Path) -> Result<()> {
    const FRAME: u64 = PAGE_SIZE as u64 + 24;
    let frames = log.metadata().map_or(0, |log| log.len() / FRAME);
    if frames == 0 {
        return Ok(());
    }
    let transaction = connection.transaction()?;
    // No value may have more than a gigabyte.
    let bytes = (frames * PAGE_SIZE as u64).min(900 << 20);
    transaction.execute("INSERT INTO filler VALUES (zeroblob(?))", [bytes])?;
    transaction.cache_flush()?;
    // Otherwise the system would drop them unwritten when the log is cut.
    OpenOptions::new().write(true).open(log)?.sync_data()?;
    Ok(transaction.rollback()?)
}
