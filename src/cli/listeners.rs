//! Opens the listeners that the flags ask for, and tells the host how people reach them.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use tokio::net::TcpListener;
use tracing::{info, warn};

use super::flags::Serve;
use crate::net::listener::{bind_all, bind_one};
use crate::net::{metrics, peers, web};

const TCP_PORT: u16 = 2323;
const WEB_PORT: u16 = 8323;

/// Every listening socket of the server.
pub struct Listeners {
    pub tcp: Vec<TcpListener>,
    pub web: Option<TcpListener>,
    pub metrics: Option<TcpListener>,
    pub node: Option<TcpListener>,
}

impl Listeners {
    /// Opens the listeners that must come before the database. The database has to be told the
    /// node's port, and of two servers that start together, the one that gets the page's port must
    /// get the database too.
    pub fn open_first(config: &Serve) -> Result<Self> {
        Ok(Self {
            tcp: Vec::new(),
            web: config.asked_for_web().map(bind_one).transpose()?,
            metrics: None,
            node: config.node.map(bind_one).transpose()?,
        })
    }

    /// Opens the other listeners. A host who gives `--listen` gets no web listener unless they ask,
    /// and a default one is skipped if its port is busy.
    pub fn open_rest(&mut self, config: &Serve) -> Result<()> {
        self.tcp = match &config.listen[..] {
            [] => bind_all(&[config.default_address(TCP_PORT)])?,
            addresses => bind_all(addresses)?,
        };
        if self.web.is_none() && config.listen.is_empty() {
            match bind_one(config.default_address(WEB_PORT)) {
                Ok(listener) => self.web = Some(listener),
                Err(error) => {
                    warn!("{error:#}; going on without the page. Use --web to give it another port")
                }
            }
        }
        self.metrics = config.metrics.map(bind_one).transpose()?;
        Ok(())
    }

    /// The descriptors that they take, with those of the connections for metrics and of unproven nodes.
    pub fn descriptors(&self) -> usize {
        self.tcp.len()
            + self.web.iter().len()
            + self.metrics.iter().len() * (1 + metrics::MAX_CONNECTIONS)
            + self.node.iter().len() * (1 + peers::MAX_UNPROVEN)
    }

    /// Prints each address. Programs read these lines in order, so a new kind goes after the released ones.
    pub fn announce(&self) -> io::Result<()> {
        for listener in &self.tcp {
            announce_tcp(listener.local_addr()?);
        }
        let web = address_of(&self.web)?;
        web.into_iter().for_each(announce_web);
        if let Some(address) = address_of(&self.metrics)? {
            say(format!("metrics on http://{address}/"));
        }
        // No browser on Windows opens the address of every adapter.
        if let Some(address) = web.filter(|address| address.ip().is_unspecified()) {
            say(format!(
                "on this computer, open {}",
                web::local_url(address)
            ));
        }
        if let Some(address) = address_of(&self.node)? {
            say(format!("node on {address}"));
        }
        Ok(())
    }
}

impl Serve {
    /// The address of the web listener, if the flags ask for one.
    pub fn asked_for_web(&self) -> Option<SocketAddr> {
        self.web
            .or((self.lan || self.open).then(|| self.default_address(WEB_PORT)))
    }

    /// The address for a listener on `port` if the flags give none.
    fn default_address(&self, port: u16) -> SocketAddr {
        if self.lan {
            (Ipv4Addr::UNSPECIFIED, port).into()
        } else {
            (Ipv4Addr::LOCALHOST, port).into()
        }
    }
}

/// The address of `listener`, if there is one. Its port may have been picked by the system.
pub fn address_of(listener: &Option<TcpListener>) -> io::Result<Option<SocketAddr>> {
    listener.as_ref().map(TcpListener::local_addr).transpose()
}

/// Prints the TCP address for programs, and tells the host how people connect to it.
fn announce_tcp(address: SocketAddr) {
    say(format!("listening on {address}"));
    let ip = address.ip();
    let port = address.port();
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
    say(format!("web on http://{address}/"));
    for reachable in web::reachable(address) {
        say(format!("pupils open http://{reachable}/"));
    }
    let url = web::local_url(address);
    let port = address.port();
    if address.ip().is_loopback() {
        info!("to play or teach in a browser, open {url}; for a class, start with --lan");
    } else {
        info!("to teach, open {url}; the firewall must allow TCP port {port}");
    }
}

/// Prints `line`, unless whoever started the server has stopped reading.
pub fn say(line: String) {
    let _ = writeln!(io::stdout(), "{line}");
}
