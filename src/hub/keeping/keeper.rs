//! Moves holders between memory and the database. It does one thing at a time, so a holder is never
//! read while it is being written. Every call waits for the disk.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tracing::info;

use super::quota::Quota;
use super::recorder::{Recorder, Saved};
use super::records::{Decoded, MAIN};
use super::{Answer, Asked, Keeping, Terms, version_1};
use crate::hub::directory::{Counts, Directory};
use crate::hub::homework::Request;
use crate::hub::{Answers, Bounds, Caller, Hub, Lookup, Network, clock};
use crate::room::Moment;
use crate::store::{Contents, HolderId, StateFile, Store};
use crate::words::Library;

/// A holder stays in memory for this long once it is abandoned, which covers a page's reload.
const LINGER: Duration = Duration::from_secs(1);
/// What has been deleted or overwritten stays in the database's log for this long.
const LOG_INTERVAL: Duration = Duration::from_secs(5);
/// A holder that is in use but does not change has its date of last use saved this often.
const USE_INTERVAL: Duration = Duration::from_secs(3600);
/// One transaction saves or deletes so many holders at most.
const BATCH: usize = 1000;
/// These take about half a millisecond.
const REQUESTS_BETWEEN_YIELDS: usize = 8;
/// So many questions can wait, which is more than there are connections to ask them.
const MOST_QUESTIONS: usize = 1 << 16;

/// The one user of a hub's database.
pub struct Keeper {
    pub hub: Arc<Hub>,
    terms: Terms,
    store: Store,
    recorder: Recorder,
    /// When the log is to be emptied, if it has anything.
    log_due: Option<Moment>,
    use_due: Moment,
    /// The cheap ones, and the dear.
    pub(super) questions: Option<[mpsc::Receiver<Asked>; 2]>,
}

impl Keeper {
    /// Opens the state file at `path`, converting one of version 1. One that is refused is left as it is.
    pub fn open_store(path: &Path) -> Result<Store> {
        let file = StateFile::claim(path)?;
        if let Contents::Version1 = Contents::of(file.path())? {
            version_1::convert(&file)?;
        }
        Store::open(file)
    }

    /// The keeper of `store`, with a new hub whose memory is within `bounds`.
    pub fn new(mut store: Store, terms: Terms, library: Library, bounds: Bounds) -> Self {
        let totals = store
            .tables()
            .and_then(|tables| Ok(tables.totals()?))
            .unwrap_or_default();
        info!(
            rooms = totals.codes,
            places = totals.tokens,
            "read the state"
        );
        let [(cheap, cheap_ones), (dear, dear_ones)] = [MOST_QUESTIONS; 2].map(mpsc::channel);
        let keeping = Keeping {
            terms,
            cheap,
            dear,
            quota: Mutex::new(Quota::new(terms.most_bytes)),
            is_saving: AtomicBool::new(true),
        };
        // The totals are unknown if the disk is full.
        let last_id = totals.last_id.max(clock::unreached_number());
        let hub = Hub::with(
            library,
            Directory::for_database(bounds, last_id),
            Some(keeping),
        );
        let mut keeper = Self {
            // A kill may have left something in the log.
            log_due: Some(hub.clock.now()),
            use_due: hub.clock.now() + USE_INTERVAL,
            hub,
            terms,
            store,
            recorder: Recorder::default(),
            questions: Some([cheap_ones, dear_ones]),
        };
        // The first `tend` reports any failure.
        let _ = keeper.measure();
        keeper
    }

    /// Saves what has changed, puts away what is abandoned, and deletes what has expired.
    pub fn tend(&mut self) -> Result<()> {
        let tended = self.save().and_then(|()| {
            self.put_away(LINGER);
            self.delete_expired()?;
            self.make_way_for_casual()
        });
        // After a failure, this gives the log's space back.
        let is_due = self.log_due.is_some_and(|due| due <= self.hub.clock.now());
        let emptied = if is_due || tended.is_err() {
            self.empty_log()
        } else {
            Ok(())
        };
        tended
            .and(emptied)
            .and(self.measure())
            .inspect_err(|_| _ = self.hub.metrics.store_failures.inc())
    }

