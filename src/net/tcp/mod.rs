//! The TCP transport, for telnet, netcat and bots.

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
use super::socket::BufferedSocket;
use crate::client::CloseReason;

/// A connection over plain TCP.
type TerminalConnection = super::connection::Connection<Terminal>;

/// The handler of connections to the TCP listener.
pub fn handler(node: Arc<Node>) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    Terminal::gauge(&node.service.hub.metrics);
    move |socket, peer| {
        let socket = BufferedSocket::new(socket);
        let players = &node.limits.players;
        if !node.expects_proxy_header {
            return TerminalConnection::admit(&node, socket, peer, players.take_for(peer.ip()));
        }
        match players.take() {
            Ok(permit) => {
                drop(
                    node.tasks
                        .spawn(admit_proxied(Arc::clone(&node), socket, peer, permit)),
                )
            }
            Err(reason) => TerminalConnection::reject(&node, socket, reason),
        }
    }
}

/// Admits the client that the `proxy` names in its header, within the limit on that address.
async fn admit_proxied(
    node: Arc<Node>,
    mut socket: BufferedSocket,
    proxy: SocketAddr,
    mut permit: Permit,
) {
    match node.shutdown.or_stop(proxy::read_header(&mut socket)).await {
        Some(Preamble::Client(client)) => {
            let assigned = node.limits.players.assign(&mut permit, client.ip());
            TerminalConnection::admit(&node, socket, client, assigned.map(|()| permit));
        }
        // A health check every few seconds would fill the log.
        Some(Preamble::Local) => {
            TerminalConnection::start(&node, socket, proxy, permit, ConnectionLog::silent(proxy))
        }
        Some(Preamble::Hangup) => {}
        Some(Preamble::Missing) => {
            TerminalConnection::reject(&node, socket, CloseReason::NoProxyHeader)
        }
        None => TerminalConnection::reject(&node, socket, CloseReason::Shutdown),
    }
}
