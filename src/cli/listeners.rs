//! Opens the listeners that the flags ask for, and tells the host how people reach them.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use tokio::net::TcpListener;
use tracing::{info, warn};

use super::flags::Serve;
use crate::doors::{listener, metrics, relay, web};

const TCP_PORT: u16 = 2323;
const WEB_PORT: u16 = 8323;

/// The listeners of each door.
pub struct Listeners {
    pub tcp: Vec<TcpListener>,
    pub web: Option<TcpListener>,
    pub metrics: Option<TcpListener>,
    pub node: Option<TcpListener>,
}

impl Listeners {
    /// Opens them. A host who gives `--listen` gets no web door unasked, and one that was not asked
    /// for is done without if its port is busy. The one for `node`s is open already.
    pub fn open(config: &Serve, node: Option<TcpListener>) -> Result<Self> {
        let usual = |port| {
            SocketAddr::from((
                if config.lan {
                    Ipv4Addr::UNSPECIFIED
                } else {
                    Ipv4Addr::LOCALHOST
                },
                port,
            ))
        };

        let tcp = match &config.listen[..] {
            [] => listener::bind_all(&[usual(TCP_PORT)])?,
            addresses => listener::bind_all(addresses)?,
        };
        let web = match config.web {
            Some(address) => bind_one(address)?,
            None if config.lan => bind_one(usual(WEB_PORT))?,
            None if config.listen.is_empty() => bind_one(usual(WEB_PORT)).unwrap_or_else(|error| {
                warn!("{error:#}; going on without the page. Use --web to give it another port");
                None
            }),
            None => None,
        };
        let metrics = config.metrics.map(bind_one).transpose()?.flatten();
        Ok(Self {
            tcp,
            web,
            metrics,
            node,
        })
    }

    /// The descriptors that they take, with those of the connections for metrics and of unproven nodes.
    pub fn descriptors(&self) -> usize {
        self.tcp.len()
            + self.web.iter().len()
            + self.metrics.iter().len() * (1 + metrics::MOST_CONNECTIONS)
            + self.node.iter().len() * (1 + relay::MOST_UNPROVEN)
    }

    /// Prints each address.
    pub fn announce(&self) -> io::Result<()> {
        self.tcp
            .iter()
            .try_for_each(|listener| listener.local_addr().map(announce_tcp))?;
        self.web
            .iter()
            .try_for_each(|listener| listener.local_addr().map(announce_web))?;
        if let Some(listener) = &self.metrics {
            let _ = writeln!(
                io::stdout(),
                "metrics on http://{}/",
                listener.local_addr()?
            );
        }
        if let Some(listener) = &self.node {
            let _ = writeln!(io::stdout(), "node on {}", listener.local_addr()?);
        }
        Ok(())
    }
}

/// A listener on `address`.
pub fn bind_one(address: SocketAddr) -> Result<Option<TcpListener>> {
    listener::bind_all(&[address]).map(|mut only| only.pop())
}

/// Prints the TCP address for programs, and tells the host how people connect to it.
fn announce_tcp(address: SocketAddr) {
    // Whoever started the server may have stopped reading.
    let _ = writeln!(io::stdout(), "listening on {address}");
    let (ip, port) = (address.ip(), address.port());
    let host = if ip.is_unspecified() {
        "localhost".into()
    } else {
        ip.to_string()
    };
    info!("to play, run: nc {host} {port} (or: telnet {host} {port})");
    if ip.is_loopback() {
        info!("only this computer can connect; to let others in, use --listen 0.0.0.0:{port}");
    } else {
        info!("others connect to this computer's address, if its firewall allows TCP port {port}");
    }
}

/// Prints the page's address, and those at which others reach it.
fn announce_web(address: SocketAddr) {
    let _ = writeln!(io::stdout(), "web on http://{address}/");
    for reachable in web::reachable(address) {
        let _ = writeln!(io::stdout(), "pupils open http://{reachable}/");
    }
    let port = address.port();
    if address.ip().is_loopback() {
        info!(
            "to play or teach in a browser, open http://{address}/; for a class, start with --lan"
        );
    } else {
        info!("to teach, open http://localhost:{port}/; the firewall must allow TCP port {port}");
    }
}
