//! Tracks each holder's size, its next deadline, and whether it is abandoned.

use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Unbounded};

use crate::hub::{HubError, Network};
use crate::room::Moment;
use crate::store::HolderId;

/// How much may be kept in memory, in units. A unit is a player's place, or a KiB of a room's list or report.
#[derive(Clone, Copy)]
pub struct MemoryLimits {
    pub total: usize,
    pub per_network: Option<usize>,
}

impl MemoryLimits {
    /// The limits for a server with these limits on connections, where `None` is no limit.
    pub fn for_players(in_all: Option<usize>, per_network: Option<usize>) -> Self {
        let bound = |players: usize, least| players.saturating_mul(10).max(least);
        Self {
            total: bound(in_all.unwrap_or(0), 100_000),
            per_network: per_network.map(|players| bound(players, 10_000)),
        }
    }
}

/// An amount of memory that is wanted, and the address that it counts against.
#[derive(Clone, Copy)]
pub struct Space {
    pub network: Network,
    pub units: usize,
    /// While the database works, a class is never refused.
    pub is_for_class: bool,
}

/// What the ledger knows of one holder.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Status {
    pub units: usize,
    pub abandoned: Option<Abandoned>,
    pub deadline: Option<Moment>,
}

/// A holder that nobody is connected to. They are evicted in this order: those with the fewest
/// members, then the oldest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Abandoned {
    /// The size of the room, or 0 for a solo player.
    pub members: usize,
    pub since: Moment,
}

/// An abandoned holder's rank in the order of eviction.
pub type Rank = (Abandoned, HolderId);

/// The status of every holder, indexed by deadline and by the order of eviction.
pub struct Ledger {
    memory_limits: MemoryLimits,
    entries: HashMap<HolderId, (Network, Status)>,
    used: usize,
    used_by_network: HashMap<Network, usize>,
    abandoned: BTreeSet<Rank>,
    abandoned_by_network: BTreeSet<(Network, Rank)>,
    deadlines: BTreeSet<(Moment, HolderId)>,
}

impl Ledger {
    /// An empty ledger.
    pub fn new(memory_limits: MemoryLimits) -> Self {
        Self {
            memory_limits,
            entries: HashMap::new(),
            used: 0,
            used_by_network: HashMap::new(),
            abandoned: BTreeSet::new(),
            abandoned_by_network: BTreeSet::new(),
            deadlines: BTreeSet::new(),
        }
    }

    /// Adds a holder that counts against `network`.
    pub fn open(&mut self, id: HolderId, network: Network) {
        self.entries.insert(id, (network, Status::default()));
    }

    /// Removes a holder.
    pub fn close(&mut self, id: HolderId) {
        self.update(id, Status::default());
        self.entries.remove(&id);
    }

    /// Replaces a holder's status.
    pub fn update(&mut self, id: HolderId, new: Status) {
        let Some((network, status)) = self.entries.get_mut(&id) else {
            return;
        };
        let network = *network;
        let old = std::mem::replace(status, new);
        self.used = self.used - old.units + new.units;
        match self.used_by(network) - old.units + new.units {
            0 => self.used_by_network.remove(&network),
            used => self.used_by_network.insert(network, used),
        };
        if let Some(abandoned) = old.abandoned {
            self.abandoned.remove(&(abandoned, id));
            self.abandoned_by_network
                .remove(&(network, (abandoned, id)));
        }
        if let Some(deadline) = old.deadline {
            self.deadlines.remove(&(deadline, id));
        }
        self.abandoned
            .extend(new.abandoned.map(|abandoned| (abandoned, id)));
        self.abandoned_by_network
            .extend(new.abandoned.map(|abandoned| (network, (abandoned, id))));
        self.deadlines
            .extend(new.deadline.map(|deadline| (deadline, id)));
    }

    /// The next holder, `after` one that was passed over, that must be evicted before `network` may
    /// have `units` more. `None` if there is space.
    pub fn next_to_evict(
        &self,
        network: Network,
        units: usize,
        after: Option<Rank>,
    ) -> Result<Option<Rank>, HubError> {
        let after = after.unwrap_or_default();
        let next = if self
            .memory_limits
            .per_network
            .is_some_and(|max| self.used_by(network) + units > max)
        {
            let next = self
                .abandoned_by_network
                .range((Excluded((network, after)), Unbounded))
                .next();
            next.filter(|(other, _)| *other == network)
                .map(|(_, rank)| rank)
        } else if self.used + units > self.memory_limits.total {
            self.abandoned.range((Excluded(after), Unbounded)).next()
        } else {
            return Ok(None);
        };
        next.copied().map(Some).ok_or(HubError::NoSpace)
    }

    /// The holders that are abandoned, and since when.
    pub fn abandoned(&self) -> impl Iterator<Item = (HolderId, Moment)> {
        self.abandoned
            .iter()
            .map(|(abandoned, id)| (*id, abandoned.since))
    }

    /// The holders that someone is connected to.
    pub fn in_use(&self) -> impl Iterator<Item = HolderId> {
        let in_use = self
            .entries
            .iter()
            .filter(|(_, (_, status))| status.abandoned.is_none());
        in_use.map(|(id, _)| *id)
    }

    /// The first deadline of all.
    pub fn earliest_deadline(&self) -> Option<Moment> {
        self.deadlines.first().map(|(deadline, _)| *deadline)
    }

    /// The holders whose deadlines have come.
    pub fn due(&self, now: Moment) -> impl Iterator<Item = HolderId> {
        self.deadlines
            .range(..=(now, HolderId::MAX))
            .map(|(_, id)| *id)
    }

    /// The units that count against `network`.
    fn used_by(&self, network: Network) -> usize {
        self.used_by_network.get(&network).copied().unwrap_or(0)
    }
}
