//! How long a player has been idle. Waiting for others is not idling while their room is in use.

use std::time::Duration;

use crate::room::Moment;

/// The time since a player's last line, in spells of being awaited and of waiting.
pub struct Idle {
    is_awaited: bool,
    /// When this spell began or, for one of waiting, was last excused.
    since: Moment,
    /// The earlier spells of being awaited, together.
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

    /// Whether earlier spells count towards the limit.
    pub fn has_head_start(&self) -> bool {
        !self.spent.is_zero()
    }

    /// When the player will have been idle for `limit`.
    pub fn deadline(&self, limit: Duration) -> Moment {
        self.since + limit.saturating_sub(self.spent * u32::from(self.is_awaited))
    }
}
