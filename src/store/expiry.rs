//! Erases what has been ended, and what has stayed expired.
//!
//! The calendar says what has expired, and can be wrong. So nothing is erased until it has been expired
//! through eight hours of running time, which the database counts across restarts and nodes.

use std::time::Duration;

use anyhow::{Context, Result};

use super::sql::{Engine, Query, Row, Value, values};
use super::{Cutoffs, HolderId, keys};

/// How long a holder must stay expired.
pub const GRACE: Duration = Duration::from_secs(8 * 3600);
/// How often expiry is to be reviewed. Another node's count can be this far ahead, so it is added
/// to the grace.
pub const REVIEW_INTERVAL: Duration = Duration::from_secs(60);

/// The condition for a holder that has expired, by the cutoffs in `$1` and `$2`.
macro_rules! has_expired {
    () => {
        "(is_class = true AND used_at <= $1 OR is_class = false AND used_at <= $2)"
    };
}

/// The ids of some holders, with the classes apart.
#[derive(Debug, Default, PartialEq)]
pub struct Holders {
    pub classes: Vec<HolderId>,
    /// Solo places and friends' rooms.
    pub others: Vec<HolderId>,
}

/// What a review has found.
#[derive(Debug, PartialEq)]
pub struct Review {
    /// The database's count of running time, in seconds.
    pub running_time: u64,
    /// Those that have expired since the last review, and those that no longer have.
    pub expired: Holders,
    pub spared: Holders,
    /// Those whose grace is over.
    pub due: Holders,
}

impl Holders {
    /// The holders in `rows`, each of which has an id and whether that is a class.
    fn in_rows(rows: Vec<Row>) -> Result<Self> {
        let mut holders = Self::default();
        for mut row in rows {
            let id = row.take()?;
            let kind = if row.take()? {
                &mut holders.classes
            } else {
                &mut holders.others
            };
            kind.push(id);
        }
        Ok(holders)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.others.is_empty()
    }
}

/// Notes what has expired by `cutoffs`, and what no longer has. The count of running time goes on to
/// `running_time`, unless another node has taken it further.
///
/// The count matters only while something has expired, so a database that is not `is_shared` is spared the
/// write. Nodes keep it going, or else one that had been frozen could add hours in one step.
pub fn review(
    engine: &mut dyn Engine,
    cutoffs: Cutoffs,
    running_time: u64,
    is_shared: bool,
) -> Result<Review> {
    let dates = || values![cutoffs.of_class, cutoffs.of_others];
    let grace = (GRACE + REVIEW_INTERVAL).as_secs();
    engine.in_transaction(|transaction| {
        transaction.write(Query(
            "UPDATE running_time SET seconds = $1
             WHERE seconds < $1 AND ($2 OR EXISTS (SELECT 1 FROM holders WHERE expired_at IS NOT NULL))",
            values![running_time, is_shared],
        ))?;
        // A desk is in use for as long as any of its classes is.
        transaction.write(Query(
            "UPDATE holders SET used_at = latest.used_at
             FROM (SELECT desk, max(own.used_at) AS used_at FROM classes JOIN holders AS own ON own.id = classes.id
                   WHERE desk IN (SELECT id FROM holders WHERE is_class = true AND used_at <= $1 AND used_at > 0)
                   GROUP BY desk) AS latest
             WHERE id = latest.desk AND latest.used_at > holders.used_at",
            values![cutoffs.of_class],
        ))?;
        let [spared, expired, due, mut time] = transaction.read_each([
            Query(
                concat!(
                    "UPDATE holders SET expired_at = NULL WHERE expired_at IS NOT NULL AND NOT ",
                    has_expired!(),
                    " RETURNING id, is_class"
                ),
                dates(),
            ),
            Query(
                concat!(
                    "UPDATE holders SET expired_at = (SELECT seconds FROM running_time) WHERE id IN
                         (SELECT id FROM holders WHERE expired_at IS NULL AND used_at > 0 AND ",
                    has_expired!(),
                    " LIMIT 20000) RETURNING id, is_class"
                ),
                dates(),
            ),
            Query(
                "SELECT id, is_class FROM holders WHERE expired_at <= (SELECT seconds FROM running_time) - $1
                 LIMIT 20000",
                values![grace],
            ),
            Query("SELECT seconds FROM running_time", values![]),
        ])?;
        Ok(Review {
            running_time: time.pop().context("its running time is missing")?.take()?,
            expired: Holders::in_rows(expired)?,
            spared: Holders::in_rows(spared)?,
            due: Holders::in_rows(due)?,
        })
    })
}

/// Marks the holders that are `due` for erasure, unless they have been used or spared since their
/// review.
pub fn mark_for_erasure(
    engine: &mut dyn Engine,
    due: &Holders,
    cutoffs: Cutoffs,
) -> Result<Holders> {
    let ids = Value::list(due.classes.iter().chain(&due.others).copied());
    let [ended] = engine.in_transaction(|transaction| {
        transaction.read_each([Query(
            concat!(
                "UPDATE holders SET used_at = $4, expired_at = NULL
                 WHERE id = ANY ($3) AND expired_at IS NOT NULL AND ",
                has_expired!(),
                " RETURNING id, is_class"
            ),
            values![cutoffs.of_class, cutoffs.of_others, ids, keys::ENDED],
        )])
    })?;
    Holders::in_rows(ended)
}

/// Erases some of the holders that have been ended, and returns whether there were any.
pub fn erase_ended(engine: &mut dyn Engine) -> Result<bool> {
    // A class can have a year of rows, and other writes wait meanwhile.
    let ended = Holders::in_rows(engine.query(Query(
        "SELECT * FROM (SELECT id, is_class FROM holders WHERE is_class = true AND used_at = $1 LIMIT 1) AS class
         UNION ALL
         SELECT * FROM (SELECT id, is_class FROM holders WHERE is_class = false AND used_at = $1 LIMIT 500) AS others",
        values![keys::ENDED],
    ))?)?;
    if ended.is_empty() {
        return Ok(false);
    }
    let ids = || {
        values![Value::list(
            ended.classes.iter().chain(&ended.others).copied()
        )]
    };
    engine.in_transaction(|transaction| {
        // Attempts are found far faster by their pupils than by their items.
        transaction.write(Query("DELETE FROM pupils WHERE class = ANY ($1)", ids()))?;
        transaction.write(Query("DELETE FROM holders WHERE id = ANY ($1)", ids()))
    })?;
    Ok(true)
}

/// Notes that classes are kept for this many `days`, for commands that are not given the server's
/// flags.
pub fn set_keep_days(engine: &mut dyn Engine, days: u16) -> Result<()> {
    let update = Query(
        "UPDATE term SET days = $1 WHERE days <> $1",
        values![u32::from(days)],
    );
    engine.in_transaction(|transaction| transaction.write(update))
}

/// For how many days classes are kept.
pub fn keep_days(engine: &mut dyn Engine) -> Result<u16> {
    let mut rows = engine.query(Query("SELECT days FROM term", values![]))?;
    Ok(rows
        .pop()
        .context("its term is missing")?
        .take::<u32>()?
        .try_into()?)
}
