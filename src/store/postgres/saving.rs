//! Saves a batch. Each statement takes arrays, so there are as few for a thousand holders as for one.

use std::collections::HashSet;

use anyhow::Result;

use super::engine::OpenTransaction;
use super::{array, ids_in};
use crate::rules::Removal;
use crate::store::sql::{Query, Transaction, Value, values};
use crate::store::{Batch, Change, HolderId, keys, records, school, tables};

/// Saves what `batch` has of the holders that `node` owns, and returns the others that it changes. No date
/// of last use moves backwards.
pub fn save(transaction: &mut OpenTransaction, batch: &Batch, node: i64) -> Result<Vec<HolderId>> {
    let changed = batch.changes.iter().map(|change| &change.id);
    school::lock(
        transaction,
        changed
            .chain(&batch.still_in_use)
            .chain(&batch.ended)
            .copied(),
    )?;
    let owned = lock_owned(transaction, batch, node)?;
    let (changes, lost): (Vec<_>, Vec<_>) = batch
        .changes
        .iter()
        .partition(|change| owned.contains(&change.id));
    if !changes.is_empty() {
        save_records(transaction, &changes, batch.version)?;
        save_keys(transaction, &changes)?;
        measure(transaction, &changes)?;
    }
    records::save_marks(transaction, changes)?;
    if !batch.still_in_use.is_empty() {
        transaction.write(Query(
            "UPDATE holders SET used_at = greatest(used_at, $3), clock = $4 WHERE id = ANY ($1) AND owner = $2",
            values![Value::list(batch.still_in_use.iter().copied()), Value::Number(node), batch.date, batch.clock],
        ))?;
    }
    if !batch.ended.is_empty() {
        let ended = transaction.query(
            "UPDATE holders SET owner = NULL WHERE id = ANY ($1) AND owner = $2 RETURNING id",
            &[&array(batch.ended.iter().copied()), &node],
        )?;
        for id in ids_in(&ended)? {
            keys::end(transaction, id)?;
        }
    }
    Ok(lost.iter().map(|change| change.id).collect())
}

/// Adds the batch's new holders, and dates those that are still `node`'s. It returns those, which
/// nobody can take until the transaction ends.
fn lock_owned(
    transaction: &mut OpenTransaction,
    batch: &Batch,
    node: i64,
) -> Result<HashSet<HolderId>> {
    if batch.changes.is_empty() {
        return Ok(HashSet::new());
    }
    let new = batch.changes.iter().filter(|change| change.is_new);
    let (ids, are_classes): (Vec<_>, Vec<_>) =
        new.map(|change| (change.id, change.is_class)).collect();
    if !ids.is_empty() {
        transaction.write(Query(
            "INSERT INTO holders (id, is_class, owner) SELECT *, $3::bigint FROM unnest($1::bigint[], $2::boolean[])
             ON CONFLICT DO NOTHING",
            values![Value::list(ids), Value::list(are_classes), Value::Number(node)],
        ))?;
    }
    let changes = batch.changes.iter();
    let (ids, casual): (Vec<_>, Vec<_>) = changes
        .map(|change| (change.id.cast_signed(), change.is_casual))
        .collect();
    let owned = transaction.query(
        "UPDATE holders SET is_casual = change.is_casual, used_at = greatest(used_at, $3), clock = $4
         FROM unnest($1::bigint[], $2::boolean[]) AS change (id, is_casual)
         WHERE holders.id = change.id AND owner = $5 RETURNING holders.id",
        &[&ids, &casual, &batch.date.cast_signed(), &batch.clock.cast_signed(), &node],
    )?;
    Ok(HashSet::from_iter(ids_in(&owned)?))
}

/// Writes the records of `changes`, which are of this `version`, and removes those that have gone.
fn save_records(
    transaction: &mut OpenTransaction,
    changes: &[&Change],
    version: u32,
) -> Result<()> {
    let mut written = Vec::new();
    let mut ids = Vec::new();
    let mut parts = Vec::new();
    for change in changes {
        for (part, data) in &change.written {
            written.push(values![
                change.id,
                *part,
                version,
                crc32fast::hash(data),
                data.clone()
            ]);
        }
        ids.extend(change.removed.iter().map(|_| change.id));
        parts.extend(change.removed.iter().copied());
    }
    transaction.put(&tables::RECORDS, written)?;
    if ids.is_empty() {
        return Ok(());
    }
    transaction.write(Query(
        "DELETE FROM records WHERE (holder, part) IN (SELECT * FROM unnest($1::bigint[], $2::bigint[]))",
        values![Value::list(ids), Value::list(parts)],
    ))
}

/// Replaces the keys of those `changes` that have any. A token follows its player from another holder. A
/// code that has been drawn twice stays with the first.
fn save_keys(transaction: &mut OpenTransaction, changes: &[&Change]) -> Result<()> {
    let replaced: Vec<_> = changes
        .iter()
        .filter(|change| change.keys.is_some())
        .map(|change| change.id)
        .collect();
    if replaced.is_empty() {
        return Ok(());
    }
    let (texts, are_tokens, ids, removals): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = changes
        .iter()
        .flat_map(|change| change.keys.iter().flatten().map(|key| (change.id, key)))
        .map(|(id, key)| {
            let removal = key.is_kicked.then_some(keys::name_of(Removal::Kicked));
            (&*key.text, key.is_token, id, removal)
        })
        .collect();
    transaction.write(Query(
        "DELETE FROM keys WHERE holder = ANY ($1) AND role IS NULL AND key NOT IN (SELECT unnest($2::text[]))",
        values![Value::list(replaced), Value::list(texts.clone())],
    ))?;
    transaction.write(Query(
        "INSERT INTO keys (key, is_token, holder, removal) SELECT DISTINCT ON (key) *
         FROM unnest($1::text[], $2::boolean[], $3::bigint[], $4::text[]) AS added (key, is_token, holder, removal)
         ON CONFLICT (key) DO UPDATE SET holder = excluded.holder, removal = excluded.removal
         WHERE keys.is_token AND (keys.holder, keys.removal) IS DISTINCT FROM (excluded.holder, excluded.removal)",
        values![Value::list(texts), Value::list(are_tokens), Value::list(ids), Value::list(removals)],
    ))
}

/// Counts the keys and the bytes of the holders of `changes`. A row and its indexes take about 150.
fn measure(transaction: &mut OpenTransaction, changes: &[&Change]) -> Result<()> {
    transaction.write(Query(
        "UPDATE holders SET (codes, tokens, bytes) = (
             SELECT count(*) FILTER (WHERE NOT is_token), count(*) FILTER (WHERE is_token AND removal IS NULL),
                 150 + 150 * count(*)
                 + (SELECT coalesce(sum(150 + octet_length(data)), 0) FROM records WHERE holder = id)
             FROM keys WHERE holder = id)
         WHERE id = ANY ($1)",
        values![Value::list(changes.iter().map(|change| change.id))],
    ))
}
