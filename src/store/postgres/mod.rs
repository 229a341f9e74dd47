//! The store in PostgreSQL, which any number of nodes can share.

mod connection;
mod engine;
mod hosts;
mod leases;
mod saving;
mod schema;
mod url;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use tokio_postgres::Row;

use self::connection::Database;
use self::engine::{OpenTransaction, Reader};
use super::{Batch, Engine, HolderId, InUse, Membership, Pool, Sharing, Store, StoredAmounts};

/// A node numbers the holders that it makes with this many bits, below those of its own id.
const HOLDER_BITS: u32 = 40;
/// This many connections write homework, so that a class whose rows are locked holds up few others.
const WRITERS: usize = 3;

/// One node's use of the database.
pub struct Postgres {
    database: Database,
    membership: Membership,
    address: Option<SocketAddr>,
    /// How many of its holders it knows to have been taken over.
    losses: u64,
}

impl Postgres {
    /// Connects to `url` and migrates it, as a new node that others reach at `address`, if they can.
    pub fn open(url: &str, address: Option<SocketAddr>) -> Result<Self> {
        let mut database = Database::to(url)?;
        database.run("BEGIN")?;
        schema::migrate(&mut database)?;
        database.run("DELETE FROM nodes WHERE lease_until < now() - interval '7 days'; COMMIT")?;
        let row = database.query_one("SELECT nextval('node_numbers'), secret FROM secret", &[])?;
        let secret = row.try_get::<_, &[u8]>(1)?.try_into();
        let membership = Membership {
            node: number(&row, 0)?,
            secret: secret.context("its secret is damaged")?,
        };
        let mut store = Self {
            database,
            membership,
            address,
            losses: 0,
        };
        store.renew()?;
        Ok(store)
    }

    /// This node's id, for a statement.
    fn node(&self) -> i64 {
        self.membership.node.cast_signed()
    }
}

impl Store for Postgres {
    fn engine(&mut self) -> &mut dyn Engine {
        &mut self.database
    }

    fn pool(&self) -> Pool {
        Pool {
            writers: (0..WRITERS)
                .map(|_| Box::new(self.database.another()) as _)
                .collect(),
            reader: Box::new(Reader(self.database.another())),
        }
    }

    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>> {
        let node = self.node();
        let mut transaction = OpenTransaction::new(&mut self.database, "BEGIN");
        let lost = saving::save(&mut transaction, batch, node)?;
        transaction.commit()?;
        Ok(lost)
    }

    fn delete_oldest_casual(&mut self, bytes: u64, _in_use: InUse) -> Result<usize> {
        // A lease that has only just run out may be that of a node that is cut off, and is playing on.
        let sql = "WITH oldest AS (SELECT id, used_at, bytes FROM holders WHERE is_casual AND NOT EXISTS
                 (SELECT FROM nodes WHERE nodes.id = owner AND lease_until > now() - interval '1 day')
                 ORDER BY used_at, id LIMIT 1000 FOR UPDATE SKIP LOCKED),
             summed AS (SELECT id, sum(bytes) OVER (ORDER BY used_at, id) - bytes AS older FROM oldest)
             DELETE FROM holders WHERE id = ANY (ARRAY (SELECT id FROM summed WHERE older < $1::bigint))
             RETURNING id";
        Ok(self.database.query(sql, &[&bytes.cast_signed()])?.len())
    }

    fn totals(&mut self) -> Result<StoredAmounts> {
        let row = self.database.query_one(
            "SELECT coalesce(sum(codes), 0)::bigint, coalesce(sum(tokens), 0)::bigint,
                 (coalesce(sum(bytes), 0) + (SELECT coalesce(sum(bytes + lesson_bytes), 0) FROM classes)
                     + (SELECT coalesce(sum(1000 + bytes + sound_bytes), 0) FROM desks))::bigint,
                 coalesce(sum(bytes) FILTER (WHERE is_casual), 0)::bigint FROM holders",
            &[],
        )?;
        Ok(StoredAmounts {
            codes: number(&row, 0)?,
            tokens: number(&row, 1)?,
            bytes: number(&row, 2)?,
            casual_bytes: number(&row, 3)?,
        })
    }

    fn last_id(&mut self) -> HolderId {
        self.membership.node << HOLDER_BITS
    }

    fn sharing(&mut self) -> Option<&mut dyn Sharing> {
        Some(self)
    }
}

/// A connection to the database at `url`, which must have this release's tables.
pub fn connect(url: &str) -> Result<impl Engine + use<>> {
    let mut database = Database::to(url)?;
    schema::require_current(&mut database)?;
    Ok(database)
}

/// The `bigint` in one `column` of `row`.
fn number(row: &Row, column: usize) -> Result<u64> {
    Ok(row.try_get::<_, i64>(column)?.cast_unsigned())
}

/// The ids in the first column of `rows`.
fn ids_in(rows: &[Row]) -> Result<Vec<HolderId>> {
    rows.iter().map(|row| number(row, 0)).collect()
}

/// `ids` as an array for a statement.
fn array(ids: impl IntoIterator<Item = HolderId>) -> Vec<i64> {
    ids.into_iter().map(u64::cast_signed).collect()
}
