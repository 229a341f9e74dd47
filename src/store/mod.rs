//! The database: find, load, save, expire and delete, in plain SQL on `sqlite` or `postgres`. It knows
//! no holder's type. Every call waits for the database.

mod copy;
#[cfg(feature = "postgres")]
mod postgres;
mod rows;
mod sharing;
mod sqlite;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::ops::RangeInclusive;

use anyhow::Result;

pub use copy::copy;
pub use rows::{Batch, Change, Cutoffs, HolderId, Key, Loaded, Part, StoredAmounts};
pub use sharing::{Membership, NodeId, Owner, Sharing};
pub use sqlite::{Contents, DAMAGED, Sqlite, StateFile, back_up};

/// The environment variable that can name the database.
pub const STATE_VARIABLE: &str = "HANGMAN_STATE";

/// Says whether a holder is in this server's memory.
pub type InUse<'a> = &'a dyn Fn(HolderId) -> bool;

/// A database that is in use.
pub trait Store: Send {
    /// Starts a transaction, during which nobody else changes the holders that `keys` lead to.
    fn begin(&mut self, keys: &[String]) -> Result<()>;

    /// Makes the transaction's changes last.
    fn commit(&mut self) -> Result<()>;

    /// Undoes the transaction, if there still is one.
    fn roll_back(&mut self);

    /// The holder that `key` leads to, unless it has expired, and the record if it names one.
    fn find(&mut self, key: &str, cutoffs: Cutoffs) -> Result<Option<(HolderId, Option<Part>)>>;

    /// The records of a holder's `parts`, each checked against its checksum.
    fn load(&mut self, id: HolderId, parts: RangeInclusive<Part>) -> Result<Loaded>;

    /// Saves `batch`, whole or not at all. Returns the holders that were left out of it, because
    /// another node has taken them over.
    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>>;

    /// Moves a record that cannot be read out of the way.
    fn set_aside(&mut self, id: HolderId, part: Part) -> Result<()>;

    /// Deletes some holders that have ended or expired and are not in use. Returns how many.
    fn delete_expired(&mut self, cutoffs: Cutoffs, in_use: InUse) -> Result<usize>;

    /// Deletes the oldest casual holders that are not in use, to free so many `bytes`. Returns how many.
    fn delete_oldest_casual(&mut self, bytes: u64, in_use: InUse) -> Result<usize>;

    /// How much is stored.
    fn totals(&mut self) -> Result<StoredAmounts>;

    /// The id after which all are free for this server to use.
    fn last_id(&mut self) -> HolderId;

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

impl dyn Store + '_ {
    /// Runs `work` as one transaction, with the holders of `keys` to itself.
    pub fn together<T>(
        &mut self,
        keys: &[String],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.begin(keys)?;
        work(self)
            .and_then(|done| self.commit().map(|()| done))
            .inspect_err(|_| self.roll_back())
    }
}

/// The PostgreSQL database at `url`, for a node that others reach at `address`, if they can.
#[cfg(feature = "postgres")]
pub fn open_postgres(url: &str, address: Option<SocketAddr>) -> Result<Box<dyn Store>> {
    Ok(Box::new(postgres::Postgres::open(url, address)?))
}

/// Says how to get a build that has PostgreSQL.
#[cfg(not(feature = "postgres"))]
pub fn open_postgres(_url: &str, _address: Option<SocketAddr>) -> Result<Box<dyn Store>> {
    anyhow::bail!(
        "this build leaves it out. To have it, run: cargo install --locked --features postgres --path ."
    )
}
