//! The node port, where other nodes bring players whose rooms are here. Each link is served as a connection, with a
//! `framing` of its own.

mod framing;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::time::timeout;

use self::framing::PeerFraming;
use self::messages::{End, Update};
use super::Node;
use super::connection::Connection;
use super::connection_log::ConnectionLog;
use super::permits::{Permit, Permits};
use super::relay::{handshake, messages};
use super::socket::BufferedSocket;
use crate::client::{Client, Handoff, RelayError};

/// The most connections that have yet to prove themselves.
pub const MAX_UNPROVEN: usize = 512;

/// The handler of connections to the node port, of which `max_relayed` at most may be relayed players.
pub fn handler(
    node: Arc<Node>,
    max_relayed: usize,
) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    let unproven = Permits::new(Some(MAX_UNPROVEN), Some(MAX_UNPROVEN / 2));
    let relayed_players = Arc::new(Permits::new(Some(max_relayed), None));
    move |mut socket, peer| {
        let Ok(permit) = unproven.take_for(peer.ip()) else {
            node.service.hub.metrics.relay_refusals.inc();
            return;
        };
        let task_node = Arc::clone(&node);
        let relayed_players = Arc::clone(&relayed_players);
        let admit = async move {
            let Some(handoff) = accept_handoff(&task_node, &mut socket).await else {
                task_node.service.hub.metrics.relay_refusals.inc();
                return;
            };
            let admitted = relayed_players.take().ok();
            drop(permit);
            receive(
                &task_node,
                BufferedSocket::new(socket),
                peer,
                handoff,
                admitted,
            )
            .await;
        };
        let task_node = Arc::clone(&node);
        node.tasks
            .spawn(async move { task_node.shutdown.or_stop(admit).await });
    }
}

/// The handoff that `socket` brings, if it proves in time that it is from another node.
async fn accept_handoff(node: &Node, socket: &mut TcpStream) -> Option<Handoff> {
    let membership = node.service.hub.membership()?;
    timeout(handshake::TIME, handshake::accept(socket, membership))
        .await
        .ok()?
        .ok()
}

/// Gives the player of `handoff` a task if there is a `permit` and their room takes them, or else
/// tells the edge why not.
async fn receive(
    node: &Arc<Node>,
    mut socket: BufferedSocket,
    edge: SocketAddr,
    handoff: Handoff,
    permit: Option<Permit>,
) {
    let mut reply = Vec::new();
    let received = match permit {
        Some(permit) => Client::receive(handoff, &node.service, &mut reply)
            .await
            .map(|client| (client, permit)),
        None => Err(RelayError::Unreachable),
    };
    match received {
        Ok((client, permit)) => {
            socket.enable_keepalive();
            socket.buffers().output = reply;
            // The edge has the player's address, and logs them.
            Connection::<PeerFraming>::spawn(
                node,
                socket,
                client,
                permit,
                ConnectionLog::silent(edge),
            );
        }
        Err(error) => {
            let update = Update {
                end: Some(End::Rejected(error)),
                ..Update::default()
            };
            messages::write(&update, b"", &mut socket.buffers().output);
            // The edge sends nothing more, so no reset can overtake this.
            let _ = socket.close_now();
        }
    }
}
