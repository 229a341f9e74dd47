//! The PROXY protocol header, by which a load balancer passes on a client's address.

use std::future::poll_fn;
use std::net::SocketAddr;
use std::time::Duration;

use proxy_header::{Error, ParseConfig, ProxyHeader};
use tokio_util::bytes::Buf;

use super::socket::BufferedSocket;

/// The specification asks for at least 3 s, to cover a retransmission.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);

/// The signature of version 2, and its LOCAL command.
const V2_LOCAL: &[u8] = b"\r\n\r\n\0\r\nQUIT\n\x20";

/// What a connection began with.
pub enum Preamble {
    /// The proxy speaks for a client at this address.
    Client(SocketAddr),
    /// The proxy speaks for itself, as in a health check.
    Local,
    /// The peer went away without a byte, as a port probe does.
    Hangup,
    Missing,
}

/// Reads a version 1 or 2 header. Whatever follows it stays in the socket's input.
pub async fn read_header(socket: &mut BufferedSocket) -> Preamble {
    let read = async {
        loop {
            if !matches!(poll_fn(|cx| socket.poll_read(cx)).await, Ok(1..)) {
                return if socket.has_input() {
                    Preamble::Missing
                } else {
                    Preamble::Hangup
                };
            }
            // The parser refuses a header beyond the protocol's 64 KiB, so the input is bounded.
            let input = &mut socket.buffers().input;
            // The specification has a LOCAL header's family ignored, and the parser does not.
            if let Some([family, ..]) = input
                .starts_with(V2_LOCAL)
                .then(|| &mut input[V2_LOCAL.len()..])
            {
                *family = 0;
            }
            match ProxyHeader::parse(input, ParseConfig::default()) {
                Ok((header, length)) => {
                    let client = header.proxied_address().map(|address| address.source);
                    input.advance(length);
                    return client.map_or(Preamble::Local, Preamble::Client);
                }
                Err(Error::BufferTooShort) => {}
                Err(_) => return Preamble::Missing,
            }
        }
    };
    tokio::time::timeout(HEADER_TIMEOUT, read)
        .await
        .unwrap_or(Preamble::Missing)
}

#[cfg(test)]
mod tests {
    use tokio::net::{TcpListener, TcpStream};
    use tokio::time::Instant;

    use super::*;

    #[tokio::test]
    async fn silence_is_a_missing_header_after_five_seconds() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let _silent = TcpStream::connect(listener.local_addr().unwrap())
            .await
            .unwrap();
        let mut socket = BufferedSocket::new(listener.accept().await.unwrap().0);
        tokio::time::pause();
        let start = Instant::now();
        assert!(matches!(read_header(&mut socket).await, Preamble::Missing));
        assert_eq!(start.elapsed().as_secs(), 5);
    }
}
