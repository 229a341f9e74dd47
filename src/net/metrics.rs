//! The listener for monitoring: `/healthz` and `/metrics`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use tokio::net::TcpStream;

use super::permits::Permits;
use super::socket::BufferedSocket;
use super::{Node, http};
use crate::client::{CloseReason, goodbye_code};
use crate::store::backup;

/// Enough for a few monitors, so that the port can never take the players' descriptors.
pub const MAX_CONNECTIONS: usize = 32;
const PROMETHEUS_TEXT: &str = "text/plain; version=0.0.4; charset=utf-8";

/// The handler of its connections. Monitors come directly, so it expects no PROXY header. It also
/// tells how the backups of any `state_file` are doing.
pub fn handler(
    node: Arc<Node>,
    state_file: Option<PathBuf>,
) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    let hub = Arc::clone(&node.service.hub);
    for close_reason in CloseReason::ALL {
        let counts = if close_reason.is_rejection() {
            &hub.metrics.refusals
        } else {
            &hub.metrics.goodbyes
        };
        counts.with(goodbye_code(close_reason));
    }
    let routes = Router::new().route("/healthz", get(async || "ok\n")).route(
        "/metrics",
        get(async move || {
            if let Some(status) = state_file.as_deref().map(backup::status) {
                hub.metrics.backup_failing.set(status.is_failing.into());
                hub.metrics
                    .last_backup
                    .set(status.last_success.unwrap_or_default().0.cast_signed());
            }
            ([(CONTENT_TYPE, PROMETHEUS_TEXT)], hub.metrics_text())
        }),
    );
    let connections = Permits::new(Some(MAX_CONNECTIONS), Some(MAX_CONNECTIONS / 2));
    move |socket, peer| {
        if let Ok(permit) = connections.take_for(peer.ip()) {
            let task_node = Arc::clone(&node);
            let routes = routes.clone();
            node.tasks.spawn(async move {
                http::serve(BufferedSocket::new(socket), routes, (), &task_node.shutdown).await;
                drop(permit);
            });
        }
    }
}
