//! Serves HTTP on one connection, within bounds on size and time.

use std::io::Cursor;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncReadExt, Chain, Join};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::timeout;

use super::Shutdown;
use super::socket::BufferedSocket;

/// A request's headers may be this large, and take this long. A connection may be idle for as long.
const MAX_HEADER_BYTES: usize = 16 * 1024;
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection takes requests for this long, and has as long again to finish the last.
const LIFETIME: Duration = Duration::from_secs(30);

/// A socket, behind what had been read from it already.
type Stream = TokioIo<Join<Chain<Cursor<Vec<u8>>, OwnedReadHalf>, OwnedWriteHalf>>;

/// Answers the requests on `socket` until it ends or is upgraded. Each has `extension` for its handler.
pub async fn serve(
    socket: BufferedSocket,
    routes: Router,
    extension: impl Clone + Send + Sync + 'static,
    shutdown: &Shutdown,
) {
    let (socket, unread) = socket.into_parts();
    let (reader, writer) = socket.into_split();
    let stream: Stream = TokioIo::new(tokio::io::join(Cursor::new(unread).chain(reader), writer));
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(extension.clone());
        routes.call(request)
    });
    let mut connection = std::pin::pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIMEOUT)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(stream, service)
            .with_upgrades()
    );
    if let Some(Err(_)) = shutdown
        .or_stop(timeout(LIFETIME, connection.as_mut()))
        .await
    {
        connection.as_mut().graceful_shutdown();
        shutdown.or_stop(timeout(LIFETIME, connection)).await;
    }
}

/// The connection of `request`, once it has been sent the agreement to an upgrade.
pub async fn upgraded(request: Request) -> Option<BufferedSocket> {
    let parts = hyper::upgrade::on(request)
        .await
        .ok()?
        .downcast::<Stream>()
        .ok()?;
    let (reader, writer) = parts.io.into_inner().into_inner();
    let (earlier, reader) = reader.into_inner();
    let mut socket = BufferedSocket::new(reader.reunite(writer).ok()?);
    let input = &mut socket.buffers().input;
    input.extend_from_slice(&parts.read_buf);
    input.extend_from_slice(earlier.get_ref().get(earlier.position() as usize..)?);
    Some(socket)
}
