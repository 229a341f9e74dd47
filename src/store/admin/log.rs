//! The record of what `admin` has given out or erased.

use anyhow::Result;

use crate::store::sql::{Engine, Query, Row, Transaction, values};
use crate::store::tables;

/// One thing that was done. It has no pupil's name.
pub struct Entry {
    /// In microseconds since 1970.
    pub time: u64,
    pub action: String,
    pub subject: String,
    pub login: String,
}

/// Adds `entry`.
pub fn add(transaction: &mut dyn Transaction, entry: Entry) -> Result<()> {
    transaction.put(
        &tables::ADMIN_LOG,
        vec![values![
            entry.time,
            entry.action,
            entry.subject,
            entry.login
        ]],
    )
}

/// Every entry, the oldest first.
pub fn all(engine: &mut dyn Engine) -> Result<Vec<Entry>> {
    let rows = engine.query(Query(
        "SELECT time, action, subject, login FROM admin_log ORDER BY time",
        values![],
    ))?;
    let entry = |mut row: Row| {
        Ok(Entry {
            time: row.take()?,
            action: row.take()?,
            subject: row.take()?,
            login: row.take()?,
        })
    };
    rows.into_iter().map(entry).collect()
}
