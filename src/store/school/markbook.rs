//! Reads a class's markbook, a page at a time, so that no class holds up the others for long.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::rows::{LESSON, REVIEW};
use super::{Dates, LoadError, homework, lessons};
use crate::school::markbook::Column;
use crate::school::{Group, Heading, Name, PupilNumber};
use crate::store::sql::{Query, Row, Transaction, values};
use crate::store::{HolderId, HomeworkId};

/// A page ends with the column that takes it past this many attempts. A usual year has a third as
/// many.
const PAGE_SIZE: usize = 100_000;

/// Which columns are wanted: those of one homework, those of one week, or else all that have opened.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Selection {
    pub work: Option<u32>,
    pub week: Option<u32>,
    /// The `next` of the page before.
    #[serde(default)]
    pub from: u64,
}

/// Some columns, in no order, and the pupils who have cards or are in them.
#[derive(Serialize)]
pub struct Page {
    pub pupils: Vec<Pupil>,
    pub columns: Vec<Column>,
    /// Where the next page begins, if there is one. It is too large a number for JavaScript.
    pub next: Option<String>,
}

/// A row of the markbook.
#[derive(Serialize)]
pub struct Pupil {
    pub number: PupilNumber,
    name: Option<Name>,
    id: Option<String>,
    group: Group,
    is_guest: bool,
    has_card: bool,
    /// The other classes of the desk that they have been in, with their number in each.
    elsewhere: BTreeMap<HolderId, PupilNumber>,
}

/// A page of the markbook of `class`, for a teacher who may have shown the link of its `desk`.
pub fn load(
    transaction: &mut dyn Transaction,
    class: HolderId,
    desk: Option<HolderId>,
    selection: Selection,
    dates: Dates,
) -> Result<Result<Page, LoadError>> {
    let mut pupils = load_pupils(transaction, class, desk)?;
    let numbers = HashMap::from_iter(pupils.iter().map(|(&id, pupil)| (id, pupil.number)));
    let [rows] = transaction.read_each([Query(
        "SELECT id, kind = $2, number, date, coalesce(title, '') FROM work LEFT JOIN assignments ON assignments.work = id
         WHERE work.class = $1 AND id >= $3 AND kind <> $7 AND (kind <> $2 AND number = $4 OR week = $5 OR $4 IS NULL AND $5 IS NULL
             AND (opens <= $6 OR EXISTS (SELECT 1 FROM participants WHERE participants.work = work.id)))
         ORDER BY id",
        values![class, LESSON, selection.from, selection.work, selection.week, dates.now, REVIEW],
    )])?;
    let mut columns = Vec::new();
    let mut size = 0;
    let mut next = None;
    for mut row in rows {
        let id: u64 = row.take()?;
        if size > PAGE_SIZE {
            next = Some(id.to_string());
            break;
        }
        match load_column(transaction, class, row, &numbers, dates)? {
            Ok(column) => {
                size += column.size();
                columns.push(column);
            }
            Err(error) => return Ok(Err(error)),
        }
    }
    let marked: BTreeSet<_> = columns
        .iter()
        .flat_map(|column| column.cells.keys())
        .collect();
    pupils.retain(|_, pupil| pupil.has_card || marked.contains(&pupil.number));
    let mut pupils: Vec<_> = pupils.into_values().collect();
    pupils.sort_by_key(|pupil| pupil.number);
    Ok(Ok(Page {
        pupils,
        columns,
        next,
    }))
}

/// The column for the work of `class` in the rest of `row`. `numbers` has the number for each pupil's id.
fn load_column(
    transaction: &mut dyn Transaction,
    class: HolderId,
    mut row: Row,
    numbers: &HashMap<u64, PupilNumber>,
    dates: Dates,
) -> Result<Result<Column, LoadError>> {
    let is_lesson: bool = row.take()?;
    let number = row.take()?;
    if is_lesson {
        let heading = Heading {
            number,
            date: row.take()?,
            title: row.take()?,
            ..Heading::default()
        };
        let lesson = lessons::load_one(transaction, class, &heading, numbers)?;
        return Ok(Ok(Column::of_lesson(lesson)));
    }
    let loaded = homework::load_whole(
        transaction,
        HomeworkId::new(class, number),
        false,
        dates.cutoff,
    )?;
    Ok(loaded.map(|homework| homework.column(number, dates.now)))
}

/// Every pupil of `class` by their id, with their places in the other classes of any `desk`.
fn load_pupils(
    transaction: &mut dyn Transaction,
    class: HolderId,
    desk: Option<HolderId>,
) -> Result<HashMap<u64, Pupil>> {
    let [rows, places] = transaction.read_each([
        Query(
            "SELECT id, number, name, school_id, group_number, child IS NULL,
                 EXISTS (SELECT 1 FROM keys WHERE pupil = id AND role = 'card')
             FROM pupils WHERE class = $1 AND NOT is_erased",
            values![class],
        ),
        Query(
            "SELECT own.id, other.class, other.number
             FROM pupils AS own JOIN pupils AS other ON other.child = own.child AND other.class <> own.class
                 JOIN classes ON classes.id = other.class JOIN holders ON holders.id = other.class
             WHERE own.class = $1 AND desk = $2 AND used_at > 0",
            values![class, desk],
        ),
    ])?;
    let mut pupils = HashMap::new();
    for mut row in rows {
        let id: u64 = row.take()?;
        let pupil = Pupil {
            number: row.take()?,
            name: row.take::<Option<String>>()?.map(Name::unchecked),
            id: row.take()?,
            group: row.take()?,
            is_guest: row.take()?,
            has_card: row.take()?,
            elsewhere: BTreeMap::new(),
        };
        pupils.insert(id, pupil);
    }
    for mut row in places {
        if let Some(pupil) = pupils.get_mut(&row.take()?) {
            pupil.elsewhere.insert(row.take()?, row.take()?);
        }
    }
    Ok(pupils)
}
