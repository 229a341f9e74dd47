//! The signal that the server is stopping, which every connection checks for every line.

use std::sync::atomic::{AtomicBool, Ordering};

use tokio_util::sync::{CancellationToken, WaitForCancellationFuture};

/// A cancellation token with a flag beside it, since asking the token itself takes a lock.
#[derive(Default)]
pub struct Shutdown {
    has_begun: AtomicBool,
    token: CancellationToken,
}

impl Shutdown {
    /// Tells everyone to stop.
    pub(super) fn begin(&self) {
        self.has_begun.store(true, Ordering::Release);
        self.token.cancel();
    }

    /// Whether the server is stopping.
    pub(super) fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Acquire)
    }

    /// Completes when the server is stopping.
    pub(super) fn wait(&self) -> WaitForCancellationFuture<'_> {
        self.token.cancelled()
    }

    /// The result of `work`, unless the server starts to stop first.
    pub(super) async fn or_stop<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.token.run_until_cancelled(work).await
    }
}
