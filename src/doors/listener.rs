//! Opens the listening sockets.

use std::io;
use std::net::SocketAddr;

use anyhow::{Context, Result};
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};

/// Room for a school's worth of players to connect at once. Tokio's default is 128.
const BACKLOG: u32 = 4096;
/// Left to itself, the kernel holds megabytes for a client that does not read.
const SEND_BUFFER: u32 = 16 * 1024;
/// And megabytes of a flood that has yet to be answered.
const RECEIVE_BUFFER: u32 = 64 * 1024;

/// Listens on every one of `addresses`, or says which it cannot.
pub fn bind_all(addresses: &[SocketAddr]) -> Result<Vec<TcpListener>> {
    let listen = |address: &SocketAddr| {
        let has_ipv4_twin = address.port() != 0
            && addresses
                .iter()
                .any(|other| other.is_ipv4() && other.port() == address.port());
        bind(*address, has_ipv4_twin).with_context(|| format!("cannot listen on {address}"))
    };
    addresses.iter().map(listen).collect()
}

/// Listens on `address`. `[::]` takes IPv4 too, unless an IPv4 listener has the same port.
fn bind(address: SocketAddr, has_ipv4_twin: bool) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        TcpSocket::new_v6()?
    };
    if address.is_ipv6() {
        SockRef::from(&socket).set_only_v6(has_ipv4_twin)?;
    }
    // Lets a restart bind at once. On Windows the option would let two servers share the port.
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    // Accepted sockets inherit these options.
    socket.set_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
    // Telnet's "synch" is urgent data. Taken out of line, it would leave half a command.
    SockRef::from(&socket).set_out_of_band_inline(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
