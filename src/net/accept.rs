//! Accepts connections, hands them to their transports, and shuts down. It never reads from a
//! client.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tracing::{info, warn};

use super::Node;

/// With no descriptors left, `accept` fails at once and for ever, so it is retried at this pace.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// How long shutdown waits for goodbyes to be delivered.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(4);

/// No batch starts once shutdown has begun, and one that had started is long over after this.
const SETTLING_TIME: Duration = Duration::from_millis(500);

/// A function that takes each of a listener's connections, with its peer's address.
pub type Handler = Box<dyn Fn(TcpStream, SocketAddr) + Send + Sync>;

/// Accepts on `listeners` until `stop` completes, then says goodbye to the players. It calls
/// `settled` once nothing more can change, which may be before the last goodbye has been read.
pub async fn run(
    node: Arc<Node>,
    listeners: Vec<(TcpListener, Handler)>,
    stop: impl Future<Output = ()>,
    settled: impl FnOnce(),
) {
    for (listener, handler) in listeners {
        let task_node = Arc::clone(&node);
        node.tasks.spawn(async move {
            task_node
                .shutdown
                .or_stop(accept_from(listener, handler, &task_node))
                .await
        });
    }
    tokio::select! {
        () = stop => {}
        () = node.refusals.keep_reporting() => {}
    }

    info!("shutting down");
    node.service.hub.clock.stop();
    node.shutdown.begin();
    node.tasks.close();
    let _ = timeout(SETTLING_TIME, node.tasks.wait()).await;
    settled();
    if timeout(SHUTDOWN_GRACE - SETTLING_TIME, node.tasks.wait())
        .await
        .is_err()
    {
        warn!(
            count = node.tasks.len(),
            "gave up on clients that are not reading"
        );
    }
    node.refusals.report();
}

/// Accepts connections for as long as it is polled.
async fn accept_from(listener: TcpListener, handler: Handler, node: &Node) {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => handler(socket, peer),
            // That client has gone, and the next is not affected.
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                node.refusals.failed(error);
                tokio::time::sleep(ACCEPT_RETRY).await;
            }
        }
    }
}
