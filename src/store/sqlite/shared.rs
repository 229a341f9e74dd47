//! A state file as `admin` opens it: beside any server that has it, and never made if it is not there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rusqlite::Connection;

use super::engine::Statements;
use super::header::Contents;
use super::{StateFile, log, restore, schema};
use crate::store::Access;
use crate::store::sql::{Engine, Query, Row, Transaction};

/// Erasing the log is tried this many times, while a backup or a report is in the way.
const TRIES_TO_ERASE: usize = 50;

/// A connection of its own to the file.
pub struct SharedFile {
    connection: Connection,
    /// The file's path, if it may have been written.
    written: Option<PathBuf>,
}

impl SharedFile {
    /// Like `open`, but it fails for a file from an older release.
    pub fn open_if_current(path: &Path, access: Access) -> Result<Self> {
        match Contents::of(path)? {
            Contents::Database(header) if header.format() == schema::FORMAT => {
                Self::open(path, access)
            }
            _ => bail!("it is from an older release"),
        }
    }

    /// Opens the file at `path`. One from an older release is converted only to be written, and is otherwise read
    /// through a copy in memory.
    pub fn open(path: &Path, access: Access) -> Result<Self> {
        let path = path.canonicalize().context("cannot find it")?;
        let is_current = match Contents::prepare(&path)? {
            Contents::Nothing => bail!("it is empty"),
            Contents::Version1 => {
                bail!("it is from an older release. Start the server once, which converts it")
            }
            Contents::Database(header) => header.format() == schema::FORMAT,
        };
        let connection = match access {
            Access::Read if is_current => schema::connect_as_it_is(&path)?,
            Access::Read => converted_copy(&path)?,
            Access::Write if is_current => {
                let connection = schema::connect_as_it_is(&path)?;
                log::start(&connection)?;
                connection
            }
            Access::Write => StateFile::claim(&path)
                .context("it has yet to be converted for this release")?
                .connect()?,
        };
        let written = (access == Access::Write).then_some(path);
        Ok(Self {
            connection,
            written,
        })
    }
}

/// What the file at `path` has, in memory and in this release's tables.
fn converted_copy(path: &Path) -> Result<Connection> {
    let mut copy = schema::connect_as_it_is(":memory:".as_ref())?;
    restore::copy_pages(&schema::connect_as_it_is(path)?, &mut copy)?;
    schema::migrate(&mut copy)?;
    Ok(copy)
}

impl Engine for SharedFile {
    fn transaction(
        &mut self,
        work: &mut dyn FnMut(&mut dyn Transaction) -> Result<()>,
    ) -> Result<()> {
        let transaction = self.connection.transaction()?;
        work(&mut Statements(&transaction))?;
        Ok(transaction.commit()?)
    }

    fn query(&mut self, query: Query) -> Result<Vec<Row>> {
        Statements(&self.connection).run(query)
    }
}

impl Drop for SharedFile {
    /// Whatever this leaves in the log, a server erases after its next write.
    fn drop(&mut self) {
        if let Some(path) = &self.written {
            (0..TRIES_TO_ERASE).find(|_| log::erase(&mut self.connection, path).unwrap_or(true));
            log::stop(&self.connection);
        }
    }
}
