//! Edits rosters. An edit loads those that it touches, and writes what differs.

use anyhow::{Context, Result};

use super::{CHILD_BYTES, ClassRoster, Rosters, load};
use crate::rules::Removal;
use crate::school::roster::{Edit, Error, Identity};
use crate::school::{Date, MAX_GROUPS, Name, PupilNumber, Roster};
use crate::store::school::rows::{LESSON, REVIEW, erased_row, pupil_id};
use crate::store::school::{merging, review, review_listings};
use crate::store::sql::{Query, Transaction, Value, values};
use crate::store::{HolderId, keys, tables};

/// Makes `edit` to an open `class` at `date`, whole or not at all. Returns its roster, and any others that it changed.
pub fn edit(
    transaction: &mut dyn Transaction,
    class: HolderId,
    edit: &Edit,
    date: Date,
) -> Result<Result<Rosters, Error>> {
    let mut before = Rosters::new();
    for id in touched(transaction, class, edit)? {
        before.insert(id, load(transaction, id)?);
    }
    let mut after = before.clone();
    if let Err(error) = apply(&mut after, class, edit, date) {
        return Ok(Err(error));
    }
    let mut merged = None;
    if let &Edit::Merge { guest, into } = edit {
        let roster = &mut after.get_mut(&class).context("a roster is missing")?.roster;
        let Some((gone, successor)) = merging::merge(transaction, class, guest, into)? else {
            return Ok(Err(Error::UnknownPupil));
        };
        roster.erase(gone);
        roster.merged.insert(gone);
        merged = Some(successor);
    }
    if let Edit::EndYear(_) = edit {
        let roster = &mut after.get_mut(&class).context("a roster is missing")?.roster;
        for number in delete_homework(transaction, class)? {
            roster.erase(number);
        }
    }
    if let Edit::Aid(given) = edit {
        for (&number, aids) in given {
            limit_open_work(transaction, pupil_id(class, number), aids.max_words(), date)?;
        }
    }
    // A card that moves must leave one class before it comes to the other.
    for (id, old, new) in before
        .iter()
        .zip(after.values())
        .map(|((id, old), new)| (*id, old, new))
    {
        delete_old(transaction, id, &old.roster, &new.roster, merged)?;
    }
    for ((&id, old), new) in before.iter().zip(after.values_mut()) {
        new.roster.revision += 1;
        put_new(transaction, id, &old.roster, &new.roster)?;
    }
    review_listings::outdate_classes(transaction, after.keys().copied())?;
    Ok(Ok(after))
}

/// Limits the pupil with this `id` to `max_words` in the work that they have begun, and still have
/// time for at `date`. A mark stays as it is once it is past, or they have tried all the words that
/// they were given.
fn limit_open_work(
    transaction: &mut dyn Transaction,
    id: u64,
    max_words: Option<u32>,
    date: Date,
) -> Result<()> {
    transaction.write(Query(
        "UPDATE drills SET most_words = $2 WHERE pupil = $1 AND work IN (SELECT work FROM participants WHERE pupil = $1)
             AND EXISTS (SELECT 1 FROM assignments JOIN work ON id = assignments.work WHERE id = drills.work
                 AND (kind = $3 OR drills.finished IS NULL AND ended IS NULL AND (is_test OR due > $4)
                     AND (most_words = 0 OR most_words > (SELECT count(DISTINCT item) FROM attempts
                         WHERE attempts.work = drills.work AND attempts.pupil = $1))))",
        values![id, max_words.unwrap_or(0), REVIEW, date],
    ))
}

/// Deletes all the homework of `class`, and returns the numbers of all its pupils, who are to be erased.
fn delete_homework(transaction: &mut dyn Transaction, class: HolderId) -> Result<Vec<PupilNumber>> {
    // Attempts are found far faster by their pupils than by their items.
    let [_, _, _, _, pupils] = transaction.read_each([
        Query(
            "DELETE FROM participants WHERE work IN (SELECT id FROM work WHERE class = $1)",
            values![class],
        ),
        Query(
            "DELETE FROM work WHERE class = $1 AND kind <> $2",
            values![class, LESSON],
        ),
        Query(
            "DELETE FROM keys WHERE holder = $1 AND work IS NOT NULL",
            values![class],
        ),
        Query("UPDATE classes SET bytes = 0 WHERE id = $1", values![class]),
        Query("SELECT number FROM pupils WHERE class = $1", values![class]),
    ])?;
    pupils.into_iter().map(|mut row| row.take()).collect()
}

/// The classes that an `edit` of `class` can change: it, any to which a child is moved on the same desk,
/// and those that its children have come from.
fn touched(
    transaction: &mut dyn Transaction,
    class: HolderId,
    edit: &Edit,
) -> Result<Vec<HolderId>> {
    let query = match edit {
        &Edit::Move { to, .. } => Query(
            "SELECT classes.id FROM classes JOIN holders ON holders.id = classes.id
             WHERE classes.id = $2 AND classes.id <> $1 AND has_room AND used_at > 0
                 AND desk = (SELECT desk FROM classes WHERE id = $1)",
            values![class, to],
        ),
        Edit::Update { .. } | Edit::Erase(_) => Query(
            "SELECT DISTINCT class FROM pupils WHERE class <> $1 AND child IN (SELECT child FROM pupils WHERE class = $1)",
            values![class],
        ),
        _ => return Ok(vec![class]),
    };
    let [others] = transaction.read_each([query])?;
    others
        .into_iter()
        .map(|mut row| row.take())
        .chain([Ok(class)])
        .collect()
}

