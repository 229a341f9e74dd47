//! Asks another node to take a player in.

use std::time::Duration;

use tokio::time::timeout;
use tracing::debug;

use super::link::Link;
use super::messages::End;
use crate::client::{Client, Format, Handoff, Relay, RelayError, SessionState};
use crate::hub::{Key, Network};
use crate::net::Node;
use crate::store::Owner;

/// How long the owner may take to receive a handoff, which can need its database.
const RECEPTION_TIME: Duration = Duration::from_secs(4);

/// Opens a link to another node, if an async command needs one.
pub struct Dialer<'a> {
    node: &'a Node,
    network: Network,
    format: Format,
    /// The link to the node that has taken the player in, and its reply to their line.
    pub arrival: Option<Box<(Link, Vec<u8>)>>,
}

impl<'a> Dialer<'a> {
    /// A dialer on `node` for `client`.
    pub fn new(node: &'a Node, client: &Client) -> Self {
        Self {
            node,
            network: client.network(),
            format: client.format,
            arrival: None,
        }
    }

    /// Sends `handoff` to `owner`, and waits for its answer.
    async fn ask(&mut self, owner: Owner, handoff: Handoff) -> Result<(), RelayError> {
        let hub = &self.node.service.hub;
        let membership = hub.membership().ok_or(RelayError::Unreachable)?;
        let mut link = Link::open(owner, membership, &handoff)
            .await
            .map_err(|error| {
                debug!(node = owner.node, "cannot reach a node: {error}");
                hub.metrics.relay_failures.inc();
                RelayError::NoLink
            })?;
        let mut reply = Vec::new();
        let hearing = link.receive_until(|link| link.relayed.is_some(), &mut reply);
        let heard = timeout(RECEPTION_TIME, hearing).await;
        if link.relayed.is_some() {
            self.arrival = Some((link, reply).into());
            return Ok(());
        }
        Err(match (link.end, heard) {
            (Some(End::Rejected(error)), _) => error,
            // It has hung up, as it does when it is stopping.
            (_, Ok(_)) => RelayError::Moved,
            (_, Err(_)) => RelayError::Unreachable,
        })
    }
}

impl Relay for Dialer<'_> {
    async fn send(
        &mut self,
        owner: Owner,
        key: Key,
        state: SessionState,
    ) -> Result<(), RelayError> {
        let handoff = Handoff {
            network: self.network,
            format: self.format,
            destination: key,
            state,
        };
        let node = self.node;
        // Boxed, since few async commands come here.
        let answer = Box::pin(node.shutdown.or_stop(self.ask(owner, handoff))).await;
        answer.unwrap_or(Err(RelayError::Unreachable))
    }
}
