//! What may be added to the database as a teacher's work, in all and from one address in a day.

use std::collections::{BTreeMap, HashMap, HashSet};

use parking_lot::MutexGuard;
use tracing::warn;

use super::DAY;
use crate::hub::{Caller, Hub, HubError, Network, clock};
use crate::store::HolderId;

/// What one address may add in a day.
const ALLOWANCE: u64 = 16 << 20;
/// What a class counts for against that, once it is a teacher's work.
const CLASS: u64 = 32 << 10;
/// This many pairs of a class and an address are counted in a day.
const MAX_SHARES: usize = 200_000;

/// The space that is left, and what each address has added today.
pub struct Quota {
    /// The persister measures it after each save, and each addition takes from it meanwhile.
    pub space_left: u64,
    day: u64,
    today: Spending,
}

/// What has been added in one day.
#[derive(Default)]
struct Spending {
    by_network: HashMap<Network, u64>,
    /// Each address's share of each class, to be given back if that is closed.
    by_class: BTreeMap<(HolderId, Network), u64>,
    /// The addresses whose refusal has been logged.
    logged: HashSet<Network>,
}

impl Quota {
    /// A quota of which nothing has been used.
    pub fn new(space_left: u64) -> Self {
        Self {
            space_left,
            day: 0,
            today: Spending::default(),
        }
    }

    /// What has been added today.
    fn today(&mut self) -> &mut Spending {
        let today = clock::date().0 / DAY.as_secs();
        if std::mem::replace(&mut self.day, today) != today {
            self.today = Spending::default();
        }
        &mut self.today
    }
}

impl Hub {
    /// Counts the `bytes` that `network` has added to `class`.
    pub(in crate::hub) fn spend(&self, network: Network, class: HolderId, bytes: u64) {
        if bytes > 0
            && let Some(mut quota) = self.quota()
        {
            quota.space_left = quota.space_left.saturating_sub(bytes);
            quota.today().add(network, class, bytes);
        }
    }

    /// Counts against `network` that `class` has become a teacher's work.
    pub(in crate::hub) fn spend_on_class(&self, network: Network, class: HolderId) {
        if let Some(mut quota) = self.quota() {
            quota.today().add(network, class, CLASS);
        }
    }

    /// Gives back what has been added today to a `class` that has been closed.
    pub(in crate::hub) fn refund(&self, class: HolderId) {
        let Some(mut quota) = self.quota() else {
            return;
        };
        let Spending {
            by_network,
            by_class,
            ..
        } = quota.today();
        let shares = (class, Network::V4([0; 4]))..=(class, Network::V6([u8::MAX; 8]));
        for ((_, network), bytes) in by_class.extract_if(shares, |_, _| true) {
            let left = by_network
                .remove(&network)
                .unwrap_or(0)
                .saturating_sub(bytes);
            by_network.extend((left > 0).then_some((network, left)));
        }
    }

    /// The quota, if there is a database.
    fn quota(&self) -> Option<MutexGuard<'_, Quota>> {
        Some(self.persistence.as_ref()?.quota.lock())
    }
}

impl Spending {
    /// Adds the `bytes` that `network` has added to `class`.
    fn add(&mut self, network: Network, class: HolderId, bytes: u64) {
        let has_space = self.by_class.len() < MAX_SHARES;
        if has_space || self.by_class.contains_key(&(class, network)) {
            *self.by_class.entry((class, network)).or_default() += bytes;
        }
        if has_space || self.by_network.contains_key(&network) {
            *self.by_network.entry(network).or_default() += bytes;
        }
    }
}

impl Caller<'_> {
    /// Checks that the caller may open a class, or add a word to one.
    pub(in crate::hub) fn require_quota(self) -> Result<(), HubError> {
        if self.hub.quota().is_some_and(|quota| quota.space_left == 0) {
            return Err(HubError::StateFull);
        }
        self.require_spent_under(ALLOWANCE)
    }

    /// Checks that the caller may add children to a roster. A school may well load all of its own in a day.
    pub(in crate::hub) fn require_space_for_children(self) -> Result<(), HubError> {
        if self.hub.quota().is_some_and(|quota| quota.space_left == 0) {
            return Err(HubError::StateFull);
        }
        self.require_quota_to_begin()
    }

    /// Checks that the caller may join homework, or begin to play in a class that is no teacher's work yet.
    /// Only someone who opens classes by the hundred, to fill them later, is refused.
    pub(in crate::hub) fn require_quota_to_begin(self) -> Result<(), HubError> {
        self.require_spent_under(2 * ALLOWANCE)
    }

    /// Fails if the caller's address has added the `max` for today. Where classes need the teacher's
    /// key, no address has a limit.
    fn require_spent_under(self, max: u64) -> Result<(), HubError> {
        let has_limit = self
            .persistence()
            .is_ok_and(|persistence| persistence.limits.limits_addresses);
        let Some(mut quota) = self
            .hub
            .quota()
            .filter(|_| has_limit && !self.hub.about().needs_key)
        else {
            return Ok(());
        };
        let today = quota.today();
        if today
            .by_network
            .get(&self.network)
            .is_none_or(|&spent| spent < max)
        {
            return Ok(());
        }
        if today.logged.insert(self.network) {
            warn!(address = %self.network, "an address has added as many classes and words as it may today");
        }
        Err(HubError::DailyLimit)
    }
}
