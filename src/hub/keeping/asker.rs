//! The way back to a connection that has asked the keeper something.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Answer;

/// A line waits this long for the database, and as long again if its work has begun by then.
const PATIENCE: Duration = Duration::from_secs(3);

/// The keeper's end.
pub struct Asker {
    answer: oneshot::Sender<Answer>,
    /// Set by whichever comes first: the keeper beginning, or the connection giving up.
    is_decided: Arc<AtomicBool>,
}

/// The connection's end.
pub struct Awaited {
    answer: oneshot::Receiver<Answer>,
    is_decided: Arc<AtomicBool>,
}

impl Asker {
    /// Both ends.
    pub fn pair() -> (Self, Awaited) {
        let ((sender, receiver), is_decided) = (oneshot::channel(), Arc::default());
        (
            Self {
                answer: sender,
                is_decided: Arc::clone(&is_decided),
            },
            Awaited {
                answer: receiver,
                is_decided,
            },
        )
    }

    /// Whether the connection has stopped waiting.
    pub(super) fn has_gone(&self) -> bool {
        self.answer.is_closed()
    }

    /// Whether work may begin that the connection must not miss the result of. If so, it will wait.
    pub(super) fn may_begin(&self) -> bool {
        !self.is_decided.swap(true, Ordering::Relaxed)
    }

    /// Gives the connection its `answer`.
    pub(super) fn reply(self, answer: Answer) {
        drop(self.answer.send(answer));
    }
}

impl Awaited {
    /// The answer, unless the keeper fails or takes long.
    pub(super) async fn wait(mut self) -> Option<Answer> {
        match timeout(PATIENCE, &mut self.answer).await {
            Err(_) if self.is_decided.swap(true, Ordering::Relaxed) => {
                timeout(PATIENCE, self.answer).await
            }
            in_time => in_time,
        }
        .ok()?
        .ok()
    }
}
