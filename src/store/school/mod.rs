//! The school's rows: classes, pupils, work, items and attempts. Their SQL is the same on both engines.

mod homework;
mod lessons;
mod rows;

use std::collections::BTreeMap;

use anyhow::Result;

use super::HolderId;
use super::sql::{Engine, Query, values};
use crate::homework::{Homework, Needs};
use crate::school::{Date, Heading, Subject, Work};

pub(super) use homework::save as save_homework;
pub(super) use lessons::NewRows;

/// A class's homework, or why it cannot be had.
pub type Loaded = Result<Homework, Missing>;

/// Why a class's homework cannot be had.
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

/// The school's rows. Every call waits for the database. A lesson's rounds are not written here, but
/// with its room, by [`Store::save`](super::Store::save).
pub trait School {
    /// Loads what is `needed` of each class's homework, has `change` change or make it, and commits the
    /// result. Nobody else changes those classes meanwhile.
    fn change_homework(
        &mut self,
        needed: &BTreeMap<HolderId, Needs>,
        dates: Dates,
        change: &mut dyn FnMut(&mut BTreeMap<HolderId, Loaded>),
    ) -> Result<()>;

    /// All of a class's homework, without the boards in play.
    fn homework(&mut self, class: HolderId, dates: Dates) -> Result<Loaded>;

    /// The headings of all of a class's lessons, and those lessons that are the `subject`.
    fn lessons(&mut self, class: HolderId, subject: Subject) -> Result<(Vec<Heading>, Vec<Work>)>;
}

impl School for dyn Engine + '_ {
    fn change_homework(
        &mut self,
        needed: &BTreeMap<HolderId, Needs>,
        dates: Dates,
        change: &mut dyn FnMut(&mut BTreeMap<HolderId, Loaded>),
    ) -> Result<()> {
        self.together(|transaction| {
            // In the order of their ids, so that two nodes never wait for each other.
            for &class in needed.keys() {
                let lock = "SELECT id FROM classes WHERE id = $1 FOR NO KEY UPDATE";
                transaction.write(Query(lock, values![class]))?;
            }
            let queries = needed
                .iter()
                .flat_map(|(&class, needs)| homework::queries(class, needs, true));
            let mut results = transaction.read(queries.collect())?.into_iter();
            let mut before = BTreeMap::new();
            for (&class, needs) in needed {
                before.insert(class, homework::load(&mut results, needs, dates.cutoff)?);
            }
            let mut after = before.clone();
            change(&mut after);
            for (class, after) in &after {
                let before = before.get(class).and_then(|own| own.as_ref().ok());
                if let Ok(after) = after {
                    homework::save(
                        transaction,
                        *class,
                        before,
                        after,
                        after.last_use(dates.now),
                    )?;
                }
            }
            Ok(())
        })
    }

    fn homework(&mut self, class: HolderId, dates: Dates) -> Result<Loaded> {
        let needs = Needs {
            everyone: true,
            ..Needs::default()
        };
        let results = self.together(|own| own.read(homework::queries(class, &needs, false)))?;
        homework::load(&mut results.into_iter(), &needs, dates.cutoff)
    }

    fn lessons(&mut self, class: HolderId, subject: Subject) -> Result<(Vec<Heading>, Vec<Work>)> {
        self.together(|transaction| lessons::load(transaction, class, subject))
    }
}
