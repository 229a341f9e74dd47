//! A time by the calendar.

use std::fmt;
use std::ops::{Add, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use time::format_description::well_known::Rfc3339;
use time::{OffsetDateTime, UtcDateTime};

/// A time by the calendar, in seconds since 1970. Unlike the clock for play, it goes on while a
/// room is unloaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub u64);

impl Date {
    /// The end of the year 9999.
    pub const LAST: Self = Self(253_402_300_799);

    /// The instant that `typed` gives as RFC 3339 does, if it is after 1970.
    pub fn parse(typed: &str) -> Option<Self> {
        let instant = OffsetDateTime::parse(typed, &Rfc3339).ok()?;
        instant.unix_timestamp().try_into().ok().map(Self)
    }

    /// Its day in UTC: 2030-01-31.
    pub fn day(self) -> String {
        self.to_string().chars().take_while(|&c| c != 'T').collect()
    }
}

impl Add<Duration> for Date {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time.as_secs()))
    }
}

impl Sub<Duration> for Date {
    type Output = Self;

    fn sub(self, time: Duration) -> Self {
        Self(self.0.saturating_sub(time.as_secs()))
    }
}

impl fmt::Display for Date {
    /// Writes it as RFC 3339 does, in UTC: 2030-01-31T09:00:00Z.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.try_into().unwrap_or(i64::MAX);
        let utc = UtcDateTime::from_unix_timestamp(seconds).unwrap_or(UtcDateTime::MAX);
        let (hour, minute, second) = utc.as_hms();
        write!(f, "{}T{hour:02}:{minute:02}:{second:02}Z", utc.date())
    }
}
