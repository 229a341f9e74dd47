//! What may be added to the database as a teacher's work, in all and from one address in a day.

use std::collections::HashMap;

use parking_lot::MutexGuard;

use super::DAY;
use crate::hub::{Caller, Network, NoPlace, clock};

/// What one address may add in a day.
const ALLOWANCE: u64 = 16 << 20;
/// What a class counts for against that, once it has words or results.
const CLASS: u64 = 32 << 10;
/// So many addresses are counted in a day.
const MOST_NETWORKS: usize = 100_000;

/// What is left.
pub struct Quota {
    /// The keeper measures it after each save, and each addition takes from it meanwhile.
    pub space_left: u64,
    day: u64,
    spent: HashMap<Network, u64>,
}

impl Quota {
    /// A quota of which nothing has been used.
    pub fn new(space_left: u64) -> Self {
        Self {
            space_left,
            day: 0,
            spent: HashMap::new(),
        }
    }

    /// What `network` has added today.
    fn spent_by(&mut self, network: Network) -> u64 {
        let today = clock::date().0 / DAY.as_secs();
        if std::mem::replace(&mut self.day, today) != today {
            self.spent = HashMap::new();
        }
        self.spent.get(&network).copied().unwrap_or(0)
    }
}

impl<'a> Caller<'a> {
    /// Whether the caller may open a class, or add a word to one.
    pub(in crate::hub) fn require_quota(self) -> Result<(), NoPlace> {
        if self.quota().is_some_and(|quota| quota.space_left == 0) {
            return Err(NoPlace::StateFull);
        }
        self.require_spent_under(ALLOWANCE)
    }

    /// Whether the caller may begin to play in a class that has no words or results. Only someone who
    /// opens classes by the hundred, to fill them later, is refused.
    pub(in crate::hub) fn require_quota_to_begin(self) -> Result<(), NoPlace> {
        self.require_spent_under(2 * ALLOWANCE)
    }

    /// Counts the `bytes` that the caller has added to a class, which may be its `first_work`.
    pub(in crate::hub) fn spend(self, bytes: usize, is_first_work: bool) {
        if let Some(mut quota) = self.quota() {
            quota.space_left = quota.space_left.saturating_sub(bytes as u64);
            let spent = quota.spent_by(self.network);
            if spent > 0 || quota.spent.len() < MOST_NETWORKS {
                let more = bytes as u64 + CLASS * u64::from(is_first_work);
                quota.spent.insert(self.network, spent + more);
            }
        }
    }

    /// Fails if the caller's address has added the `most` for today. Where classes need the teacher's
    /// key, no address has a limit.
    fn require_spent_under(self, most: u64) -> Result<(), NoPlace> {
        let limits = self
            .hub
            .keeping
            .as_ref()
            .is_some_and(|keeping| keeping.terms.limits_addresses);
        let is_over = self
            .quota()
            .is_some_and(|mut quota| quota.spent_by(self.network) >= most);
        match limits && is_over && !self.hub.about().needs_key {
            true => Err(NoPlace::DailyLimit),
            false => Ok(()),
        }
    }

    /// The quota, if there is a database.
    fn quota(self) -> Option<MutexGuard<'a, Quota>> {
        Some(self.hub.keeping.as_ref()?.quota.lock())
    }
}
