//! A server under measurement: started on a core of its own, and read through /proc.

use std::fs;
use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The server's core and the players'. On a machine with one, they share it.
static CORES: OnceLock<[CpuSet; 2]> = OnceLock::new();

/// Moves this thread to the players' core.
pub fn pin_players() -> Result<()> {
    let allowed = sched_getaffinity(None)?;
    let mut cores = (0..CpuSet::MAX_CPU)
        .filter(|&core| allowed.is_set(core))
        .cycle();
    let choose = |()| {
        let mut set = CpuSet::new();
        set.set(cores.next().unwrap_or(0));
        set
    };
    Ok(sched_setaffinity(
        None,
        &CORES.get_or_init(|| [(); 2].map(choose))[1],
    )?)
}

/// Whether `program` is on the path.
pub fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Which server.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Floor,
    /// This project's, playing Letterbox.
    Hangman(Setup<'a>),
    Redis,
    Memcached,
}

/// How this project's server is started.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    /// Whether the players come in by the web listener.
    pub is_web: bool,
    /// A word file, in place of the built-in lists.
    pub words: Option<&'a Path>,
    /// A file, or PostgreSQL's URL.
    pub state: Option<&'a Path>,
    /// Whether it is one of several nodes. Then it serves its metrics too.
    pub is_node: bool,
    /// Another build, in place of this one.
    pub program: Option<&'a Path>,
    /// How far libfaketime moves its calendar on.
    pub hours_ahead: Option<usize>,
}

/// How a server is spoken to.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Letterbox in lines of text.
    Text,
    /// Letterbox in JSON, over a WebSocket.
    WebSocket,
    /// It plays no games, and this is its cheapest request.
    Ping(&'static [u8]),
}

impl<'a> Kind<'a> {
    /// This project's server on its built-in lists, at the TCP transport or the web listener.
    pub fn of_transport(is_web: bool) -> Self {
        Self::Hangman(Setup {
            is_web,
            ..Setup::default()
        })
    }

    /// This project's server on a file of `words`, at the TCP transport.
    pub fn on_words(words: &'a Path) -> Self {
        Self::Hangman(Setup {
            words: Some(words),
            ..Setup::default()
        })
    }

    /// This project's server on a `state` file, at the TCP transport.
    pub fn on_state(state: &'a Path) -> Self {
        Self::Hangman(Setup {
            state: Some(state),
            ..Setup::default()
        })
    }

    /// Its name in the table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Hangman(Setup { is_web: true, .. }) => "WebSocket",
            Self::Hangman(_) => "TCP",
            Self::Redis => "redis-server",
            Self::Memcached => "memcached",
        }
    }

    /// Whether it can be run here.
    pub fn is_available(self) -> bool {
        matches!(self, Self::Floor | Self::Hangman(_)) || is_installed(self.name())
    }

    /// How it is spoken to.
    fn dialect(self) -> Dialect {
        match self {
            Self::Hangman(Setup { is_web: true, .. }) => Dialect::WebSocket,
            Self::Floor | Self::Hangman(_) => Dialect::Text,
            Self::Redis => Dialect::Ping(b"PING\r\n"),
            Self::Memcached => Dialect::Ping(b"version\r\n"),
        }
    }

    /// The command that starts it on `address`.
    fn command(self, address: SocketAddr) -> Result<Command> {
        let port = address.port();
        let (program, arguments) = match self {
            Self::Floor => (std::env::current_exe()?, format!("--floor {address}")),
            Self::Hangman(Setup {
                is_web, program, ..
            }) => {
                // On another address, the TCP transport can have the same port.
                let flag = if is_web {
                    format!("--listen {} --web", beside(address))
                } else {
                    "--listen".into()
                };
                (
                    program
                        .unwrap_or(env!("CARGO_BIN_EXE_hangman-server").as_ref())
                        .into(),
                    format!("{flag} {address} --game letterbox --max-players 0 --max-per-ip 0"),
                )
            }
            Self::Redis => (
                self.name().into(),
                format!("--bind 127.0.0.1 --port {port} --maxclients 15000"),
            ),
            Self::Memcached => (
                self.name().into(),
                format!("-l 127.0.0.1 -p {port} -t 1 -c 15000 -u nobody"),
            ),
        };
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .env_remove("RUST_LOG")
            .env_remove("HANGMAN_STATE");
        match self {
            Self::Hangman(Setup {
                words,
                state,
                is_node,
                hours_ahead,
                ..
            }) => {
                if let Some(hours) = hours_ahead {
                    command
                        .env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1")
                        .env("FAKETIME", format!("+{hours}h"))
                        .env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
                }
                if state.is_some() {
                    command.args(["--max-state-mb", "100000"]);
                }
                if is_node {
                    command.args([
                        "--node",
                        "127.0.0.1:0",
                        "--metrics",
                        &for_metrics(address).to_string(),
                    ]);
                }
                for (flag, path) in [("--words", words), ("--state", state)] {
                    command.args(path.iter().flat_map(|path| [flag.as_ref(), *path]));
                }
            }
            Self::Redis => _ = command.args(["--save", ""]),
            Self::Floor | Self::Memcached => {}
        }
        Ok(command)
    }
}