    /// Saves for the last time, and leaves no trace of what has ended or expired.
    pub fn close(&mut self) -> Result<()> {
        self.save()?;
        while self.delete_expired()? == BATCH {}
        self.empty_log()
    }

    /// Does what `lookup` asks for a connection from `network`.
    pub fn look_up(&mut self, lookup: Lookup, network: Network) -> Result<Answer> {
        let key = match lookup {
            Lookup::Code(code) => code.to_string(),
            Lookup::Token(token) => token.to_string(),
            Lookup::Space => {
                // If this fails, the line goes by what a hub does when it cannot save.
                if self.save().is_ok() {
                    self.put_away(Duration::ZERO);
                    self.make_way_for_casual()?;
                }
                return Ok(Answer::Exhausted(lookup, None));
            }
        };
        match self
            .store
            .tables()?
            .find(&key, self.terms.cutoffs(clock::date()))?
        {
            Some((id, Some(_))) => return Ok(Answer::Exhausted(lookup, Some(id))),
            Some((id, None)) if !self.recorder.has(id) => self.bring_back(id, network)?,
            _ => {}
        }
        let directory = self.hub.directory.lock();
        Ok(match lookup {
            Lookup::Code(code) if directory.codes.contains_key(&code) => Answer::InMemory,
            Lookup::Token(token) if directory.tokens.contains_key(&token) => Answer::InMemory,
            _ => Answer::Exhausted(lookup, None),
        })
    }

    /// Carries out `requests` to homework, each from its network, in one transaction. Their answers
    /// come only once that is on the disk.
    pub fn do_homework(&mut self, requests: Vec<(Box<Request>, Network)>) -> Result<Vec<Answer>> {
        let (hub, cutoffs) = (&self.hub, self.terms.cutoffs(clock::date()));
        self.store.check_file()?;
        let answers = self.store.tables()?.together(|tables| {
            let answer = |(place, (request, network)): (usize, (Box<Request>, _))| {
                // On a single core, players in rooms would otherwise wait for the whole batch.
                if place % REQUESTS_BETWEEN_YIELDS == REQUESTS_BETWEEN_YIELDS - 1 {
                    std::thread::yield_now();
                }
                let caller = Caller {
                    hub,
                    network,
                    answers: &Answers::default(),
                };
                Ok(Answer::Homework(
                    request.apply(caller, tables, cutoffs)?.into(),
                ))
            };
            requests.into_iter().enumerate().map(answer).collect()
        });
        answers
            .inspect(|_| self.count_write(0))
            .inspect_err(|_| _ = self.hub.metrics.store_failures.inc())
    }

    /// Saves every holder that has changed. If that fails, they are still unsaved.
    fn save(&mut self) -> Result<()> {
        let ids = self
            .hub
            .directory
            .lock()
            .unsaved
            .as_mut()
            .map(|unsaved| unsaved.take());
        let (ids, mut done) = (ids.unwrap_or_default(), 0);
        let mut saved = self.store.check_file();
        while saved.is_ok() {
            let some = &ids[done..ids.len().min(done + BATCH)];
            let is_last = done + some.len() == ids.len();
            saved = self.save_batch(some, is_last).map(|()| done += some.len());
            if is_last {
                break;
            }
        }
        if let Some(unsaved) = &mut self.hub.directory.lock().unsaved {
            ids[done..].iter().for_each(|&id| unsaved.note_change(id));
        }
        if let Some(keeping) = &self.hub.keeping {
            keeping.is_saving.store(saved.is_ok(), Ordering::Relaxed);
        }
        saved
    }

    /// Saves the holders with these `ids` and, in the batch that `is_last`, the time for the others.
    fn save_batch(&mut self, ids: &[HolderId], is_last: bool) -> Result<()> {
        let mut draft = self.recorder.draft(&self.hub, ids);
        let (batch, now) = (&mut draft.batch, self.hub.clock.now());
        if is_last && self.use_due <= now {
            self.use_due = now + USE_INTERVAL;
            batch
                .still_in_use
                .extend(self.hub.directory.lock().ledger.in_use());
        } else if is_last {
            let others = self
                .recorder
                .counting_down()
                .filter(|id| ids.binary_search(id).is_err());
            batch.still_in_use.extend(others);
        }
        if batch.changes.is_empty() && batch.still_in_use.is_empty() && batch.ended.is_empty() {
            return Ok(());
        }
        self.store.tables()?.save(batch)?;
        let records = batch.changes.iter().flat_map(|change| &change.written);
        self.count_write(records.map(|(_, record)| record.len()).sum());
        self.recorder.confirm(draft);
        Ok(())
    }

