//! Every desk, class and pupil, whoever they belong to, and even if they have expired.

use anyhow::Result;

use crate::school::{Date, PupilNumber};
use crate::store::sql::{Engine, Query, Row, values};
use crate::store::{HolderId, keys};

/// A class, or homework that is a class of its own.
#[derive(Clone)]
pub struct Class {
    pub id: HolderId,
    pub code: String,
    pub name: Option<String>,
    pub has_room: bool,
    pub desk: Option<HolderId>,
    pub last_use: Date,
    /// A line for each group from the first.
    pub group_names: String,
}

/// A desk, with counts of what is on it.
pub struct Desk {
    pub id: HolderId,
    /// Whether it has ever had anything on it.
    pub is_long_term: bool,
    /// The last use of it or of any of its classes.
    pub last_use: Date,
    pub lists: u64,
    pub recordings: u64,
}

/// The row of a child or a guest.
pub struct PupilRow {
    pub number: PupilNumber,
    pub is_erased: bool,
    pub child: Option<u64>,
    pub name: Option<String>,
    pub school_id: Option<String>,
    pub has_card: bool,
}

/// Every class, in the order in which they were made.
pub fn classes(engine: &mut dyn Engine) -> Result<Vec<Class>> {
    // A room has no row in `classes` until it has marks, a roster or a desk.
    let rows = engine.query(Query(
        "SELECT holders.id, key, coalesce(name, (SELECT min(title) FROM work WHERE class = holders.id AND NOT has_room)),
             role IS NULL, desk, used_at, coalesce(group_names, '')
         FROM holders JOIN keys ON holder = holders.id LEFT JOIN classes ON classes.id = holders.id
         WHERE is_class = true AND used_at > 0 AND NOT is_token AND (role IS NULL OR NOT has_room) ORDER BY holders.id",
        values![],
    ))?;
    let class = |mut row: Row| {
        Ok(Class {
            id: row.take()?,
            code: row.take()?,
            name: row.take()?,
            has_room: row.take()?,
            desk: row.take()?,
            last_use: row.take()?,
            group_names: row.take()?,
        })
    };
    rows.into_iter().map(class).collect()
}

/// What has this `code` as its own, or as that of some of its homework.
pub fn holder_of(engine: &mut dyn Engine, code: &str) -> Result<Option<HolderId>> {
    let mut rows = engine.query(Query(
        "SELECT holder FROM keys WHERE key = $1",
        values![code],
    ))?;
    rows.pop().map(|mut row| row.take()).transpose()
}

/// Every desk, in the order in which they were made.
pub fn desks(engine: &mut dyn Engine) -> Result<Vec<Desk>> {
    let rows = engine.query(Query(
        "SELECT id, is_class,
             (SELECT max(own.used_at) FROM holders AS own
              WHERE own.id IN (SELECT classes.id FROM classes WHERE desk = desks.id UNION SELECT desks.id)),
             (SELECT count(*) FROM lists WHERE desk = desks.id), (SELECT count(*) FROM recordings WHERE desk = desks.id)
         FROM desks JOIN holders USING (id) WHERE used_at > 0 ORDER BY id",
        values![],
    ))?;
    let desk = |mut row: Row| {
        Ok(Desk {
            id: row.take()?,
            is_long_term: row.take()?,
            last_use: row.take()?,
            lists: row.take()?,
            recordings: row.take()?,
        })
    };
    rows.into_iter().map(desk).collect()
}

/// The pupils of `class`.
pub fn pupils(engine: &mut dyn Engine, class: HolderId) -> Result<Vec<PupilRow>> {
    let rows = engine.query(Query(
        "SELECT number, is_erased, child, name, school_id, EXISTS (SELECT 1 FROM keys WHERE pupil = id AND role = $2)
         FROM pupils WHERE class = $1",
        values![class, keys::CARD],
    ))?;
    let pupil = |mut row: Row| {
        Ok(PupilRow {
            number: row.take()?,
            is_erased: row.take()?,
            child: row.take()?,
            name: row.take()?,
            school_id: row.take()?,
            has_card: row.take()?,
        })
    };
    rows.into_iter().map(pupil).collect()
}

/// The classes that this `child` is or has been in.
pub fn classes_of_child(engine: &mut dyn Engine, child: u64) -> Result<Vec<HolderId>> {
    let rows = engine.query(Query(
        "SELECT class FROM pupils WHERE child = $1",
        values![child],
    ))?;
    rows.into_iter().map(|mut row| row.take()).collect()
}

/// How many attempts a `pupil` of `class` has made.
pub fn attempt_count(engine: &mut dyn Engine, class: HolderId, pupil: PupilNumber) -> Result<u64> {
    let mut rows = engine.query(Query(
        "SELECT count(*) FROM participants JOIN attempts USING (work, pupil)
         WHERE pupil = (SELECT id FROM pupils WHERE class = $1 AND number = $2)",
        values![class, pupil],
    ))?;
    rows.pop().map_or(Ok(0), |mut row| row.take())
}
