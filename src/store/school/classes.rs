//! A class's own row: its name, its desk, and the ways into it.

use anyhow::{Context, Result};

use super::rows::take_json;
use super::{Dates, LoadError, note_use};
use crate::code::RoomCode;
use crate::homework::REVIEW_NUMBER;
use crate::school::{Aids, Name, PupilNumber};
use crate::store::sql::{Engine, Query, Row, Transaction, values};
use crate::store::{HolderId, HomeworkId, keys};
use crate::token::Token;

/// The expression for the code of the room of the class in a statement's table `classes`.
macro_rules! room_code {
    () => {
        "(SELECT min(key) FROM keys AS own WHERE own.holder = classes.id AND own.role IS NULL AND NOT own.is_token)"
    };
}
pub(super) use room_code;

/// The child who has a card.
#[derive(Clone)]
pub struct Cardholder {
    pub card: Token,
    pub class: HolderId,
    pub class_name: Option<String>,
    /// The code of the class's room.
    pub code: RoomCode,
    /// The revision of the class's roster when the card was looked up.
    pub revision: u64,
    pub number: PupilNumber,
    pub name: Name,
    pub aids: Aids,
}

impl Cardholder {
    /// The homework that their `/work` gives this `number`.
    pub fn homework(&self, number: u32) -> HomeworkId {
        match number {
            REVIEW_NUMBER => HomeworkId::of_review(self.class, self.number),
            _ => HomeworkId::new(self.class, number),
        }
    }
}

/// Looks up the child who has `card`.
pub fn cardholder(
    engine: &mut dyn Engine,
    card: Token,
    dates: Dates,
) -> Result<Result<Cardholder, LoadError>> {
    let mut rows = engine.query(Query(
        concat!(
            "SELECT used_at, class, classes.name, ",
            room_code!(),
            ", revision, number, pupils.name, aids
             FROM keys JOIN pupils ON pupils.id = pupil JOIN classes ON classes.id = class JOIN holders ON holders.id = class
             WHERE key = $1 AND role = $2"
        ),
        values![card.to_string(), keys::CARD],
    ))?;
    let Some(mut row) = rows.pop() else {
        return Ok(Err(LoadError::Gone));
    };
    if let Err(error) = LoadError::check(row.take()?, dates.cutoff) {
        return Ok(Err(error));
    }
    Ok(Ok(Cardholder {
        card,
        class: row.take()?,
        class_name: row.take()?,
        code: read_code(&mut row)?.context("a class with cards has no room")?,
        revision: row.take()?,
        number: row.take()?,
        name: Name::unchecked(row.take()?),
        aids: take_json(&mut row)?.unwrap_or_default(),
    }))
}

/// The code that is next in `row`, unless that is null.
pub(super) fn read_code(row: &mut Row) -> Result<Option<RoomCode>> {
    Ok(row
        .take::<Option<String>>()?
        .and_then(|code| RoomCode::parse(&code)))
}

/// Whether `token` is the teacher's, of homework that is a class of its own.
pub fn is_token_of_own_class(engine: &mut dyn Engine, token: Token) -> Result<bool> {
    let rows = engine.query(Query(
        "SELECT 1 FROM keys JOIN classes ON id = holder WHERE key = $1 AND role = $2 AND NOT has_room",
        values![token.to_string(), keys::TEACHER],
    ))?;
    Ok(!rows.is_empty())
}

/// Readies `class` to be changed: it is locked with the others of its desk, has a row, and counts as used.
pub fn open(
    transaction: &mut dyn Transaction,
    class: HolderId,
    dates: Dates,
) -> Result<Result<(), LoadError>> {
    lock_with_desk(transaction, class)?;
    let [mut holder] = transaction.read_each([Query(
        "SELECT used_at FROM holders WHERE id = $1 AND is_class",
        values![class],
    )])?;
    let used_at = holder.pop().map(|mut row| row.take()).transpose()?;
    if let Err(error) = LoadError::check(used_at.unwrap_or_default(), dates.cutoff) {
        return Ok(Err(error));
    }
    add_row(transaction, class)?;
    note_use(transaction, class, dates.now).map(Ok)
}

/// Locks `class` and the others of its desk, which its children may have been in.
pub fn lock_with_desk(transaction: &mut dyn Transaction, class: HolderId) -> Result<()> {
    transaction.write(Query(
        "SELECT id FROM holders
         WHERE id IN (SELECT CAST($1 AS bigint) UNION SELECT id FROM classes WHERE desk = (SELECT desk FROM classes WHERE id = $1))
         ORDER BY id FOR NO KEY UPDATE",
        values![class],
    ))
}

/// Gives `class` a row, unless it has one.
pub fn add_row(transaction: &mut dyn Transaction, class: HolderId) -> Result<()> {
    transaction.write(Query(
        "INSERT INTO classes (id, has_room) VALUES ($1, true) ON CONFLICT DO NOTHING",
        values![class],
    ))
}

/// Gives an open `class` a `name`.
pub fn rename(transaction: &mut dyn Transaction, class: HolderId, name: &str) -> Result<()> {
    transaction.write(Query(
        "UPDATE classes SET name = $2 WHERE id = $1",
        values![class, name],
    ))
}

/// Ends the ways into `class` that its teacher's old token may have led to: the tokens of its homework, and
/// a desk that has adopted it.
pub fn revoke_other_access(transaction: &mut dyn Transaction, class: HolderId) -> Result<()> {
    super::lock(transaction, [class])?;
    transaction.write(Query(
        "DELETE FROM keys WHERE holder = $1 AND role = $2 AND holder IN (SELECT id FROM classes WHERE has_room AND id = $1)",
        values![class, keys::TEACHER],
    ))?;
    transaction.write(Query(
        "UPDATE classes SET desk = NULL WHERE id = $1 AND is_adopted",
        values![class],
    ))
}
