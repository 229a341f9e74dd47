//! Works out which records differ from those that the file has.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Weak};

use serde::Serialize;

use super::records::{CLOCK, HISTORY, OWN_LIST, ROOM, Records, SOLO, encode};
use crate::hub::Hub;
use crate::hub::directory::Holder;
use crate::hub::ledger::Key;
use crate::hub::rooms::RoomSnapshot;
use crate::room::History;
use crate::words::TypedList;

/// What one file has been given. A new one gives everything.
#[derive(Default)]
pub struct Recorder {
    has_begun: bool,
    given: HashMap<Key, Given>,
    hasher: RandomState,
}

/// What the file has of one holder.
#[derive(Default)]
struct Given {
    hash: Option<u64>,
    own_list: Weak<TypedList>,
    history: Weak<History>,
    is_counting_down: bool,
}

impl Recorder {
    /// The changes to `hub` since the last call, if there are any. It locks one holder at a time.
    pub fn changes(&mut self, hub: &Hub) -> Option<Records> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let mut records = Records::default();
        for (key, holder) in unsaved_holders(hub, is_first) {
            match holder {
                Some(Holder::Solo(kept)) => {
                    // One that is on its way out keeps its record until a room's has its token.
                    let record = kept.lock().snapshot(hub);
                    if let Some(record) = record {
                        self.write_solo(key, record, &mut records);
                    }
                }
                Some(Holder::Room(room)) => {
                    let snapshot = room.lock().snapshot();
                    match snapshot {
                        Some(snapshot) => self.write_room(key, snapshot, &mut records),
                        None => self.remove(key, &mut records),
                    }
                }
                None => self.remove(key, &mut records),
            }
        }
        let has_changes = is_first || !records.written.is_empty() || !records.removed.is_empty();
        // The time that is left changes with the clock alone.
        (has_changes || self.given.values().any(|given| given.is_counting_down)).then(|| {
            records.written.insert(CLOCK, encode(&hub.now()));
            records
        })
    }

    /// Adds a solo place's `record` to `records`, unless the file has it: any line marks it unsaved.
    fn write_solo(&mut self, key: Key, record: Vec<u8>, records: &mut Records) {
        let hash = self.hasher.hash_one(&record);
        if self.given.entry(key).or_default().hash.replace(hash) != Some(hash) {
            records.written.insert((key, SOLO), record);
        }
    }

    /// Adds to `records` those parts of a room that the file does not have.
    fn write_room(&mut self, key: Key, snapshot: RoomSnapshot, records: &mut Records) {
        records.written.insert((key, ROOM), snapshot.record);
        let (given, (own_list, history)) =
            (self.given.entry(key).or_default(), &snapshot.large_parts);
        given.is_counting_down = snapshot.is_counting_down;
        let parts = [
            (OWN_LIST, encode_if_new(own_list, &mut given.own_list)),
            (HISTORY, encode_if_new(history, &mut given.history)),
        ];
        records.written.extend(
            parts
                .into_iter()
                .filter_map(|(part, record)| Some(((key, part), record?))),
        );
    }

    /// Has `records` remove a holder, if the file has it.
    fn remove(&mut self, key: Key, records: &mut Records) {
        records.removed.extend(self.given.remove(&key).map(|_| key));
    }
}

/// Takes the holders that have changed, or `all`. One that has gone is `None`.
fn unsaved_holders(hub: &Hub, all: bool) -> Vec<(Key, Option<Holder>)> {
    let directory = &mut *hub.directory.lock();
    let more = all
        .then(|| directory.holders.keys().copied())
        .into_iter()
        .flatten();
    let keys = directory.unsaved.as_mut().map(|unsaved| unsaved.take(more));
    keys.into_iter()
        .flatten()
        .map(|key| (key, directory.holders.get(&key).cloned()))
        .collect()
}

/// The record of `part`, unless it is the one that was `last` given, which it then becomes.
fn encode_if_new<T: Serialize>(part: &Arc<T>, last: &mut Weak<T>) -> Option<Vec<u8>> {
    let before = std::mem::replace(last, Arc::downgrade(part));
    (!before.ptr_eq(last)).then(|| encode(part))
}
