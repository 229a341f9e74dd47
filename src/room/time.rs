//! Time as plain numbers, so that a room needs no clock.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A reading of the hub's clock, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(u64);

impl Moment {
    /// The time from `earlier` to this, or none if that is not earlier.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }

    /// Moves it from a clock that read `then` to one that reads `now`, with no time in between.
    pub fn shift(&mut self, then: Self, now: Self) {
        self.0 = self.0.saturating_add(now.0).saturating_sub(then.0);
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(
            self.0
                .saturating_add(time.as_millis().try_into().unwrap_or(u64::MAX)),
        )
    }
}

impl From<Moment> for u64 {
    fn from(moment: Moment) -> Self {
        moment.0
    }
}

/// A time limit that can stand still.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Countdown {
    Running { until: Moment },
    Still { left: Duration },
}

impl Countdown {
    /// A countdown of `length` that has yet to run.
    pub fn of(length: Duration) -> Self {
        Self::Still { left: length }
    }

    /// Makes it run from `now` on, or stand still.
    pub fn run_if(&mut self, runs: bool, now: Moment) {
        let left = self.left(now);
        *self = if runs {
            Self::Running { until: now + left }
        } else {
            Self::Still { left }
        };
    }

    /// Like [`Moment::shift`].
    pub fn shift(&mut self, then: Moment, now: Moment) {
        if let Self::Running { until } = self {
            until.shift(then, now);
        }
    }

    /// The time that is left.
    pub fn left(self, now: Moment) -> Duration {
        match self {
            Self::Running { until } => until.since(now),
            Self::Still { left } => left,
        }
    }

    /// When it runs out, unless it stands still.
    pub fn deadline(self) -> Option<Moment> {
        match self {
            Self::Running { until } => Some(until),
            Self::Still { .. } => None,
        }
    }

    /// Whether it has run out.
    pub fn is_up(self, now: Moment) -> bool {
        self.left(now).is_zero()
    }
}
