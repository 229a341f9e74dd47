//! Wires the server up: logging, lists, limits, listeners and signals.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Notify;

use tracing::{error, info, warn};

use super::flags::Serve;
use super::signals::{Request, Signals};
use crate::client::Service;
use crate::doors::{Admission, Node, Refusals, Shutdown, accept, listener};
use crate::hub::{Bounds, Hub};
use crate::words::sources::{self, Finding, Source};
use crate::words::{Library, import};

/// Turns are short, so a busy worker polls for input less often than tokio's default of 61.
const TURNS_PER_POLL: u32 = 256;
/// How long the exit waits for a reload that is still reading.
const RELOAD_GRACE: Duration = Duration::from_millis(200);

/// Serves until the host stops it.
pub fn run(config: Serve, options: import::Options) -> Result<()> {
    super::logging::start();
    let limit = |number| Some(number).filter(|&number| number > 0);
    let descriptors = descriptor_limit().saturating_sub(config.listen.len());
    let (most_players, most_per_network) = (limit(config.max_players), limit(config.max_per_ip));
    let hub = Hub::new(
        load(&config.words, &options)?,
        Bounds::for_players(most_players, most_per_network),
    );
    let idle_timeout =
        Some(Duration::from_secs(config.idle_timeout.into())).filter(|limit| !limit.is_zero());
    let node = Arc::new(Node {
        service: Service {
            hub: Arc::clone(&hub),
            game: config.game,
            idle_timeout,
        },
        admission: Admission::new(most_players, most_per_network, descriptors),
        refusals: Refusals::default(),
        shutdown: Shutdown::default(),
        expects_proxy_header: config.proxy_protocol,
    });

    let runtime = runtime().context("cannot start the runtime")?;
    let served = runtime.block_on(async {
        let mut signals = Signals::listen().context("cannot handle signals")?;
        let listeners = listener::bind_all(&config.listen)?;
        for listener in &listeners {
            announce(listener.local_addr()?);
        }
        tokio::spawn(Arc::clone(&hub).keep_time());
        let reload = Arc::new(Notify::new());
        tokio::spawn(keep_reloading(
            Arc::clone(&reload),
            Arc::clone(&hub),
            config.words,
            options,
        ));
        let stop = async {
            while signals.next().await == Request::Reload {
                reload.notify_one();
            }
        };
        accept::run(node, listeners, stop).await;
        Ok(())
    });
    runtime.shutdown_timeout(RELOAD_GRACE);
    served
}

/// Raises the limit on open files as far as it goes, and returns it.
fn descriptor_limit() -> usize {
    let raised = rlimit::increase_nofile_limit(u64::MAX).ok();
    raised
        .and_then(|limit| limit.try_into().ok())
        .unwrap_or(usize::MAX)
}

/// A runtime with a worker for each core. On one core, the plain scheduler does the same for less.
fn runtime() -> io::Result<Runtime> {
    let is_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    let mut builder = if is_one_core {
        Builder::new_current_thread()
    } else {
        Builder::new_multi_thread()
    };
    builder.event_interval(TURNS_PER_POLL).enable_all().build()
}

/// Reads the lists at `paths`, and logs how.
fn load(paths: &[PathBuf], options: &import::Options) -> Result<Library> {
    let sources = sources::read(paths, options);
    for Source { path, finding } in &sources {
        match finding {
            Finding::Read(reading) => {
                info!(?path, entries = reading.list.len(), "read a list");
                reading
                    .warnings
                    .iter()
                    .for_each(|warning| warn!("{path}: {warning}"));
            }
            Finding::PassedOver(reason) => warn!("{path}: {reason}"),
            Finding::Refused(_) => {}
        }
    }
    sources::library(&sources)
}

/// Reads the lists again whenever `asked`, one reload at a time, and swaps them in if all are good.
async fn keep_reloading(
    asked: Arc<Notify>,
    hub: Arc<Hub>,
    paths: Vec<PathBuf>,
    options: import::Options,
) {
    loop {
        asked.notified().await;
        let (hub, paths, options) = (Arc::clone(&hub), paths.clone(), options.clone());
        let reload = move || match load(&paths, &options) {
            Ok(library) => {
                hub.replace_library(library);
                info!("reloaded the lists");
            }
            Err(error) => error!(
                "kept the old lists: {}",
                error.to_string().replace('\n', "; ")
            ),
        };
        // On a thread of its own, so that no player waits on a disk.
        let _ = tokio::task::spawn_blocking(reload).await;
    }
}

/// Prints the address for programs, and tells the host how people connect to it.
fn announce(address: SocketAddr) {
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
