//! Moves holders between memory and the database. It does one thing at a time, so a holder is never
//! read while it is being written. Every call waits for the database.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::Instant;
use tracing::{info, warn};

use super::quota::Quota;
use super::tracker::{ChangeTracker, PendingSave};
use super::{Persistence, QueuedRequest, StorageLimits};
use crate::hub::memory::{Counts, Directory};
use crate::hub::{Hub, MemoryLimits, clock};
use crate::records::{version_1, version_3};
use crate::room::Moment;
use crate::store::{Contents, HolderId, Sqlite, StateFile, Store, StoredAmounts, expiry};
use crate::words::Library;

/// A holder stays in memory for this long once it is abandoned, which covers a page's reload.
const LINGER: Duration = Duration::from_secs(1);
/// What has been deleted or overwritten stays in a state file's log for this long.
const ERASURE_INTERVAL: Duration = Duration::from_secs(5);
/// A holder that is in use but does not change has its date of last use saved this often.
const USE_INTERVAL: Duration = Duration::from_secs(3600);
/// One transaction saves this many holders at most.
const BATCH: usize = 1000;
/// This many requests can wait, which is more than there are connections to make them.
const MAX_QUEUED_REQUESTS: usize = 1 << 16;

/// The one user of the records in a hub's database.
pub struct Persister {
    pub hub: Arc<Hub>,
    pub(super) limits: StorageLimits,
    pub(super) store: Box<dyn Store>,
    pub(super) tracker: ChangeTracker,
    /// The holders that it may have claimed, and may not have in memory.
    pub(super) to_release: BTreeSet<HolderId>,
    /// What the database had when it was last measured.
    totals: StoredAmounts,
    /// When deleted data is next to be wiped from the disk, if there is any.
    erasure_due: Option<Moment>,
    /// How many writes there had been when traces were last erased.
    writes_erased: u64,
    use_due: Moment,
    /// The running time at the last review of what has expired.
    pub(super) running_time: Option<RunningTime>,
    /// Whether the records of earlier releases have been converted.
    is_upgraded: bool,
    pub(super) requests: Option<mpsc::Receiver<QueuedRequest>>,
}

/// The database's count of running time, in seconds, as it was at a moment.
#[derive(Clone, Copy)]
pub struct RunningTime(pub u64, pub Instant);

impl Persister {
    /// Opens the state file at `path`, converting one of version 1. One that is refused is left as it is.
    pub fn open_file(path: &Path) -> Result<Sqlite> {
        let file = StateFile::claim(path)?;
        if let Contents::Version1 = Contents::of(file.path())? {
            version_1::convert(&file, clock::date())?;
        }
        Sqlite::open(file)
    }

    /// The persister of `store`, with a new hub whose memory is within `memory_limits`.
    pub fn new(
        mut store: Box<dyn Store>,
        limits: StorageLimits,
        library: Library,
        memory_limits: MemoryLimits,
    ) -> Result<Self> {
        let (sender, requests) = mpsc::channel(MAX_QUEUED_REQUESTS);
        let persistence = Persistence {
            limits,
            membership: store.sharing().map(|sharing| sharing.membership()),
            requests: sender,
            quota: Mutex::new(Quota::new(limits.max_bytes)),
            is_saving: AtomicBool::new(true),
        };
        let last_id = store.last_id().max(clock::unreached_number());
        let directory = Directory::for_database(memory_limits, last_id);
        let hub = Hub::with_database(library, directory, persistence, store.pool())?;
        let mut persister = Self {
            // A crash may have left deleted data in the write-ahead log.
            erasure_due: Some(hub.clock.now()),
            writes_erased: 0,
            use_due: hub.clock.now() + USE_INTERVAL,
            hub,
            limits,
            store,
            tracker: ChangeTracker::default(),
            to_release: BTreeSet::new(),
            totals: StoredAmounts::default(),
            running_time: None,
            is_upgraded: false,
            requests: Some(requests),
        };
        // The first `tick` tries all of this again, and reports any failure.
        let _ = persister.upgrade().and_then(|()| persister.measure());
        let _ = expiry::set_keep_days(persister.store.engine(), limits.keep_days);
        let StoredAmounts { codes, tokens, .. } = persister.totals;
        info!(rooms = codes, places = tokens, "read the state");
        Ok(persister)
    }

