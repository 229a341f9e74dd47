//! A desk's recordings. Each is of an entry, so it goes wherever that is copied: into other lists, work and reviews.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use super::{keep_long, lock};
use crate::school::plan::{Entry, Plan};
use crate::school::{Date, Sound};
use crate::store::sql::{Engine, Query, Row, Transaction, values};
use crate::store::{HolderId, tables};
use crate::text;

/// The most that one desk's recordings take, which is 70 minutes of sound.
pub const MAX_BYTES: u64 = 128 << 20;
/// The most recordings on one desk.
const MAX_RECORDINGS: u64 = 5000;
/// A recording that nothing uses any more is kept for this long, since deleting a list can be
/// undone.
const GRACE: Duration = Duration::from_secs(86_400);

/// As much of a list's document as says which entries it has.
#[derive(Default, Deserialize)]
struct List {
    rows: Vec<ListRow>,
}

/// One of those entries.
#[derive(Deserialize)]
struct ListRow {
    puzzle: String,
    clue: String,
}

/// The statement for the ids of the items of `work` that the desk of its `class` has recordings of.
pub(super) fn items_of(class: HolderId, work: u64) -> Query {
    Query(
        "SELECT id FROM items WHERE work = $2 AND EXISTS (SELECT 1 FROM recordings
             WHERE desk = (SELECT desk FROM classes WHERE classes.id = $1)
                 AND recordings.answer = items.answer AND recordings.clue = items.clue)",
        values![class, work],
    )
}

/// The entries that the `desk` has recordings of.
pub fn entries(engine: &mut dyn Engine, desk: HolderId) -> Result<Vec<Entry>> {
    let rows = engine.query(Query(
        "SELECT answer, clue FROM recordings WHERE desk = $1",
        values![desk],
    ))?;
    rows.into_iter()
        .map(|mut row| take_entry(&mut row))
        .collect()
}

/// The entry that comes next in `row`.
fn take_entry(row: &mut Row) -> Result<Entry> {
    Ok((row.take()?, row.take()?))
}

/// The file for an entry on the desk that `holder` is, or whose class it is.
pub fn load(
    engine: &mut dyn Engine,
    holder: HolderId,
    (answer, clue): Entry,
) -> Result<Option<Vec<u8>>> {
    let mut rows = engine.query(Query(
        "SELECT sound FROM recordings
         WHERE desk = coalesce((SELECT desk FROM classes WHERE id = $1), $1) AND answer = $2 AND clue = $3",
        values![holder, answer, clue],
    ))?;
    rows.pop().map(|mut row| row.take()).transpose()
}

/// Saves `sound` for an entry on the `desk` at `date`, in place of any other. Returns how many
/// bytes that has added, or `None` if the desk has no room.
pub fn save(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    entry: Entry,
    sound: Sound,
    date: Date,
) -> Result<Option<u64>> {
    lock(transaction, [desk])?;
    let sound = sound.into_bytes();
    let bytes = sound.len() as u64;
    let mut added = growth(transaction, desk, &entry, bytes)?;
    if added.is_none() {
        sweep(transaction, desk, date, Duration::ZERO)?;
        added = growth(transaction, desk, &entry, bytes)?;
    }
    if added.is_some() {
        let row = values![desk, entry.0, entry.1, None::<Date>, sound];
        transaction.put(&tables::RECORDINGS, vec![row])?;
        measure(transaction, desk)?;
        keep_long(transaction, desk)?;
    }
    Ok(added)
}

/// What the `desk` would grow by with a recording of this many `bytes` for `entry`, if it has room
/// for that.
fn growth(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    entry: &Entry,
    bytes: u64,
) -> Result<Option<u64>> {
    let [mut rows] = transaction.read_each([Query(
        "SELECT sound_bytes, (SELECT count(*) FROM recordings WHERE desk = $1),
             (SELECT CAST(length(sound) AS bigint) FROM recordings WHERE desk = $1 AND answer = $2 AND clue = $3)
         FROM desks WHERE id = $1",
        values![desk, &*entry.0, &*entry.1],
    )])?;
    let Some(mut row) = rows.pop() else {
        return Ok(None);
    };
    let all_bytes: u64 = row.take()?;
    let count: u64 = row.take()?;
    let old_bytes: Option<u64> = row.take()?;
    let added = bytes.saturating_sub(old_bytes.unwrap_or(0));
    let has_room =
        all_bytes + added <= MAX_BYTES && (old_bytes.is_some() || count < MAX_RECORDINGS);
    Ok(has_room.then_some(added))
}

