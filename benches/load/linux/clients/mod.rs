//! What puts a server under load.

pub mod desk;
pub mod flooders;
pub mod homework;
pub mod pages;
pub mod players;
pub mod visitor;
mod websocket;

use std::net::{SocketAddr, TcpStream};
use std::os::fd::OwnedFd;
use std::time::Duration;

use anyhow::Result;
use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use socket2::SockRef;

use super::contender::{Contender, Dialect};

/// A server that is silent for this long has failed.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// The order in which everyone guesses.
const BY_FREQUENCY: &[u8] = b"eaitnorslcudpmhgbyfvwkxzqj";
/// A round of "hello" with hits, misses and a win, then the next deal. It needs no look at a reply.
pub const HELLO_SCRIPT: &[u8] = b"eaitnolrhy";

/// What a spell of play came to.
#[derive(Default)]
pub struct Played {
    pub replies: usize,
    pub seconds: f64,
    /// The server's processor time, in microseconds.
    pub cpu: f64,
    pub round_trips_ms: Vec<f64>,
}

impl Played {
    /// The server's microseconds for each reply.
    pub fn cost(&self) -> f64 {
        self.cpu / self.replies as f64
    }
}

/// A connection to `address`. It is reset when dropped, so that it does not hold its port afterwards.
fn dial(address: SocketAddr) -> Result<TcpStream> {
    let socket = TcpStream::connect(address)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    SockRef::from(&socket).set_linger(Some(Duration::ZERO))?;
    Ok(socket)
}

/// A connection whose greeting is next to be read.
fn connect(server: &Contender) -> Result<TcpStream> {
    let mut socket = dial(server.address)?;
    if server.dialect == Dialect::WebSocket {
        websocket::upgrade(&mut socket)?;
    }
    Ok(socket)
}

/// An epoll that names each of `sockets`, when it has input, by its place.
fn poller<'a>(sockets: impl Iterator<Item = &'a TcpStream>) -> Result<OwnedFd> {
    let poller = epoll::create(CreateFlags::empty())?;
    for (socket, place) in sockets.zip(0..) {
        epoll::add(&poller, socket, EventData::new_u64(place), EventFlags::IN)?;
    }
    Ok(poller)
}
