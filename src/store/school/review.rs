//! A pupil's review, from the rows of their attempts in every class that they have been in.

use anyhow::{Context, Result, anyhow};

use super::classes::Cardholder;
use super::review_listings::{ReviewListing, outdate};
use super::rows::{HOMEWORK, LESSON, REVIEW, pupil_id, take_json};
use super::{Dates, LoadError, homework, lock};
use crate::game::{self, Spelling};
use crate::homework::{Homework, REVIEW_NUMBER};
use crate::rules::{RoomKind, Setting, Settings};
use crate::school::review::{Event, Review};
use crate::school::{Date, Item, PupilNumber};
use crate::store::sql::{Query, Row, Transaction, values};
use crate::store::{HolderId, tables};
use crate::words::Accents;

/// The statement for the ids that the child with the id `$1` has had, in classes that are still kept.
macro_rules! own_ids {
    () => {
        "(SELECT pupils.id FROM pupils JOIN holders ON holders.id = class
          WHERE used_at > 0 AND child = (SELECT child FROM pupils WHERE id = $1))"
    };
}

/// The review of the `pupil` of `class`. A guest's is empty.
pub fn load(
    transaction: &mut dyn Transaction,
    class: HolderId,
    pupil: PupilNumber,
) -> Result<Review> {
    let id = pupil_id(class, pupil);
    let [misses, attempts, drops] = transaction.read_each([
        Query(
            concat!(
                "SELECT attempts.date, answer, clue, accepted, spelling, accents, capitals, speech, auto_capitals
                 FROM participants JOIN attempts USING (work, pupil) LEFT JOIN drills USING (work, pupil)
                     JOIN items ON items.work = attempts.work AND items.id = attempts.item
                     JOIN work ON work.id = attempts.work LEFT JOIN assignments ON assignments.work = attempts.work
                 WHERE participants.pupil IN ",
                own_ids!(),
                " AND NOT is_right AND NOT is_removed
                     AND (kind = $2 AND is_spelt
                          OR kind = $3 AND CASE WHEN is_test THEN ended IS NOT NULL OR has_sat ELSE spell = 'on' END)
                     AND NOT EXISTS (SELECT 1 FROM attempts AS earlier WHERE earlier.work = attempts.work
                         AND earlier.pupil = attempts.pupil AND earlier.item = attempts.item AND earlier.deal < attempts.deal)
                 ORDER BY attempts.date, kind, work.number, deal, attempts.item"
            ),
            values![id, LESSON, HOMEWORK],
        ),
        Query(
            concat!(
                "SELECT attempts.work, item, attempts.date, answer, typed, is_right
                 FROM participants JOIN work ON work.id = participants.work AND kind = $2
                     JOIN attempts ON attempts.work = participants.work AND attempts.pupil = participants.pupil
                     JOIN items ON items.work = attempts.work AND items.id = item
                 WHERE participants.pupil IN ",
                own_ids!(),
                " ORDER BY attempts.work, item, deal"
            ),
            values![id, REVIEW],
        ),
        Query(concat!("SELECT date, word FROM review_drops WHERE pupil IN ", own_ids!()), values![id]),
    ])?;
    let mut events = Vec::new();
    for mut row in misses {
        events.push((row.take()?, Event::Missed(read_missed_item(row)?)));
    }
    let mut asked = Vec::new();
    let mut last_item = None;
    for mut row in attempts {
        let item = Some((row.take::<u64>()?, row.take::<u32>()?));
        let date = row.take()?;
        if std::mem::replace(&mut last_item, item) == item {
            asked.pop();
        } else {
            let word = row.take()?;
            let attempt = game::Attempt {
                text: row.take()?,
                is_right: row.take()?,
            };
            events.push((date, Event::Reviewed { word, attempt }));
        }
        asked.push(date);
    }
    for mut row in drops {
        events.push((row.take()?, Event::Dropped(row.take()?)));
    }
    Ok(Review::new(events, asked))
}

/// The item in the rest of `row`, with the rules that it was marked by.
fn read_missed_item(mut row: Row) -> Result<Item> {
    let mut item = Item {
        answer: row.take()?,
        clue: row.take()?,
        accepted: row.take::<String>()?.lines().map(String::from).collect(),
        ..Item::default()
    };
    let of_lesson: Option<Spelling> = take_json(&mut row)?;
    let mut settings = Settings::new(RoomKind::Class, Accents::Strict);
    for setting in [Setting::Accents, Setting::Capitals, Setting::Speech] {
        if let Some(value) = row.take::<Option<String>>()? {
            settings
                .set(setting, &value)
                .context("homework has a bad setting")?;
        }
    }
    let of_homework = settings.spelling(row.take::<Option<bool>>()?.unwrap_or(false));
    item.spelling = Some(Box::new(Spelling {
        accepted: item.accepted.clone(),
        ..of_lesson.unwrap_or(of_homework)
    }));
    Ok(item)
}

