//! A one-shot channel for the database's reply to a connection. If the connection gives up first,
//! the work is never begun.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

/// A line waits this long for the database, and as long again if its work has begun by then.
pub(super) const TIMEOUT: Duration = Duration::from_secs(3);

/// The end that the database's thread has.
pub struct ReplySender<T> {
    answer: oneshot::Sender<T>,
    /// Set by whichever comes first: the work beginning, or the connection giving up.
    is_decided: Arc<AtomicBool>,
}

/// The end that the connection has.
pub struct ReplyReceiver<T> {
    answer: oneshot::Receiver<T>,
    is_decided: Arc<AtomicBool>,
}

impl<T> ReplySender<T> {
    /// A new channel.
    pub fn channel() -> (Self, ReplyReceiver<T>) {
        let (sender, receiver) = oneshot::channel();
        let is_decided = Arc::default();
        (
            Self {
                answer: sender,
                is_decided: Arc::clone(&is_decided),
            },
            ReplyReceiver {
                answer: receiver,
                is_decided,
            },
        )
    }

    /// Whether the connection has stopped waiting.
    pub(super) fn is_closed(&self) -> bool {
        self.answer.is_closed()
    }

    /// Claims the right to begin the work. Returns false if the connection has given up, and
    /// otherwise makes it wait.
    pub(super) fn try_begin(&self) -> bool {
        !self.is_decided.swap(true, Ordering::Relaxed)
    }

    /// Gives the connection its `answer`.
    pub(super) fn send(self, answer: T) {
        drop(self.answer.send(answer));
    }
}

impl<T> ReplyReceiver<T> {
    /// The answer, unless the database fails.
    pub(super) async fn wait_without_limit(self) -> Option<T> {
        self.answer.await.ok()
    }

    /// The answer, unless the database fails or takes long.
    pub(super) async fn wait(mut self) -> Option<T> {
        match timeout(TIMEOUT, &mut self.answer).await {
            Err(_) if self.is_decided.swap(true, Ordering::Relaxed) => {
                timeout(TIMEOUT, self.answer).await
            }
            in_time => in_time,
        }
        .ok()?
        .ok()
    }
}
