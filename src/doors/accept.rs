//! Accepts connections, admits or refuses them, and shuts down. It never reads from a client.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};

use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use super::Node;
use super::tcp::Connection;
use super::wire::Wire;
use crate::client::{self, Farewell, Format};

/// With no descriptors left, `accept` fails at once and for ever, so it is retried at this pace.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// How long shutdown waits for goodbyes to be delivered.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(4);

/// What the accepting tasks share.
#[derive(Clone)]
struct Server {
    node: Arc<Node>,
    tasks: TaskTracker,
}

/// Serves players on `listeners` until `stop` completes, then says goodbye to them.
pub async fn run(node: Arc<Node>, listeners: Vec<TcpListener>, stop: impl Future<Output = ()>) {
    let server = Server {
        node,
        tasks: TaskTracker::new(),
    };
    for listener in listeners {
        let acceptor = server.clone();
        server.tasks.spawn(async move {
            acceptor
                .node
                .shutdown
                .or_stop(acceptor.accept_from(listener))
                .await
        });
    }
    tokio::select! {
        () = stop => {}
        () = server.node.refusals.keep_reporting() => {}
    }

    info!("shutting down");
    server.node.shutdown.begin();
    server.tasks.close();
    if tokio::time::timeout(SHUTDOWN_GRACE, server.tasks.wait())
        .await
        .is_err()
    {
        warn!(
            count = server.tasks.len(),
            "gave up on clients that are not reading"
        );
    }
    server.node.refusals.report();
}

impl Server {
    /// Accepts connections for as long as it is polled.
    async fn accept_from(&self, listener: TcpListener) {
        loop {
            match listener.accept().await {
                Ok((socket, peer)) => self.admit(socket, peer),
                // That client has gone, and the next is not affected.
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    self.node.refusals.failed(error);
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }

    /// Gives a client a permit and a task, or turns it away.
    fn admit(&self, socket: TcpStream, peer: SocketAddr) {
        let (wire, admission) = (Wire::new(socket), &self.node.admission);
        // Behind a proxy, only the connection's own task can learn the address.
        let permit = admission
            .take()
            .and_then(|permit| match self.node.expects_proxy_header {
                true => Ok(permit),
                false => admission.assign(permit, peer.ip()),
            });
        match permit {
            Ok(permit) => {
                let mut connection = Connection::new(Arc::clone(&self.node), wire, peer, permit);

                self.tasks.spawn(async move { connection.run().await });
            }
            Err(reason) => self.turn_away(wire, reason),
        }
    }

    /// Tells a client why it is refused. In a storm, there is no waiting to see that it has heard.
    fn turn_away(&self, mut wire: Wire, reason: Farewell) {
        self.node.refusals.refused(reason);
        client::turn_away(reason, Format::Text, &mut wire.buffers().output);
        match self.node.admission.place_to_leave() {
            Some(place) => drop(
                self.tasks
                    .spawn(async move { (wire.close().await, drop(place)) }),
            ),
            None => drop(wire.close_now()),
        }
    }
}
