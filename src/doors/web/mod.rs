//! The web door: the page, a WebSocket that carries the same lines as TCP, and what a teacher's page
//! needs beside them.

mod addresses;
mod assets;
mod qr;
mod requests;
mod upgrade;
mod upload;
mod websocket;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use self::websocket::WebSocket;
use super::Node;
use super::framing::Framing;
use super::permits::Permits;

pub use addresses::reachable;

/// A browser opens up to this many connections for one page. They are not players.
const CONNECTIONS_PER_PAGE: usize = 6;
/// How many uploads may be arriving, in all and from one address, and how many are read at once.
const MOST_UPLOADS: usize = 32;
const MOST_UPLOADS_PER_NETWORK: usize = 8;
const MOST_AT_WORK: usize = 2;

/// How the host has set the door up.
pub struct Settings {
    /// The address that it listens on.
    pub address: SocketAddr,
    /// Whether the last address in `X-Forwarded-For` is the client's.
    pub trusts_forwarded_for: bool,
    /// The most plain HTTP connections.
    pub most_connections: usize,
    pub most_players_per_network: Option<usize>,
}

/// What the door's requests share.
struct Door {
    node: Arc<Node>,
    settings: Settings,
    connections: Permits,
    uploads: Permits,
    /// For work that is done off the players' threads.
    workers: Arc<Semaphore>,
}

impl Door {
    /// The result of `work`, which runs on another thread when its turn comes. `None` if it panics.
    async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        // The work holds its turn, so that hanging up does not free it early.
        let turn = Arc::clone(&self.workers).acquire_owned().await.ok()?;
        tokio::task::spawn_blocking(move || (work(), drop(turn)).0)
            .await
            .ok()
    }
}

/// What takes each connection to the web door.
pub fn entrance(
    node: Arc<Node>,
    settings: Settings,
) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    node.service.hub.metrics.players.with(WebSocket::DOOR);
    let per_network = settings
        .most_players_per_network
        .map(|players| players.saturating_mul(CONNECTIONS_PER_PAGE));
    let door = Arc::new(Door {
        node,
        // One address must not be able to take them all.
        connections: Permits::new(
            Some(settings.most_connections),
            per_network.map(|most| most.min(settings.most_connections.div_ceil(2))),
        ),
        uploads: Permits::new(Some(MOST_UPLOADS), Some(MOST_UPLOADS_PER_NETWORK)),
        workers: Semaphore::new(MOST_AT_WORK).into(),
        settings,
    });
    let routes = Router::new()
        .route("/ws", get(upgrade::to_websocket))
        .route("/read", post(upload::read))
        .route("/qr", get(qr::draw))
        .route("/addresses", get(addresses::list))
        .fallback(get(assets::serve))
        .layer(axum::middleware::from_fn_with_state(
            Arc::clone(&door),
            requests::guard,
        ))
        .with_state(Arc::clone(&door));
    move |socket, peer| requests::admit(&door, routes.clone(), socket, peer)
}
