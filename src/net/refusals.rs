//! Counts refusals and failed accepts, so that a storm of them is one log line a minute.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tracing::warn;

use crate::client::CloseReason;

const REPORT_INTERVAL: Duration = Duration::from_secs(60);

/// What has gone wrong since the last report.
#[derive(Default)]
pub struct Refusals {
    counts: Mutex<Tallies>,
    changed: Notify,
}

/// The counts themselves.
#[derive(Default)]
struct Tallies {
    refused: BTreeMap<CloseReason, u64>,
    other_origins: u64,
    /// How many accepts failed, and the latest reason.
    failed: Option<(u64, io::Error)>,
    /// Why the reader of an upload last failed to start.
    reader_failure: Option<io::Error>,
}

impl Refusals {
    /// Counts a connection that was turned away.
    pub(super) fn refused(&self, reason: CloseReason) {
        *self.counts.lock().refused.entry(reason).or_default() += 1;
        self.changed.notify_one();
    }

    /// Counts a request that seemed to come from another site's page.
    pub(super) fn refused_origin(&self) {
        self.counts.lock().other_origins += 1;
        self.changed.notify_one();
    }

    /// Counts a failed `accept`.
    pub(super) fn failed(&self, error: io::Error) {
        let failed = &mut self.counts.lock().failed;
        *failed = Some((failed.as_ref().map_or(0, |(count, _)| *count) + 1, error));
        self.changed.notify_one();
    }

    /// Notes that the reader of an upload could not be run.
    pub(super) fn failed_to_read(&self, error: io::Error) {
        self.counts.lock().reader_failure = Some(error);
        self.changed.notify_one();
    }

    /// Reports the first trouble at once, and any more at intervals. It never returns.
    pub(super) async fn keep_reporting(&self) {
        loop {
            self.changed.notified().await;
            self.report();
            tokio::time::sleep(REPORT_INTERVAL).await;
        }
    }

    /// Logs and clears the counts.
    pub(super) fn report(&self) {
        let Tallies {
            refused,
            other_origins,
            failed,
            reader_failure,
        } = std::mem::take(&mut *self.counts.lock());
        for (reason, count) in refused {
            warn!(count, ?reason, "refused connections");
        }
        if other_origins > 0 {
            warn!(
                count = other_origins,
                "refused requests whose Origin does not match their Host. A proxy in front must \
                 pass on the browser's Host header, with its port"
            );
        }
        if let Some(error) = reader_failure {
            warn!(%error, "could not start the process that reads an upload");
        }
        if let Some((count, error)) = failed {
            warn!(count, %error, "could not accept connections, and will keep trying");
        }
    }
}
