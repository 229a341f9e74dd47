//! Saves a batch.

use rusqlite::{Connection, Result, params};

use super::schema::{self, PAGE_SIZE};
use crate::store::{Batch, Change, HolderId, Key, Part};

/// Saves `batch`, whole or not at all.
pub fn save(database: &mut Connection, batch: &Batch) -> Result<()> {
    let transaction = database.savepoint()?;
    for change in &batch.changes {
        save_change(&transaction, change, batch)?;
    }
    for &id in &batch.still_in_use {
        transaction
            .prepare_cached("UPDATE holders SET used_at = ?2, clock = ?3 WHERE id = ?1")?
            .execute([id, batch.date, batch.clock])?;
    }
    // Zeroing a large class needs space, and this does not.
    for &id in &batch.ended {
        set_keys(&transaction, id, &[])?;
        transaction
            .prepare_cached("UPDATE holders SET used_at = 0 WHERE id = ?")?
            .execute([id])?;
    }
    transaction.commit()
}

/// Saves the `change` to one holder, at the time of `batch`.
fn save_change(database: &Connection, change: &Change, batch: &Batch) -> Result<()> {
    let id = change.id;
    database
        .prepare_cached(
            "INSERT INTO holders (id, is_long_term, used_at, clock) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET used_at = ?3, clock = ?4 WHERE (used_at, clock) != (?3, ?4)",
        )?
        .execute(params![
            id,
            change.is_long_term,
            batch.date.max(change.used_until),
            batch.clock
        ])?;
    for (part, data) in &change.written {
        let padding = schema::padding(data.len());
        database
            .prepare_cached(
                "INSERT INTO records VALUES (?1, ?2, ?3, zeroblob(?4), ?5)
                 ON CONFLICT DO UPDATE SET checksum = ?3, padding = zeroblob(?4), data = ?5",
            )?
            .execute(params![id, part, crc32fast::hash(data), padding, data])?;
    }
    for &part in &change.removed {
        remove_record(database, id, part)?;
    }
    if let Some(keys) = &change.keys {
        set_keys(database, id, keys)?;
    }
    for key in &change.removed_keys {
        database
            .prepare_cached("DELETE FROM keys WHERE key = ?")?
            .execute([key])?;
    }
    add_keys(database, id, &change.added_keys)?;
    // An eighth of a page covers a row, its entries in the indexes, and the space left around them.
    database
        .prepare_cached(
            "UPDATE holders SET casual_bytes = CASE WHEN ?2 THEN
                 (SELECT sum(length(padding) + length(data) + ?3) FROM records WHERE holder = ?1)
                 + (SELECT count(*) * ?3 / 2 FROM keys WHERE holder = ?1) END
             WHERE id = ?1 AND (?2 OR casual_bytes IS NOT NULL)",
        )?
        .execute(params![id, change.is_casual, PAGE_SIZE / 8])?;
    Ok(())
}

/// Deletes one record.
pub fn remove_record(database: &Connection, id: HolderId, part: Part) -> Result<()> {
    let mut remove =
        database.prepare_cached("DELETE FROM records WHERE holder = ? AND part = ?")?;
    remove.execute(params![id, part]).map(drop)
}

/// Makes `keys` a holder's only ones.
fn set_keys(database: &Connection, id: HolderId, keys: &[Key]) -> Result<()> {
    database
        .prepare_cached("DELETE FROM keys WHERE holder = ?")?
        .execute([id])?;
    add_keys(database, id, keys)
}

/// Has `keys` lead to a holder. A token follows its player from another. A code that has been drawn
/// twice stays with the first.
fn add_keys(database: &Connection, id: HolderId, keys: &[Key]) -> Result<()> {
    let mut add = database.prepare_cached(
        "INSERT INTO keys VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET holder = ?3 WHERE ?2",
    )?;
    keys.iter().try_for_each(|key| {
        add.execute(params![key.text, key.is_token, id, key.part])
            .map(drop)
    })
}
