//! The door's plain connections: how many there may be, whose they are, and what every request must pass.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::net::TcpStream;

use super::Door;
use crate::client::Farewell;
use crate::doors::http;
use crate::doors::permits::Permit;
use crate::doors::proxy::{self, Header};
use crate::doors::wire::Wire;

/// The page needs nothing from another site, and runs no inline script.
const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Who a request is from.
#[derive(Clone, Copy)]
pub struct Peer(pub SocketAddr);

/// Gives a connection a task, unless there are too many.
pub fn admit(door: &Arc<Door>, routes: Router, socket: TcpStream, peer: SocketAddr) {
    match door.connections.take() {
        Ok(permit) => drop(door.node.tasks.spawn(serve(
            Arc::clone(door),
            routes,
            Wire::new(socket),
            peer,
            permit,
        ))),
        Err(refusal) => door.node.refuse(refusal),
    }
}

/// Answers a connection's requests, until it ends or becomes a WebSocket.
async fn serve(door: Arc<Door>, routes: Router, mut wire: Wire, peer: SocketAddr, permit: Permit) {
    match identify(&door, &mut wire, peer, permit).await {
        Ok(Some((peer, _permit))) => {
            http::serve(wire, routes, Peer(peer), &door.node.shutdown).await
        }
        Ok(None) => {}
        Err(refusal) => door.node.refuse(refusal),
    }
}

/// The client's address, with `permit` counted against it. `None` if the connection is over.
async fn identify(
    door: &Door,
    wire: &mut Wire,
    peer: SocketAddr,
    permit: Permit,
) -> Result<Option<(SocketAddr, Permit)>, Farewell> {
    let client = match door.node.expects_proxy_header {
        false => peer,
        true => match door.node.shutdown.or_stop(proxy::read_header(wire)).await {
            Some(Header::Client(client)) => client,
            Some(Header::Local) => return Ok(Some((peer, permit))),
            Some(Header::Missing) => return Err(Farewell::NoProxyHeader),
            Some(Header::Hangup) | None => return Ok(None),
        },
    };
    // Every connection is then the proxy's, which has limits of its own.
    let permit = if door.settings.trusts_forwarded_for {
        permit
    } else {
        door.connections.assign(permit, client.ip())?
    };
    Ok(Some((client, permit)))
}

/// Refuses a request that another site's page has made, learns a forwarded address, and adds the
/// safety headers to the response.
pub async fn guard(State(door): State<Arc<Door>>, mut request: Request, next: Next) -> Response {
    if let Some(client) =
        forwarded_for(request.headers()).filter(|_| door.settings.trusts_forwarded_for)
    {
        request.extensions_mut().insert(Peer((client, 0).into()));
    }
    let is_part_of_page = [".js", ".css"]
        .iter()
        .any(|ending| request.uri().path().ends_with(ending));
    let mut response = match is_from_elsewhere(request.headers()) {
        true => (StatusCode::FORBIDDEN, "This is for the server's own page.").into_response(),
        false => next.run(request).await,
    };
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

/// The last address in `X-Forwarded-For`. The earlier ones are whatever the client claimed.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let last = headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?
        .to_str()
        .ok()?
        .rsplit(',')
        .next()?
        .trim();
    last.parse()
        .ok()
        .or_else(|| last.parse::<SocketAddr>().ok().map(|address| address.ip()))
}

/// Whether a page from another host made the request. A program sends no `Origin`.
fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let text = |name| {
        headers
            .get(name)
            .map(|value: &HeaderValue| value.to_str().unwrap_or_default())
    };
    text(header::ORIGIN).is_some_and(|origin| {
        let own_host = origin.split_once("://").map(|(_, host)| host);
        !own_host
            .zip(text(header::HOST))
            .is_some_and(|(own, asked)| own.eq_ignore_ascii_case(asked))
    })
}
