//! The calendar of the daily puzzle.

use std::fmt;

/// A day in UTC.
#[derive(Clone, Copy, Debug)]
pub struct Day(u32);

impl Day {
    /// The day that is `since_1970` days after 1 January 1970.
    pub fn new(since_1970: u32) -> Self {
        Self(since_1970)
    }

    /// The day that the system clock shows.
    pub fn today() -> Self {
        let seconds = std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs();
        Self::new((seconds / 86_400) as u32)
    }

    /// The number of days since 1 January 1970.
    pub(super) fn since_1970(self) -> u32 {
        self.0
    }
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
    fn a_day_is_shown_as_its_date() {
        assert_eq!(Day::new(19_782).to_string(), "2024-02-29");
    }
}
