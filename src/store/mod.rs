//! The database, on `sqlite` or `postgres`. Every call waits for it.
//!
//! It has the `records` of what is live, the rows of the `school`, and the `keys` that lead to both. Most of
//! its `sql` is the same on both engines. What is not is behind [`Store`].

pub mod admin;
mod copy;
pub mod expiry;
mod ids;
mod keys;
#[cfg(feature = "postgres")]
mod postgres;
mod records;
pub mod school;
mod sharing;
mod sql;
mod sqlite;
mod tables;
#[cfg(test)]
mod tests;
pub mod upgrade;
mod yielding;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::school::Date;

pub use copy::copy;
pub use ids::{HolderId, HomeworkId, Part};
pub use keys::{Cutoffs, Found, find};
pub use records::{Batch, Change, Key, Loaded, StoredAmounts, load, load_in, set_aside};
pub use sharing::{Membership, NodeId, Owner, Sharing};
pub use sql::{Engine, Transaction, Value};
pub use sqlite::{
    Contents, DAMAGED, SharedFile, Sqlite, StateFile, backup, restore, transfer_path,
};
pub use yielding::yield_if_busy;

/// The environment variable that can name the database.
pub const STATE_VARIABLE: &str = "HANGMAN_STATE";

/// Says whether a holder is in this server's memory.
pub type InUse<'a> = &'a dyn Fn(HolderId) -> bool;

/// What a command that is no server means to do with a database.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
}

/// Connections for the school's rows, beside a store's own. Each connects when it is first used.
pub struct Pool {
    /// As many as can write at once.
    pub writers: Vec<Box<dyn Engine>>,
    /// Its transactions see the database as it was at one moment, and hold up no writer.
    pub reader: Box<dyn Engine>,
}

/// A database that is in use.
pub trait Store: Send {
    /// Its own connection.
    fn engine(&mut self) -> &mut dyn Engine;

    /// Connections for the school's rows.
    fn pool(&self) -> Pool;

    /// Saves `batch`, whole or not at all. Returns the holders that were left out of it, because
    /// another node has taken them over or they have been erased.
    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>>;

    /// Deletes the oldest holders that are no teacher's work and are not in use, to free this many
    /// `bytes`. Returns how many.
    fn delete_oldest_casual(&mut self, bytes: u64, in_use: InUse) -> Result<usize>;

    /// How much is stored.
    fn totals(&mut self) -> Result<StoredAmounts>;

    /// The id after which all are free for this server to use.
    fn last_id(&mut self) -> HolderId;

    /// Replaces all that it has with a backup that has been prepared at `upload`, at `date`. Returns where that is now.
    fn restore(&mut self, _upload: &Path, _date: Date) -> Result<PathBuf> {
        bail!("only a state file can be restored")
    }

    /// Makes sure that what is saved can be found again.
    fn check(&mut self) -> Result<()> {
        Ok(())
    }

    /// Erases what is left on the disk of deleted records, where that can be done. Returns false if
    /// it must be tried again.
    fn erase_traces(&mut self) -> Result<bool> {
        Ok(true)
    }

    /// What says which node has which holder, if other nodes may use the database.
    fn sharing(&mut self) -> Option<&mut dyn Sharing> {
        None
    }
}

/// The PostgreSQL database at `url`, for a node that others reach at `address`, if they can.
#[cfg(feature = "postgres")]
pub fn open_postgres(url: &str, address: Option<SocketAddr>) -> Result<Box<dyn Store>> {
    Ok(Box::new(postgres::Postgres::open(url, address)?))
}

/// A connection to the PostgreSQL database at `url` that is no node's, and makes or converts nothing.
#[cfg(feature = "postgres")]
pub fn connect_to_postgres(url: &str) -> Result<Box<dyn Engine>> {
    Ok(Box::new(postgres::connect(url)?))
}

/// How to get a build that has PostgreSQL.
#[cfg(not(feature = "postgres"))]
const LEFT_OUT: &str = "this build leaves it out. To have it, run: cargo install --locked --features postgres --path .";

/// Fails in this build.
#[cfg(not(feature = "postgres"))]
pub fn open_postgres(_url: &str, _address: Option<SocketAddr>) -> Result<Box<dyn Store>> {
    bail!(LEFT_OUT)
}

/// Fails in this build.
#[cfg(not(feature = "postgres"))]
pub fn connect_to_postgres(_url: &str) -> Result<Box<dyn Engine>> {
    bail!(LEFT_OUT)
}
