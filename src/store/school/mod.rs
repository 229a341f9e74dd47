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
pub mod rosters;
mod rows;

use std::collections::BTreeMap;

use anyhow::Result;

use self::homework::open_tests;
use super::HolderId;
use super::sql::{Engine, Query, Transaction, Value, values};
use crate::homework::{Homework, Needs};
use crate::room::StoredLessons;
use crate::school::{Date, Subject};

pub use homework::{HomeworkId, add as add_homework, add_to_class, teachers_token};
pub(super) use lessons::NewRows;

/// Homework, or why it cannot be had.
pub type Loaded = Result<Homework, Missing>;

/// Why a class or its homework cannot be had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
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

impl Missing {
    /// Fails if what was last used at `used_at` has been ended, or has expired by the `cutoff`.
    fn check(used_at: Date, cutoff: Date) -> Result<(), Self> {
        match used_at {
            Date(super::keys::ENDED) => Err(Self::Gone),
            _ if used_at <= cutoff => Err(Self::Expired),
            _ => Ok(()),
        }
    }
}

/// The pupils' work. A lesson's rounds are not written here, but with its room, by
/// [`Store::save`](super::Store::save).
pub trait School {
    /// Loads what is `needed` of each homework, has `change` change it, and commits the result. No two may
    /// be of one class. Nobody else changes those classes meanwhile.
    fn change_homework(
        &mut self,
        needed: &BTreeMap<HomeworkId, Needs>,
        dates: Dates,
        change: &mut dyn FnMut(&mut BTreeMap<HomeworkId, Loaded>),
    ) -> Result<()>;

    /// All of one homework, without the boards in play.
    fn homework(&mut self, id: HomeworkId, dates: Dates) -> Result<Loaded>;

    /// What a report on `subject` needs of a class's lessons.
    fn lessons(&mut self, class: HolderId, subject: Subject) -> Result<StoredLessons>;
}

impl School for dyn Engine + '_ {
    fn change_homework(
        &mut self,
        needed: &BTreeMap<HomeworkId, Needs>,
        dates: Dates,
        change: &mut dyn FnMut(&mut BTreeMap<HomeworkId, Loaded>),
    ) -> Result<()> {
        self.together(|transaction| {
            lock(transaction, needed.keys().map(|id| id.class))?;
            let mut queries = Vec::new();
            for (&id, needs) in needed {
                queries.push(open_tests::query(id.class, dates.now));
                queries.extend(homework::queries(id, needs, true));
            }
            let mut results = transaction.read(queries)?.into_iter();
            let mut before = BTreeMap::new();
            for (&id, needs) in needed {
                let tests = open_tests::read(results.next().unwrap_or_default())?;
                let mut loaded = homework::load(&mut results, needs, dates.cutoff)?;
                if let Ok(homework) = &mut loaded
                    && !homework.assignment.is_test()
                {
                    homework.open_tests = tests;
                }
                before.insert(id, loaded);
            }
            let mut after = before.clone();
            change(&mut after);
            for (&id, after) in &after {
                if let (Some(Ok(before)), Ok(after)) = (before.get(&id), after) {
                    note_use(transaction, id.class, after.last_use(dates.now))?;
                    homework::save(transaction, id, Some(before), after)?;
                }
            }
            Ok(())
        })
    }

    fn homework(&mut self, id: HomeworkId, dates: Dates) -> Result<Loaded> {
        self.together(|own| homework::load_whole(own, id, false, dates.cutoff))
    }

    fn lessons(&mut self, class: HolderId, subject: Subject) -> Result<StoredLessons> {
        self.together(|transaction| lessons::load(transaction, class, subject))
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

/// Has the term of a `holder` run from `date`, unless it has been ended. It is to the hour, so that most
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
