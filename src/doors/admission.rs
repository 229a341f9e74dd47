//! How many connections there may be: in all, from one address, and on their way out.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::warn;

use crate::client::Farewell;
use crate::hub::Network;

/// The most connections that wait, without a permit, for their goodbye to arrive.
const MOST_LEAVING: usize = 256;
/// Descriptors kept for the standard streams, the runtime and reloading word files.
const SPARE_DESCRIPTORS: usize = 16;

/// The server's capacity.
pub struct Admission {
    most_players: Option<usize>,
    most_per_network: Option<usize>,
    taken: Arc<Mutex<Taken>>,
    leaving: Arc<Semaphore>,
}

/// The admission in use.
#[derive(Default)]
struct Taken {
    total: usize,
    by_network: HashMap<Network, usize>,
}

/// One player's permit. Dropping it gives it back, so it comes back even from a panic.
pub struct Permit {
    taken: Arc<Mutex<Taken>>,
    network: Option<Network>,
}

impl Admission {
    /// Capacity for these limits (`None` is no limit), lowered if there are too few `descriptors`.
    pub fn new(
        most_players: Option<usize>,
        most_per_network: Option<usize>,
        descriptors: usize,
    ) -> Self {
        let leaving = MOST_LEAVING.min(descriptors / 8);
        let affordable = descriptors
            .saturating_sub(leaving + SPARE_DESCRIPTORS)
            .max(1);
        if let Some(wanted) = most_players.filter(|&wanted| wanted > affordable) {
            warn!(
                "--max-players is lowered from {wanted} to {affordable}, because the limit on open \
                 files is too low. Raise it with ulimit -n, or LimitNOFILE under systemd"
            );
        }
        Self {
            most_players: most_players.map(|wanted| wanted.min(affordable)),
            most_per_network,
            taken: Arc::default(),
            leaving: Arc::new(Semaphore::new(leaving)),
        }
    }

    /// A permit for a player whose address is not yet known.
    pub fn take(&self) -> Result<Permit, Farewell> {
        let mut taken = self.taken.lock();
        if self.most_players.is_some_and(|most| taken.total >= most) {
            return Err(Farewell::ServerFull);
        }
        taken.total += 1;
        Ok(Permit {
            taken: Arc::clone(&self.taken),
            network: None,
        })
    }

    /// Counts `permit` against `address`.
    pub fn assign(&self, mut permit: Permit, address: IpAddr) -> Result<Permit, Farewell> {
        let Some(most) = self.most_per_network else {
            return Ok(permit);
        };
        let network = Network::from(address);
        let mut taken = self.taken.lock();
        let count = taken.by_network.entry(network).or_default();
        if *count >= most {
            return Err(Farewell::AddressFull);
        }
        *count += 1;
        permit.network = Some(network);
        Ok(permit)
    }

    /// A place for a connection that is closing, if there is one.
    pub fn place_to_leave(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.leaving).try_acquire_owned().ok()
    }
}

impl Drop for Permit {
    /// Gives the permit back, and forgets an address that has no others.
    fn drop(&mut self) {
        let mut taken = self.taken.lock();
        taken.total -= 1;
        if let Some(Entry::Occupied(mut count)) =
            self.network.map(|key| taken.by_network.entry(key))
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_task_that_panics_gives_its_permit_back() {
        let admission = Admission::new(Some(1), Some(1), 1000);
        let sit = || {
            admission
                .take()
                .and_then(|permit| admission.assign(permit, [127, 0, 0, 1].into()))
        };
        let permit = sit().unwrap();
        assert_eq!(sit().err(), Some(Farewell::ServerFull));
        let task = tokio::spawn(async move {
            let _permit = permit;
            panic!("on purpose");
        });
        assert!(task.await.unwrap_err().is_panic());
        assert!(admission.taken.lock().by_network.is_empty());
        assert!(sit().is_ok());
    }
}
