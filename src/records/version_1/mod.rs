//! Converts a state file of version 1, which is a redb database. Nothing here may change.

mod records;

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use redb::backends::InMemoryBackend;
use redb::{Database, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition};
use serde::de::DeserializeOwned;
use tracing::{error, info};

use self::records::{KeptRoom, ResumableSolo};
use crate::school::Date;
use crate::store::{Batch, Change, DAMAGED, Sqlite, StateFile};

const VERSION: TableDefinition<(), u64> = TableDefinition::new("version");
/// By holder and part.
const RECORDS: TableDefinition<(u64, u8), &[u8]> = TableDefinition::new("records");
const ROOM: u8 = 0;
const OWN_LIST: u8 = 1;
const HISTORY: u8 = 2;
const SOLO: u8 = 3;
const CLOCK: (u64, u8) = (0, 4);

/// Everything in a file.
struct Records(BTreeMap<(u64, u8), Vec<u8>>);

/// Replaces `file`, all at once, with a database that has what it had. Each holder counts as used `now`.
pub fn convert(file: &StateFile, now: Date) -> Result<()> {
    let bytes = fs::read(file.path()).context("cannot read it")?;
    let database = in_memory(bytes).context(DAMAGED)?;
    let version = version_in(&database).context(DAMAGED)?;
    ensure!(
        version == 1,
        "it is from a newer version of the server: its format is {version}"
    );
    let batch = Records::of(&database)
        .and_then(|records| records.batch(now.0))
        .context(DAMAGED)?;
    Sqlite::create(file, &batch).context("cannot convert it")?;
    info!(
        holders = batch.changes.len(),
        "converted the state file from version 1"
    );
    Ok(())
}

/// The database whose file is `bytes`, with every checksum verified. It is a copy, since even opening
/// a database writes to it.
fn in_memory(bytes: Vec<u8>) -> Result<Database> {
    let copy = InMemoryBackend::new();
    copy.set_len(bytes.len() as u64)?;
    copy.write(0, &bytes)?;
    drop(bytes);
    Ok(Database::builder()
        .set_cache_size(16 << 20)
        .set_check_integrity_on_open(true)
        .create_with_backend(copy)?)
}

/// The format of `database`.
fn version_in(database: &Database) -> Result<u64> {
    let version = database.begin_read()?.open_table(VERSION)?.get_owned(())?;
    version
        .map(|version| version.value())
        .filter(|&version| version > 0)
        .context("it has no version")
}

impl Records {
    /// The records in `database`.
    fn of(database: &Database) -> Result<Self> {
        let mut records = BTreeMap::new();
        for row in database.begin_read()?.open_table(RECORDS)?.iter()? {
            let (key, record) = row?;
            records.insert(key.value(), record.value().into());
        }
        Ok(Self(records))
    }

    /// The batch that saves every holder in the new format at `date`. One that does not decode is left out.
    fn batch(&self, date: u64) -> Result<Batch> {
        let mut batch = Batch {
            date,
            version: 1,
            clock: if self.0.is_empty() {
                0
            } else {
                self.read(CLOCK)?
            },
            ..Batch::default()
        };
        // Rooms come last, so that one has the token of a solo player who was on their way into it.
        for kind in [SOLO, ROOM] {
            for &(id, _) in self.0.keys().filter(|(_, part)| *part == kind) {
                match self.change(id, kind, date) {
                    Ok(change) => batch.changes.push(change),
                    Err(_) => error!(holder = id, "left out a record that does not decode"),
                }
            }
        }
        Ok(batch)
    }

    /// The change that saves the holder with this `id` and `kind` at `date`.
    fn change(&self, id: u64, kind: u8, date: u64) -> Result<Change> {
        let change = match kind {
            SOLO => self.read::<ResumableSolo>((id, SOLO))?.converted(),
            _ => self.read::<KeptRoom>((id, ROOM))?.converted(
                self.read((id, OWN_LIST))?,
                self.read((id, HISTORY))?,
                date,
            ),
        };
        Ok(Change {
            id,
            is_new: true,
            ..change
        })
    }

    /// The record with this `key`.
    fn read<T: DeserializeOwned>(&self, key: (u64, u8)) -> Result<T> {
        Ok(rmp_serde::from_slice(
            self.0.get(&key).context("a record is missing")?,
        )?)
    }
}
