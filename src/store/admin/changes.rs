//! What `admin` changes. Unlike a teacher's changes, these work on what has expired, and do not put
//! off a class's expiry.

use anyhow::{Context, Result, ensure};

use crate::school::roster::Edit;
use crate::school::{Date, PupilNumber};
use crate::store::school::{self, classes, desks, recordings, rosters};
use crate::store::sql::{Query, Transaction, Value, values};
use crate::store::{HolderId, Key, Part, keys, tables};
use crate::stored;
use crate::token::Token;

/// Erases the pupil with this `number` from `class` at `date`. Their row stays with no name, so that no save brings
/// them back.
pub fn erase_pupil(
    transaction: &mut dyn Transaction,
    class: HolderId,
    number: PupilNumber,
    date: Date,
) -> Result<()> {
    classes::lock_with_desk(transaction, class)?;
    classes::add_row(transaction, class)?;
    let erased = rosters::edit(transaction, class, &Edit::Erase(number), date)?;
    erased
        .ok()
        .map(drop)
        .context("the class has changed meanwhile")
}

/// Erases a class or a desk, and all that belongs to it. A desk's classes are left on none.
pub fn erase_holder(transaction: &mut dyn Transaction, id: HolderId) -> Result<()> {
    school::lock(transaction, [id])?;
    // Attempts are found far faster by their pupils than by their items.
    transaction.write(Query("DELETE FROM pupils WHERE class = $1", values![id]))?;
    transaction.write(Query("DELETE FROM holders WHERE id = $1", values![id]))
}

/// Puts `class` on the `desk`, with the recordings of its words. No link that its teacher had works
/// afterwards, and any room that it has is to take the new `token`.
pub fn hand_over(
    transaction: &mut dyn Transaction,
    class: HolderId,
    desk: HolderId,
    token: Token,
) -> Result<()> {
    school::lock(transaction, [class, desk])?;
    classes::add_row(transaction, class)?;
    let [mut rows] = transaction.read_each([Query(
        "SELECT has_room, desk FROM classes WHERE id = $1",
        values![class],
    )])?;
    let mut row = rows.pop().context("the class has gone")?;
    let has_room: bool = row.take()?;
    let old_desk: Option<HolderId> = row.take()?;
    ensure!(old_desk != Some(desk), "it is on that desk already");
    ensure!(
        desks::has_space(transaction, desk, has_room)?,
        "that desk has as many classes as it may"
    );
    if let Some(old_desk) = old_desk {
        let has_fitted = recordings::copy_for_class(transaction, class, old_desk, desk)?;
        ensure!(
            has_fitted,
            "that desk has no room for the recordings of its words"
        );
    }
    transaction.write(Query(
        "UPDATE classes SET desk = NULL, handover_revision = revision + 1, handover_token = $2 WHERE id = $1",
        values![class, token.to_string()],
    ))?;
    transaction.write(Query(
        "DELETE FROM keys WHERE holder = $1 AND role = $2",
        values![class, keys::TEACHER],
    ))?;
    desks::put_on(transaction, desk, class, None, false).map(drop)
}

/// Gives the room `id` this `record` as one `part`, and just these `keys`.
pub fn rewrite_room(
    transaction: &mut dyn Transaction,
    id: HolderId,
    part: Part,
    record: Vec<u8>,
    keys: Vec<Key>,
) -> Result<()> {
    let row = values![id, part, stored::VERSION, crc32fast::hash(&record), record];
    transaction.put(&tables::RECORDS, vec![row])?;
    transaction.write(Query(
        "DELETE FROM keys WHERE holder = $1 AND role IS NULL AND NOT (key = ANY ($2))",
        values![id, Value::list(keys.iter().map(|key| &*key.text))],
    ))?;
    // Any that is new is the teacher's token.
    let row = |key: Key| {
        values![
            key.text,
            key.is_token,
            id,
            Value::Null,
            Value::Null,
            Value::Null,
            Value::Null
        ]
    };
    transaction.put(&tables::KEYS, keys.into_iter().map(row).collect())
}
