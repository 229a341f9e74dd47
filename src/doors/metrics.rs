//! The host's own door: `/healthz` and `/metrics`.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use tokio::net::TcpStream;

use super::permits::Permits;
use super::wire::Wire;
use super::{Node, http};
use crate::client::{Farewell, goodbye_code};

/// Enough for a few monitors, so that the port can never take the players' descriptors.
pub const MOST_CONNECTIONS: usize = 32;
const PROMETHEUS_TEXT: &str = "text/plain; version=0.0.4; charset=utf-8";

/// What takes each connection to it. Monitors come directly, so it expects no PROXY header.
pub fn entrance(node: Arc<Node>) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    let hub = Arc::clone(&node.service.hub);
    for farewell in Farewell::ALL {
        let counts = if farewell.is_refusal() {
            &hub.metrics.refusals
        } else {
            &hub.metrics.goodbyes
        };
        counts.with(goodbye_code(farewell));
    }
    let routes = Router::new().route("/healthz", get(async || "ok\n")).route(
        "/metrics",
        get(async move || ([(CONTENT_TYPE, PROMETHEUS_TEXT)], hub.metrics_text())),
    );
    let connections = Permits::new(Some(MOST_CONNECTIONS), Some(MOST_CONNECTIONS / 2));
    move |socket, peer| {
        if let Ok(permit) = connections.take_for(peer.ip()) {
            let (own, routes) = (Arc::clone(&node), routes.clone());
            node.tasks.spawn(async move {
                http::serve(Wire::new(socket), routes, (), &own.shutdown).await;
                drop(permit);
            });
        }
    }
}