/// Brings the review of a `child` up to date, as homework and as a listing. Returns whether it has any words.
pub fn prepare(
    transaction: &mut dyn Transaction,
    child: &Cardholder,
    dates: Dates,
) -> Result<bool> {
    lock(transaction, [child.class])?;
    let id = pupil_id(child.class, child.number);
    let [mut is_on, mut practice] = transaction.read_each([
        Query(
            "SELECT NOT skips_review FROM keys JOIN classes ON id = holder WHERE key = $1 AND id = $2",
            values![child.card.to_string(), child.class],
        ),
        Query(
            "SELECT copies FROM participants JOIN assignments USING (work) JOIN work ON id = participants.work
             WHERE pupil = $1 AND kind = $2 AND NOT is_test ORDER BY due DESC LIMIT 1",
            values![id, HOMEWORK],
        ),
    ])?;
    // They may have been erased or moved since their card was looked up.
    let Some(mut is_on) = is_on.pop() else {
        return Ok(false);
    };
    let review = if is_on.take()? {
        load(transaction, child.class, child.number)?
    } else {
        Review::default()
    };
    let copies = practice.pop().map_or(Ok(false), |mut row| row.take())?;
    let (listing, valid_until) = set_words(transaction, child, &review, copies, dates)?;
    let row = values![
        id,
        child.class,
        dates.now,
        valid_until,
        listing.texts,
        listing.words,
        listing.left as u64
    ];
    transaction.put(&tables::REVIEW_LISTINGS, vec![row])?;
    Ok(listing.words > 0)
}

/// Saves the homework of a `child` with the words that their `review` has now, and a rescue that `copies` or does not.
/// Returns its listing, and the date until which that holds.
fn set_words(
    transaction: &mut dyn Transaction,
    child: &Cardholder,
    review: &Review,
    copies: bool,
    dates: Dates,
) -> Result<(ReviewListing, Date)> {
    let id = child.homework(REVIEW_NUMBER);
    let mut loaded = homework::load_for(transaction, id, child.card, dates.cutoff)?;
    if matches!(loaded, Err(LoadError::Gone)) && !review.due_at(dates.now).is_empty() {
        homework::save_assignment(transaction, id, &Homework::for_review(dates.now).assignment)?;
        loaded = homework::load_for(transaction, id, child.card, dates.cutoff)?;
    }
    let Ok(before) = loaded else {
        return Ok((ReviewListing::default(), review.next_change(dates.now)));
    };
    let mut after = before.clone();
    let followed = after.follow_review(review, copies, dates.now);
    let valid_until = followed.map_err(|error| anyhow!("a review is refused as {error:?}"))?;
    homework::save(transaction, id, Some(&before), &after)?;
    let pupil = after
        .pupils
        .get(&child.number)
        .context("a review has no pupil")?;
    let course = after.assignment.course(pupil);
    let listing = ReviewListing {
        texts: course.texts().collect::<Vec<_>>().join("\n").to_lowercase(),
        words: course.items.len() as u64,
        left: pupil.drill.progress(&course).left,
    };
    Ok((listing, valid_until))
}

/// Takes `word` out of the review of the `pupil` of an open `class` at `date`, if it is in that.
pub fn drop_word(
    transaction: &mut dyn Transaction,
    class: HolderId,
    pupil: PupilNumber,
    word: &str,
    date: Date,
) -> Result<()> {
    if load(transaction, class, pupil)?.word(word).is_none() {
        return Ok(());
    }
    let id = pupil_id(class, pupil);
    transaction.put(&tables::REVIEW_DROPS, vec![values![id, date, word]])?;
    outdate(transaction, id)
}

/// Deletes the words that the review of the `pupil` of `class` has asked.
pub(super) fn delete(
    transaction: &mut dyn Transaction,
    class: HolderId,
    pupil: PupilNumber,
) -> Result<()> {
    transaction.write(Query(
        "DELETE FROM work WHERE class = $1 AND kind = $2 AND number = $3",
        values![class, REVIEW, pupil],
    ))
}
