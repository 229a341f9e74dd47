//! What wakes a connection when its client is silent: its one timer, and the server's shutdown.
//!
//! It polls them only when one is due, because `select!` would poll both for every line.

use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::time::{Instant, Sleep};
use tokio_util::sync::WaitForCancellationFuture;

use crate::net::Shutdown;

/// Why the alarm has rung.
pub enum AlarmKind {
    Time,
    Shutdown,
}

/// The timer and the shutdown signal, pinned once for the life of a connection's task. Polling both
/// for every line would cost a lock each.
pub struct Alarm<'a, 'node> {
    timer: Pin<&'a mut Sleep>,
    stopping: Pin<&'a mut WaitForCancellationFuture<'node>>,
    /// Whether both have the task's waker. Then they need no polling until one is due.
    is_armed: bool,
}

impl<'a, 'node> Alarm<'a, 'node> {
    /// An alarm that rings when `timer` or `stopping` completes.
    pub fn new(
        timer: Pin<&'a mut Sleep>,
        stopping: Pin<&'a mut WaitForCancellationFuture<'node>>,
    ) -> Self {
        Self {
            timer,
            stopping,
            is_armed: false,
        }
    }

    /// Ready when the alarm rings. It must always be polled from the same task.
    pub fn poll(&mut self, shutdown: &Shutdown, cx: &mut Context) -> Poll<AlarmKind> {
        if self.is_armed && !shutdown.has_begun() && !self.timer.is_elapsed() {
            return Poll::Pending;
        }
        if self.stopping.as_mut().poll(cx).is_ready() {
            return Poll::Ready(AlarmKind::Shutdown);
        }
        // A task that is out of budget has its timer's poll put off, which would leave it unarmed.
        let timer = std::pin::pin!(tokio::task::unconstrained(self.timer.as_mut())).poll(cx);
        self.is_armed = timer.is_pending();
        timer.map(|()| AlarmKind::Time)
    }

    /// Sets the time at which it rings.
    pub fn set(&mut self, due: Instant) {
        self.timer.as_mut().reset(due);
        self.is_armed = false;
    }

    /// Makes it ring by `due` at the latest.
    pub fn bring_forward(&mut self, due: Instant) {
        if due < self.timer.deadline() {
            self.set(due);
        }
    }
}
