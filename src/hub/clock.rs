//! The hub's two times: a clock for play, which can be stopped, and the calendar.

use std::sync::OnceLock;
use std::time::{Duration, UNIX_EPOCH};

use tokio::time::Instant;

use crate::room::Moment;
use crate::school::Date;

/// What the clock reads at the start. A room that is loaded needs moments in the past, such as when
/// its round began.
const HEAD_START: Duration = Duration::from_secs(86_400);

/// One hub's clock.
pub struct Clock {
    start: Instant,
    stopped: OnceLock<Moment>,
}

impl Clock {
    /// A clock that starts now.
    pub(super) fn start() -> Self {
        Self {
            start: Instant::now(),
            stopped: OnceLock::new(),
        }
    }

    /// What it reads.
    pub fn now(&self) -> Moment {
        self.moment(Instant::now())
    }

    /// `instant` on this clock.
    pub fn moment(&self, instant: Instant) -> Moment {
        let running =
            || Moment::default() + HEAD_START + instant.saturating_duration_since(self.start);
        self.stopped.get().copied().unwrap_or_else(running)
    }

    /// `moment` on tokio's clock.
    pub fn instant(&self, moment: Moment) -> Instant {
        self.start + moment.since(Moment::default() + HEAD_START)
    }

    /// Stops the clock. Disconnections change nothing from then on, so a shutdown costs nobody
    /// their time or their turn.
    pub fn stop(&self) {
        let _ = self.stopped.set(self.now());
    }

    /// Whether `stop` has been called.
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }
}

/// The time by the calendar.
pub fn date() -> Date {
    Date(since_1970().as_secs())
}

/// A number above any that a counter can have reached before, even in play that a crash has lost.
/// It is the time in microseconds, and no counter steps faster than that.
pub fn unreached_number() -> u64 {
    since_1970().as_micros() as u64
}

/// What the system's clock reads. In tests it keeps up with tokio's, which they move.
fn since_1970() -> Duration {
    let read = UNIX_EPOCH.elapsed().unwrap_or_default();
    if cfg!(test) {
        read + (Instant::now() - Instant::from_std(std::time::Instant::now()))
    } else {
        read
    }
}
