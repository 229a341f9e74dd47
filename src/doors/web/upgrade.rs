//! Turns a request for `/ws` into a player's connection.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use tungstenite::handshake::server::create_response_with_body;

use super::Door;
use super::requests::Peer;
use super::websocket::WebSocket;
use crate::doors::connection::Connection;
use crate::doors::http;

/// Agrees to the upgrade. Even a player who is refused is upgraded, so that their page can say why.
pub async fn to_websocket(
    State(door): State<Arc<Door>>,
    Extension(Peer(peer)): Extension<Peer>,
    request: Request,
) -> Result<Response, (StatusCode, &'static str)> {
    let response = create_response_with_body(&request, Body::empty).or(Err((
        StatusCode::BAD_REQUEST,
        "This address is for a WebSocket.",
    )))?;
    let node = Arc::clone(&door.node);
    door.node.tasks.spawn(async move {
        if let Some(wire) = http::upgraded(request).await {
            let permit = node.admission.players.take_for(peer.ip());
            Connection::<WebSocket>::admit(&node, wire, peer, permit);
        }
    });
    Ok(response)
}
