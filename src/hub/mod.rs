//! What every connection shares: the word lists, the rooms, the kept places, their deadlines, their
//! store, and the metrics.
//!
//! A connection *attaches* to a place. Dropping the attachment leaves the room if the player has no
//! token, and marks them away if they have one.
//!
//! Locks are taken in the order kept solo, room, directory, inbox. Anything else is only tried.

mod directory;
mod inbox;
mod ledger;
mod metrics;
mod network;
mod rooms;
mod solo;
mod store;
mod token;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use arc_swap::{ArcSwap, Guard};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

use self::directory::{Directory, Holder};
use self::ledger::{Key, Status};
use crate::room::{Context, Moment, Removal, RoomCode};
use crate::words::Library;

pub use inbox::{Delivery, Inbox};
pub use ledger::Bounds;
pub use metrics::{Counted, Metrics};
pub use network::Network;
pub use rooms::{Arrival, RoomAttachment, Visit};
pub use solo::SoloAttachment;
pub use store::Store;
#[cfg(any(test, feature = "fuzzing"))]
pub use store::{Recorder, Records};
pub use token::Token;

/// How long a place is kept once nobody is connected to it or to its room.
const KEEPING_TIME: Duration = Duration::from_secs(30 * 60);

/// Making space gives up after this many holders that may not go, so that no line is dear.
const MOST_PASSED_OVER: usize = 256;

/// The shared state of one server.
pub struct Hub {
    library: ArcSwap<Library>,
    /// When the hub began, and what its clock read then. It goes on from where a stored one stopped.
    start: (Instant, Moment),
    stopped: OnceLock<Moment>,
    directory: Mutex<Directory>,
    earliest_deadline_moved: Notify,
    pub metrics: Metrics,
}

/// Why a player cannot have a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoPlace {
    UnknownRoom,
    UnknownToken,
    /// The token is unknown because its player was put out of their room.
    Removed(Removal),
    /// The bounds on what is kept are reached, and all of it is in use.
    NoSpace,
    Denied(crate::room::Denial),
}

/// The place that a token has led back to.
pub enum Resumed {
    Solo(SoloAttachment),
    Room(Arrival),
}

impl Hub {
    /// A hub with no rooms, which keeps places within `bounds`.
    pub fn new(library: Library, bounds: Bounds) -> Arc<Self> {
        Self::starting_at(Moment::default(), library, Directory::new(bounds))
    }

    /// A hub whose clock reads `now`.
    fn starting_at(now: Moment, library: Library, directory: Directory) -> Arc<Self> {
        Arc::new(Self {
            library: ArcSwap::from_pointee(library),
            start: (Instant::now(), now),
            stopped: OnceLock::new(),
            directory: Mutex::new(directory),
            earliest_deadline_moved: Notify::new(),
            metrics: Metrics::default(),
        })
    }

    /// The word lists as they are now.
    pub fn library(&self) -> Guard<Arc<Library>> {
        self.library.load()
    }

    /// Swaps in new word lists. Boards in play keep their puzzles.
    pub fn replace_library(&self, library: Library) {
        self.library.store(Arc::new(library));
    }

    /// The metrics as they are now, for Prometheus.
    pub fn metrics_text(&self) -> String {
        let (rooms, places) = self.directory.lock().counts();
        self.metrics.rooms.set(rooms as i64);
        self.metrics.kept_places.set(places as i64);
        self.metrics.to_text()
    }

    /// The time on the hub's clock.
    pub fn now(&self) -> Moment {
        self.moment(Instant::now())
    }

    /// `instant` on the hub's clock.
    pub fn moment(&self, instant: Instant) -> Moment {
        let running = || self.start.1 + instant.saturating_duration_since(self.start.0);
        self.stopped.get().copied().unwrap_or_else(running)
    }

    /// `moment` on tokio's clock.
    pub fn instant(&self, moment: Moment) -> Instant {
        self.start.0 + moment.since(self.start.1)
    }

    /// A step that no player has reached, even in play that a kill has lost: no step takes less
    /// than a microsecond.
    fn unreached_step() -> u64 {
        let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        since_1970.as_micros() as u64
    }

