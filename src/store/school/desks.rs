//! Desks as rows: their secrets, and the classes on them.

use anyhow::Result;

use super::classes::{read_code, room_code};
use super::{add_holder, keep_long, lock, note_use};
use crate::code::RoomCode;
use crate::school::Date;
use crate::store::sql::{Engine, Query, Row, Transaction, values};
use crate::store::{Cutoffs, HolderId, keys, tables};
use crate::token::DeskSecret;

/// The most classes with a room on one desk, and the most with homework that is a class of its own.
pub const MAX_CLASSES: u64 = 100;
pub const MAX_HOMEWORK: u64 = 1000;

/// A class in a list of them.
pub struct Summary {
    pub id: HolderId,
    /// The code of its room, or of homework that is a class of its own.
    pub code: Option<RoomCode>,
    /// Its own, or the title of such homework.
    pub name: Option<String>,
    /// Only such homework has one.
    pub due: Option<Date>,
    pub cards: u64,
    /// Whether it has work that its plan has set.
    pub has_weeks: bool,
}

/// Starts a statement whose rows [`read_summary`] takes.
macro_rules! select_summaries {
    () => {
        concat!(
            "SELECT classes.id, coalesce(code, ",
            room_code!(),
            "), coalesce(title, name), due, (SELECT count(*) FROM keys WHERE holder = classes.id AND role = 'card'),
                 EXISTS (SELECT 1 FROM assignments AS own WHERE own.class = classes.id AND own.week IS NOT NULL)
             FROM classes JOIN holders ON holders.id = classes.id
                 LEFT JOIN work ON work.class = classes.id AND NOT has_room LEFT JOIN assignments ON assignments.work = work.id
             WHERE used_at > 0 AND "
        )
    };
}

/// Adds a desk with this `id` and `secret` at `date`. Until it has anything, it is kept only for
/// the short term.
pub fn add(
    transaction: &mut dyn Transaction,
    id: HolderId,
    secret: DeskSecret,
    date: Date,
) -> Result<()> {
    add_holder(transaction, id, false, date)?;
    transaction.put(&tables::DESKS, vec![values![id, false, 0_u64, 0_u64]])?;
    add_secret(transaction, id, secret)
}

/// Adds a `secret` that opens the `desk`.
pub fn add_secret(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    secret: DeskSecret,
) -> Result<()> {
    transaction.put(&tables::DESK_SECRETS, vec![values![secret.hash(), desk]])
}

/// Deletes every secret of the `desk` but this one.
pub fn keep_only_secret(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    secret: DeskSecret,
) -> Result<()> {
    lock(transaction, [desk])?;
    transaction.write(Query(
        "DELETE FROM desk_secrets WHERE desk = $1",
        values![desk],
    ))?;
    add_secret(transaction, desk, secret)
}

/// The desk that `secret` opens, and whether it has expired by the `cutoffs`.
pub fn find(
    engine: &mut dyn Engine,
    secret: DeskSecret,
    cutoffs: Cutoffs,
) -> Result<Option<(HolderId, bool)>> {
    let mut rows = engine.query(Query(
        "SELECT desk, is_class AND used_at <= $2 AND NOT EXISTS (
             SELECT 1 FROM classes JOIN holders AS own ON own.id = classes.id
             WHERE classes.desk = desk_secrets.desk AND own.used_at > $2)
         FROM desk_secrets JOIN holders ON id = desk WHERE hash = $1 AND used_at <> $3",
        values![secret.hash(), cutoffs.of_class, keys::ENDED],
    ))?;
    rows.pop()
        .map(|mut row| Ok((row.take()?, row.take()?)))
        .transpose()
}

/// Counts the `desk` as used at `date`, and deletes the recordings that it no longer needs.
pub fn note_visit(transaction: &mut dyn Transaction, desk: HolderId, date: Date) -> Result<()> {
    note_use(transaction, desk, date)?;
    super::recordings::delete_forgotten(transaction, desk, date)
}

