//! What is stored, as records of MessagePack, and the hub that they restore.
//!
//! A struct's fields are stored in order and without names, and an enum's variants by name. So a new
//! field goes last, with `#[serde(default)]`. Any other change needs a new `FORMAT` and a migration.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::Unsaved;
use crate::hub::directory::Directory;
use crate::hub::ledger::Key;
use crate::hub::rooms::OpenRoom;
use crate::hub::solo::KeptSolo;
use crate::hub::{Bounds, Hub};
use crate::words::Library;

/// The version of the records, and of the file's tables.
pub const FORMAT: u64 = 1;

/// A record's holder, and which of its parts it is.
pub type RecordKey = (Key, u8);
pub const ROOM: u8 = 0;
pub const OWN_LIST: u8 = 1;
pub const HISTORY: u8 = 2;
pub const SOLO: u8 = 3;
/// The hub's own record, under a key that no holder has.
pub const CLOCK: RecordKey = (0, 4);

/// All the records, or the changes to them.
#[derive(Clone, Default)]
pub struct Records {
    pub written: BTreeMap<RecordKey, Vec<u8>>,
    /// The holders whose records are to go.
    pub removed: Vec<Key>,
}

impl Records {
    /// The records whose `parts` are the clock, a room's three, and a solo place.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn of_parts<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Self {
        let keys = [CLOCK, (1, ROOM), (1, OWN_LIST), (1, HISTORY), (2, SOLO)];
        Self {
            written: keys.into_iter().zip(parts.map(Vec::from)).collect(),
            removed: Vec::new(),
        }
    }

    /// The size of what is written.
    pub fn bytes(&self) -> usize {
        self.written.values().map(Vec::len).sum()
    }

    /// The hub that these records describe, which notes its changes for a store.
    pub fn restore(&self, library: Library, bounds: Bounds) -> Result<Arc<Hub>> {
        let clock = self
            .written
            .get(&CLOCK)
            .map(|clock| rmp_serde::from_slice(clock));
        ensure!(
            clock.is_some() || self.written.is_empty(),
            "the clock is missing"
        );
        let mut directory = Directory::new(bounds);
        directory.unsaved = Some(Unsaved::default());
        let hub = Hub::starting_at(clock.transpose()?.unwrap_or_default(), library, directory);
        let of_kind = |kind| {
            self.written
                .iter()
                .filter(move |((_, part), _)| *part == kind)
        };
        for (&(key, _), record) in of_kind(ROOM) {
            let part = |part| {
                self.written
                    .get(&(key, part))
                    .context("part of a room is missing")
            };
            let large_parts = (
                rmp_serde::from_slice(part(OWN_LIST)?)?,
                rmp_serde::from_slice(part(HISTORY)?)?,
            );
            OpenRoom::restore(&hub, record, large_parts)?;
        }
        of_kind(SOLO).try_for_each(|(_, record)| KeptSolo::restore(&hub, record))?;
        Ok(hub)
    }
}

/// `value` as a record.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    // These types always serialize, and writing to memory cannot fail.
    rmp_serde::to_vec(value).unwrap_or_default()
}
