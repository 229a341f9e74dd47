//! Knows what the database has of each holder that is in memory, and so what has to be written.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, Weak};

use serde::Serialize;

use crate::hub::memory::Counts;
use crate::hub::{Holder, Hub, clock};
use crate::records::{Decoded, Keys, MAIN, OWN_LIST, ROUNDS, Snapshot};
use crate::room::{ClassMarks, LargeParts};
use crate::school::{Name, Work};
use crate::store::{Batch, Change, HolderId, Part};
use crate::stored;
use crate::words::TypedList;

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// What the database has of the holders that are in memory, or have ended there since the last save.
#[derive(Default)]
pub struct ChangeTracker(HashMap<HolderId, Saved>);

/// What the database has of one holder.
#[derive(Default)]
pub struct Saved {
    /// The hash of its main record, once that has been written from memory.
    main: Option<u64>,
    keys: Keys,
    /// Whether the database may have other keys than `keys`, because a save may or may not have
    /// worked.
    has_uncertain_keys: bool,
    /// `None` for a part that is empty, which has no record.
    own_list: Option<Weak<TypedList>>,
    rounds: Option<Weak<Vec<Work>>>,
    /// The hash of a class's pupils, once their rows have been written from memory.
    pupils: Option<u64>,
    is_class: bool,
    is_counting_down: bool,
}

/// A batch, and what the database will have once that is saved.
pub struct PendingSave {
    pub batch: Batch,
    saved: Vec<(HolderId, Saved)>,
}

impl Saved {
    /// The state of a holder whose `keys` and large `parts` are in the database.
    fn new(keys: Keys, parts: &LargeParts) -> Self {
        Self {
            keys,
            own_list: (parts.own_list.len() > 0).then(|| Arc::downgrade(&parts.own_list)),
            rounds: (!parts.rounds.is_empty()).then(|| Arc::downgrade(&parts.rounds)),
            ..Self::default()
        }
    }

    /// What the database has of a holder that has been `decoded`, unless it lacks the main record.
    pub fn of(decoded: &Decoded) -> Option<Self> {
        Some(Self {
            is_class: decoded.is_class(),
            ..Self::new(decoded.keys()?, &decoded.large_parts)
        })
    }

    /// The change that brings the holder with this `id` up to `snapshot`, and what the database
    /// will then have.
    fn change_to(&self, id: HolderId, snapshot: Snapshot) -> (Change, Self) {
        let parts = snapshot.large_parts;
        let next = Self {
            main: Some(HASHER.hash_one(&snapshot.main)),
            pupils: snapshot.marks.as_ref().map(hash_of_pupils),
            is_class: snapshot.is_class,
            is_counting_down: snapshot.is_counting_down,
            ..Self::new(snapshot.keys, &parts)
        };
        let has_new_keys = self.has_uncertain_keys || next.keys != self.keys;
        let has_new_pupils = next.pupils != self.pupils;
        let mut change = Change {
            id,
            is_class: snapshot.is_class,
            is_casual: !snapshot.is_teachers_work,
            keys: has_new_keys.then(|| next.keys.to_rows()),
            marks: snapshot
                .marks
                .filter(|marks| has_new_pupils || !marks.lessons.is_empty()),
            has_new_pupils,
            ..Change::default()
        };
        if next.main != self.main {
            change.written.push((MAIN, snapshot.main));
        }
        change_part(&mut change, OWN_LIST, &self.own_list, &next.own_list);
        change_part(&mut change, ROUNDS, &self.rounds, &next.rounds);
        (change, next)
    }
}

impl ChangeTracker {
    /// Whether the holder with this `id` is in memory, or has ended there since the last save.
    pub fn contains(&self, id: HolderId) -> bool {
        self.0.contains_key(&id)
    }

    /// Whether the holder with this `id` is one of its classes.
    pub fn is_class(&self, id: HolderId) -> bool {
        self.0.get(&id).is_some_and(|saved| saved.is_class)
    }

    /// The ids of all its holders.
    pub fn ids(&self) -> impl Iterator<Item = HolderId> {
        self.0.keys().copied()
    }

    /// Notes that a holder has been loaded, of which the database has what is `saved`.
    pub fn add(&mut self, id: HolderId, saved: Saved) {
        self.0.insert(id, saved);
    }

