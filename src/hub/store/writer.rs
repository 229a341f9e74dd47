//! Brings the state file up to date, by changing it or by writing it afresh. It waits for the disk.

use std::sync::Arc;
use std::time::{Duration, Instant};

use redb::{Database, Error};

use super::file::{self, StateFile};
use super::{Recorder, Records};
use crate::hub::Hub;

/// Writing afresh takes this many bytes a second at most, unless that would put it off for longer
/// than this.
const AFRESH_RATE: f64 = 256.0 * 1024.0;
const LONGEST_WAIT: Duration = Duration::from_secs(50);

/// What saves one hub.
pub struct Writer {
    hub: Arc<Hub>,
    file: StateFile,
    /// `None` until the file has been written, and after a failure, which redb does not recover from.
    open: Option<(Database, Recorder)>,
    /// Whether records have been removed. A database leaves those in its free pages, names and all.
    has_remnants: bool,
    next_afresh: Instant,
}

impl Writer {
    /// A writer that has yet to write.
    pub fn new(hub: Arc<Hub>, file: StateFile) -> Self {
        Self {
            hub,
            file,
            open: None,
            has_remnants: false,
            next_afresh: Instant::now(),
        }
    }

    /// Whether the last write succeeded.
    pub fn is_working(&self) -> bool {
        self.open.is_some()
    }

    /// Saves what has changed. The last time, nothing is put off.
    pub fn save(&mut self, is_last: bool) -> Result<(), Error> {
        let mut saved = Ok(());
        if let Some((database, mut recorder)) = self.open.take() {
            if let Some(changes) = recorder.changes(&self.hub) {
                self.has_remnants |= !changes.removed.is_empty();
                saved = self.counted(&changes, file::write(&database, &changes, false));
            }
            self.open = saved.is_ok().then_some((database, recorder));
        }
        if (self.has_remnants || !self.is_working())
            && (is_last || self.next_afresh <= Instant::now())
        {
            saved = self.write_afresh();
        }
        saved
    }

    /// Replaces the file with one that has everything as it is now.
    fn write_afresh(&mut self) -> Result<(), Error> {
        self.open = None;
        let mut recorder = Recorder::default();
        let records = recorder.changes(&self.hub).unwrap_or_default();
        let wait = Duration::from_secs_f64(records.bytes() as f64 / AFRESH_RATE);
        self.next_afresh = Instant::now() + wait.min(LONGEST_WAIT);
        let database = self.counted(&records, self.file.replace(&records))?;
        (self.open, self.has_remnants) = (Some((database, recorder)), false);
        Ok(())
    }

    /// The `result` of writing `records`, once it is in the metrics.
    fn counted<T>(&self, records: &Records, result: Result<T, Error>) -> Result<T, Error> {
        let metrics = &self.hub.metrics;
        if result.is_ok() {
            metrics.store_bytes.inc_by(records.bytes() as u64);
            metrics.store_writes.inc();
        } else {
            metrics.store_failures.inc();
        }
        result
    }
}