    /// Converts the records of earlier releases, unless that has been done. No record is read before it.
    pub(super) fn upgrade(&mut self) -> Result<()> {
        if !self.is_upgraded {
            let set_aside = version_3::convert(self.store.engine(), clock::date())?;
            self.hub.metrics.records_set_aside.inc_by(set_aside);
            self.is_upgraded = true;
        }
        Ok(())
    }

    /// Saves what has changed, unloads what is abandoned, and erases what has ended or stayed
    /// expired.
    pub fn tick(&mut self) -> Result<()> {
        let result = self.renew_lease().and_then(|()| {
            let followed = self.follow_rosters(self.tracker.ids().collect());
            self.save().and(followed)?;
            self.unload_abandoned(LINGER)?;
            self.upgrade()?;
            self.review_expiry(false)?;
            self.erase_ended()?;
            self.make_way_for_casual()
        });
        if result.is_err() && self.hub.membership().is_some() {
            self.set_saving(false);
        }
        // After a failure, this gives a state file's log its space back.
        let erased = if self.is_erasure_due() || result.is_err() {
            self.erase_traces()
        } else {
            Ok(())
        };
        let result = result.and(erased);
        let metrics = &self.hub.metrics;
        metrics.store_failing.set(result.is_err().into());
        result.inspect_err(|_| _ = metrics.store_failures.inc())
    }

    /// Saves for the last time. Other nodes can then have its holders at once. A state file is left
    /// with no trace of what has ended.
    pub fn close(&mut self) -> Result<()> {
        self.save()?;
        // That save may have written a name which had just been erased.
        self.follow_rosters(self.tracker.ids().collect())?;
        self.save()?;
        self.review_expiry(true)?;
        if let Some(sharing) = self.store.sharing() {
            return sharing.leave();
        }
        while self.erase_ended()? {}
        self.erase_traces()
    }

    /// Replaces all that is stored with the backup that has been prepared at `upload`. Whoever is in a stored place
    /// is sent to connect again.
    pub(super) fn restore(&mut self, upload: &Path) -> Result<()> {
        self.save()?;
        let replaced = self.store.restore(upload, clock::date())?;
        warn!(
            "restored a backup, and kept what it replaced in {}",
            replaced.display()
        );
        for id in Vec::from_iter(self.tracker.ids()) {
            self.forget(id);
        }
        self.count_write(0);
        self.running_time = None;
        self.is_upgraded = false;
        self.upgrade()
    }

    /// Saves every holder that has changed. If that fails, they are still unsaved.
    pub(super) fn save(&mut self) -> Result<()> {
        let ids = self
            .hub
            .directory
            .lock()
            .dirty
            .as_mut()
            .map(|dirty| dirty.take());
        let ids = ids.unwrap_or_default();
        let mut done = 0;
        let mut saved = self.store.check();
        while saved.is_ok() {
            let some = &ids[done..ids.len().min(done + BATCH)];
            let is_last = done + some.len() == ids.len();
            saved = self.save_batch(some, is_last).map(|()| done += some.len());
            if is_last {
                break;
            }
        }
        if let Some(dirty) = &mut self.hub.directory.lock().dirty {
            for &id in &ids[done..] {
                dirty.mark_dirty(id);
            }
        }
        self.set_saving(saved.is_ok());
        saved
    }

    /// Tells connections whether the database `is_saving`.
    fn set_saving(&self, is_saving: bool) {
        if let Some(persistence) = &self.hub.persistence {
            persistence.is_saving.store(is_saving, Ordering::Relaxed);
        }
    }

    /// Saves the holders with these `ids` and, in the batch that `is_last`, the time for the others.
    fn save_batch(&mut self, ids: &[HolderId], is_last: bool) -> Result<()> {
        let mut pending = self.tracker.prepare_save(&self.hub, ids);
        let batch = &mut pending.batch;
        let now = self.hub.clock.now();
        if is_last && self.use_due <= now {
            self.use_due = now + USE_INTERVAL;
            batch
                .still_in_use
                .extend(self.hub.directory.lock().ledger.in_use());
        } else if is_last {
            let others = self
                .tracker
                .counting_down()
                .filter(|id| ids.binary_search(id).is_err());
            batch.still_in_use.extend(others);
        }
        self.write(pending)
    }

