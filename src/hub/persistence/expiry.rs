//! The persister's part in expiry: it counts the running time, and logs what is about to go and
//! what has gone.

use std::time::Duration;

use anyhow::Result;
use tokio::time::Instant;
use tracing::{info, warn};

use super::Persister;
use super::persister::RunningTime;
use crate::hub::clock;
use crate::store::expiry::{self, GRACE, Holders, REVIEW_INTERVAL};

/// The persister stops erasing after this long, until its next turn, so that lessons are saved in
/// time.
const MAX_ERASING_TIME: Duration = Duration::from_millis(200);
/// A line of the log names this many classes at most.
const MAX_NAMED: usize = 50;

impl Persister {
    /// Reviews what has expired, if that is due or the server `is_closing`.
    pub(super) fn review_expiry(&mut self, is_closing: bool) -> Result<()> {
        let running_time = match self.running_time {
            Some(RunningTime(_, then)) if then.elapsed() < REVIEW_INTERVAL && !is_closing => {
                return Ok(());
            }
            Some(RunningTime(seconds, then)) => seconds.saturating_add(then.elapsed().as_secs()),
            None => {
                expiry::set_keep_days(self.store.engine(), self.limits.keep_days)?;
                0
            }
        };
        let cutoffs = self.limits.cutoffs(clock::date());
        let is_shared = self.hub.membership().is_some();
        let review = expiry::review(self.store.engine(), cutoffs, running_time, is_shared)?;
        self.running_time = Some(RunningTime(review.running_time, Instant::now()));

        let hours = GRACE.as_secs() / 3600;
        log(
            &review.expired,
            &format!(
                "expired, and will be erased after {hours} hours of running time unless the clock or --keep-days is wrong and is put right"
            ),
        );
        log(&review.spared, "no longer expired, and will be kept");
        if !review.due.is_empty() {
            let ended = expiry::mark_for_erasure(self.store.engine(), &review.due, cutoffs)?;
            log(&ended, "erased what had stayed expired");
        }
        Ok(())
    }

    /// Erases for a while what has been ended, and returns whether there may be more.
    pub(super) fn erase_ended(&mut self) -> Result<bool> {
        let start = Instant::now();
        while expiry::erase_ended(self.store.engine())? {
            self.count_write(0);
            if start.elapsed() > MAX_ERASING_TIME {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Logs the `news` of some `holders`, if there are any. News of a class is a warning.
fn log(holders: &Holders, news: &str) {
    let classes = holders.classes.len();
    let others = holders.others.len();
    if classes > 0 {
        let ids = &holders.classes[..classes.min(MAX_NAMED)];
        warn!(classes, others, ?ids, "{news}");
    } else if others > 0 {
        info!(classes, others, "{news}");
    }
}
