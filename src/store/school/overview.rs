//! What is read only to be listed: a pupil's work, and a class's homework and guests.

use std::collections::BTreeMap;

use anyhow::Result;

use super::homework::open_tests;
use super::review_listings::{self, ReviewListing};
use super::rows::{self, HOMEWORK, group_in, pupil_id};
use crate::drill::{Course, Drill};
use crate::homework::{LISTED_FOR, Listing, REVIEW_NUMBER, WEEK_LISTED_FOR};
use crate::school::{Attempt, Date, Group, Item, Name, PupilNumber, WorkKind};
use crate::store::HolderId;
use crate::store::sql::{Query, Row, Transaction, Value, values};

/// A pupil is shown this much homework at most, the latest.
const MAX_LISTED: u64 = 50;
/// A teacher is shown this many guests at most, the latest.
const MAX_GUESTS: u64 = 2500;

/// Starts a statement whose rows [`read_listing`] takes, for the homework of the class `$1`.
macro_rules! select_listings {
    () => {
        "SELECT id, number, title, is_test, week, opens, due, ended IS NOT NULL,
             (SELECT count(*) FROM items WHERE items.work = work.id AND NOT is_removed),
             (SELECT count(*) FROM drills WHERE drills.work = id AND last_work IS NOT NULL)
         FROM work JOIN assignments ON assignments.work = id WHERE work.class = $1 AND kind = $2 "
    };
}

/// A guest who has done something, and when they last did.
pub struct Guest {
    pub number: PupilNumber,
    pub name: Option<Name>,
    pub date: Date,
}

/// All the homework of `class`, the latest first.
pub fn homework(transaction: &mut dyn Transaction, class: HolderId) -> Result<Vec<Listing>> {
    let [rows] = transaction.read_each([Query(
        concat!(select_listings!(), "ORDER BY number DESC"),
        values![class, HOMEWORK],
    )])?;
    rows.into_iter()
        .map(|row| Ok(read_listing(row)?.1))
        .collect()
}

/// The homework that is set at `date` for the `pupil` of `class`, the first to be due first and their review last.
/// With it comes whether that review is up to date. If not, it is left out.
pub fn homework_for(
    transaction: &mut dyn Transaction,
    class: HolderId,
    pupil: PupilNumber,
    date: Date,
) -> Result<(Vec<Listing>, bool)> {
    let [rows, tests, review] = transaction.read_each([
        Query(
            concat!(
                select_listings!(),
                "AND opens <= $3 AND (due > $4 OR opens > $4 OR week IS NULL AND (due > $5 OR opens > $5 OR date > $5))
                 ORDER BY number DESC LIMIT $6"
            ),
            values![class, HOMEWORK, date, date - WEEK_LISTED_FOR, date - LISTED_FOR, MAX_LISTED],
        ),
        open_tests::query(class, date),
        review_listings::listing_query(pupil_id(class, pupil), date),
    ])?;
    let tests = open_tests::read(tests)?;
    let listed = rows
        .into_iter()
        .map(read_listing)
        .collect::<Result<Vec<_>>>()?;
    let mut parts = parts_in(
        transaction,
        listed.iter().map(|(id, _)| *id).collect(),
        pupil_id(class, pupil),
    )?;
    let mut listings = Vec::new();
    for (id, mut listing) in listed {
        let part = parts.remove(&id).unwrap_or_default();
        let course = Course::new(&part.items, part.group, listing.kind);
        let is_closed = tests.iter().any(|test| test.closes(course.texts(), pupil));
        let course = course.shortened(part.max_words, &part.drill);
        listing.has_ended |= part.has_sat;
        let is_shut = match listing.kind {
            WorkKind::Test => listing.has_ended && part.drill.attempts.is_empty(),
            _ => is_closed,
        };
        let is_for_others =
            course.items.is_empty() && (listing.words > 0 || listing.week.is_some());
        if !is_shut && !is_for_others {
            listings.push(Listing {
                words: course.items.len() as u64,
                left: Some(if listing.has_ended {
                    0
                } else {
                    part.drill.progress(&course).left
                }),
                started: None,
                ..listing
            });
        }
    }
    listings.sort_by_key(|listing| (listing.due, listing.number));
    let Some(ReviewListing { texts, words, left }) = review_listings::read_listing(review)? else {
        return Ok((listings, false));
    };
    let is_closed = tests.iter().any(|test| test.closes(texts.lines(), pupil));
    if left > 0 && !is_closed {
        listings.push(Listing {
            number: REVIEW_NUMBER,
            title: None,
            kind: WorkKind::Review,
            week: None,
            opens: None,
            due: None,
            has_ended: false,
            words,
            left: Some(left),
            started: None,
        });
    }
    Ok((listings, true))
}

/// As much of one pupil's part in one homework as tells what is left of it.
#[derive(Default)]
struct Part {
    items: Vec<Item>,
    group: Group,
    max_words: Option<u32>,
    has_sat: bool,
    drill: Drill,
}

/// The part that the pupil with the id `pupil` has in each homework with one of these `ids`.
fn parts_in(
    transaction: &mut dyn Transaction,
    ids: Vec<u64>,
    pupil: u64,
) -> Result<BTreeMap<u64, Part>> {
    let ids = || Value::list(ids.iter().copied());
    let [items, places, attempts] = transaction.read_each([
        Query("SELECT work, id, group_number, answer, clue FROM items WHERE work = ANY ($1) AND NOT is_removed ORDER BY work, position", values![ids()]),
        Query(
            concat!(
                "SELECT work.id, ",
                group_in!("work.id"),
                ", aids, most_words, coalesce(has_sat, false)
                 FROM work JOIN pupils ON pupils.id = $2 LEFT JOIN drills ON drills.work = work.id AND pupil = $2
                 WHERE work.id = ANY ($1)"
            ),
            values![ids(), pupil],
        ),
        Query("SELECT work, item, is_right FROM attempts WHERE work = ANY ($1) AND pupil = $2", values![ids(), pupil]),
    ])?;
    let mut parts = BTreeMap::<u64, Part>::new();
    for mut row in items {
        let part = parts.entry(row.take()?).or_default();
        part.items.push(Item {
            id: row.take()?,
            group: row.take()?,
            answer: row.take()?,
            clue: row.take()?,
            ..Item::default()
        });
    }
    for mut row in places {
        let part = parts.entry(row.take()?).or_default();
        part.group = row.take()?;
        part.max_words = rows::take_max_words(&mut row)?;
        part.has_sat = row.take()?;
    }
    for mut row in attempts {
        let part = parts.entry(row.take()?).or_default();
        part.drill.attempts.push(Attempt {
            item: row.take()?,
            is_right: row.take()?,
            ..Attempt::default()
        });
    }
    Ok(parts)
}

/// The id of the homework in `row`, and its listing for its teacher.
fn read_listing(mut row: Row) -> Result<(u64, Listing)> {
    let id = row.take()?;
    let listing = Listing {
        number: row.take()?,
        title: row.take()?,
        kind: rows::kind_of_homework(row.take()?),
        week: row.take()?,
        opens: row.take()?,
        due: row.take()?,
        has_ended: row.take()?,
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
        values![class, HOMEWORK, MAX_GUESTS],
    )])?;
    let mut guests = Vec::new();
    for mut row in rows {
        guests.push(Guest {
            number: row.take()?,
            name: row.take::<Option<String>>()?.map(Name::unchecked),
            date: row.take()?,
        });
    }
    guests.sort_by_key(|guest| guest.number);
    Ok(guests)
}
