//! Clients of the transports that speak HTTP.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::{PATIENCE, Server};

/// `Server::hello` with a web listener, and that transport's address.
pub fn with_web(flags: &[&str]) -> (Server, SocketAddr) {
    let server = Server::hello(&[&["--web", "127.0.0.1:0"], flags].concat());
    let address = server.next_address("web");
    (server, address)
}

pub fn connect(address: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

pub struct Page(pub WebSocket<TcpStream>);

impl Page {
    /// Upgrades `socket` with these `headers`, or gives the status of the refusal.
    pub fn over(socket: TcpStream, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = "ws://class.test:8323/ws".into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().append(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, socket) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().into())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// A page that has read its greeting.
    pub fn open(address: SocketAddr) -> Self {
        let mut page = Self::over(connect(address), &[]).unwrap();
        assert_eq!(page.object()["event"], "dealt");
        page
    }

    pub fn text(&mut self) -> String {
        let message =
            std::iter::repeat_with(|| self.0.read().unwrap()).find(|message| !message.is_ping());
        message.unwrap().into_text().unwrap().to_string()
    }

    pub fn object(&mut self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    pub fn ask(&mut self, message: impl Into<Message>) -> Value {
        self.0.send(message.into()).unwrap();
        std::iter::repeat_with(|| self.object())
            .find(|object| object["type"] == "reply")
            .unwrap()
    }
}

/// The head of the response to `start` with these `headers` and `body`, in lower case, and its body.
pub fn request(address: SocketAddr, start: &str, headers: &str, body: &[u8]) -> (String, Vec<u8>) {
    let mut socket = connect(address);
    let mut response = Vec::new();
    let head = format!(
        "{start} HTTP/1.1\r\nHost: class.test\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
        body.len()
    );
    // A refusal may come, and a reset after it, before all is sent.
    let _ = socket.write_all(&[head.as_bytes(), body].concat());
    let _ = socket.read_to_end(&mut response);
    let end = response
        .windows(4)
        .position(|part| part == b"\r\n\r\n")
        .unwrap();
    (
        String::from_utf8_lossy(&response[..end + 2]).to_lowercase(),
        response[end + 4..].into(),
    )
}
