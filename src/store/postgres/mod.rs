//! The store in PostgreSQL, which any number of nodes can share.

mod connection;
mod leases;
mod saving;
mod schema;
mod url;

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use tokio_postgres::Row;

use self::connection::Database;
use super::{
    Batch, Cutoffs, HolderId, InUse, Loaded, Membership, Part, Sharing, Store, StoredAmounts,
};

/// A node numbers the holders that it makes with so many bits, below those of its own id.
const HOLDER_BITS: u32 = 40;
/// A long transaction measures as it goes, so that no statement takes too long.
const MOST_UNMEASURED: usize = 500;

/// The condition for a holder that no node is using. A lease that has only just run out may be that of
/// a node that is cut off from the database, and is playing on.
macro_rules! unused {
    () => {
        "NOT EXISTS (SELECT FROM nodes WHERE nodes.id = owner AND lease_until > now() - interval '1 day')"
    };
}

/// One node's use of the database.
pub struct Postgres {
    database: Database,
    membership: Membership,
    address: Option<SocketAddr>,
    /// How many of its holders it knows to have been taken over.
    losses: u64,
    /// The holders that this transaction has resized. They are measured together.
    unmeasured: BTreeSet<HolderId>,
}

impl Postgres {
    /// Connects to `url` and migrates it, as a new node that others reach at `address`, if they can.
    pub fn open(url: &str, address: Option<SocketAddr>) -> Result<Self> {
        let mut database = Database::to(url)?;
        database.run("BEGIN")?;
        schema::migrate(&mut database)?;
        database.run("DELETE FROM nodes WHERE lease_until < now() - interval '7 days'; COMMIT")?;
        let row = database.query_one("SELECT nextval('node_ids'), secret FROM secret", &[])?;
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
            unmeasured: BTreeSet::new(),
        };
        store.renew()?;
        Ok(store)
    }

    /// Measures the holders that have been resized.
    fn measure(&mut self) -> Result<()> {
        saving::measure(&mut self.database, std::mem::take(&mut self.unmeasured))
    }

    /// This node's id, for a statement.
    fn node(&self) -> i64 {
        self.membership.node.cast_signed()
    }
}

impl Store for Postgres {
    fn begin(&mut self, keys: &[String]) -> Result<()> {
        self.database.run("BEGIN")?;
        self.database.is_in_transaction = true;
        if !keys.is_empty() {
            // All at once and in order, so that two nodes never wait for each other.
            self.database.query(
                "SELECT FROM holders WHERE id = ANY (ARRAY (SELECT holder FROM keys WHERE key = ANY ($1)))
                 ORDER BY id FOR NO KEY UPDATE",
                &[&keys],
            )?;
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        if !self.unmeasured.is_empty() {
            self.measure()?;
        }
        self.database.is_in_transaction = false;
        self.database.run("COMMIT")
    }

    fn roll_back(&mut self) {
        self.unmeasured.clear();
        self.database.close();
    }

    fn find(&mut self, key: &str, cutoffs: Cutoffs) -> Result<Option<(HolderId, Option<Part>)>> {
        let rows = self.database.query(
            "SELECT id, part FROM keys JOIN holders ON id = holder
             WHERE key = $1 AND used_at > CASE WHEN is_long_term THEN $2::bigint ELSE $3 END",
            &[
                &key,
                &cutoffs.long_term.cast_signed(),
                &cutoffs.short_term.cast_signed(),
            ],
        )?;
        let read = |row: &Row| {
            let part = row
                .try_get::<_, Option<i64>>(1)?
                .map(Part::try_from)
                .transpose()?;
            Ok((number(row, 0)?, part))
        };
        rows.first().map(read).transpose()
    }

    fn load(&mut self, id: HolderId, parts: RangeInclusive<Part>) -> Result<Loaded> {
        let rows = self.database.query(
            "SELECT clock, part, checksum, data FROM records JOIN holders ON id = holder
             WHERE holder = $1 AND part BETWEEN $2 AND $3 ORDER BY part",
            &[
                &id.cast_signed(),
                &i64::from(*parts.start()),
                &i64::from(*parts.end()),
            ],
        )?;
        let mut loaded = Loaded::default();
        for row in rows {
            loaded.clock = number(&row, 0)?;
            loaded.add(
                number(&row, 1)?.try_into()?,
                number(&row, 2)?.try_into().ok(),
                row.try_get(3)?,
            );
        }
        Ok(loaded)
    }

    fn save(&mut self, batch: &Batch) -> Result<Vec<HolderId>> {
        if !self.database.is_in_transaction {
            return (self as &mut dyn Store).together(&[], |store| store.save(batch));
        }
        let owner = batch.is_owned.then_some(self.node());
        let lost = saving::save(&mut self.database, batch, owner, &mut self.unmeasured)?;
        if self.unmeasured.len() >= MOST_UNMEASURED {
            self.measure()?;
        }
        Ok(lost)
    }

    fn set_aside(&mut self, id: HolderId, part: Part) -> Result<()> {
        self.database.query(
            "WITH bad AS (DELETE FROM records WHERE holder = $1 AND part = $2 RETURNING holder, part, checksum, data)
             INSERT INTO records_set_aside SELECT * FROM bad",
            &[&id.cast_signed(), &i64::from(part)],
        )?;
        Ok(())
    }

    fn delete_expired(&mut self, cutoffs: Cutoffs, _in_use: InUse) -> Result<usize> {
        let sql = concat!(
            "DELETE FROM holders WHERE id = ANY (ARRAY (SELECT id FROM holders
                 WHERE (is_long_term AND used_at <= $1 OR NOT is_long_term AND used_at <= $2) AND ",
            unused!(),
            " LIMIT 100 FOR UPDATE SKIP LOCKED)) RETURNING id"
        );
        let [long, short] = [cutoffs.long_term, cutoffs.short_term].map(u64::cast_signed);
        Ok(self.database.query(sql, &[&long, &short])?.len())
    }

    fn delete_oldest_casual(&mut self, bytes: u64, _in_use: InUse) -> Result<usize> {
        let sql = concat!(
            "WITH oldest AS (SELECT id, used_at, bytes FROM holders WHERE is_casual AND ",
            unused!(),
            " ORDER BY used_at, id LIMIT 1000 FOR UPDATE SKIP LOCKED),
             summed AS (SELECT id, sum(bytes) OVER (ORDER BY used_at, id) - bytes AS older FROM oldest)
             DELETE FROM holders WHERE id = ANY (ARRAY (SELECT id FROM summed WHERE older < $1::bigint))
             RETURNING id"
        );
        Ok(self.database.query(sql, &[&bytes.cast_signed()])?.len())
    }

    fn totals(&mut self) -> Result<StoredAmounts> {
        let row = self.database.query_one(
            "SELECT coalesce(sum(codes), 0)::bigint, coalesce(sum(tokens), 0)::bigint, coalesce(sum(bytes), 0)::bigint,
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
