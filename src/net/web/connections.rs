//! The plain HTTP connections. A browser holds several open long after its page has loaded, so when
//! there is no room for another, the one that has been idle longest is closed.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::client::CloseReason;
use crate::hub::Network;
use crate::net::Node;
use crate::net::permits::{Permit, Permits};

/// A first request is probably on its way for this long, so other idle connections go sooner.
const FIRST_REQUEST_TIME: Duration = Duration::from_secs(1);

/// Every plain connection, within limits in all and by address.
pub struct Connections {
    node: Arc<Node>,
    permits: Permits,
    open: Mutex<Tracking>,
}

/// The connections by number.
#[derive(Default)]
struct Tracking {
    last_number: u64,
    entries: HashMap<u64, Tracked>,
}

/// What is known of one connection.
struct Tracked {
    permit: Permit,
    network: Option<Network>,
    /// `None` during a request.
    idle_from: Option<Instant>,
    has_been_served: bool,
    dismissal: CancellationToken,
}

/// A connection's right to stay open. Dropping it makes room.
pub struct Ticket {
    connections: Arc<Connections>,
    number: u64,
    dismissal: CancellationToken,
}

impl Connections {
    /// No connections yet. Each will take one of `permits`.
    pub fn new(node: Arc<Node>, permits: Permits) -> Arc<Self> {
        Arc::new(Self {
            node,
            permits,
            open: Mutex::default(),
        })
    }

    /// A ticket for a new connection, unless all that there is room for are busy.
    pub fn admit(self: &Arc<Self>) -> Result<Ticket, CloseReason> {
        let mut open = self.open.lock();
        let permit = self.permits.take().or_else(|reason| {
            self.dismiss_idlest(&mut open, None, reason);
            self.permits.take()
        })?;
        open.last_number += 1;
        let number = open.last_number;
        let dismissal = CancellationToken::new();
        let entry = Tracked {
            permit,
            network: None,
            idle_from: Some(Instant::now() + FIRST_REQUEST_TIME),
            has_been_served: false,
            dismissal: dismissal.clone(),
        };
        open.entries.insert(number, entry);
        Ok(Ticket {
            connections: Arc::clone(self),
            number,
            dismissal,
        })
    }

    /// Ends the idlest connection: from `network`, or from anywhere. If it has had no answer, it
    /// counts as refused for `reason`.
    fn dismiss_idlest(&self, open: &mut Tracking, network: Option<Network>, reason: CloseReason) {
        let idlest = (open.entries.iter())
            .filter(|(_, entry)| network.is_none() || entry.network == network)
            .filter_map(|(&number, entry)| Some((entry.idle_from?, number)))
            .min();
        if let Some(entry) = idlest.and_then(|(_, number)| open.entries.remove(&number)) {
            entry.dismissal.cancel();
            if !entry.has_been_served {
                self.node.count_rejection(reason);
            }
        }
    }
}

impl Ticket {
    /// Counts the connection against `address`, unless that has its share and all are busy.
    pub fn count_against(&self, address: IpAddr) -> Result<(), CloseReason> {
        let Connections { permits, open, .. } = &*self.connections;
        let mut open = open.lock();
        let Some(mut entry) = open.entries.remove(&self.number) else {
            return Ok(());
        };
        entry.network = Some(address.into());
        permits
            .assign(&mut entry.permit, address)
            .or_else(|reason| {
                self.connections
                    .dismiss_idlest(&mut open, entry.network, reason);
                permits.assign(&mut entry.permit, address)
            })?;
        open.entries.insert(self.number, entry);
        Ok(())
    }

    /// Waits for the `response` to a request. The connection is not closed as idle meanwhile.
    pub async fn while_busy<T>(&self, response: impl Future<Output = T>) -> T {
        self.mark_idle_from(None);
        let response = response.await;
        self.mark_idle_from(Some(Instant::now()));
        response
    }

    /// Waits until the connection must close to make room.
    pub async fn dismissed(&self) {
        self.dismissal.cancelled().await;
    }

    /// Records that a request has begun, or has ended at `time`.
    fn mark_idle_from(&self, time: Option<Instant>) {
        if let Some(entry) = self.connections.open.lock().entries.get_mut(&self.number) {
            entry.idle_from = time;
            entry.has_been_served = true;
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.connections.open.lock().entries.remove(&self.number);
    }
}
