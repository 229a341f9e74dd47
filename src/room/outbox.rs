//! What has come out of a room since the hub last looked.

use std::time::Duration;

use super::{Mail, MemberId, Moment};
use crate::game::Outcome;

/// This many arrivals are announced at once, and then one in each interval.
const ARRIVAL_BURST: u32 = 10;
const ARRIVAL_INTERVAL: Duration = Duration::from_secs(2);

/// Mail for the members, and news for the hub.
#[derive(Default)]
pub struct Outbox {
    /// In the order in which it is to be heard.
    pub mail: Vec<(MemberId, Mail)>,
    /// The outcome of each board of the rounds that have ended, for the metrics.
    pub outcomes: Vec<Outcome>,
    /// Differs whenever what a member can see of the room does, time aside.
    pub revision: u64,
    /// When the arrivals announced so far will have been paid for, at one an interval.
    arrivals_paid: Moment,
}

impl Outbox {
    /// Whether the rate limit allows one more arrival notice, which it then counts.
    pub fn may_announce_arrival(&mut self, now: Moment) -> bool {
        let paid = self.arrivals_paid.max(now) + ARRIVAL_INTERVAL;
        let is_allowed = paid <= now + ARRIVAL_INTERVAL * ARRIVAL_BURST;
        if is_allowed {
            self.arrivals_paid = paid;
        }
        is_allowed
    }
}
