//! The calendar of the daily puzzle.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A day in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Day(u32);

impl Day {
    /// The day that is `since_1970` days after 1 January 1970.
    pub fn new(since_1970: u32) -> Self {
        Self(since_1970)
    }

    /// The day that the system clock shows.
    pub fn today() -> Self {
        Self::at(seconds_since_1970())
    }

    /// The day that `typed` gives as 2030-01-31, if that is today anywhere on Earth.
    pub fn today_somewhere(typed: &str) -> Option<Self> {
        Self::somewhere(typed, seconds_since_1970())
    }

    /// The day that `typed` gives, if it is the date in some time zone at `seconds` since 1970.
    fn somewhere(typed: &str, seconds: u64) -> Option<Self> {
        const HOURS_BEHIND: u64 = 12;
        const HOURS_AHEAD: u64 = 14;
        let moments = [
            seconds.saturating_sub(HOURS_BEHIND * 3600),
            seconds,
            seconds + HOURS_AHEAD * 3600,
        ];
        moments
            .map(Self::at)
            .into_iter()
            .find(|day| day.to_string() == typed)
    }

    /// The day at `seconds` since 1970.
    fn at(seconds: u64) -> Self {
        Self::new((seconds / 86_400) as u32)
    }

    /// The number of days since 1 January 1970.
    pub(super) fn since_1970(self) -> u32 {
        self.0
    }
}

/// The system clock.
fn seconds_since_1970() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs()
}

impl fmt::Display for Day {
    /// Writes the date as 2030-01-31.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = time::UtcDateTime::from_unix_timestamp(i64::from(self.0) * 86_400);
        midnight
            .map_or(time::Date::MAX, |midnight| midnight.date())
            .fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_today_for_fifty_hours() {
        let start = 19_782 * 86_400 - 14 * 3600;
        let end = start + 50 * 3600;
        let is_today =
            [start - 1, start, end - 1, end].map(|now| Day::somewhere("2024-02-29", now).is_some());
        assert_eq!(is_today, [false, true, true, false]);
    }

    #[test]
    fn a_day_is_shown_as_its_date() {
        assert_eq!(Day::new(19_782).to_string(), "2024-02-29");
    }
}
