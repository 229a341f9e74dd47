//! What is read only to be listed: a pupil's work and marks, and a class's homework and guests.

use std::collections::BTreeMap;

use anyhow::Result;

use super::rows::{self, PRACTICE, pupil_id};
use crate::drill::Drill;
use crate::homework::{LISTED_FOR, Listing};
use crate::school::{Date, Item, Name, PupilNumber};
use crate::store::HolderId;
use crate::store::sql::{Query, Row, Transaction, Value, values};

/// A pupil is shown so much homework at most, the latest.
const MOST_LISTED: u64 = 50;
/// A teacher is shown so many guests at most, the latest.
const MOST_GUESTS: u64 = 2500;

/// Starts a statement whose rows [`read_listing`] takes, for the homework of the class `$1`.
macro_rules! select_listings {
    () => {
        "SELECT id, number, title, due, (SELECT count(*) FROM items WHERE items.work = work.id AND NOT is_removed),
             (SELECT count(*) FROM drills WHERE drills.work = id AND last_work IS NOT NULL)
         FROM work JOIN assignments ON assignments.work = id WHERE class = $1 AND kind = $2 "
    };
}

/// A guest who has done something, and when they last did.
pub struct Guest {
    pub number: PupilNumber,
    pub name: Option<Name>,
    pub date: Date,
}

/// How a pupil did in one lesson or homework, at their first attempts.
pub struct Mark {
    pub class_name: Option<String>,
    pub is_lesson: bool,
    pub title: Option<String>,
    pub date: Date,
    pub right: u64,
    pub tried: u64,
    pub words: u64,
}

/// All the homework of `class`, the latest first.
pub fn homework(transaction: &mut dyn Transaction, class: HolderId) -> Result<Vec<Listing>> {
    let [rows] = transaction.read_each([Query(
        concat!(select_listings!(), "ORDER BY number DESC"),
        values![class, PRACTICE],
    )])?;
    rows.into_iter()
        .map(|row| Ok(read_listing(row)?.1))
        .collect()
}

/// The homework that is set at `date` for the `pupil` of `class`, the first to be due first.
pub fn homework_for(
    transaction: &mut dyn Transaction,
    class: HolderId,
    pupil: PupilNumber,
    date: Date,
) -> Result<Vec<Listing>> {
    let [rows] = transaction.read_each([Query(
        concat!(
            select_listings!(),
            "AND (due > $3 OR date > $3) ORDER BY number DESC LIMIT $4"
        ),
        values![class, PRACTICE, date - LISTED_FOR, MOST_LISTED],
    )])?;
    let listed = rows
        .into_iter()
        .map(read_listing)
        .collect::<Result<Vec<_>>>()?;
    let ids = || Value::list(listed.iter().map(|(id, _)| *id));
    let [items, attempts] = transaction.read_each([
        Query("SELECT work, id FROM items WHERE work = ANY ($1) AND NOT is_removed", values![ids()]),
        Query(
            "SELECT work, pupil, item, deal, date, '', is_right, is_solved, misses, points, team FROM attempts
             WHERE work = ANY ($1) AND pupil = $2 ORDER BY deal",
            values![ids(), pupil_id(class, pupil)],
        ),
    ])?;
    let mut drills = BTreeMap::<u64, (Vec<Item>, Drill)>::new();
    for mut row in items {
        let (items, _) = drills.entry(row.take()?).or_default();
        items.push(Item {
            id: row.take()?,
            ..Item::default()
        });
    }
    for mut row in attempts {
        let (_, drill) = drills.entry(row.take()?).or_default();
        drill.attempts.push(rows::read_attempt(row)?);
    }
    let mut listings = Vec::new();
    for (id, listing) in listed {
        let (items, drill) = drills.remove(&id).unwrap_or_default();
        let left = Some(drill.progress(&items).left);
        listings.push(Listing {
            left,
            started: None,
            ..listing
        });
    }
    listings.sort_by_key(|own| (own.due, own.number));
    Ok(listings)
}

/// The id of the homework in `row`, and its listing for its teacher.
fn read_listing(mut row: Row) -> Result<(u64, Listing)> {
    let id = row.take()?;
    let listing = Listing {
        number: row.take()?,
        title: row.take()?,
        due: row.take()?,
        words: row.take()?,
        started: row.take()?,
        left: None,
    };
    Ok((id, listing))
}

/// The guests of `class` who have done anything, in the order in which they came.
pub fn guests(transaction: &mut dyn Transaction, class: HolderId) -> Result<Vec<Guest>> {
    let [rows] = transaction.read_each([Query(
        "SELECT pupils.number, name, max(coalesce(last_work, date)) AS latest
         FROM pupils JOIN participants ON participants.pupil = pupils.id JOIN work ON work.id = participants.work
             LEFT JOIN drills ON drills.work = work.id AND drills.pupil = pupils.id
         WHERE pupils.class = $1 AND child IS NULL AND (kind <> $2 OR last_work IS NOT NULL)
         GROUP BY pupils.number, name ORDER BY latest DESC LIMIT $3",
        values![class, PRACTICE, MOST_GUESTS],
    )])?;
    let mut guests = Vec::new();
    for mut row in rows {
        guests.push(Guest {
            number: row.take()?,
            name: row.take::<Option<String>>()?.map(Name::spelled),
            date: row.take()?,
        });
    }
    guests.sort_by_key(|guest| guest.number);
    Ok(guests)
}

/// The marks of the `pupil` of `class`, the latest first. They include those from the other classes of any
/// `desk`.
pub fn marks(
    transaction: &mut dyn Transaction,
    class: HolderId,
    pupil: PupilNumber,
    desk: Option<HolderId>,
) -> Result<Vec<Mark>> {
    let [rows] = transaction.read_each([Query(
        "SELECT classes.name, kind <> $3, title, min(attempts.date) AS first, count(*) FILTER (WHERE is_right), count(*),
             (SELECT count(*) FROM items WHERE items.work = work.id AND NOT is_removed)
         FROM participants JOIN attempts USING (work, pupil)
             JOIN items ON items.work = attempts.work AND items.id = item
             JOIN work ON work.id = attempts.work JOIN classes ON classes.id = work.class
             JOIN holders ON holders.id = work.class
         WHERE pupil IN (SELECT CAST($1 AS bigint) UNION SELECT id FROM pupils WHERE child = (SELECT child FROM pupils WHERE id = $1))
             AND (pupil = $1 OR desk = $2) AND used_at > 0 AND NOT is_removed
             AND NOT EXISTS (SELECT 1 FROM attempts AS earlier WHERE earlier.work = attempts.work
                 AND earlier.pupil = attempts.pupil AND earlier.item = attempts.item AND earlier.deal < attempts.deal)
         GROUP BY work.id, classes.name ORDER BY first DESC, work.number DESC LIMIT 1000",
        values![pupil_id(class, pupil), desk, PRACTICE],
    )])?;
    let mark = |mut row: Row| {
        Ok(Mark {
            class_name: row.take()?,
            is_lesson: row.take()?,
            title: row.take()?,
            date: row.take()?,
            right: row.take()?,
            tried: row.take()?,
            words: row.take()?,
        })
    };
    rows.into_iter().map(mark).collect()
}
