//! The web listener: the page, a WebSocket that carries the same lines as TCP, and what a teacher's
//! page needs beside them.

mod addresses;
mod assets;
mod bundling;
mod connections;
mod desk;
mod headers;
mod identity;
mod qr;
pub mod reader;
mod requests;
mod spellings;
pub mod ticket;
mod upgrade;
mod upload;
mod websocket;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use self::connections::Connections;
use self::websocket::WebSocket;
use super::Node;
use super::framing::Framing;
use super::permits::Permits;

pub use addresses::{local_url, reachable};
pub use identity::Identity;

/// A browser opens up to this many connections for one page. They are not players.
const CONNECTIONS_PER_PAGE: usize = 6;
/// How many uploads may be arriving, in all and from one address.
const MAX_UPLOADS: usize = 32;
const MAX_UPLOADS_PER_NETWORK: usize = 8;
/// How many are read at once. One address cannot keep them all busy.
const MAX_READERS: usize = MAX_UPLOADS_PER_NETWORK + 2;
/// A reader has two pipes and a handle.
const DESCRIPTORS_PER_READER: usize = 3;
const MAX_CODES_DRAWN: usize = 2;
const MAX_LISTS_REVIEWED: usize = 2;

/// How the host has set the web listener up.
pub struct Setup {
    /// The address that it listens on.
    pub address: SocketAddr,
    /// Whether the last address in `X-Forwarded-For` is the client's.
    pub trusts_forwarded_for: bool,
    /// How many descriptors plain HTTP connections and the readers of uploads may take.
    pub descriptors: usize,
    pub max_players_per_network: Option<usize>,
    /// The database, if it is a file.
    pub state_file: Option<PathBuf>,
    /// Whether a teacher runs it on their own computer, and no host for others.
    pub is_personal: bool,
}

/// What all web requests share.
struct WebState {
    node: Arc<Node>,
    setup: Setup,
    connections: Arc<Connections>,
    uploads: Permits,
    /// Turns at reading an upload, at drawing a QR code, and at reviewing a list.
    readers: Semaphore,
    drawers: Arc<Semaphore>,
    reviewers: Arc<Semaphore>,
    /// The turn at the file through which a backup comes or goes.
    transfer: Arc<Semaphore>,
}

/// The handler of connections to the web listener.
pub fn handler(node: Arc<Node>, setup: Setup) -> impl Fn(TcpStream, SocketAddr) + Send + Sync {
    WebSocket::gauge(&node.service.hub.metrics);
    let per_network = setup
        .max_players_per_network
        .map(|players| players.saturating_mul(CONNECTIONS_PER_PAGE));
    let for_readers = (MAX_READERS * DESCRIPTORS_PER_READER).min(setup.descriptors / 2);
    let max = setup.descriptors - for_readers;
    // One address must not be able to take them all.
    let permits = Permits::new(
        Some(max),
        per_network.map(|limit| limit.min(max.div_ceil(2))),
    );
    let state = Arc::new(WebState {
        connections: Connections::new(Arc::clone(&node), permits),
        node,
        uploads: Permits::new(Some(MAX_UPLOADS), Some(MAX_UPLOADS_PER_NETWORK)),
        readers: Semaphore::new(MAX_READERS),
        drawers: Semaphore::new(MAX_CODES_DRAWN).into(),
        reviewers: Semaphore::new(MAX_LISTS_REVIEWED).into(),
        transfer: Semaphore::new(1).into(),
        setup,
    });
    let routes = Router::new()
        .route("/ws", get(upgrade::to_websocket))
        .route("/read", post(upload::read))
        .route("/spellings", post(spellings::review))
        .route("/qr", get(qr::draw).post(qr::draw_secrets))
        .merge(desk::routes())
        .route("/addresses", get(addresses::list))
        .route(identity::PATH, get(identity::show))
        // The page's files are no secret, and must load even behind a proxy that hides the host.
        .route_layer(from_fn_with_state(
            Arc::clone(&state),
            requests::require_own_page,
        ))
        .fallback(get(assets::serve))
        .layer(from_fn_with_state(
            Arc::clone(&state),
            requests::add_peer_and_headers,
        ))
        .with_state(Arc::clone(&state));
    move |socket, peer| requests::admit(&state, routes.clone(), socket, peer)
}
