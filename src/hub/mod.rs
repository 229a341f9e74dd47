//! What every connection shares: the word lists, the metrics, and these layers, each of which uses
//! only those before it.
//!
//! `memory` has the rooms and solo places that are in use, and `persistence` saves and loads them.
//! Through `places`, a connection gets a handle to its place in one. `school` reads and writes the
//! rows of classes and homework.
//!
//! Locks are taken in this order: solo place, room, directory, inbox. Any other order may only use
//! `try_lock`.

pub mod clock;
mod error;
mod key;
mod memory;
mod metrics;
mod network;
mod persistence;
mod places;
mod reply;
mod school;
mod teacher_key;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use arc_swap::{ArcSwap, ArcSwapOption, Guard};
use parking_lot::Mutex;
use tokio::sync::Notify;

use self::clock::Clock;
use self::memory::{Directory, Status};
use self::persistence::Persistence;
use self::school::{Executor, Job, ReadQueues};
use crate::room::Context;
use crate::school::Roster;
use crate::store::{HolderId, Membership, Pool};
use crate::words::Library;

pub use error::HubError;
pub use key::Key;
pub use memory::{Delivery, Holder, Inbox, Location, LocationId, MemoryLimits};
pub use metrics::{Gauge, GaugeGuard, Metrics};
pub use network::Network;
pub use persistence::{Persister, StorageLimits, retention};
pub use places::{Arrival, LockedRoom, Resumed, RoomHandle, SoloHandle};
pub use school::{ClassView, ReadPermit, Teacher, WorkList};
pub use teacher_key::{MAX_KEY_LEN, TeacherKey};

/// With no database, how long a place is kept once nobody is connected to it or to its room.
const TIME_IN_MEMORY: Duration = Duration::from_secs(30 * 60);

/// The shared state of one server.
pub struct Hub {
    library: ArcSwap<Library>,
    teacher_key: ArcSwapOption<TeacherKey>,
    contact: ArcSwapOption<String>,
    pub clock: Clock,
    directory: Mutex<Directory<Holder>>,
    earliest_deadline_moved: Notify,
    /// The connections' side of the persister, if there is a database.
    persistence: Option<Persistence>,
    /// Whether there should have been one, and it could not be opened.
    lacks_database: bool,
    /// The threads that use the school's rows, if there is a database.
    executor: Option<Executor<Job>>,
    read_queues: ReadQueues,
    pub metrics: Arc<Metrics>,
}

/// The hub, and the address of whoever is calling it. Limits and quotas go by that address.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub hub: &'a Arc<Hub>,
    pub network: Network,
}

/// What a server offers to teachers.
#[derive(Clone)]
pub struct About {
    /// How long a class is kept after its last use, if there is a database.
    pub keep_days: Option<u16>,
    pub needs_key: bool,
    /// Whom a teacher should ask, if the host has said.
    pub contact: Option<Arc<String>>,
}

impl Hub {
    /// A hub with no rooms and no database, which keeps places within `memory_limits`.
    pub fn new(library: Library, memory_limits: MemoryLimits) -> Arc<Self> {
        Self::with(library, Directory::new(memory_limits)).into()
    }

    /// Like `new`, for a server whose database could not be opened. It never says that a code or a
    /// token is unknown, since the database may have it.
    pub fn lacking_database(library: Library, memory_limits: MemoryLimits) -> Arc<Self> {
        Arc::new(Self {
            lacks_database: true,
            ..Self::with(library, Directory::new(memory_limits))
        })
    }

    /// A hub that is saved through `persistence`, and uses the school's rows through `pool`.
    fn with_database(
        library: Library,
        directory: Directory<Holder>,
        persistence: Persistence,
        pool: Pool,
    ) -> Result<Arc<Self>> {
        let mut hub = Self::with(library, directory);
        hub.executor = Some(Executor::start(
            pool,
            Arc::clone(&hub.metrics),
            school::commit_jobs,
        )?);
        hub.persistence = Some(persistence);
        Ok(Arc::new(hub))
    }

    /// A hub with these parts, and no database.
    fn with(library: Library, directory: Directory<Holder>) -> Self {
        Self {
            library: ArcSwap::from_pointee(library),
            teacher_key: ArcSwapOption::empty(),
            contact: ArcSwapOption::empty(),
            clock: Clock::start(),
            directory: Mutex::new(directory),
            earliest_deadline_moved: Notify::new(),
            persistence: None,
            executor: None,
            lacks_database: false,
            read_queues: ReadQueues::default(),
            metrics: Arc::default(),
        }
    }

    /// The word lists as they are now.
    pub fn library(&self) -> Guard<Arc<Library>> {
        self.library.load()
    }

