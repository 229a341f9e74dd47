//! Wires the server up: logging, lists, the database, limits, listeners and signals.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::database::{self, Database};
use super::descriptors::Descriptors;
use super::flags::Serve;
use super::listeners::{Listeners, address_of};
use super::lists::Lists;
use super::signals::{self, Reloads};
use super::{browser, teacher_key};
use crate::client::Service;
use crate::hub::{Hub, MemoryLimits, Persister, StorageLimits};
use crate::net::{
    ConnectionLimits, Node, Refusals, Shutdown, SlowLane, accept, metrics, peers, tcp, web,
};
use crate::words::sources::Pipes;
use crate::words::{Library, import};

/// How long the exit waits for the state to be saved, and then for any thread that is still at work.
const LAST_SAVE_TIME: Duration = Duration::from_secs(30);
const THREAD_GRACE: Duration = Duration::from_millis(200);

/// Serves until the host stops it.
pub fn run(config: Serve, options: import::Options) -> Result<()> {
    let _log = super::logging::start();
    let runtime = runtime().context("cannot start the runtime")?;
    let served = runtime.block_on(serve(config.into(), options));
    runtime.shutdown_timeout(THREAD_GRACE);
    served
}

/// Starts everything, and when the host says so stops it.
async fn serve(config: Arc<Serve>, options: import::Options) -> Result<()> {
    // Loading can take long. Meanwhile a reload must wait, but Ctrl-C still ends it at once.
    let listen = || Reloads::listen().context("cannot handle signals");
    let list_reloads = listen()?;
    let key_reloads = listen()?;
    let key = config
        .teacher_key_file
        .as_deref()
        .map(teacher_key::read)
        .transpose()?;
    let lists = Lists {
        paths: config.words.clone(),
        options,
    };
    let library = lists.load(Pipes::Read)?;
    let mut listeners = match Listeners::open_first(&config) {
        Err(failure) if config.open => return browser::open_running(&config, failure).await,
        listeners => listeners?,
    };
    let page = address_of(&listeners.web)?;
    let address = address_of(&listeners.node)?;
    let task_config = Arc::clone(&config);
    let (hub, persister) =
        tokio::task::spawn_blocking(move || hub(&task_config, library, address)).await??;
    hub.set_contact(config.contact.clone());
    if let Some((key, path)) = key.zip(config.teacher_key_file.clone()) {
        hub.set_teacher_key(key);
        tokio::spawn(teacher_key::keep_reloading(
            path,
            key_reloads,
            Arc::clone(&hub),
        ));
    }
    let stop = signals::stop().context("cannot handle signals")?;
    listeners.open_rest(&config)?;
    let descriptors = Descriptors::share_out(&listeners);
    let node = node(&config, Arc::clone(&hub), descriptors.players);
    listeners.announce()?;
    let listeners = with_handlers(&config, &node, listeners, &descriptors)?;
    // Only under systemd is anyone listening for this.
    #[cfg(unix)]
    let _ = sd_notify::notify(&[sd_notify::NotifyState::Ready]);
    if let Some(address) = page.filter(|_| config.open) {
        let task_config = Arc::clone(&config);
        tokio::task::spawn_blocking(move || browser::open(&task_config, address));
    }

    let closing = CancellationToken::new();
    let saving = persister.map(|persister| tokio::spawn(persister.run(closing.clone())));
    tokio::spawn(Arc::clone(&hub).run_timers());
    tokio::spawn(lists.keep_reloading(list_reloads, Arc::clone(&hub)));
    accept::run(node, listeners, stop, || closing.cancel()).await;

    if let Some(saving) = saving {
        let saved = timeout(LAST_SAVE_TIME, saving)
            .await
            .context("the database is too slow");
        saved
            .and_then(|saved| saved?)
            .context("cannot save the state")?;
    }
    Ok(())
}

/// The hub and, if there is a database, its persister. Other nodes may reach it at `address`.
fn hub(
    config: &Serve,
    library: Library,
    address: Option<SocketAddr>,
) -> Result<(Arc<Hub>, Option<Persister>)> {
    let memory_limits =
        MemoryLimits::for_players(limit(config.max_players), limit(config.max_per_ip));
    let store = match database::open(config, address)? {
        Database::Open(store) => store,
        Database::NotWanted => return Ok((Hub::new(library, memory_limits), None)),
        Database::Lacking => return Ok((Hub::lacking_database(library, memory_limits), None)),
    };
    let limits = StorageLimits {
        keep_days: config.keep_days,
        max_bytes: u64::from(config.max_state_mb) << 20,
        limits_addresses: config.max_per_ip > 0,
    };
    let persister = Persister::new(store, limits, library, memory_limits)?;
    Ok((Arc::clone(&persister.hub), Some(persister)))
}

/// What the connections will share. Players have this many `descriptors`.
fn node(config: &Serve, hub: Arc<Hub>, descriptors: usize) -> Arc<Node> {
    let max_players = limit(config.max_players);
    let max_per_network = limit(config.max_per_ip);
    let node = Node {
        service: Service {
            hub,
            game: config.game,
            idle_timeout: Some(Duration::from_secs(config.idle_timeout.into()))
                .filter(|limit| !limit.is_zero()),
        },
        limits: ConnectionLimits::new(max_players, max_per_network, descriptors),
        refusals: Refusals::default(),
        shutdown: Shutdown::default(),
        slow_lane: SlowLane::default(),
        tasks: Default::default(),
        expects_proxy_header: config.proxy_protocol,
    };
    Arc::new(node)
}

/// Pairs each of `listeners` with the handler of its connections, which gets its share of the
/// `descriptors`.
fn with_handlers(
    config: &Serve,
    node: &Arc<Node>,
    listeners: Listeners,
    descriptors: &Descriptors,
) -> io::Result<Vec<(TcpListener, accept::Handler)>> {
    let mut paired = Vec::<(_, accept::Handler)>::new();
    for listener in listeners.tcp {
        paired.push((listener, Box::new(tcp::handler(Arc::clone(node)))));
    }
    if let Some(listener) = listeners.web {
        let setup = web::Setup {
            address: listener.local_addr()?,
            trusts_forwarded_for: config.forwarded_for,
            descriptors: descriptors.pages,
            max_players_per_network: limit(config.max_per_ip),
            state_file: database::file(config),
            is_personal: (config.open || config.state.is_none())
                && !config.forwarded_for
                && !config.proxy_protocol,
        };
        paired.push((listener, Box::new(web::handler(Arc::clone(node), setup))));
    }
    if let Some(listener) = listeners.metrics {
        paired.push((
            listener,
            Box::new(metrics::handler(Arc::clone(node), database::file(config))),
        ));
    }
    if let Some(listener) = listeners.node {
        paired.push((
            listener,
            Box::new(peers::handler(
                Arc::clone(node),
                descriptors.relayed_players,
            )),
        ));
    }
    Ok(paired)
}

/// The limit that a flag gives, where 0 is none.
fn limit(number: usize) -> Option<usize> {
    Some(number).filter(|&number| number > 0)
}

/// A runtime with a worker for each core. On one core, the plain scheduler does the same for less.
fn runtime() -> io::Result<Runtime> {
    let is_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    let mut builder = if is_one_core {
        Builder::new_current_thread()
    } else {
        Builder::new_multi_thread()
    };
    builder.enable_all().build()
}