/// Makes `edit` to the roster of `class` at `date`, and to the same children in the other `rosters`.
fn apply(rosters: &mut Rosters, class: HolderId, edit: &Edit, date: Date) -> Result<(), Error> {
    let rng = &mut rand::rng();
    let mut loaded = rosters.remove(&class).ok_or(Error::UnknownClass)?;
    let roster = &mut loaded.roster;
    match edit {
        // Homework that is a class of its own has no roster.
        Edit::Update { .. } | Edit::Group { .. } | Edit::EndYear(_) if loaded.code.is_none() => {
            return Err(Error::UnknownClass);
        }
        Edit::Update {
            revision,
            children,
            leavers,
        } => {
            if revision.is_some_and(|seen| seen != roster.revision) {
                return Err(Error::Stale);
            }
            for &number in leavers {
                roster.release(number)?;
            }
            for (number, identity) in children {
                roster.enrol(*number, identity.clone(), date, rng)?;
            }
            for other in rosters.values_mut() {
                other.roster.follow_names(roster);
            }
        }
        Edit::NewCards(number) => roster.replace_cards(*number, rng)?,
        Edit::AdmitGuests(admits) => roster.admits_guests = *admits,
        Edit::Review(is_on) => roster.skips_review = !is_on,
        Edit::Group { names, members } => {
            if let Some(names) = names {
                roster.name_groups(names.clone())?;
            }
            for (&number, &group) in members {
                roster.put_in_group(number, group)?;
            }
        }
        Edit::Aid(given) => {
            for (number, &aids) in given {
                roster
                    .children
                    .get_mut(number)
                    .ok_or(Error::UnknownPupil)?
                    .aids = aids;
            }
        }
        Edit::EndYear(in_room) => in_room.iter().for_each(|&number| roster.erase(number)),
        Edit::Erase(number) => {
            // A child who has moved on is erased only from this class.
            if let Some(child) = roster
                .children
                .get(number)
                .filter(|child| child.card.is_some())
            {
                for ClassRoster { roster, .. } in rosters.values_mut() {
                    if let Some(number) = roster.number_of(child.id) {
                        roster.erase(number);
                    }
                }
            }
            roster.erase(*number);
        }
        Edit::Move { pupil, to } => {
            let target = rosters.get_mut(to).ok_or(Error::UnknownClass)?;
            target.roster.receive(roster.release(*pupil)?, date)?;
        }
        Edit::Merge { .. } => {}
    }
    rosters.insert(class, loaded);
    Ok(())
}

/// Deletes the cards that `class` had in the `old` roster and has not in the `new`, and all that is kept
/// of those who are erased in it. Their marks may have been `merged` into another pupil's.
fn delete_old(
    transaction: &mut dyn Transaction,
    class: HolderId,
    old: &Roster,
    new: &Roster,
    merged: Option<PupilNumber>,
) -> Result<()> {
    let ended = old.children.iter().filter_map(|(number, child)| {
        child.card.filter(|_| {
            new.children
                .get(number)
                .is_none_or(|other| other.card != child.card)
        })
    });
    let ended = Value::list(ended.map(|card| card.to_string()));
    transaction.write(Query(
        "DELETE FROM keys WHERE key = ANY ($1)",
        values![ended],
    ))?;
    for &number in new.erased.difference(&old.erased) {
        let id = pupil_id(class, number);
        // A guest's token stays, to say why it leads nowhere.
        let [tokens] = transaction.read_each([Query(
            "DELETE FROM keys WHERE pupil = $1 RETURNING key, work",
            values![id],
        )])?;
        let removal = keys::name_of(Removal::Erased);
        let dead = tokens.into_iter().map(|mut row| {
            let key: String = row.take()?;
            Ok(values![
                key,
                true,
                class,
                keys::PUPIL,
                Value::Null,
                row.take::<Option<u64>>()?,
                removal
            ])
        });
        transaction.put(&tables::KEYS, dead.collect::<Result<_>>()?)?;
        transaction.write(Query("DELETE FROM pupils WHERE id = $1", values![id]))?;
        review::delete(transaction, class, number)?;
        transaction.put(&tables::PUPILS, vec![erased_row(class, number, merged)])?;
    }
    Ok(())
}

/// Writes what the `new` roster of `class` has that the `old` had not.
fn put_new(
    transaction: &mut dyn Transaction,
    class: HolderId,
    old: &Roster,
    new: &Roster,
) -> Result<()> {
    let mut pupils = Vec::new();
    let mut cards = Vec::new();
    for (&number, child) in &new.children {
        if old.children.get(&number) == Some(child) {
            continue;
        }
        let id = pupil_id(class, number);
        let Identity { name, school_id } = &child.identity;
        pupils.push(values![
            id,
            class,
            number,
            child.id,
            false,
            Value::Null,
            child.group,
            child.joined,
            serde_json::to_string(&child.aids)?,
            school_id.as_deref(),
            name.as_str()
        ]);
        cards.extend(child.card.map(|card| {
            values![
                card.to_string(),
                true,
                class,
                keys::CARD,
                id,
                Value::Null,
                Value::Null
            ]
        }));
    }
    transaction.put(&tables::PUPILS, pupils)?;
    transaction.put(&tables::KEYS, cards)?;
    let names = (1..=MAX_GROUPS).map(|group| new.groups.get(&group).map_or("", Name::as_str));
    let names = Vec::from_iter(names).join("\n");
    let added = new.last_pupil - old.last_pupil;
    transaction.write(Query(
        "UPDATE classes SET revision = $2, admits_guests = $3, needs_cards = $4, last_pupil = $5, bytes = bytes + $6,
             group_names = $7, skips_review = $8
         WHERE id = $1",
        values![
            class,
            new.revision,
            new.admits_guests,
            new.needs_cards(),
            new.last_pupil,
            added * CHILD_BYTES,
            names,
            new.skips_review,
        ],
    ))
}
