//! How long a player has been idle. Waiting for others is not idling while their room is in use.

use std::time::Duration;

use crate::room::Moment;

/// The time since a player's last line. It alternates between periods in which the move is theirs,
/// which count as idling, and periods in which they wait for others.
pub struct Idle {
    is_awaited: bool,
    /// When the current period began. For a period of waiting, this moves on while the room is in
    /// use.
    since: Moment,
    /// The total of the earlier periods in which the move was theirs.
    spent: Duration,
}

impl Idle {
    /// A player who has sent a line `now`.
    pub fn new(now: Moment) -> Self {
        Self {
            is_awaited: true,
            since: now,
            spent: Duration::ZERO,
        }
    }

    /// Notes whether the next move is the player's.
    pub fn set_awaited(&mut self, is_awaited: bool, now: Moment) {
        if self.is_awaited != is_awaited {
            self.spent += now.since(self.since) * u32::from(self.is_awaited);
            self.is_awaited = is_awaited;
            self.since = now;
        }
    }

    /// Notes that the player's room was in use at `last_used`.
    pub fn excuse_waiting_until(&mut self, last_used: Moment) {
        if !self.is_awaited {
            self.since = self.since.max(last_used);
        }
    }

    /// Whether earlier periods count towards the limit.
    pub fn has_head_start(&self) -> bool {
        !self.spent.is_zero()
    }

    /// When the player will have been idle for `limit`.
    pub fn deadline(&self, limit: Duration) -> Moment {
        self.since + limit.saturating_sub(self.spent * u32::from(self.is_awaited))
    }
}
