//! How a database is set up, and brought up to date by numbered migrations.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

/// Marks a SQLite file as ours: "Hang".
pub const APPLICATION_ID: u32 = 0x4861_6e67;
pub const PAGE_SIZE: usize = 2048;
/// How long a write waits for that of another process, such as an erasure by `admin`.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// Each is named for the format that it leads to. Format 1 was not SQLite.
const MIGRATIONS: [(u32, &str); 3] = [
    (2, include_str!("migrations/2.sql")),
    (3, include_str!("migrations/3.sql")),
    (4, include_str!("migrations/4.sql")),
];

/// The format that this release writes.
pub const FORMAT: u32 = MIGRATIONS[MIGRATIONS.len() - 1].0;

/// Fails if a file of this `format` is from a later release.
pub fn require_known(format: u32) -> Result<()> {
    ensure!(
        format <= FORMAT,
        "it is from a newer version of the server: its format is {format}, and this one reads up to {FORMAT}"
    );
    Ok(())
}

/// Connects to the file at `path`, which exists and may be empty, and migrates it.
pub fn connect(path: &Path) -> Result<Connection> {
    let mut connection = connect_as_it_is(path)?;
    migrate(&mut connection)?;
    Ok(connection)
}

/// Connects to the file at `path`, which exists.
pub fn connect_as_it_is(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // One that began by reading could not wait for another process's write.
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    connection.set_prepared_statement_cache_capacity(64);
    // Without `fullfsync`, macOS leaves what is synced in the drive's cache.
    connection.execute_batch(&format!(
        "PRAGMA page_size = {PAGE_SIZE};
         PRAGMA foreign_keys = ON;
         PRAGMA secure_delete = ON;
         PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA temp_store = MEMORY;
         PRAGMA cache_size = -8192;
         PRAGMA wal_autocheckpoint = 16384;"
    ))?;
    #[cfg(test)]
    connection.pragma_update(None, "synchronous", "OFF")?;
    Ok(connection)
}

/// Runs each migration that the database has not had, whole or not at all.
pub fn migrate(connection: &mut Connection) -> Result<()> {
    let current = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    require_known(current)?;
    for (format, sql) in MIGRATIONS
        .into_iter()
        .filter(|(format, _)| *format > current)
    {
        let transaction = connection.transaction()?;
        transaction.execute_batch(sql)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", format)?;
        transaction.commit()?;
    }
    Ok(())
}

/// The padding that a record of this `length` needs, to lie wholly in overflow pages of its own.
///
/// Those are zeroed when it is deleted. A page that rows share is not: when SQLite rebalances the
/// table, it can leave a copy of a row in the page's unused middle, which `secure_delete` never
/// visits. The sums are from "Cell Payload Overflow Pages" in SQLite's file format.
pub fn padding(length: usize) -> usize {
    const LEAST_IN_SHARED_PAGE: usize = (PAGE_SIZE - 12) * 32 / 255 - 23;
    const IN_OVERFLOW_PAGE: usize = PAGE_SIZE - 4;
    LEAST_IN_SHARED_PAGE + length.next_multiple_of(IN_OVERFLOW_PAGE) - length
}
