//! Converts records of version 1, which have homework and lessons in them, one holder after another.
//!
//! Each holder is converted whole or not at all. So a kill does no harm, and nodes can share the job.

use anyhow::Result;

use super::sql::{Engine, Query, Transaction, Value, values};
use super::{HolderId, Loaded, Part, school, tables};
use crate::homework::Homework;
use crate::room::ClassMarks;
use crate::school::Date;
use crate::stored;

/// One transaction converts this many holders.
const BATCH_SIZE: u64 = 8;

/// A holder as it was stored.
pub struct Old {
    pub id: HolderId,
    pub last_use: Date,
    pub loaded: Loaded,
    /// The highest part that it has, or has had set aside.
    pub last_part: Part,
}

/// A holder as it is to be stored.
pub enum Converted {
    /// A room or a solo place, with its records and, for a class, its rows.
    Live(Vec<(Part, Vec<u8>)>, Option<ClassMarks>),
    /// Homework, and the date of its last use.
    Homework(Box<Homework>, Date),
}

/// Passes each holder that has records of version 1 to `convert`. That also returns the parts that
/// it could not read, which are set aside. If it returns nothing, the holder is left as it is.
/// Returns how many were converted.
pub fn upgrade(
    engine: &mut dyn Engine,
    mut convert: impl FnMut(Old) -> Option<(Converted, Vec<Part>)>,
) -> Result<usize> {
    let mut last_id: HolderId = 0;
    let mut converted = 0;
    loop {
        let ids = engine.query(Query(
            "SELECT DISTINCT holder FROM records WHERE version = 1 AND holder > $1 ORDER BY holder LIMIT $2",
            values![last_id, BATCH_SIZE],
        ))?;
        if ids.is_empty() {
            return Ok(converted);
        }
        engine.in_transaction(|transaction| {
            for mut row in ids {
                last_id = row.take()?;
                if let Some((new, unread)) = load(transaction, last_id)?.and_then(&mut convert) {
                    save(transaction, last_id, new, unread)?;
                    converted += 1;
                }
            }
            Ok(())
        })?;
    }
}

/// Locks and reads the holder with this `id`, unless it has been ended or another node has converted it.
fn load(transaction: &mut dyn Transaction, id: HolderId) -> Result<Option<Old>> {
    let [mut holder, records, aside] = transaction.read_each([
        Query("SELECT used_at FROM holders WHERE id = $1 AND used_at > 0 FOR NO KEY UPDATE", values![id]),
        Query(
            "SELECT part, version, checksum, data FROM records WHERE holder = $1 AND version = 1 ORDER BY part",
            values![id],
        ),
        Query("SELECT part FROM records_set_aside WHERE holder = $1", values![id]),
    ])?;
    let Some(mut holder) = holder.pop().filter(|_| !records.is_empty()) else {
        return Ok(None);
    };
    let loaded = Loaded::of(0, records)?;
    let mut parts = aside
        .into_iter()
        .map(|mut row| row.take())
        .collect::<Result<Vec<Part>>>()?;
    parts.extend(
        loaded
            .records
            .iter()
            .map(|(part, _)| part)
            .chain(&loaded.damaged),
    );
    Ok(Some(Old {
        id,
        last_use: holder.take()?,
        last_part: parts.into_iter().max().unwrap_or_default(),
        loaded,
    }))
}

/// Puts what is `converted` in place of the records of the holder `id`, and sets its `unread` parts aside.
fn save(
    transaction: &mut dyn Transaction,
    id: HolderId,
    converted: Converted,
    unread: Vec<Part>,
) -> Result<()> {
    for part in unread {
        super::records::set_aside(transaction, id, part)?;
    }
    transaction.write(Query("DELETE FROM records WHERE holder = $1", values![id]))?;
    match converted {
        Converted::Live(records, marks) => {
            let row = |(part, data): (Part, Vec<u8>)| -> Vec<Value> {
                values![id, part, stored::VERSION, crc32fast::hash(&data), data]
            };
            transaction.put(&tables::RECORDS, records.into_iter().map(row).collect())?;
            let mut rows = school::NewRows::default();
            if let Some(marks) = &marks {
                rows.add(id, marks, true);
            }
            rows.save(transaction)?;
            // In these records a guest may have any number, even one that a roster would give.
            let last = marks.map_or(0, |marks| marks.last_pupil);
            transaction.write(Query(
                "UPDATE classes SET last_pupil = $2 WHERE id = $1 AND last_pupil < $2",
                values![id, last],
            ))
        }
        Converted::Homework(homework, last_use) => {
            transaction.write(Query("DELETE FROM keys WHERE holder = $1", values![id]))?;
            school::add_homework(transaction, id, &homework, last_use).map(drop)
        }
    }
}