/// Gives the desk `to` the recordings that the desk `from` has of the words of `class`, where it has none of its
/// own. Returns whether it has room for them.
pub fn copy_for_class(
    transaction: &mut dyn Transaction,
    class: HolderId,
    from: HolderId,
    to: HolderId,
) -> Result<bool> {
    for (answer, clue) in entries_in_use(transaction, class)? {
        transaction.write(Query(
            "INSERT INTO recordings (desk, answer, clue, sound)
             SELECT CAST($2 AS bigint), answer, clue, sound FROM recordings WHERE desk = $1 AND answer = $3 AND clue = $4
             ON CONFLICT (desk, answer, clue) DO UPDATE SET unused_since = NULL",
            values![from, to, answer, clue],
        ))?;
    }
    measure(transaction, to)?;
    let [full] = transaction.read_each([Query(
        "SELECT id FROM desks WHERE id = $1 AND (sound_bytes > $2 OR (SELECT count(*) FROM recordings WHERE desk = $1) > $3)",
        values![to, MAX_BYTES, MAX_RECORDINGS],
    )])?;
    Ok(full.is_empty())
}

/// Deletes the recordings of these `entries` from the `desk`.
pub fn delete(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    entries: Vec<Entry>,
) -> Result<()> {
    lock(transaction, [desk])?;
    for (answer, clue) in entries {
        transaction.write(Query(
            "DELETE FROM recordings WHERE desk = $1 AND answer = $2 AND clue = $3",
            values![desk, answer, clue],
        ))?;
    }
    measure(transaction, desk)
}

/// Notes what the recordings of the `desk` take.
fn measure(transaction: &mut dyn Transaction, desk: HolderId) -> Result<()> {
    transaction.write(Query(
        "UPDATE desks SET sound_bytes = (SELECT coalesce(sum(length(sound)), 0) FROM recordings WHERE desk = $1)
         WHERE id = $1",
        values![desk],
    ))
}

/// Marks the recordings that nothing on the `desk` uses at `date`. They are deleted later, unless
/// something uses them by then.
pub fn forget_unused(transaction: &mut dyn Transaction, desk: HolderId, date: Date) -> Result<()> {
    sweep(transaction, desk, date, GRACE)
}

/// Deletes those whose time has come at `date`.
pub(super) fn delete_forgotten(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    date: Date,
) -> Result<()> {
    let [due] = transaction.read_each([Query(
        "SELECT desk FROM recordings WHERE desk = $1 AND unused_since <= $2 LIMIT 1",
        values![desk, date.0.saturating_sub(GRACE.as_secs())],
    )])?;
    if due.is_empty() {
        return Ok(());
    }
    lock(transaction, [desk])?;
    sweep(transaction, desk, date, GRACE)
}

/// Notes which recordings no list or work of the `desk` has at `date`, and deletes those that have had this `grace`.
fn sweep(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    date: Date,
    grace: Duration,
) -> Result<()> {
    let [recordings] = transaction.read_each([Query(
        "SELECT answer, clue, unused_since FROM recordings WHERE desk = $1",
        values![desk],
    )])?;
    if recordings.is_empty() {
        return Ok(());
    }
    let in_use = entries_in_use(transaction, desk)?;
    let mut unused = Vec::new();
    for mut row in recordings {
        let entry = take_entry(&mut row)?;
        let noted: Option<Date> = row.take()?;
        let since = (!in_use.contains(&entry)).then(|| noted.unwrap_or(date));
        if since.is_some_and(|since| since + grace <= date) {
            unused.push(entry);
        } else if since != noted {
            transaction.write(Query(
                "UPDATE recordings SET unused_since = $4 WHERE desk = $1 AND answer = $2 AND clue = $3",
                values![desk, entry.0, entry.1, since],
            ))?;
        }
    }
    delete(transaction, desk, unused)
}

/// The entries of all the lists, plans and work of `holder`, which is a desk or a class.
fn entries_in_use(transaction: &mut dyn Transaction, holder: HolderId) -> Result<HashSet<Entry>> {
    let [items, lists, plans] = transaction.read_each([
        Query(
            "SELECT DISTINCT answer, clue FROM classes JOIN work ON work.class = classes.id JOIN items ON items.work = work.id
             WHERE desk = $1 OR classes.id = $1",
            values![holder],
        ),
        Query("SELECT document FROM lists WHERE desk = $1", values![holder]),
        Query("SELECT document FROM plans JOIN classes ON id = class WHERE desk = $1 OR id = $1", values![holder]),
    ])?;
    let mut entries = Vec::new();
    for mut row in items {
        entries.push(take_entry(&mut row)?);
    }
    for mut row in lists {
        let list: List = serde_json::from_str(&row.take::<String>()?).unwrap_or_default();
        entries.extend(list.rows.into_iter().map(|row| (row.puzzle, row.clue)));
    }
    for mut row in plans {
        let plan: Plan = serde_json::from_str(&row.take::<String>()?)?;
        entries.extend(
            plan.weeks
                .into_iter()
                .flat_map(|week| week.lists.into_values().flatten()),
        );
    }
    Ok(entries
        .iter()
        .map(|(answer, clue)| (text::tidy(answer), text::tidy(clue)))
        .collect::<HashSet<_>>())
}
