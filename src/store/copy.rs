//! Copies a state file into PostgreSQL.

use anyhow::{Result, ensure};

use super::sql::{Engine, Query, Table, Transaction, Value, values};
use super::tables::*;
use super::{HolderId, Store, StoredAmounts};

/// This many holders are read at once.
const BATCH_SIZE: usize = 16;

/// A table of holders, as PostgreSQL has it.
const HOLDERS: Table = Table {
    name: "holders",
    columns: &[
        ("id", "bigint"),
        ("is_class", "boolean"),
        ("is_casual", "boolean"),
        ("used_at", "bigint"),
        ("clock", "bigint"),
        ("codes", "bigint"),
        ("tokens", "bigint"),
        ("bytes", "bigint"),
    ],
    key_length: 1,
    replaces: false,
    padded_columns: 0,
};

/// The statement that reads a `table` whose rows belong to the work of the holders in `$1`.
macro_rules! of_work {
    ($table:literal) => {
        concat!(
            "SELECT * FROM ",
            $table,
            " WHERE work IN (SELECT id FROM work WHERE class = ANY ($1))"
        )
    };
}

/// Each table after those that it refers to, with the statement that reads its rows for the holders in `$1`.
/// PostgreSQL counts the keys that have a role by itself.
const TABLES: [(&Table, &str); 17] = [
    (
        &HOLDERS,
        "SELECT id, is_class, casual_bytes IS NOT NULL, used_at, clock,
             (SELECT count(*) FROM keys WHERE holder = id AND role IS NULL AND NOT is_token),
             (SELECT count(*) FROM keys WHERE holder = id AND role IS NULL AND is_token AND removal IS NULL),
             (SELECT coalesce(sum(length(data)), 0) FROM records WHERE holder = id)
         FROM holders WHERE id = ANY ($1)",
    ),
    (&RECORDS, "SELECT holder, part, version, checksum, data FROM records WHERE holder = ANY ($1)"),
    (&DESKS, "SELECT * FROM desks WHERE id = ANY ($1)"),
    (&DESK_SECRETS, "SELECT * FROM desk_secrets WHERE desk = ANY ($1)"),
    (&LISTS, "SELECT * FROM lists WHERE desk = ANY ($1)"),
    (&CLASSES, "SELECT * FROM classes WHERE id = ANY ($1)"),
    (&PLANS, "SELECT * FROM plans WHERE class = ANY ($1)"),
    (&PUPILS, "SELECT id, class, number, child, is_erased, merged_into, group_number, joined, aids, school_id, name FROM pupils WHERE class = ANY ($1)"),
    (&KEYS, "SELECT * FROM keys WHERE holder = ANY ($1)"),
    (&WORK, "SELECT * FROM work WHERE class = ANY ($1)"),
    (&ASSIGNMENTS, of_work!("assignments")),
    (&ITEMS, of_work!("items")),
    (&TEAM_SCORES, of_work!("team_scores")),
    (&PARTICIPANTS, of_work!("participants")),
    (&DRILLS, of_work!("drills")),
    (&ATTEMPTS, of_work!("attempts")),
    (&REVIEW_DROPS, "SELECT * FROM review_drops WHERE pupil IN (SELECT id FROM pupils WHERE class = ANY ($1))"),
];

/// Copies all that `from` has into `to`, which must be empty, whole or not at all. Returns how much
/// `to` then has.
pub fn copy(from: &mut dyn Store, to: &mut dyn Store) -> Result<StoredAmounts> {
    let StoredAmounts { codes, tokens, .. } = to.totals()?;
    ensure!(
        codes + tokens == 0,
        "the database has classes or places already"
    );
    let from = from.engine();
    // Desks come first, since classes refer to them.
    let rows = from.query(Query(
        "SELECT id FROM holders WHERE used_at > 0 OR id IN (SELECT desk FROM classes)
         ORDER BY id NOT IN (SELECT id FROM desks)",
        values![],
    ))?;
    let ids = rows
        .into_iter()
        .map(|mut row| row.take())
        .collect::<Result<Vec<_>>>()?;
    to.engine().in_transaction(|to| {
        let log = from.query(Query("SELECT * FROM admin_log", values![]))?;
        to.put(
            &ADMIN_LOG,
            log.into_iter().map(|row| row.0.collect()).collect(),
        )?;
        ids.chunks(BATCH_SIZE)
            .try_for_each(|ids| copy_holders(from, to, ids))
    })?;
    to.totals()
}

/// Copies every row of the holders with these `ids`.
fn copy_holders(from: &mut dyn Engine, to: &mut dyn Transaction, ids: &[HolderId]) -> Result<()> {
    for (table, select) in TABLES {
        let rows = from.query(Query(select, values![Value::list(ids.iter().copied())]))?;
        to.put(table, rows.into_iter().map(|row| row.0.collect()).collect())?;
    }
    copy_recordings(from, to, ids)
}

/// Copies the recordings of the desks among `ids` one by one, since together they may not fit in memory.
fn copy_recordings(
    from: &mut dyn Engine,
    to: &mut dyn Transaction,
    ids: &[HolderId],
) -> Result<()> {
    let keys = from.query(Query(
        "SELECT desk, answer, clue FROM recordings WHERE desk = ANY ($1)",
        values![Value::list(ids.iter().copied())],
    ))?;
    for key in keys {
        let select = "SELECT * FROM recordings WHERE desk = $1 AND answer = $2 AND clue = $3";
        let rows = from.query(Query(select, key.0.collect()))?;
        to.put(
            &RECORDINGS,
            rows.into_iter().map(|row| row.0.collect()).collect(),
        )?;
        // A write waits in memory until the next read.
        to.read(Vec::new())?;
    }
    Ok(())
}