/// The desk of whoever runs the server. The one that is `offered` becomes that, unless there is one that has
/// had anything on it.
pub fn personal(
    transaction: &mut dyn Transaction,
    offered: Option<HolderId>,
) -> Result<Option<HolderId>> {
    let [mut rows] = transaction.read_each([Query(
        "SELECT id, is_class FROM desks JOIN holders USING (id) WHERE is_own AND used_at > 0",
        values![],
    )])?;
    if let Some(mut row) = rows.pop() {
        let id = row.take()?;
        if row.take()? || offered.is_none() {
            return Ok(Some(id));
        }
    }
    if offered.is_some() {
        let update = "UPDATE desks SET is_own = (id = $1) WHERE is_own OR id = $1";
        transaction.write(Query(update, values![offered]))?;
    }
    Ok(offered)
}

/// Whether the `desk` has space for one more class, which `has_room` or is homework.
pub fn has_space(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    has_room: bool,
) -> Result<bool> {
    let [mut rows] = transaction.read_each([Query(
        "SELECT count(*) FROM classes JOIN holders USING (id) WHERE desk = $1 AND has_room = $2 AND used_at > 0",
        values![desk, has_room],
    )])?;
    let count: u64 = rows.pop().map_or(Ok(0), |mut row| row.take())?;
    Ok(count < if has_room { MAX_CLASSES } else { MAX_HOMEWORK })
}

/// Puts an open `class` on the `desk`, with this `name` unless it has one. It `is_adopted`, or was made there.
/// Returns false if it is on another desk.
pub fn put_on(
    transaction: &mut dyn Transaction,
    desk: HolderId,
    class: HolderId,
    name: Option<&str>,
    is_adopted: bool,
) -> Result<bool> {
    // The new revision tells its room that it is a teacher's work.
    transaction.write(Query(
        "UPDATE classes SET desk = $1, name = coalesce(name, $3), is_adopted = $4, revision = revision + 1
         WHERE id = $2 AND desk IS NULL",
        values![desk, class, name, is_adopted],
    ))?;
    keep_long(transaction, desk)?;
    let [rows] = transaction.read_each([has_class_query(desk, class)])?;
    Ok(!rows.is_empty())
}

/// Whether `class` is on the `desk`.
pub fn has_class(engine: &mut dyn Engine, desk: HolderId, class: HolderId) -> Result<bool> {
    Ok(!engine.query(has_class_query(desk, class))?.is_empty())
}

/// The statement that has a row if `class` is on the `desk`.
fn has_class_query(desk: HolderId, class: HolderId) -> Query {
    Query(
        "SELECT id FROM classes JOIN holders USING (id) WHERE desk = $1 AND id = $2 AND used_at > 0",
        values![desk, class],
    )
}

/// The classes on the `desk`, the latest in use first.
pub fn classes(engine: &mut dyn Engine, desk: HolderId) -> Result<Vec<Summary>> {
    let select = concat!(
        select_summaries!(),
        "desk = $1 ORDER BY used_at DESC, classes.id DESC"
    );
    engine
        .query(Query(select, values![desk]))?
        .into_iter()
        .map(read_summary)
        .collect()
}

/// One `class`, if it has a row.
pub fn summary(transaction: &mut dyn Transaction, class: HolderId) -> Result<Option<Summary>> {
    let [mut rows] = transaction.read_each([Query(
        concat!(select_summaries!(), "classes.id = $1"),
        values![class],
    )])?;
    rows.pop().map(read_summary).transpose()
}

/// The summary in `row`.
fn read_summary(mut row: Row) -> Result<Summary> {
    Ok(Summary {
        id: row.take()?,
        code: read_code(&mut row)?,
        name: row.take()?,
        due: row.take()?,
        cards: row.take()?,
        has_weeks: row.take()?,
    })
}
