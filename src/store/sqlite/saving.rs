//! Saves a batch.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::engine::Statements;
use super::schema::{self, PAGE_SIZE};
use crate::rules::Removal;
use crate::store::{Batch, Change, HolderId, Key, keys, records};

/// Saves `batch`, whole or not at all, and returns the holders that it changes and that have been erased. No
/// date of last use moves backwards.
pub fn save(database: &mut Connection, batch: &Batch) -> Result<Vec<HolderId>> {
    let transaction = database.transaction()?;
    let mut saved = Vec::new();
    let mut erased = Vec::new();
    for change in &batch.changes {
        if change.is_new || has_holder(&transaction, change.id)? {
            save_change(&transaction, change, batch)?;
            saved.push(change);
        } else {
            erased.push(change.id);
        }
    }
    records::save_marks(&mut Statements(&transaction), saved)?;
    for &id in &batch.still_in_use {
        transaction
            .prepare_cached(
                "UPDATE holders SET used_at = max(used_at, ?2), clock = ?3 WHERE id = ?1",
            )?
            .execute([id, batch.date, batch.clock])?;
    }
    for &id in &batch.ended {
        keys::end(&mut Statements(&transaction), id)?;
    }
    transaction.commit()?;
    Ok(erased)
}

/// Whether there is a holder with this `id`.
fn has_holder(database: &Connection, id: HolderId) -> Result<bool> {
    let mut select = database.prepare_cached("SELECT 1 FROM holders WHERE id = ?")?;
    Ok(select.exists([id])?)
}

/// Saves the `change` to one holder, at the time of `batch`.
fn save_change(database: &Connection, change: &Change, batch: &Batch) -> Result<()> {
    let id = change.id;
    database
        .prepare_cached(
            "INSERT INTO holders (id, is_class, used_at, clock) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET used_at = max(used_at, ?3), clock = ?4",
        )?
        .execute(params![id, change.is_class, batch.date, batch.clock])?;
    for (part, data) in &change.written {
        let padding = schema::padding(data.len());
        database
            .prepare_cached(
                "INSERT INTO records VALUES (?1, ?2, ?3, zeroblob(?4), ?5, ?6)
                 ON CONFLICT DO UPDATE SET checksum = ?3, padding = zeroblob(?4), data = ?5, version = ?6",
            )?
            .execute(params![id, part, crc32fast::hash(data), padding, data, batch.version])?;
    }
    for &part in &change.removed {
        database
            .prepare_cached("DELETE FROM records WHERE holder = ? AND part = ?")?
            .execute(params![id, part])?;
    }
    if let Some(keys) = &change.keys {
        set_keys(database, id, keys)?;
    }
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

/// Makes `keys` a room's or a solo place's only ones. A token follows its player from another holder. A
/// code that has been drawn twice stays with the first.
fn set_keys(database: &Connection, id: HolderId, keys: &[Key]) -> Result<()> {
    database
        .prepare_cached("DELETE FROM keys WHERE holder = ? AND role IS NULL")?
        .execute([id])?;
    let mut add = database.prepare_cached(
        "INSERT INTO keys (key, is_token, holder, removal) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT DO UPDATE SET holder = ?3 WHERE ?2",
    )?;
    for key in keys {
        let removal = key.is_kicked.then_some(keys::name_of(Removal::Kicked));
        add.execute(params![key.text, key.is_token, id, removal])?;
    }
    Ok(())
}
