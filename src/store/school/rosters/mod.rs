//! Reads rosters from their rows. `editing` changes them.

mod editing;

use std::collections::BTreeMap;

use anyhow::Result;

use super::classes::{read_code, room_code};
use super::rows::{pupil_id, take_json};
use crate::code::RoomCode;
use crate::school::roster::{Child, Identity};
use crate::school::{Name, PupilNumber, Roster};
use crate::store::sql::{Engine, Query, Row, Transaction, Value, values};
use crate::store::{HolderId, keys};
use crate::token::Token;

pub use editing::edit;

/// About what a child's rows take.
pub const CHILD_BYTES: u64 = 2500;

/// A class's roster, and the code of any room that is to follow it.
#[derive(Clone, Default)]
pub struct ClassRoster {
    pub code: Option<RoomCode>,
    pub roster: Roster,
}

/// Some classes' rosters.
pub type Rosters = BTreeMap<HolderId, ClassRoster>;

/// The revision of the roster of each of these `classes` that has not been erased.
pub fn revisions(engine: &mut dyn Engine, classes: &[HolderId]) -> Result<BTreeMap<HolderId, u64>> {
    let rows = engine.query(Query(
        "SELECT id, coalesce(revision, 0) FROM holders LEFT JOIN classes USING (id) WHERE id = ANY ($1)",
        values![Value::list(classes.iter().copied())],
    ))?;
    rows.into_iter()
        .map(|mut row| Ok((row.take()?, row.take()?)))
        .collect()
}

/// Whether the `pupil` of `class` has a row.
pub fn has_row(engine: &mut dyn Engine, class: HolderId, pupil: PupilNumber) -> Result<bool> {
    let select = Query(
        "SELECT id FROM pupils WHERE id = $1",
        values![pupil_id(class, pupil)],
    );
    Ok(!engine.query(select)?.is_empty())
}

/// The roster of `class`. It is empty if the class has no row.
pub fn load(transaction: &mut dyn Transaction, class: HolderId) -> Result<ClassRoster> {
    let [mut class_rows, pupils] = transaction.read_each([
        Query(
            concat!("SELECT ", room_code!(), ", revision, admits_guests, skips_review, last_pupil, group_names, handover_revision, handover_token FROM classes WHERE id = $1"),
            values![class],
        ),
        Query(
            "SELECT number, merged_into IS NOT NULL, child, name, school_id, (SELECT min(key) FROM keys WHERE pupil = id AND role = $2),
                 group_number, joined, aids
             FROM pupils WHERE class = $1 AND (child IS NOT NULL OR is_erased)",
            values![class, keys::CARD],
        ),
    ])?;
    let Some(mut row) = class_rows.pop() else {
        return Ok(ClassRoster::default());
    };
    let code = read_code(&mut row)?;
    let mut roster = Roster {
        revision: row.take()?,
        admits_guests: row.take()?,
        skips_review: row.take()?,
        last_pupil: row.take()?,
        ..Roster::default()
    };
    for (group, name) in (1..).zip(row.take::<String>()?.lines()) {
        if !name.is_empty() {
            roster.groups.insert(group, Name::unchecked(name.into()));
        }
    }
    let revision: Option<u64> = row.take()?;
    let token: Option<String> = row.take()?;
    roster.handover = revision.zip(token.and_then(|text| Token::parse(&text)));
    for mut row in pupils {
        let number = row.take()?;
        if row.take()? {
            roster.merged.insert(number);
        }
        match row.take()? {
            Some(id) => drop(roster.children.insert(number, read_child(id, row)?)),
            None => roster.erase(number),
        }
    }
    Ok(ClassRoster { code, roster })
}

/// The child with this `id`, from the rest of `row`.
fn read_child(id: u64, mut row: Row) -> Result<Child> {
    let identity = Identity {
        name: Name::unchecked(row.take()?),
        school_id: row.take()?,
    };
    let card = row
        .take::<Option<String>>()?
        .and_then(|key| Token::parse(&key));
    Ok(Child {
        id,
        identity,
        card,
        group: row.take()?,
        joined: row.take()?,
        aids: take_json(&mut row)?.unwrap_or_default(),
    })
}
