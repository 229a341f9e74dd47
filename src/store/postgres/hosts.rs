//! Connects to the first of a URL's hosts that answers. `tokio_postgres` would wait for ever on one that takes the
//! connection and then hangs, so each is tried alone, with a time limit of its own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use postgres_native_tls::{MakeTlsConnector, TlsStream};
use rand::seq::SliceRandom;
use tokio::time::timeout;
use tokio_postgres::config::{Host, LoadBalanceHosts};
use tokio_postgres::{Client, Config, Connection, Error, Socket};

/// How long the database may take to connect or to answer.
pub const TIMEOUT: Duration = Duration::from_secs(6);

/// How long each of several hosts may take, unless the URL has a `connect_timeout`.
const TIMEOUT_AMONG_SEVERAL: Duration = Duration::from_secs(2);

/// The hosts of one database.
pub struct Hosts {
    each: Vec<Config>,
    tls: MakeTlsConnector,
    host_timeout: Duration,
    /// The one that answered last, which is tried first.
    latest: AtomicUsize,
}

impl Hosts {
    /// The hosts that `url` names.
    pub fn of(url: &str) -> Result<Self> {
        let (config, tls) = super::url::read(url)?;
        let count = config.get_hosts().len().max(config.get_hostaddrs().len());
        let usual = if count > 1 {
            TIMEOUT_AMONG_SEVERAL
        } else {
            TIMEOUT
        };
        let host_timeout = config.get_connect_timeout().copied().unwrap_or(usual);
        ensure!(count > 0, "its URL names no host");
        let mut each: Vec<_> = (0..count)
            .map(|index| for_one_host(&config, index))
            .collect();
        if config.get_load_balance_hosts() == LoadBalanceHosts::Random {
            each.shuffle(&mut rand::rng());
        }
        Ok(Self {
            each,
            tls,
            host_timeout,
            latest: AtomicUsize::new(0),
        })
    }

    /// A new connection. If there is none, the error is that of the last host that gave a reason.
    pub async fn connect(&self) -> Result<(Client, Connection<Socket, TlsStream<Socket>>)> {
        let first = self.latest.load(Ordering::Relaxed);
        let mut failure = anyhow!("it does not answer");
        for index in (first..self.each.len()).chain(0..first) {
            match timeout(
                self.host_timeout,
                self.each[index].connect(self.tls.clone()),
            )
            .await
            {
                Ok(Ok(connected)) => {
                    self.latest.store(index, Ordering::Relaxed);
                    return Ok(connected);
                }
                Ok(Err(error)) => failure = without_values(error),
                Err(_) => {}
            }
        }
        Err(failure)
    }
}

/// `all`, with only its host at `index`. A `Config` cannot drop a host, so the rest is copied into a new one.
fn for_one_host(all: &Config, index: usize) -> Config {
    let mut one = Config::new();
    match all.get_hosts().get(index) {
        Some(Host::Tcp(name)) => _ = one.host(name),
        #[cfg(unix)]
        Some(Host::Unix(path)) => _ = one.host_path(path),
        None => {}
    }
    all.get_hostaddrs()
        .get(index)
        .map(|&address| one.hostaddr(address));
    all.get_ports()
        .get(index)
        .or(all.get_ports().first())
        .map(|&port| one.port(port));
    all.get_user().map(|user| one.user(user));
    all.get_password().map(|password| one.password(password));
    all.get_dbname().map(|name| one.dbname(name));
    all.get_options().map(|options| one.options(options));
    all.get_application_name()
        .map(|name| one.application_name(name));
    all.get_tcp_user_timeout()
        .map(|&timeout| one.tcp_user_timeout(timeout));
    all.get_keepalives_interval()
        .map(|interval| one.keepalives_interval(interval));
    all.get_keepalives_retries()
        .map(|retries| one.keepalives_retries(retries));
    one.ssl_mode(all.get_ssl_mode())
        .ssl_negotiation(all.get_ssl_negotiation())
        .keepalives(all.get_keepalives())
        .keepalives_idle(all.get_keepalives_idle())
        .target_session_attrs(all.get_target_session_attrs())
        .channel_binding(all.get_channel_binding());
    one
}

/// `error` with its cause, but without PostgreSQL's details, which can quote a token.
pub fn without_values(error: Error) -> anyhow::Error {
    match (error.as_db_error(), std::error::Error::source(&error)) {
        (Some(refusal), _) => anyhow!("{}", refusal.message()),
        (None, Some(cause)) => anyhow!("{error}: {cause}"),
        (None, None) => error.into(),
    }
}
