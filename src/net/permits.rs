//! Counts something that clients hold, in all and by address.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::client::CloseReason;
use crate::hub::Network;

/// A bounded supply of permits.
pub struct Permits {
    max: Option<usize>,
    max_per_network: Option<usize>,
    taken: Arc<Mutex<Taken>>,
}

/// The permits in use.
#[derive(Default)]
struct Taken {
    total: usize,
    by_network: HashMap<Network, usize>,
}

/// One permit. Dropping it gives it back, so it comes back even from a panic.
pub struct Permit {
    taken: Arc<Mutex<Taken>>,
    network: Option<Network>,
}

impl Permits {
    /// A supply with these limits, where `None` is no limit.
    pub fn new(max: Option<usize>, max_per_network: Option<usize>) -> Self {
        Self {
            max,
            max_per_network,
            taken: Arc::default(),
        }
    }

    /// A permit for a client at `address`.
    pub fn take_for(&self, address: IpAddr) -> Result<Permit, CloseReason> {
        let mut permit = self.take()?;
        self.assign(&mut permit, address).map(|()| permit)
    }

    /// A permit for a client whose address is not yet known.
    pub fn take(&self) -> Result<Permit, CloseReason> {
        let mut taken = self.taken.lock();
        if self.max.is_some_and(|max| taken.total >= max) {
            return Err(CloseReason::ServerFull);
        }
        taken.total += 1;
        Ok(Permit {
            taken: Arc::clone(&self.taken),
            network: None,
        })
    }

    /// Counts `permit` against `address`.
    pub fn assign(&self, permit: &mut Permit, address: IpAddr) -> Result<(), CloseReason> {
        let Some(max) = self.max_per_network else {
            return Ok(());
        };
        let network = Network::from(address);
        let mut taken = self.taken.lock();
        let count = taken.by_network.entry(network).or_default();
        if *count >= max {
            return Err(CloseReason::AddressFull);
        }
        *count += 1;
        permit.network = Some(network);
        Ok(())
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
        let permits = Permits::new(Some(1), Some(1));
        let sit = || permits.take_for([127, 0, 0, 1].into());
        let permit = sit().unwrap();
        assert_eq!(sit().err(), Some(CloseReason::ServerFull));
        let task = tokio::spawn(async move {
            let _permit = permit;
            panic!("on purpose");
        });
        assert!(task.await.unwrap_err().is_panic());
        assert!(permits.taken.lock().by_network.is_empty());
        assert!(sit().is_ok());
    }
}
