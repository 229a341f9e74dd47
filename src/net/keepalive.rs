//! TCP keepalive, by which the kernel notices a dead link within about 20 s.

use std::io;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpStream;

/// After this long without a packet, the link is probed this often, this many times.
const QUIET: Duration = Duration::from_secs(8);
const INTERVAL: Duration = Duration::from_secs(3);
const PROBES: u32 = 4;

/// Turns the probes on for `socket`.
pub fn enable(socket: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(socket);
    socket.set_tcp_keepalive(
        &TcpKeepalive::new()
            .with_time(QUIET)
            .with_interval(INTERVAL)
            .with_retries(PROBES),
    )?;
    // No probe is sent while a notice is unacknowledged, which could otherwise last 15 minutes.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(QUIET + INTERVAL * PROBES))?;
    Ok(())
}
