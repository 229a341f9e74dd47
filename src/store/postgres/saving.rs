//! Saves a batch. Each statement takes arrays, so there are as few for a thousand holders as for one.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::connection::Database;
use super::{array, ids_in};
use crate::store::{Batch, Change, HolderId};

/// Saves what `batch` has of the holders whose owner is `owner`, and returns the others that it changes.
/// Any whose size may have changed is added to the `unmeasured`.
pub fn save(
    database: &mut Database,
    batch: &Batch,
    owner: Option<i64>,
    unmeasured: &mut BTreeSet<HolderId>,
) -> Result<Vec<HolderId>> {
    let owned = lock_owned(database, batch, owner)?;
    let (changes, lost): (Vec<_>, Vec<_>) = batch
        .changes
        .iter()
        .partition(|change| owned.contains(&change.id));
    let has_records = save_records(database, &changes)?;
    if save_keys(database, &changes)? || has_records {
        unmeasured.extend(changes.iter().map(|change| change.id));
    }
    if !batch.still_in_use.is_empty() {
        database.query(
            "UPDATE holders SET used_at = $3, clock = $4 WHERE id = ANY ($1) AND owner IS NOT DISTINCT FROM $2",
            &[&array(batch.still_in_use.iter().copied()), &owner, &batch.date.cast_signed(), &batch.clock.cast_signed()],
        )?;
    }
    if !batch.ended.is_empty() {
        database.query(
            "DELETE FROM holders WHERE id = ANY ($1) AND owner IS NOT DISTINCT FROM $2",
            &[&array(batch.ended.iter().copied()), &owner],
        )?;
    }
    Ok(lost.iter().map(|change| change.id).collect())
}

/// Adds the batch's new holders, and dates those that are still `owner`'s. It returns those, which
/// nobody can take until the transaction ends.
fn lock_owned(
    database: &mut Database,
    batch: &Batch,
    owner: Option<i64>,
) -> Result<HashSet<HolderId>> {
    if batch.changes.is_empty() {
        return Ok(HashSet::new());
    }
    let new = batch.changes.iter().filter(|change| change.is_new);
    let (ids, terms): (Vec<_>, Vec<_>) = new
        .map(|change| (change.id.cast_signed(), change.is_long_term))
        .collect();
    if !ids.is_empty() {
        database.query(
            "INSERT INTO holders (id, is_long_term, owner) SELECT *, $3::bigint FROM unnest($1::bigint[], $2::boolean[])
             ON CONFLICT DO NOTHING",
            &[&ids, &terms, &owner],
        )?;
    }
    let dated = |own: &Change| {
        (
            own.id.cast_signed(),
            own.is_casual,
            batch.date.max(own.used_until).cast_signed(),
        )
    };
    let (ids, casual, dates): (Vec<_>, Vec<_>, Vec<_>) = batch.changes.iter().map(dated).collect();
    let owned = database.query(
        "UPDATE holders SET is_casual = change.is_casual, used_at = change.date, clock = $4
         FROM unnest($1::bigint[], $2::boolean[], $3::bigint[]) AS change (id, is_casual, date)
         WHERE holders.id = change.id AND owner IS NOT DISTINCT FROM $5 RETURNING holders.id",
        &[&ids, &casual, &dates, &batch.clock.cast_signed(), &owner],
    )?;
    Ok(HashSet::from_iter(ids_in(&owned)?))
}

/// Writes and removes the records of `changes`, and returns whether there were any.
fn save_records(database: &mut Database, changes: &[&Change]) -> Result<bool> {
    let mut seen = HashSet::new();
    // One statement cannot write a row twice, and the last is the one that counts.
    let (ids, parts, checksums, records): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = changes
        .iter()
        .flat_map(|change| {
            change
                .written
                .iter()
                .rev()
                .map(|written| (change.id, written))
        })
        .filter(|(id, (part, _))| seen.insert((*id, *part)))
        .map(|(id, (part, data))| {
            (
                id.cast_signed(),
                i64::from(*part),
                i64::from(crc32fast::hash(data)),
                data,
            )
        })
        .collect();
    if !ids.is_empty() {
        database.query(
            "INSERT INTO records (holder, part, checksum, data)
             SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bytea[])
             ON CONFLICT (holder, part) DO UPDATE SET checksum = excluded.checksum, data = excluded.data",
            &[&ids, &parts, &checksums, &records],
        )?;
    }
    let (ids, parts): (Vec<_>, Vec<_>) = changes
        .iter()
        .flat_map(|change| {
            change
                .removed
                .iter()
                .map(|&part| (change.id.cast_signed(), i64::from(part)))
        })
        .collect();
    if !ids.is_empty() {
        database.query(
            "DELETE FROM records WHERE (holder, part) IN (SELECT * FROM unnest($1::bigint[], $2::bigint[]))",
            &[&ids, &parts],
        )?;
    }
    Ok(!records.is_empty() || !ids.is_empty())
}

/// Removes and adds the keys of `changes`, and returns whether there were any. A token follows its
/// player from another holder. A code that has been drawn twice stays with the first.
fn save_keys(database: &mut Database, changes: &[&Change]) -> Result<bool> {
    let replaced = array(
        changes
            .iter()
            .filter(|change| change.keys.is_some())
            .map(|change| change.id),
    );
    let removed = Vec::from_iter(changes.iter().flat_map(|change| &change.removed_keys));
    let (texts, are_tokens, ids, parts): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = changes
        .iter()
        .flat_map(|change| {
            change
                .keys
                .iter()
                .flatten()
                .chain(&change.added_keys)
                .map(|key| (change.id, key))
        })
        .map(|(id, key)| {
            (
                &key.text,
                key.is_token,
                id.cast_signed(),
                key.part.map(i64::from),
            )
        })
        .collect();
    let has_removals = !replaced.is_empty() || !removed.is_empty();
    if has_removals {
        database.query(
            "DELETE FROM keys WHERE key = ANY ($2) OR holder = ANY ($1) AND key NOT IN (SELECT unnest($3::text[]))",
            &[&replaced, &removed, &texts],
        )?;
    }
    if !texts.is_empty() {
        database.query(
            "INSERT INTO keys (key, is_token, holder, part) SELECT DISTINCT ON (key) *
             FROM unnest($1::text[], $2::boolean[], $3::bigint[], $4::bigint[]) AS added (key, is_token, holder, part)
             ON CONFLICT (key) DO UPDATE SET holder = excluded.holder
             WHERE keys.is_token AND keys.holder != excluded.holder",
            &[&texts, &are_tokens, &ids, &parts],
        )?;
    }
    Ok(has_removals || !texts.is_empty())
}

/// Counts the keys and the bytes of the holders with these `ids`. A row and its indexes take about 150.
pub fn measure(database: &mut Database, ids: BTreeSet<HolderId>) -> Result<()> {
    database.query(
        "UPDATE holders SET (codes, tokens, bytes) = (
             SELECT count(*) FILTER (WHERE NOT is_token), count(*) FILTER (WHERE is_token), 150 + 150 * count(*)
                 + (SELECT coalesce(sum(150 + octet_length(data)), 0) FROM records WHERE holder = id)
             FROM keys WHERE holder = id)
         WHERE id = ANY ($1)",
        &[&array(ids)],
    )?;
    Ok(())
}
