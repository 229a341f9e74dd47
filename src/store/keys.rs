//! Where a code or a token leads.

use anyhow::Result;

use super::sql::{Engine, Query, Transaction, values};
use super::{HolderId, HomeworkId};
use crate::rules::Removal;
use crate::school::Date;

/// The roles of the keys that lead to the school's rows.
pub(super) const CODE: &str = "code";
pub(super) const TEACHER: &str = "teacher";
pub(super) const PUPIL: &str = "pupil";
pub(super) const CARD: &str = "card";
/// The last use of a holder that has been ended, and is to be erased at once.
pub(super) const ENDED: u64 = 0;

/// A holder has expired if it was last used at or before the date for its kind.
#[derive(Clone, Copy, Default)]
pub struct Cutoffs {
    pub of_class: Date,
    pub of_others: Date,
}

/// What a key is for.
#[derive(Debug, PartialEq)]
pub enum Found {
    /// A room or a solo place, whose records are to be loaded.
    Live(HolderId),
    Homework(HomeworkId),
    /// A pupil who was taken out.
    Removed(Removal),
    /// Something that has expired, and has yet to be erased.
    Expired,
}

/// What `key` is for, if anything. A card is not found here.
pub fn find(engine: &mut dyn Engine, key: &str, cutoffs: Cutoffs) -> Result<Option<Found>> {
    let mut rows = engine.query(Query(
        "SELECT holder, is_class, used_at, work, removal FROM keys JOIN holders ON id = holder
         WHERE key = $1 AND role IS DISTINCT FROM $2",
        values![key, CARD],
    ))?;
    let Some(mut row) = rows.pop() else {
        return Ok(None);
    };
    let holder = row.take()?;
    let cutoff = if row.take()? {
        cutoffs.of_class
    } else {
        cutoffs.of_others
    };
    let has_expired = row.take::<Date>()? <= cutoff;
    let homework = row
        .take::<Option<u32>>()?
        .map(|number| HomeworkId::new(holder, number));
    Ok(Some(match row.take::<Option<String>>()? {
        _ if has_expired => Found::Expired,
        Some(removal) => Found::Removed(removal_named(&removal)),
        None => homework.map_or(Found::Live(holder), Found::Homework),
    }))
}

/// Deletes a holder's keys, and marks it for erasure. Erasing a large class needs space on the
/// disk, and this does not.
pub(super) fn end(transaction: &mut dyn Transaction, holder: HolderId) -> Result<()> {
    transaction.write(Query("DELETE FROM keys WHERE holder = $1", values![holder]))?;
    transaction.write(Query(
        "UPDATE holders SET used_at = $2 WHERE id = $1",
        values![holder, ENDED],
    ))
}

/// What the database calls `removal`.
pub(super) fn name_of(removal: Removal) -> &'static str {
    if removal == Removal::Kicked {
        "kicked"
    } else {
        "erased"
    }
}

/// The removal that the database calls `name`.
pub(super) fn removal_named(name: &str) -> Removal {
    if name == name_of(Removal::Kicked) {
        Removal::Kicked
    } else {
        Removal::Erased
    }
}
