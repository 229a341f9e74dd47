//! The TCP door, for telnet, netcat and bots.

pub(super) mod lines;
mod telnet;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;

use super::Node;
use super::connection::Connection;
use super::wire::Wire;
use crate::client::{self, Farewell, Format};

/// What takes each connection to the TCP door.
pub fn entrance(node: Arc<Node>) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    move |socket, peer| admit(&node, socket, peer)
}

/// Gives a client a permit and a task, or turns it away.
fn admit(node: &Arc<Node>, socket: TcpStream, peer: SocketAddr) {
    let (wire, admission) = (Wire::new(socket), &node.admission.players);
    // Behind a proxy, only the connection's own task can learn the address.
    let permit = admission
        .take()
        .and_then(|permit| match node.expects_proxy_header {
            true => Ok(permit),
            false => admission.assign(permit, peer.ip()),
        });
    match permit {
        Ok(permit) => {
            let mut connection = Connection::new(Arc::clone(node), wire, peer, permit);

            node.tasks.spawn(async move { connection.run().await });
        }
        Err(reason) => turn_away(node, wire, reason),
    }
}

/// Tells a client why it is refused. In a storm, there is no waiting to see that it has heard.
fn turn_away(node: &Node, mut wire: Wire, reason: Farewell) {
    node.refusals.refused(reason);
    client::turn_away(reason, Format::Text, &mut wire.buffers().output);
    match node.admission.place_to_leave() {
        Some(place) => drop(
            node.tasks
                .spawn(async move { (wire.close().await, drop(place)) }),
        ),
        None => drop(wire.close_now()),
    }
}
