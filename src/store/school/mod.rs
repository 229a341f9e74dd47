//! The school's rows: `desks` with their `lists` and `recordings`, `classes` with their `rosters` and `plans`, and
//! the pupils' `homework` and `lessons`, which make the `markbook` and each pupil's `review`. Their SQL is the same
//! on both engines. Every call waits for the database.

pub mod classes;
pub mod desks;
mod homework;
mod lessons;
pub mod lists;
pub mod markbook;
mod merging;
pub mod overview;
pub mod plans;
pub mod recordings;
pub mod review;
mod review_listings;
pub mod rosters;
mod rows;

use anyhow::Result;

use super::HolderId;
use super::sql::{Query, Transaction, Value, values};
use crate::homework::Homework;
use crate::school::Date;

pub use homework::{add_homework, add_to_class, change_homework, load_homework, teachers_token};
pub(super) use lessons::NewRows;
pub use lessons::load_lessons;

/// Homework, or why it cannot be had.
pub type Loaded = Result<Homework, LoadError>;

/// Why a class or its homework cannot be had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoadError {
    Gone,
    Expired,
    /// A newer release has written it.
    TooNew,
}

/// The date of a call, and the last use at or before which a class has expired.
#[derive(Clone, Copy)]
pub struct Dates {
    pub now: Date,
    pub cutoff: Date,
}

impl LoadError {
    /// Fails if what was last used at `used_at` has been ended, or has expired by the `cutoff`.
    fn check(used_at: Date, cutoff: Date) -> Result<(), Self> {
        match used_at {
            Date(super::keys::ENDED) => Err(Self::Gone),
            _ if used_at <= cutoff => Err(Self::Expired),
            _ => Ok(()),
        }
    }
}

/// Keeps every other writer from these `holders` and their rows until the transaction ends. All take their
/// locks first and in one order, so no two wait for each other.
pub(super) fn lock(
    transaction: &mut dyn Transaction,
    holders: impl IntoIterator<Item = HolderId>,
) -> Result<()> {
    transaction.write(Query(
        "SELECT id FROM holders WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE",
        values![Value::list(holders)],
    ))
}

/// Counts `holder` as used at `date`, unless it has been ended. It is to the hour, so that most
/// calls write nothing.
fn note_use(transaction: &mut dyn Transaction, holder: HolderId, date: Date) -> Result<()> {
    let hour = date.0.checked_next_multiple_of(3600).unwrap_or(date.0);
    transaction.write(Query(
        "UPDATE holders SET used_at = $2 WHERE id = $1 AND used_at < $2 AND used_at > 0",
        values![holder, hour],
    ))
}

/// Adds a `holder` that has no records, and was last used at `date`. If there is one, it gets that date.
fn add_holder(
    transaction: &mut dyn Transaction,
    holder: HolderId,
    is_class: bool,
    date: Date,
) -> Result<()> {
    transaction.write(Query(
        "INSERT INTO holders (id, is_class, used_at, clock) VALUES ($1, $2, $3, 0)
         ON CONFLICT (id) DO UPDATE SET used_at = $3",
        values![holder, is_class, date],
    ))
}

/// Keeps the `desk` for as long as a class, now that it has something.
fn keep_long(transaction: &mut dyn Transaction, desk: HolderId) -> Result<()> {
    transaction.write(Query(
        "UPDATE holders SET is_class = true WHERE id = $1 AND NOT is_class",
        values![desk],
    ))
}
