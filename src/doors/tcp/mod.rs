//! The TCP door, for telnet, netcat and bots.

pub mod lines;
mod telnet;
mod terminal;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;

use self::terminal::Terminal;
use super::Node;
use super::connection_log::ConnectionLog;
use super::framing::Framing;
use super::permits::Permit;
use super::proxy::{self, Preamble};
use super::wire::Wire;
use crate::client::Farewell;

/// A connection at this door.
type TerminalConnection = super::connection::Connection<Terminal>;

/// What takes each connection to the TCP door.
pub fn entrance(node: Arc<Node>) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    Terminal::gauge(&node.service.hub.metrics);
    move |socket, peer| {
        let (wire, players) = (Wire::new(socket), &node.admission.players);
        if !node.expects_proxy_header {
            return TerminalConnection::admit(&node, wire, peer, players.take_for(peer.ip()));
        }
        match players.take() {
            Ok(permit) => {
                drop(
                    node.tasks
                        .spawn(admit_proxied(Arc::clone(&node), wire, peer, permit)),
                )
            }
            Err(reason) => TerminalConnection::turn_away(&node, wire, reason),
        }
    }
}

/// Admits the client that the `proxy` names in its header, within the limit on that address.
async fn admit_proxied(node: Arc<Node>, mut wire: Wire, proxy: SocketAddr, mut permit: Permit) {
    match node.shutdown.or_stop(proxy::read_header(&mut wire)).await {
        Some(Preamble::Client(client)) => {
            let assigned = node.admission.players.assign(&mut permit, client.ip());
            TerminalConnection::admit(&node, wire, client, assigned.map(|()| permit));
        }
        // A health check every few seconds would fill the log.
        Some(Preamble::Local) => {
            TerminalConnection::start(&node, wire, proxy, permit, ConnectionLog::silent(proxy))
        }
        Some(Preamble::Hangup) => {}
        Some(Preamble::Missing) => {
            TerminalConnection::turn_away(&node, wire, Farewell::NoProxyHeader)
        }
        None => TerminalConnection::turn_away(&node, wire, Farewell::Shutdown),
    }
}