/// A running server. It is killed when dropped.
pub struct Contender {
    process: Child,
    pub address: SocketAddr,
    pub dialect: Dialect,
}

impl Contender {
    /// Starts a server, and waits until it accepts connections.
    pub fn start(kind: Kind) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let [server_core, players_core] = CORES.get().context("the cores are not chosen")?;
        // A child inherits its core from the thread that starts it.
        sched_setaffinity(None, server_core)?;
        let process = kind
            .command(address)?
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let contender = Self {
            process,
            address,
            dialect: kind.dialect(),
        };
        sched_setaffinity(None, players_core)?;
        for _ in 0..60_000 {
            if TcpStream::connect(address).is_ok() {
                return Ok(contender);
            }
            std::thread::sleep(Duration::from_micros(500));
        }
        bail!("{} did not start", kind.name())
    }

    /// The address of its TCP transport, even if its players use the other.
    pub fn tcp_address(&self) -> SocketAddr {
        match self.dialect {
            Dialect::WebSocket => beside(self.address),
            _ => self.address,
        }
    }

    /// Moves it to the players' core. Two nodes on one core would take it from each other at every line,
    /// which nodes on their own machines never do.
    pub fn move_beside_players(&self) -> Result<()> {
        let [_, players_core] = CORES.get().context("the cores are not chosen")?;
        Ok(sched_setaffinity(
            Some(Pid::from_child(&self.process)),
            players_core,
        )?)
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// The processor time of all its threads so far, in microseconds.
    pub fn cpu(&self) -> Result<f64> {
        // The kernel brings the figure up to date when a thread goes to sleep.
        std::thread::sleep(Duration::from_millis(2));
        cpu_of(self.id())
    }

    /// Like `cpu`, together with that of an `other` that may be the same.
    pub fn cpu_with(&self, other: &Self) -> Result<f64> {
        Ok(self.cpu()?
            + if other.id() == self.id() {
                0.0
            } else {
                other.cpu()?
            })
    }

    /// A node's metric whose name ends in `name`.
    pub fn metric(&self, name: &str) -> Result<f64> {
        let mut socket = TcpStream::connect(for_metrics(self.address))?;
        socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        let text = std::io::read_to_string(socket)?;
        let start = format!("hangman_{name} ");
        Ok(text
            .lines()
            .find_map(|line| line.strip_prefix(&start))
            .context("no such metric")?
            .parse()?)
    }

    /// The bytes that it has written so far, to files and to its log.
    pub fn written(&self) -> Result<f64> {
        field(format!("/proc/{}/io", self.id()).as_ref(), 3)
    }

    /// Stops it as a host would, so that it saves everything.
    pub fn stop(mut self) -> Result<()> {
        kill_process(Pid::from_child(&self.process), Signal::TERM)?;
        ensure!(
            self.process.wait()?.success(),
            "the server did not stop cleanly"
        );
        Ok(())
    }

    /// Its resident memory, in bytes.
    pub fn resident(&self) -> Result<f64> {
        let pages = field(format!("/proc/{}/statm", self.id()).as_ref(), 1)?;
        Ok(pages * rustix::param::page_size() as f64)
    }

    /// The number of descriptors that it has open, once closing connections have had time to go.
    pub fn descriptors(&self) -> Result<usize> {
        std::thread::sleep(Duration::from_millis(200));
        Ok(fs::read_dir(format!("/proc/{}/fd", self.id()))?.count())
    }
}

impl Drop for Contender {
    /// Ends the process.
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The port of `address` on another loopback address.
fn beside(address: SocketAddr) -> SocketAddr {
    ([127, 0, 0, 2], address.port()).into()
}

/// And on a third.
fn for_metrics(address: SocketAddr) -> SocketAddr {
    ([127, 0, 0, 3], address.port()).into()
}

/// The processor time of all the threads of the process `id` so far, in microseconds.
pub fn cpu_of(id: u32) -> Result<f64> {
    let threads = fs::read_dir(format!("/proc/{id}/task"))?;
    threads
        .map(|thread| Ok(field(&thread?.path().join("schedstat"), 0)? / 1e3))
        .sum()
}

/// The number at `place` in a file of numbers.
fn field(path: &Path, place: usize) -> Result<f64> {
    Ok(fs::read_to_string(path)?
        .split_whitespace()
        .nth(place)
        .context("a short file")?
        .parse()?)
}
