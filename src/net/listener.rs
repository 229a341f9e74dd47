//! Opens the listening sockets.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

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
    let failure = |address| format!("cannot listen on {address}");
    // Linux makes this check itself.
    if !cfg!(target_os = "linux") {
        for &address in addresses {
            require_no_overlap(address).with_context(|| failure(address))?;
        }
    }
    let listen_on = |&address: &SocketAddr| {
        let has_ipv4_twin = address.port() != 0
            && addresses
                .iter()
                .any(|other| other.is_ipv4() && other.port() == address.port());
        listen(address, has_ipv4_twin).with_context(|| failure(address))
    };
    addresses.iter().map(listen_on).collect()
}

/// Listens on `address`.
pub fn bind_one(address: SocketAddr) -> Result<TcpListener> {
    Ok(bind_all(&[address])?.remove(0))
}

/// Fails if another listener takes some of the connections that are meant for `address`. Windows and
/// macOS refuse only the very same address, so `0.0.0.0` would bind beside another server's `127.0.0.1`,
/// and leave the teacher on one server and the pupils on the other. A listener on `[::]` is taken to
/// have IPv4 too.
fn require_no_overlap(address: SocketAddr) -> io::Result<()> {
    if address.port() == 0 {
        return Ok(());
    }
    let adapters = if_addrs::get_if_addrs().unwrap_or_default();
    for other in overlapping(address.ip(), adapters.iter().map(|adapter| adapter.ip())) {
        match bound((other, address.port()).into(), false) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            // An adapter that is down cannot be bound, and has no listener either.
            _ => {}
        }
    }
    Ok(())
}

/// The other addresses that share connections with `ip`, on a computer that has these `adapters`.
fn overlapping(ip: IpAddr, adapters: impl Iterator<Item = IpAddr>) -> Vec<IpAddr> {
    let covers = |wide: IpAddr, narrow: IpAddr| {
        wide.is_unspecified() && (wide.is_ipv6() || narrow.is_ipv4())
    };
    let everywhere = [Ipv4Addr::UNSPECIFIED.into(), Ipv6Addr::UNSPECIFIED.into()];
    let others = adapters.chain(everywhere).filter(|&other| other != ip);
    others
        .filter(|&other| covers(ip, other) || covers(other, ip))
        .collect()
}

/// A socket that has `address`. `[::]` takes IPv4 too, unless an IPv4 listener has the same port.
fn bound(address: SocketAddr, has_ipv4_twin: bool) -> io::Result<TcpSocket> {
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
    socket.bind(address)?;
    Ok(socket)
}

/// Listens on a socket that is `bound` with these arguments.
fn listen(address: SocketAddr, has_ipv4_twin: bool) -> io::Result<TcpListener> {
    let socket = bound(address, has_ipv4_twin)?;
    // Accepted sockets inherit these options.
    socket.set_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
    // Telnet's "synch" is urgent data. Taken out of line, it would leave half a command.
    SockRef::from(&socket).set_out_of_band_inline(true)?;
    socket.listen(BACKLOG)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_for_every_adapter_overlaps_those_that_it_covers() {
        let adapters = ["127.0.0.1", "192.168.1.9", "::1"].map(|ip| ip.parse().unwrap());
        for (ip, expected) in [
            ("0.0.0.0", "127.0.0.1 192.168.1.9 ::"),
            ("::", "127.0.0.1 192.168.1.9 ::1 0.0.0.0"),
            ("127.0.0.1", "0.0.0.0 ::"),
            ("::1", "::"),
        ] {
            let found = overlapping(ip.parse().unwrap(), adapters.into_iter());
            assert_eq!(
                Vec::from_iter(found.iter().map(IpAddr::to_string)).join(" "),
                expected
            );
        }
    }

    #[tokio::test]
    async fn a_listener_for_this_computer_alone_is_in_the_way_of_one_for_all() {
        let running = bind_one((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let for_all = (Ipv4Addr::UNSPECIFIED, running.local_addr().unwrap().port());
        let error = require_no_overlap(for_all.into()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::AddrInUse);
    }
}
