//! Asks another node to take a player in.

use std::time::Duration;

use tokio::time::timeout;
use tracing::debug;

use super::link::Link;
use super::messages::End;
use crate::client::{Client, Format, Luggage, Rebuff, Relay, Traveller};
use crate::doors::Node;
use crate::hub::{Key, Network};
use crate::store::Owner;

/// How long the owner may take to receive a traveller, which can need its database.
const RECEPTION_TIME: Duration = Duration::from_secs(4);

/// One errand's way to other nodes.
pub struct Trip<'a> {
    node: &'a Node,
    network: Network,
    format: Format,
    /// The link to the node that has taken the player in, and its reply to their line.
    pub arrival: Option<Box<(Link, Vec<u8>)>>,
}

impl<'a> Trip<'a> {
    /// The way from `node` for `client`.
    pub fn new(node: &'a Node, client: &Client) -> Self {
        Self {
            node,
            network: client.network(),
            format: client.format,
            arrival: None,
        }
    }

    /// Sends `traveller` to `owner`, and waits for its answer.
    async fn ask(&mut self, owner: Owner, traveller: Traveller) -> Result<(), Rebuff> {
        let hub = &self.node.service.hub;
        let membership = hub.membership().ok_or(Rebuff::Unreachable)?;
        let mut link = Link::open(owner, membership, &traveller)
            .await
            .map_err(|error| {
                debug!(node = owner.node, "cannot reach a node: {error}");
                hub.metrics.relay_failures.inc();
                Rebuff::NoLink
            })?;
        let mut reply = Vec::new();
        let hearing = link.hear_until(|link| link.visitor.is_some(), &mut reply);
        let heard = timeout(RECEPTION_TIME, hearing).await;
        if link.visitor.is_some() {
            self.arrival = Some((link, reply).into());
            return Ok(());
        }
        Err(match (link.end, heard) {
            (Some(End::Rebuffed(rebuff)), _) => rebuff,
            // It has hung up, as it does when it is stopping.
            (_, Ok(_)) => Rebuff::Moved,
            (_, Err(_)) => Rebuff::Unreachable,
        })
    }
}

impl Relay for Trip<'_> {
    async fn send(&mut self, owner: Owner, key: Key, luggage: Luggage) -> Result<(), Rebuff> {
        let traveller = Traveller {
            network: self.network,
            format: self.format,
            destination: key,
            luggage,
        };
        let node = self.node;
        // Boxed, since few errands come here.
        let answer = Box::pin(node.shutdown.or_stop(self.ask(owner, traveller))).await;
        answer.unwrap_or(Err(Rebuff::Unreachable))
    }
}
