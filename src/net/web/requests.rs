//! Serves a plain connection: whose it is, and what its requests must pass.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use tokio::net::TcpStream;

use super::connections::Ticket;
use super::{WebState, headers};
use crate::client::CloseReason;
use crate::net::http;
use crate::net::proxy::{self, Preamble};
use crate::net::socket::BufferedSocket;

/// The page needs nothing from another site, and runs no inline script. Safari 15 does not count a
/// WebSocket as `'self'`, and behind a proxy the server cannot know its own address.
const POLICY: &str = "default-src 'self'; connect-src 'self' ws: wss:; media-src blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Who a request is from.
#[derive(Clone, Copy)]
pub struct Peer(pub SocketAddr);

/// The connection that a request came on.
type PeerConnection = (SocketAddr, Arc<Ticket>);

/// Gives a connection a task, unless there are too many.
pub fn admit(state: &Arc<WebState>, routes: Router, socket: TcpStream, peer: SocketAddr) {
    let ticket = match state.connections.admit() {
        Ok(ticket) => Arc::new(ticket),
        Err(reason) => return state.node.count_rejection(reason),
    };
    let shared = Arc::clone(state);
    state.node.tasks.spawn(async move {
        tokio::select! {
            // A request that has just arrived is still answered.
            biased;
            () = serve(&shared, routes, BufferedSocket::new(socket), peer, &ticket) => {}
            () = ticket.dismissed() => {}
        }
    });
}

/// Answers a connection's requests, until it ends or becomes a WebSocket.
async fn serve(
    state: &WebState,
    routes: Router,
    mut socket: BufferedSocket,
    peer: SocketAddr,
    ticket: &Arc<Ticket>,
) {
    match identify(state, &mut socket, peer, ticket).await {
        Ok(Some(client)) => {
            let carrier: PeerConnection = (client, Arc::clone(ticket));
            http::serve(socket, routes, carrier, &state.node.shutdown).await
        }
        Ok(None) => {}
        Err(reason) => state.node.count_rejection(reason),
    }
}

/// The client's address, with `ticket` counted against it. `None` if the connection is over.
async fn identify(
    state: &WebState,
    socket: &mut BufferedSocket,
    peer: SocketAddr,
    ticket: &Ticket,
) -> Result<Option<SocketAddr>, CloseReason> {
    let client = if state.node.expects_proxy_header {
        match state
            .node
            .shutdown
            .or_stop(proxy::read_header(socket))
            .await
        {
            Some(Preamble::Client(client)) => client,
            Some(Preamble::Local) => return Ok(Some(peer)),
            Some(Preamble::Missing) => return Err(CloseReason::NoProxyHeader),
            Some(Preamble::Hangup) | None => return Ok(None),
        }
    } else {
        peer
    };
    // Otherwise every connection is the proxy's, which has limits of its own.
    if !state.setup.trusts_forwarded_for {
        ticket.count_against(client.ip())?;
    }
    Ok(Some(client))
}

/// Middleware for every request: it says who that is from, and adds the safety headers to its
/// response.
pub async fn add_peer_and_headers(
    State(state): State<Arc<WebState>>,
    Extension((client, ticket)): Extension<PeerConnection>,
    mut request: Request,
    next: Next,
) -> Response {
    let forwarded =
        headers::forwarded_for(request.headers()).filter(|_| state.setup.trusts_forwarded_for);
    let peer = Peer(forwarded.map_or(client, |address| (address, 0).into()));
    request.extensions_mut().insert(peer);
    let is_part_of_page = [".js", ".css"]
        .iter()
        .any(|ending| request.uri().path().ends_with(ending));
    let mut response = ticket.while_busy(next.run(request)).await;
    let headers = response.headers_mut();
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    // A script or a style obeys its page's policy, and there are many to a page.
    if !is_part_of_page {
        headers.insert(
            header::CONTENT_SECURITY_POLICY,
            HeaderValue::from_static(POLICY),
        );
    }
    response
}

/// Refuses a request that another site's page has made.
pub async fn require_own_page(
    State(state): State<Arc<WebState>>,
    request: Request,
    next: Next,
) -> Response {
    if headers::is_from_elsewhere(request.headers()) {
        state.node.refusals.refused_origin();
        return (StatusCode::FORBIDDEN, "This is for the server's own page.").into_response();
    }
    next.run(request).await
}
