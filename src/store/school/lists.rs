//! A desk's lists. Each is saved whole, and only over the version that its writer has seen.

use anyhow::Result;

use super::{keep_long, lock};
use crate::store::sql::{Engine, Query, Row, Transaction, values};
use crate::store::{HolderId, tables};

/// The most lists on one desk, and the most that they take together.
pub const MAX_LISTS: u64 = 2000;
pub const MAX_BYTES: u64 = 24 << 20;

/// One of a desk's word lists, as the page has saved it.
pub struct List {
    pub id: String,
    /// It is 0 for one that has not been saved.
    pub version: u64,
    pub document: String,
}

/// What has come of saving a list.
#[derive(Debug, PartialEq)]
pub enum Saved {
    /// It has this version now, and has grown by this many bytes.
    As {
        version: u64,
        added: u64,
    },
    /// Another version has been saved meanwhile.
    Stale,
    DeskFull,
}

/// Every list on the `desk`.
pub fn all(engine: &mut dyn Engine, desk: HolderId) -> Result<Vec<List>> {
    let rows = engine.query(Query(
        "SELECT id, version, document FROM lists WHERE desk = $1",
        values![desk],
    ))?;
    let list = |mut row: Row| {
        Ok(List {
            id: row.take()?,
            version: row.take()?,
            document: row.take()?,
        })
    };
    rows.into_iter().map(list).collect()
}

/// Saves `list` on the `desk`, if its version is the latest. Saving the same again does no harm.
pub fn save(transaction: &mut dyn Transaction, desk: HolderId, list: List) -> Result<Saved> {
    lock(transaction, [desk])?;
    let [mut old, mut totals] = transaction.read_each([
        Query(
            "SELECT version, bytes, document = $3 FROM lists WHERE desk = $1 AND id = $2",
            values![desk, &*list.id, &*list.document],
        ),
        Query(
            "SELECT bytes, (SELECT count(*) FROM lists WHERE desk = $1) FROM desks WHERE id = $1",
            values![desk],
        ),
    ])?;
    let (version, old_bytes, is_same): (u64, u64, bool) = match old.pop() {
        Some(mut row) => (row.take()?, row.take()?, row.take()?),
        None => (list.version, 0, false),
    };
    if is_same {
        return Ok(Saved::As { version, added: 0 });
    } else if version != list.version {
        return Ok(Saved::Stale);
    }
    let Some(mut totals) = totals.pop() else {
        return Ok(Saved::DeskFull);
    };
    let bytes = list.document.len() as u64;
    let all_bytes = totals.take::<u64>()?.saturating_sub(old_bytes) + bytes;
    if all_bytes > MAX_BYTES || (old_bytes == 0 && totals.take::<u64>()? >= MAX_LISTS) {
        return Ok(Saved::DeskFull);
    }
    let version = version + 1;
    transaction.put(
        &tables::LISTS,
        vec![values![desk, list.id, version, bytes, list.document]],
    )?;
    transaction.write(Query(
        "UPDATE desks SET bytes = $2 WHERE id = $1",
        values![desk, all_bytes],
    ))?;
    keep_long(transaction, desk)?;
    Ok(Saved::As {
        version,
        added: bytes.saturating_sub(old_bytes),
    })
}

/// Deletes the list with this `id` from the `desk`. Returns false, and keeps it, if it has a later `version`.
pub fn delete(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    id: &str,
    version: u64,
) -> Result<bool> {
    lock(transaction, [desk])?;
    transaction.write(Query(
        "DELETE FROM lists WHERE desk = $1 AND id = $2 AND version = $3",
        values![desk, id, version],
    ))?;
    transaction.write(Query(
        "UPDATE desks SET bytes = (SELECT coalesce(sum(bytes), 0) FROM lists WHERE desk = $1) WHERE id = $1",
        values![desk],
    ))?;
    let [left] = transaction.read_each([Query(
        "SELECT id FROM lists WHERE desk = $1 AND id = $2",
        values![desk, id],
    )])?;
    Ok(left.is_empty())
}