    /// Runs `act` with what a room needs of the world, as it is now.
    fn in_context<T>(&self, act: impl FnOnce(Context) -> T) -> T {
        act(Context {
            library: &self.library(),
            rng: &mut rand::rng(),
            now: self.now(),
        })
    }

    /// Stops the clock, and has disconnections change nothing from now on. So a shutdown costs nobody
    /// their time or their turn.
    pub fn stop(&self) {
        let _ = self.stopped.set(self.now());
    }

    /// Whether `stop` has been called.
    fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }

    /// Whether kept places outlast a restart.
    pub fn is_stored(&self) -> bool {
        self.directory.lock().unsaved.is_some()
    }

    /// Whether `token` leads to a place.
    pub fn knows(&self, token: Token) -> bool {
        self.directory.lock().owner_of(token).is_some()
    }

    /// Whether `token` leads to the room whose code is `typed`.
    pub fn leads_to(&self, token: Token, typed: &str) -> bool {
        let directory = self.directory.lock();
        RoomCode::read(typed)
            .and_then(|code| directory.codes.get(&code))
            .is_some_and(|&key| directory.owner_of(token) == Some(key))
    }

    /// Why `token` was lately taken away, if it was.
    pub fn removal_of(&self, token: Token) -> Option<Removal> {
        self.directory.lock().removal_of(token)
    }

    /// Attaches to the place of `token`, in place of any connection that has it.
    pub fn resume(self: &Arc<Self>, token: Token) -> Result<Resumed, NoPlace> {
        // The player may move from solo play into a room between the look-up and the lock.
        for _ in 0..2 {
            let found = self.directory.lock().holder_of(token)?;
            let resumed = match found {
                Holder::Solo(kept) => SoloAttachment::resume(self, kept).map(Resumed::Solo),
                Holder::Room(room) => RoomAttachment::resume(self, &room, token).map(Resumed::Room),
            };
            if let Some(resumed) = resumed {
                return Ok(resumed);
            }
        }
        Err(NoPlace::UnknownToken)
    }

    /// Ends rounds, passes turns and lets places expire, each when it is due, until `stop`.
    pub async fn keep_time(self: Arc<Self>) {
        while !self.is_stopped() {
            let due = self.directory.lock().due(self.now());
            for holder in due {
                holder.meet_deadline(&self);
                tokio::task::consume_budget().await;
            }
            let (moved, next) = (
                self.earliest_deadline_moved.notified(),
                self.directory.lock().ledger.earliest_deadline(),
            );
            match next {
                Some(next) => drop(tokio::time::timeout_at(self.instant(next), moved).await),
                None => moved.await,
            }
        }
    }

    /// Records how the holder with this `key` now stands.
    fn update(&self, key: Key, status: Status) {
        let ledger = &mut self.directory.lock().ledger;
        let earliest = ledger.earliest_deadline();
        ledger.update(key, status);
        if status
            .deadline
            .is_some_and(|own| earliest.is_none_or(|earliest| own < earliest))
        {
            self.earliest_deadline_moved.notify_one();
        }
    }

    /// Makes space for `places` more from `network`, by letting abandoned ones go.
    fn make_space(&self, network: Network, places: usize) -> Result<(), NoPlace> {
        let (mut passed_over, mut tries_left) = (None, MOST_PASSED_OVER);
        while tries_left > 0 {
            let Some((rank, holder)) =
                self.directory
                    .lock()
                    .next_to_go(network, places, passed_over)?
            else {
                return Ok(());
            };
            if !holder.evict(self) {
                (passed_over, tries_left) = (Some(rank), tries_left - 1);
            }
        }
        Err(NoPlace::NoSpace)
    }
}

#[cfg(any(test, feature = "fuzzing"))]
impl Hub {
    /// Every token, in order.
    pub fn tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::from_iter(self.directory.lock().tokens.keys().copied());
        tokens.sort_by_key(|token| u128::from(*token));
        tokens
    }

    /// Every room's code.
    pub fn codes(&self) -> Vec<RoomCode> {
        self.directory.lock().codes.keys().copied().collect()
    }
}