    /// Notes that a holder has been unloaded.
    pub fn remove(&mut self, id: HolderId) {
        self.0.remove(&id);
    }

    /// How many of the database's rooms and tokens are those of its holders.
    pub fn counts(&self) -> Counts {
        Counts {
            rooms: self
                .0
                .values()
                .filter(|saved| saved.keys.code.is_some())
                .count() as u64,
            tokens: self
                .0
                .values()
                .map(|saved| saved.keys.tokens.len() as u64)
                .sum(),
        }
    }

    /// The rooms whose time left changes with the clock alone.
    pub fn counting_down(&self) -> impl Iterator<Item = HolderId> {
        self.0
            .iter()
            .filter(|(_, saved)| saved.is_counting_down)
            .map(|(id, _)| *id)
    }

    /// Encodes the holders with these `ids` as they are now, and keeps what has changed. It locks
    /// one at a time.
    pub fn prepare_save(&self, hub: &Hub, ids: &[HolderId]) -> PendingSave {
        let mut batch = Batch::default();
        let mut saved = Vec::new();
        let nothing = Saved::default();
        for &id in ids {
            let holder = hub.holder(id);
            let snapshot = match holder {
                Some(Holder::Solo(solo)) => match solo.lock().snapshot(hub) {
                    // One that is on its way into a room keeps its record until it has ended.
                    None => continue,
                    snapshot => snapshot,
                },
                Some(Holder::Room(room)) => room.lock().snapshot(hub),
                None => None,
            };
            if let Some(snapshot) = snapshot {
                let (change, next) = self.0.get(&id).unwrap_or(&nothing).change_to(id, snapshot);
                // Any line marks a solo place as dirty, and most change nothing.
                if change.has_any() {
                    batch.changes.push(Change {
                        is_new: !self.contains(id),
                        ..change
                    });
                    saved.push((id, next));
                }
            } else if self.contains(id) {
                batch.ended.push(id);
            }
        }
        batch.date = clock::date().0;
        batch.clock = hub.clock.now().into();
        batch.version = stored::VERSION;
        PendingSave { batch, saved }
    }

    /// Notes that `pending` may or may not have been saved, as when the answer to a commit is lost.
    pub fn mark_uncertain(&mut self, pending: &PendingSave) {
        for change in &pending.batch.changes {
            let Some(saved) = self.0.get_mut(&change.id) else {
                continue;
            };
            // These values match nothing, so the next save writes or removes the part again.
            for &part in change
                .written
                .iter()
                .map(|(part, _)| part)
                .chain(&change.removed)
            {
                match part {
                    MAIN => saved.main = None,
                    OWN_LIST => saved.own_list = Some(Weak::new()),
                    _ => saved.rounds = Some(Weak::new()),
                }
            }
            saved.has_uncertain_keys |= change.keys.is_some();
            saved.pupils.take_if(|_| change.has_new_pupils);
        }
    }

    /// Notes that `pending` has been saved, and empties the outboxes of the classes in `hub` of what it had.
    pub fn confirm(&mut self, pending: PendingSave, hub: &Hub) {
        self.0.extend(pending.saved);
        for id in pending.batch.ended {
            self.remove(id);
        }
        for change in pending.batch.changes {
            let holder = hub.holder(change.id);
            if let (Some(Holder::Room(room)), Some(marks)) = (holder, change.marks) {
                room.lock().room.forget_marks(&marks.lessons);
            }
        }
    }
}

/// Adds a large `part` to `change`, to be written or removed, unless it is `now` as it was `saved`.
fn change_part<T: Serialize>(
    change: &mut Change,
    part: Part,
    saved: &Option<Weak<T>>,
    now: &Option<Weak<T>>,
) {
    if saved.as_ref().map(Weak::as_ptr) == now.as_ref().map(Weak::as_ptr) {
        return;
    }
    match now.as_ref().and_then(Weak::upgrade) {
        Some(value) => change.written.push((part, stored::encode(&value))),
        None => change.removed.push(part),
    }
}

/// A hash that changes whenever the guests in `marks` do.
fn hash_of_pupils(marks: &ClassMarks) -> u64 {
    let pupils = marks.guests.iter();
    HASHER.hash_one(
        pupils
            .map(|(number, name)| (number, name.as_ref().map(Name::as_str)))
            .collect::<Vec<_>>(),
    )
}