    /// Saves `pending`, and discards any holder in it that another node has taken over.
    pub(super) fn write(&mut self, pending: PendingSave) -> Result<()> {
        let batch = &pending.batch;
        if batch.changes.is_empty() && batch.still_in_use.is_empty() && batch.ended.is_empty() {
            return Ok(());
        }
        let lost = self
            .store
            .save(batch)
            .inspect_err(|_| self.tracker.mark_uncertain(&pending))?;
        let records = batch.changes.iter().flat_map(|change| &change.written);
        self.count_write(records.map(|(_, record)| record.len()).sum());
        self.tracker.confirm(pending, &self.hub);
        self.discard(&lost);
        Ok(())
    }

    /// Unloads the holders that have been abandoned for `at_least` this long.
    pub(super) fn unload_abandoned(&mut self, at_least: Duration) -> Result<()> {
        let now = self.hub.clock.now();
        let directory = self.hub.directory.lock();
        let abandoned = directory
            .ledger
            .abandoned()
            .filter(|(_, since)| *since + at_least <= now);
        let ids = abandoned.map(|(id, _)| id).collect();
        drop(directory);
        self.unload(ids)
    }

    /// Drops from memory those of `ids` that are abandoned, and have not changed since a save that has
    /// just succeeded.
    pub(super) fn unload(&mut self, mut ids: Vec<HolderId>) -> Result<()> {
        // One that is behind its roster must be saved again first, without any name that has been erased.
        let followed = self.follow_rosters(ids.clone());
        ids.retain(|id| {
            let holder = self.hub.holder(*id);
            holder.is_some_and(|holder| holder.unload(&self.hub))
        });
        for &id in &ids {
            self.tracker.remove(id);
        }
        self.to_release.extend(ids);
        self.release().and(followed)
    }

    /// Measures the database, and deletes the oldest of the holders that are not a teacher's work while
    /// they are over budget.
    pub(super) fn make_way_for_casual(&mut self) -> Result<()> {
        self.measure()?;
        let excess = self
            .totals
            .casual_bytes
            .saturating_sub(self.limits.casual_budget());
        if excess > 0
            && self
                .store
                .delete_oldest_casual(excess, &|id| self.tracker.contains(id))?
                > 0
        {
            self.count_write(0);
            self.measure()?;
        }
        Ok(())
    }

    /// Notes that a transaction has written this many `bytes` of records.
    pub(super) fn count_write(&mut self, bytes: usize) {
        self.hub.metrics.store_bytes.inc_by(bytes as u64);
        self.hub.metrics.store_writes.inc();
    }

    /// Whether it is time to erase the traces of what this or the school's executor has written.
    fn is_erasure_due(&mut self) -> bool {
        let now = self.hub.clock.now();
        if self.hub.metrics.store_writes.get() != self.writes_erased {
            self.erasure_due.get_or_insert(now + ERASURE_INTERVAL);
        }
        self.erasure_due.is_some_and(|due| due <= now)
    }

    /// Erases the traces of what has been deleted, unless a reader is in the way.
    fn erase_traces(&mut self) -> Result<()> {
        let writes = self.hub.metrics.store_writes.get();
        if self.store.erase_traces()? {
            self.erasure_due = None;
            self.writes_erased = writes;
        }
        Ok(())
    }

    /// Brings the totals, the quota and the metrics up to date.
    fn measure(&mut self) -> Result<()> {
        self.totals = self.store.totals()?;
        self.count_unloaded();
        let StoredAmounts {
            bytes,
            casual_bytes,
            ..
        } = self.totals;
        self.hub.metrics.store_size.set(bytes as i64);
        let taken = bytes.saturating_sub(casual_bytes) + self.limits.casual_budget();
        if let Some(persistence) = &self.hub.persistence {
            persistence.quota.lock().space_left = self.limits.max_bytes.saturating_sub(taken);
        }
        Ok(())
    }

    /// Tells the directory how much only the database has.
    pub(super) fn count_unloaded(&self) {
        let in_memory = self.tracker.counts();
        self.hub.directory.lock().unloaded = Counts {
            rooms: self.totals.codes.saturating_sub(in_memory.rooms),
            tokens: self.totals.tokens.saturating_sub(in_memory.tokens),
        };
    }
}
