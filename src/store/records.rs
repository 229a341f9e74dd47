//! Live state as the store sees it: a holder is keys, and numbered records of bytes.

use anyhow::Result;

use super::sql::{Engine, Query, Row, Transaction, values};
use super::{HolderId, Part, school, tables};
use crate::room::ClassMarks;

/// A code or a token, as it is spelled.
#[derive(Clone, PartialEq)]
pub struct Key {
    pub text: String,
    pub is_token: bool,
    /// Whether it is the token of a pupil who has been kicked, which leads nowhere.
    pub is_kicked: bool,
}

/// What has become of one holder since it was last saved.
#[derive(Default)]
pub struct Change {
    pub id: HolderId,
    /// Whether the database has yet to hear of it.
    pub is_new: bool,
    pub is_class: bool,
    /// Whether it is no teacher's work, and so may be deleted to make space.
    pub is_casual: bool,
    /// All its keys, if they have changed.
    pub keys: Option<Vec<Key>>,
    pub written: Vec<(Part, Vec<u8>)>,
    pub removed: Vec<Part>,
    /// What a class adds to the school's rows, and whether its pupils may differ from those there.
    pub marks: Option<ClassMarks>,
    pub has_new_pupils: bool,
}

impl Change {
    /// Whether it changes any record or row.
    pub fn has_any(&self) -> bool {
        !self.written.is_empty() || !self.removed.is_empty() || self.marks.is_some()
    }
}

/// Saves the marks of those `changes` that have any.
pub(super) fn save_marks<'a>(
    transaction: &mut dyn Transaction,
    changes: impl IntoIterator<Item = &'a Change>,
) -> Result<()> {
    let mut rows = school::NewRows::default();
    for change in changes {
        if let Some(marks) = &change.marks {
            rows.add(change.id, marks, change.has_new_pupils);
        }
    }
    rows.save(transaction)
}

/// What one transaction saves.
#[derive(Default)]
pub struct Batch {
    /// The time, in seconds since 1970, and what the server's clock reads.
    pub date: u64,
    pub clock: u64,
    /// The version of its records' format.
    pub version: u32,
    pub changes: Vec<Change>,
    /// Holders for which only time has passed.
    pub still_in_use: Vec<HolderId>,
    /// Holders that are to be unknown from now on, and to be erased.
    pub ended: Vec<HolderId>,
}

/// A holder's records, as saved.
#[derive(Default)]
pub struct Loaded {
    pub clock: u64,
    /// The highest version that any of the records has.
    pub version: u32,
    /// In the order of their parts.
    pub records: Vec<(Part, Vec<u8>)>,
    /// The parts whose checksums are wrong.
    pub damaged: Vec<Part>,
}

impl Loaded {
    /// The records in `rows`, each of which has a part, a version, a checksum and the data.
    pub(super) fn of(clock: u64, rows: Vec<Row>) -> Result<Self> {
        let mut loaded = Self {
            clock,
            ..Self::default()
        };
        for mut row in rows {
            let part = row.take()?;
            loaded.version = loaded.version.max(row.take()?);
            match (row.take::<u32>(), row.take::<Vec<u8>>()) {
                (Ok(checksum), Ok(data)) if checksum == crc32fast::hash(&data) => {
                    loaded.records.push((part, data))
                }
                _ => loaded.damaged.push(part),
            }
        }
        Ok(loaded)
    }
}

/// The records of the holder with this `id`.
pub fn load(engine: &mut dyn Engine, id: HolderId) -> Result<Loaded> {
    read_loaded(engine.query(select_records(id))?)
}

/// Like `load`, in a `transaction`.
pub fn load_in(transaction: &mut dyn Transaction, id: HolderId) -> Result<Loaded> {
    let [rows] = transaction.read_each([select_records(id)])?;
    read_loaded(rows)
}

/// The statement for the records of the holder with this `id`.
fn select_records(id: HolderId) -> Query {
    Query(
        "SELECT clock, part, version, checksum, data FROM records JOIN holders ON id = holder
         WHERE holder = $1 ORDER BY part",
        values![id],
    )
}

/// What that statement's `rows` have.
fn read_loaded(mut rows: Vec<Row>) -> Result<Loaded> {
    let mut clock = 0;
    for row in &mut rows {
        clock = row.take()?;
    }
    Loaded::of(clock, rows)
}

/// Moves a damaged record out of the way.
pub fn set_aside(transaction: &mut dyn Transaction, id: HolderId, part: Part) -> Result<()> {
    let [rows] = transaction.read_each([Query(
        "DELETE FROM records WHERE holder = $1 AND part = $2 RETURNING holder, part, checksum, data",
        values![id, part],
    )])?;
    let rows = rows.into_iter().map(|row| row.0.collect());
    transaction.put(&tables::RECORDS_SET_ASIDE, rows.collect())
}

/// How much is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StoredAmounts {
    pub codes: u64,
    pub tokens: u64,
    /// The space that is in use, and about how much of it the casual holders take.
    pub bytes: u64,
    pub casual_bytes: u64,
}
