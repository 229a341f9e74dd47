//! Keeps rooms and kept places across a restart.
//!
//! A player's task only notes that something is `unsaved`. Once a second, on another thread, the
//! `recorder` turns that into `records`, and the `writer` puts them into the `file`.

mod file;
mod recorder;
mod records;
mod unsaved;
mod writer;

use std::io::ErrorKind;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{error, info, warn};

use self::file::StateFile;
use self::writer::Writer;
use super::{Bounds, Hub};
use crate::words::Library;

pub use recorder::Recorder;
pub use records::{Records, encode};
pub use unsaved::Unsaved;

/// Changes are saved this often. With as long again for the write, a crash loses at most 2 s.
const INTERVAL: Duration = Duration::from_secs(1);
/// Trouble with the disk is logged this often at most.
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(60);

/// An open state file.
pub struct Store {
    writer: Arc<Mutex<Writer>>,
    next_complaint: Instant,
}

impl Store {
    /// The hub that the file at `path` has, and its store. A file that is refused is left as it is.
    pub fn open(path: &Path, library: Library, bounds: Bounds) -> Result<(Arc<Hub>, Self)> {
        let file = StateFile::claim(path)?;
        let hub = file
            .read()?
            .restore(library, bounds)
            .context("it is damaged")?;
        let (rooms, places) = hub.directory.lock().counts();
        info!(rooms, places, "read the state");
        let mut writer = Writer::new(Arc::clone(&hub), file);
        // A full disk stops no game, and may pass. Any other failure here needs the host.
        if let Some(error) = writer
            .save(false)
            .err()
            .filter(|error| !is_disk_full(error))
        {
            return Err(error).context("cannot write it");
        }
        Ok((
            hub,
            Self {
                writer: Arc::new(Mutex::new(writer)),
                next_complaint: Instant::now(),
            },
        ))
    }

    /// Saves until `closing` is cancelled, and then once more, with that result.
    pub async fn keep_saving(mut self, closing: CancellationToken) -> Result<()> {
        let mut ticks = interval_at(Instant::now() + INTERVAL, INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut has_failed = false;
        while closing.run_until_cancelled(ticks.tick()).await.is_some() {
            if let Err(error) = self.save(false).await {
                if !std::mem::replace(&mut has_failed, true) || self.may_complain() {
                    self.next_complaint = Instant::now() + COMPLAINT_INTERVAL;
                    error!(
                        "cannot save the state, and will keep trying while play goes on: {error:#}"
                    );
                }
            } else if has_failed && self.writer.lock().is_working() {
                has_failed = false;
                info!("saved the state again");
            }
        }
        self.save(true).await
    }

    /// Has the writer save on another thread, and logs if that is slow.
    async fn save(&mut self, is_last: bool) -> Result<()> {
        let writer = Arc::clone(&self.writer);
        let mut saving = pin!(tokio::task::spawn_blocking(move || writer
            .lock()
            .save(is_last)));
        loop {
            match timeout(INTERVAL, &mut saving).await {
                Ok(saved) => return Ok(saved??),
                Err(_) if self.may_complain() => {
                    warn!("the disk is slow, so the saved state is falling behind")
                }
                Err(_) => {}
            }
        }
    }

    /// Whether trouble may be logged now, which then counts as done.
    fn may_complain(&mut self) -> bool {
        let now = Instant::now();
        let is_due = self.next_complaint <= now;
        if is_due {
            self.next_complaint = now + COMPLAINT_INTERVAL;
        }
        is_due
    }
}

/// Whether `error` comes from a lack of space.
fn is_disk_full(error: &redb::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error, redb::Error::Io(error) if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge))
}
