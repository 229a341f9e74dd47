//! What wakes a connection when its client is silent: its one timer, and the server's shutdown.

use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::time::{Instant, Sleep};
use tokio_util::sync::WaitForCancellationFuture;

/// Why the alarm has rung.
pub enum Ring {
    Time,
    Shutdown,
}

/// The two futures, pinned once for the life of a connection's task.
pub struct Alarm<'a, 'node> {
    timer: Pin<&'a mut Sleep>,
    stopping: Pin<&'a mut WaitForCancellationFuture<'node>>,
}

impl<'a, 'node> Alarm<'a, 'node> {
    /// An alarm that rings when `timer` or `stopping` completes.
    pub fn new(
        timer: Pin<&'a mut Sleep>,
        stopping: Pin<&'a mut WaitForCancellationFuture<'node>>,
    ) -> Self {
        Self { timer, stopping }
    }

    /// Ready when the alarm rings.
    pub fn poll(&mut self, cx: &mut Context) -> Poll<Ring> {
        if self.stopping.as_mut().poll(cx).is_ready() {
            return Poll::Ready(Ring::Shutdown);
        }
        self.timer.as_mut().poll(cx).map(|()| Ring::Time)
    }

    /// Sets the time at which it rings.
    pub fn set(&mut self, due: Instant) {
        self.timer.as_mut().reset(due);
    }

    /// Makes it ring by `due` at the latest.
    pub fn bring_forward(&mut self, due: Instant) {
        if due < self.timer.deadline() {
            self.set(due);
        }
    }
}
