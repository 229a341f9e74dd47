//! Knows what the database has of each holder that is in memory, and so what has to be written.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock, Weak};

use super::records::{self, Decoded, MAIN, OWN_LIST, Snapshot};
use crate::hub::directory::{Counts, Holder};
use crate::hub::{Hub, clock};
use crate::room::{LargeParts, Lesson, RoomCode};
use crate::store::{Batch, Change, HolderId, Part};
use crate::token::Token;
use crate::words::TypedList;

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// What the database has of the holders that are in memory, or have ended there since the last save.
#[derive(Default)]
pub struct Recorder(HashMap<HolderId, Saved>);

/// What the database has of one holder.
#[derive(Default)]
pub struct Saved {
    /// The hash of its main record, once that has been written from memory.
    main: Option<u64>,
    code: Option<RoomCode>,
    tokens: Vec<Token>,
    /// Whether the database may have others than those.
    has_doubtful_keys: bool,
    /// `None` for an empty list, which has no record.
    own_list: Option<Weak<TypedList>>,
    lessons: BTreeMap<Part, Weak<Lesson>>,
    is_counting_down: bool,
}

/// A batch, and what the database will have once that is saved.
pub struct Draft {
    pub batch: Batch,
    saved: Vec<(HolderId, Saved)>,
}

impl Saved {
    /// What the database has if it has these.
    fn new(code: Option<RoomCode>, tokens: Vec<Token>, parts: &LargeParts) -> Self {
        let lessons = parts.lessons.iter();
        Self {
            main: None,
            code,
            tokens,
            has_doubtful_keys: false,
            own_list: (parts.own_list.len() > 0).then(|| Arc::downgrade(&parts.own_list)),
            lessons: lessons
                .map(|own| (records::part_of(own), Arc::downgrade(own)))
                .collect(),
            is_counting_down: false,
        }
    }

    /// What the database has of a holder that has been `decoded`, unless it lacks the main record.
    pub fn of(decoded: &Decoded) -> Option<Self> {
        let (code, tokens) = decoded.keys()?;
        Some(Self::new(code, tokens, &decoded.large_parts))
    }

    /// The change from this to `snapshot`, of the holder with this `id`, and what it leads to.
    fn change_to(&self, id: HolderId, snapshot: Snapshot) -> (Change, Self) {
        let Snapshot {
            code,
            tokens,
            large_parts: parts,
            ..
        } = snapshot;
        let has_new_keys = self.has_doubtful_keys || (code, &tokens) != (self.code, &self.tokens);
        let mut change = Change {
            id,
            is_long_term: snapshot.is_class,
            is_casual: !snapshot.is_teachers_work,
            keys: has_new_keys.then(|| records::keys(code, &tokens)),
            ..Change::default()
        };
        let next = Self {
            main: Some(HASHER.hash_one(&snapshot.main)),
            is_counting_down: snapshot.is_counting_down,
            ..Self::new(code, tokens, &parts)
        };
        if next.main != self.main {
            change.written.push((MAIN, snapshot.main));
        }
        if next.own_list.is_none() {
            change
                .removed
                .extend(self.own_list.as_ref().map(|_| OWN_LIST));
        } else if !is_same(self.own_list.as_ref(), &parts.own_list) {
            change
                .written
                .push((OWN_LIST, records::encode(&parts.own_list)));
        }
        for lesson in &parts.lessons {
            let part = records::part_of(lesson);
            if !is_same(self.lessons.get(&part), lesson) {
                change.written.push((part, records::encode(lesson)));
            }
        }
        let dropped = self
            .lessons
            .keys()
            .filter(|part| !next.lessons.contains_key(part));
        change.removed.extend(dropped);
        (change, next)
    }
}

impl Recorder {
    /// Whether memory has the last word on the holder with this `id`.
    pub fn has(&self, id: HolderId) -> bool {
        self.0.contains_key(&id)
    }

    /// The ids of all its holders.
    pub fn ids(&self) -> impl Iterator<Item = HolderId> {
        self.0.keys().copied()
    }

    /// Notes that a holder has been brought back, of which the database has what is `saved`.
    pub fn add(&mut self, id: HolderId, saved: Saved) {
        self.0.insert(id, saved);
    }

    /// Notes that a holder has been put away.
    pub fn remove(&mut self, id: HolderId) {
        self.0.remove(&id);
    }

    /// How many of the database's rooms and tokens are those of its holders.
    pub fn counts(&self) -> Counts {
        Counts {
            rooms: self.0.values().filter(|saved| saved.code.is_some()).count() as u64,
            tokens: self.0.values().map(|saved| saved.tokens.len() as u64).sum(),
        }
    }

    /// The rooms whose time left changes with the clock alone.
    pub fn counting_down(&self) -> impl Iterator<Item = HolderId> {
        self.0
            .iter()
            .filter(|(_, saved)| saved.is_counting_down)
            .map(|(id, _)| *id)
    }

    /// What saves the holders with these `ids` as they are now. It locks one at a time.
    pub fn draft(&self, hub: &Hub, ids: &[HolderId]) -> Draft {
        let (mut batch, mut saved, nothing) = (Batch::default(), Vec::new(), Saved::default());
        for &id in ids {
            let holder = hub.directory.lock().holders.get(&id).cloned();
            let snapshot = match holder {
                Some(Holder::Solo(kept)) => match kept.lock().snapshot(hub) {
                    // One that is on its way into a room keeps its record until it has ended.
                    None => continue,
                    snapshot => snapshot,
                },
                Some(Holder::Room(room)) => room.lock().snapshot(hub),
                None => None,
            };
            if let Some(snapshot) = snapshot {
                let (change, next) = self.0.get(&id).unwrap_or(&nothing).change_to(id, snapshot);
                // Any line marks a solo place as unsaved, and most change nothing.
                if !change.written.is_empty() || !change.removed.is_empty() {
                    batch.changes.push(Change {
                        is_new: !self.has(id),
                        ..change
                    });
                    saved.push((id, next));
                }
            } else if self.has(id) {
                batch.ended.push(id);
            }
        }
        (batch.date, batch.clock) = (clock::date().0, hub.clock.now().into());
        batch.is_owned = true;
        Draft { batch, saved }
    }

    /// Notes that `draft` may or may not have been saved, as when the answer to a commit is lost.
    pub fn doubt(&mut self, draft: &Draft) {
        for change in &draft.batch.changes {
            let Some(saved) = self.0.get_mut(&change.id) else {
                continue;
            };
            // What is the same as nothing is written again, or else removed.
            for &part in change
                .written
                .iter()
                .map(|(part, _)| part)
                .chain(&change.removed)
            {
                match part {
                    MAIN => saved.main = None,
                    OWN_LIST => saved.own_list = Some(Weak::new()),
                    lesson => drop(saved.lessons.insert(lesson, Weak::new())),
                }
            }
            saved.has_doubtful_keys |= change.keys.is_some();
        }
    }

    /// Notes that `draft` has been saved.
    pub fn confirm(&mut self, draft: Draft) {
        self.0.extend(draft.saved);
        draft.batch.ended.into_iter().for_each(|id| self.remove(id));
    }
}

/// Whether `part` is still the one that was `saved`.
fn is_same<T>(saved: Option<&Weak<T>>, part: &Arc<T>) -> bool {
    saved.is_some_and(|saved| saved.as_ptr() == Arc::as_ptr(part))
}