    /// Swaps in new word lists. Boards in play keep their puzzles.
    pub fn replace_library(&self, library: Library) {
        self.library.store(Arc::new(library));
    }

    /// Lets only those who know `key` open classes from now on.
    pub fn set_teacher_key(&self, key: TeacherKey) {
        self.teacher_key.store(Some(Arc::new(key)));
    }

    /// Sets whom teachers are told to ask, if anyone.
    pub fn set_contact(&self, contact: Option<String>) {
        self.contact.store(contact.map(Arc::new));
    }

    /// Fails if there is a teacher's key, and it is not what was `typed`.
    pub fn require_teacher_key(&self, typed: &str) -> Result<(), HubError> {
        match &*self.teacher_key.load() {
            Some(key) if !key.is(typed) => Err(HubError::NeedsKey {
                is_wrong: !typed.is_empty(),
            }),
            _ => Ok(()),
        }
    }

    /// What it offers to teachers.
    pub fn about(&self) -> About {
        About {
            keep_days: self
                .persistence
                .as_ref()
                .map(|persistence| persistence.limits.keep_days),
            needs_key: self.teacher_key.load().is_some(),
            contact: self.contact.load_full(),
        }
    }

    /// The metrics as they are now, for Prometheus.
    pub fn metrics_text(&self) -> String {
        let counts = self.directory.lock().counts();
        self.metrics.rooms.set(counts.rooms as i64);
        self.metrics.kept_places.set(counts.tokens as i64);
        self.metrics.to_text()
    }

    /// Whether resumable places outlast a restart.
    pub fn is_stored(&self) -> bool {
        self.persistence.is_some()
    }

    /// Who this node is, if others may use its database.
    pub fn membership(&self) -> Option<Membership> {
        self.persistence.as_ref()?.membership
    }

    /// Ends rounds, passes turns and lets places expire, each when it is due, until the clock stops.
    pub async fn run_timers(self: Arc<Self>) {
        while !self.clock.is_stopped() {
            let due = self.directory.lock().due(self.clock.now());
            for holder in due {
                holder.on_deadline(&self);
                tokio::task::consume_budget().await;
            }
            let moved = self.earliest_deadline_moved.notified();
            let next = self.directory.lock().ledger.earliest_deadline();
            match next {
                Some(next) => drop(tokio::time::timeout_at(self.clock.instant(next), moved).await),
                None => moved.await,
            }
        }
    }

    /// Where `key` leads, if that is in memory.
    fn locate(&self, key: Key) -> Option<Location> {
        let (id, holder) = self.directory.lock().find(key)?;
        Some(Location::Here(id, holder))
    }

    /// The holder with this `id`, if it is in memory. The directory is not locked when this returns.
    fn holder(&self, id: HolderId) -> Option<Holder> {
        self.directory.lock().holders.get(&id).cloned()
    }

    /// The error for a `key` that is not in memory, and that no database has.
    fn unknown(&self, key: Key) -> HubError {
        match self.directory.lock().removal_of(key) {
            Some(why) => HubError::Removed(why),
            None if self.lacks_database => HubError::NoDatabase,
            None => key.unknown(),
        }
    }

    /// Updates the room of `class` from its `roster`. Returns false if the room is not in memory.
    fn follow(&self, class: HolderId, roster: &Roster) -> bool {
        let holder = self.holder(class);
        matches!(holder, Some(Holder::Room(room)) if room.lock().follow(roster, self))
    }

    /// Runs `act` with the word lists, the time and the randomness that a room needs.
    fn in_context<T>(&self, act: impl FnOnce(Context) -> T) -> T {
        act(Context {
            library: &self.library(),
            rng: &mut rand::rng(),
            now: self.clock.now(),
            date: clock::date(),
            is_saving: self.persistence.as_ref().is_none_or(Persistence::is_saving),
        })
    }

    /// How long a holder lasts once it is abandoned, which depends on whether it `is_class`.
    fn retention(&self, is_class: bool) -> Duration {
        self.persistence
            .as_ref()
            .map_or(TIME_IN_MEMORY, |persistence| {
                persistence.limits.retention(is_class)
            })
    }

    /// Updates the ledger's entry for the holder with this `id`, and wakes the timer task if its
    /// deadline is now the first.
    fn update(&self, id: HolderId, status: Status) {
        let ledger = &mut self.directory.lock().ledger;
        let earliest = ledger.earliest_deadline();
        ledger.update(id, status);
        if status
            .deadline
            .is_some_and(|deadline| earliest.is_none_or(|earliest| deadline < earliest))
        {
            self.earliest_deadline_moved.notify_one();
        }
    }
}
