//! Turns a request for `/ws` into a player's connection.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tungstenite::handshake::server::create_response_with_body;

use super::requests::Peer;
use super::websocket::WebSocket;
use super::{WebState, headers};
use crate::net::connection::Connection;
use crate::net::http;

/// Agrees to the upgrade. Even a player who is refused is upgraded, so that their page can say why.
pub async fn to_websocket(
    State(state): State<Arc<WebState>>,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
) -> Response {
    // The library reads only the first `Connection` line.
    if headers::items(request.headers(), header::CONNECTION)
        .any(|item| item.eq_ignore_ascii_case("upgrade"))
    {
        request
            .headers_mut()
            .insert(header::CONNECTION, HeaderValue::from_static("upgrade"));
    }
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        let version = [(header::SEC_WEBSOCKET_VERSION, "13")];
        return (
            StatusCode::BAD_REQUEST,
            version,
            "This address is for a WebSocket.",
        )
            .into_response();
    };
    let node = Arc::clone(&state.node);
    state.node.tasks.spawn(async move {
        if let Some(socket) = http::upgraded(request).await {
            let permit = node.limits.players.take_for(peer.ip());
            Connection::<WebSocket>::admit(&node, socket, peer, permit);
        }
    });
    response
}
