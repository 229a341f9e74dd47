//! The node port, where other nodes bring players whose rooms are here. Each link is served as a connection, with a
//! `framing` of its own.

mod framing;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::time::timeout;

use self::framing::Visitor;
use self::messages::{End, Update};
use super::Node;
use super::connection::Connection;
use super::connection_log::ConnectionLog;
use super::permits::{Permit, Permits};
use super::relay::{handshake, messages};
use super::wire::Wire;
use crate::client::{Client, Rebuff, Traveller};

/// The most connections that have yet to prove themselves.
pub const MOST_UNPROVEN: usize = 512;

/// What takes each connection to the node port, of which so `many` may be visitors.
pub fn entrance(node: Arc<Node>, many: usize) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    let unproven = Permits::new(Some(MOST_UNPROVEN), Some(MOST_UNPROVEN / 2));
    let visitors = Arc::new(Permits::new(Some(many), None));
    move |mut socket, peer| {
        let Ok(permit) = unproven.take_for(peer.ip()) else {
            node.service.hub.metrics.relay_refusals.inc();
            return;
        };
        let (own, visitors) = (Arc::clone(&node), Arc::clone(&visitors));
        let admit = async move {
            let Some(traveller) = hear_traveller(&own, &mut socket).await else {
                own.service.hub.metrics.relay_refusals.inc();
                return;
            };
            let admitted = visitors.take().ok();
            drop(permit);
            receive(&own, Wire::new(socket), peer, traveller, admitted).await;
        };
        let own = Arc::clone(&node);
        node.tasks
            .spawn(async move { own.shutdown.or_stop(admit).await });
    }
}

/// The traveller that `socket` brings, if it proves in time that it is from another node.
async fn hear_traveller(node: &Node, socket: &mut TcpStream) -> Option<Traveller> {
    let membership = node.service.hub.membership()?;
    timeout(handshake::TIME, handshake::accept(socket, membership))
        .await
        .ok()?
        .ok()
}

/// Gives `traveller` a task if there is a `permit` and their room takes them, or else tells the edge why not.
async fn receive(
    node: &Arc<Node>,
    mut wire: Wire,
    edge: SocketAddr,
    traveller: Traveller,
    permit: Option<Permit>,
) {
    let mut reply = Vec::new();
    let received = match permit {
        Some(permit) => Client::receive(traveller, &node.service, &mut reply)
            .await
            .map(|client| (client, permit)),
        None => Err(Rebuff::Unreachable),
    };
    match received {
        Ok((client, permit)) => {
            wire.notice_silence();
            wire.buffers().output = reply;
            // The edge has the player's address, and logs them.
            Connection::<Visitor>::spawn(node, wire, client, permit, ConnectionLog::silent(edge));
        }
        Err(rebuff) => {
            let update = Update {
                end: Some(End::Rebuffed(rebuff)),
                ..Update::default()
            };
            messages::write(&update, b"", &mut wire.buffers().output);
            // The edge sends nothing more, so no reset can overtake this.
            let _ = wire.close_now();
        }
    }
}
