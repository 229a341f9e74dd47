//! The persister's task: it ticks once a second, answers requests in between, and logs failures.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{error, info, warn};

use super::{Persister, QueuedRequest};

/// Changes are saved this often. With as long again for the write, a crash loses at most 2 s.
const INTERVAL: Duration = Duration::from_secs(1);
/// The last save is tried again for this long.
const LAST_TRIES: Duration = Duration::from_secs(29);
/// Trouble with the database is logged this often at most.
const ERROR_LOG_INTERVAL: Duration = Duration::from_secs(60);
/// This many requests are answered together, with one wait for the disk.
const BATCH_SIZE: usize = 64;

/// A persister that works on other threads.
struct PersisterTask {
    persister: Arc<Mutex<Persister>>,
    is_failing: bool,
    next_error_log: Instant,
}

impl Persister {
    /// Works until `closing` is cancelled, and then saves once more, with that result.
    pub async fn run(mut self, closing: CancellationToken) -> Result<()> {
        let mut requests = self
            .requests
            .take()
            .context("the persister has run before")?;
        let mut task = PersisterTask {
            persister: Arc::new(Mutex::new(self)),
            is_failing: false,
            next_error_log: Instant::now(),
        };
        let mut ticks = interval_at(Instant::now() + INTERVAL, INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let mut asked = Vec::new();
            tokio::select! {
                () = closing.cancelled() => return task.close().await,
                _ = ticks.tick() => task.tick().await,
                _ = requests.recv_many(&mut asked, BATCH_SIZE) => task.answer(asked).await,
            }
        }
    }
}

impl PersisterTask {
    /// Saves for the last time. That is tried again for a while, since a database may only be
    /// restarting, and the host may free some space on the disk.
    async fn close(&mut self) -> Result<()> {
        let deadline = Instant::now() + LAST_TRIES;
        let mut has_warned = false;
        loop {
            match self.on_thread(Persister::close).await {
                Err(error) if Instant::now() < deadline => {
                    if !std::mem::replace(&mut has_warned, true) {
                        let seconds = LAST_TRIES.as_secs();
                        warn!(
                            "cannot save the state, and will keep trying for {seconds} s: {error}"
                        );
                    }
                    sleep(INTERVAL / 4).await
                }
                closed => return closed,
            }
        }
    }

    /// Runs one tick of the persister, and logs when that starts or stops failing.
    async fn tick(&mut self) {
        let result = self.on_thread(Persister::tick).await;
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        match result {
            Err(error) if self.may_log_error() || !was_failing => {
                error!("cannot save the state, and will keep trying while play goes on: {error}")
            }
            Ok(()) if was_failing => info!("saved the state again"),
            _ => {}
        }
    }

    /// Answers `requests`. One that fails gets no response.
    async fn answer(&mut self, requests: Vec<QueuedRequest>) {
        if let Err(error) = self.on_thread(|persister| persister.answer(requests)).await
            && self.may_log_error()
        {
            error!("cannot use the state: {error}");
        }
    }

    /// Runs `work` on another thread, and logs if it is slow.
    async fn on_thread(
        &mut self,
        work: impl FnOnce(&mut Persister) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let persister = Arc::clone(&self.persister);
        let mut working = pin!(tokio::task::spawn_blocking(move || work(
            &mut persister.lock()
        )));
        loop {
            match timeout(INTERVAL, &mut working).await {
                Ok(done) => return done?,
                Err(_) if self.may_log_error() => {
                    warn!("the database is slow, so the saved state is falling behind")
                }
                Err(_) => {}
            }
        }
    }

    /// Whether an error may be logged now. If so, the next has to wait.
    fn may_log_error(&mut self) -> bool {
        let now = Instant::now();
        let is_due = self.next_error_log <= now;
        if is_due {
            self.next_error_log = now + ERROR_LOG_INTERVAL;
        }
        is_due
    }
}