    /// Drops from memory the holders that have been abandoned for `at_least` so long, and are saved.
    fn put_away(&mut self, at_least: Duration) {
        let now = self.hub.clock.now();
        let directory = self.hub.directory.lock();
        let abandoned = directory
            .ledger
            .abandoned()
            .filter(|(_, since)| *since + at_least <= now);
        let holders = Vec::from_iter(
            abandoned.filter_map(|(id, _)| Some((id, directory.holders.get(&id)?.clone()))),
        );
        drop(directory);
        for (id, holder) in holders {
            if holder.put_away(&self.hub) {
                self.recorder.remove(id);
            }
        }
    }

    /// Reads a holder into memory, without any record that is bad. It counts against `network`.
    fn bring_back(&mut self, id: HolderId, network: Network) -> Result<()> {
        let (tables, mut decoded) = (self.store.tables()?, Decoded::default());
        let clock = self
            .hub
            .read_records(tables, id, .., |part, record| decoded.read(part, record))?;
        let Some(saved) = Saved::of(&decoded) else {
            return Ok(());
        };
        match decoded.bring_back(
            &self.hub,
            id,
            network,
            Moment::default() + Duration::from_millis(clock),
        ) {
            Ok(()) => self.recorder.add(id, saved),
            Err(cause) => self.hub.set_aside(tables, id, MAIN, &cause.to_string())?,
        }
        self.measure()
    }

    /// Deletes a batch of the holders that have ended or expired, and returns how many.
    fn delete_expired(&mut self) -> Result<usize> {
        let cutoffs = self.terms.cutoffs(clock::date());
        let expired = self
            .store
            .tables()?
            .expired(cutoffs, BATCH, |id| self.recorder.has(id))?;
        self.delete(&expired).map(|()| expired.len())
    }

    /// Deletes the oldest of the holders that are not a teacher's work, while they are over budget.
    fn make_way_for_casual(&mut self) -> Result<()> {
        let tables = self.store.tables()?;
        let excess = tables
            .totals()?
            .casual_bytes
            .saturating_sub(self.terms.casual_budget());
        let oldest = tables.oldest_casual(excess, |id| self.recorder.has(id))?;
        self.delete(&oldest)
    }

    /// Deletes the holders with these `ids`.
    fn delete(&mut self, ids: &[HolderId]) -> Result<()> {
        if !ids.is_empty() {
            self.store.tables()?.delete(ids)?;
            self.count_write(0);
        }
        Ok(())
    }

    /// Notes that a transaction has written so many `bytes` of records.
    fn count_write(&mut self, bytes: usize) {
        self.log_due
            .get_or_insert(self.hub.clock.now() + LOG_INTERVAL);
        self.hub.metrics.store_bytes.inc_by(bytes as u64);
        self.hub.metrics.store_writes.inc();
    }

    /// Empties the log, unless a backup is in the way.
    fn empty_log(&mut self) -> Result<()> {
        if self.store.tables()?.empty_log()? {
            self.log_due = None;
        }
        Ok(())
    }

    /// Brings the quota and the metrics up to date.
    fn measure(&mut self) -> Result<()> {
        let (totals, in_memory) = (self.store.tables()?.totals()?, self.recorder.counts());
        self.hub.directory.lock().put_away = Counts {
            rooms: totals.codes.saturating_sub(in_memory.rooms),
            tokens: totals.tokens.saturating_sub(in_memory.tokens),
        };
        self.hub.metrics.store_size.set(totals.bytes as i64);
        let taken = totals.bytes.saturating_sub(totals.casual_bytes) + self.terms.casual_budget();
        if let Some(keeping) = &self.hub.keeping {
            keeping.quota.lock().space_left = self.terms.most_bytes.saturating_sub(taken);
        }
        Ok(())
    }
}
