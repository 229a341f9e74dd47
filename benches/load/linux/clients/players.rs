//! Many players on one thread, each sending again as soon as it has its reply.

use std::io::{ErrorKind, Read, Write};
use std::mem::MaybeUninit;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::Timespec;
use rustix::event::epoll::{self, CreateFlags, EventData, EventFlags};
use socket2::SockRef;

use crate::linux::contender::Contender;

const BY_FREQUENCY: &[u8] = b"eaitnorslcudpmhgbyfvwkxzqj";
/// A round of "hello" with hits, misses and a win, then the next deal. It needs no look at a reply.
const HELLO_SCRIPT: &[u8] = b"eaitnolrhy";
const FLOODER: u64 = u64::MAX;
const PATIENCE: Duration = Duration::from_secs(10);

/// How the players play.
#[derive(Clone, Copy)]
pub enum Style {
    /// One guess at a time, by letter frequency, and `y` when the round ends.
    LockStep,
    /// This many lines at a time of a script for the word "hello".
    Scripted(usize),
    /// As `LockStep`, while one more client sends guesses as fast as it can.
    Flooded,
}

/// What a spell of play came to.
#[derive(Default)]
pub struct Played {
    pub replies: usize,
    pub seconds: f64,
    /// The server's processor time, in microseconds.
    pub cpu: f64,
    pub round_trips_ms: Vec<f64>,
    pub flooder_replies: usize,
}

/// Connected players, who have all been greeted.
pub struct Players<'a> {
    server: &'a Contender,
    players: Vec<Player>,
}

/// One connection.
struct Player {
    socket: TcpStream,
    /// How many lines it has sent, this round or of the script.
    lines: usize,
    awaited: usize,
    sent: Instant,
    /// The last bytes received, since a read may stop inside a prompt.
    tail: [u8; 4],
}

impl<'a> Players<'a> {
    /// Connects `count` players to `server`.
    pub fn connect(server: &'a Contender, count: usize) -> Result<Self> {
        let connect = |_| {
            let socket = connect(server)?;
            let awaited = usize::from(server.ping.is_none());
            let mut player = Player {
                socket,
                lines: 0,
                awaited,
                sent: Instant::now(),
                tail: [0; 4],
            };
            player.wait(server)?;
            Ok(player)
        };
        Ok(Self {
            server,
            players: (0..count).map(connect).collect::<Result<_>>()?,
        })
    }

    /// Has each player in turn send one line and read the reply.
    pub fn step(&mut self) -> Result<()> {
        self.players.iter_mut().try_for_each(|player| {
            player.send(self.server, Style::LockStep)?;
            player.wait(self.server)
        })
    }

    /// Plays for `length`, and then until every line has its reply.
    pub fn play(&mut self, style: Style, length: Duration) -> Result<Played> {
        let poller = epoll::create(CreateFlags::empty())?;
        for (player, key) in self.players.iter().zip(0..) {
            epoll::add(
                &poller,
                &player.socket,
                EventData::new_u64(key),
                EventFlags::IN,
            )?;
        }
        let flooder = matches!(style, Style::Flooded)
            .then(|| connect(self.server))
            .transpose()?;
        if let Some(flooder) = &flooder {
            flooder.set_nonblocking(true)?;
            epoll::add(
                &poller,
                flooder,
                EventData::new_u64(FLOODER),
                EventFlags::IN,
            )?;
        }

        let (mut played, mut buffer) = (Played::default(), vec![0; 1 << 16]);
        let (cpu, start) = (self.server.cpu()?, Instant::now());
        self.players
            .iter_mut()
            .try_for_each(|player| player.send(self.server, style))?;
        let (mut playing, mut events) = (self.players.len(), [MaybeUninit::uninit(); 1024]);
        while playing > 0 {
            let ready = epoll::wait(&poller, &mut events, Some(&Timespec::try_from(PATIENCE)?))?.0;
            ensure!(!ready.is_empty(), "the server has stopped answering");
            for key in ready.iter().map(|event| event.data.u64()) {
                if let (FLOODER, Some(flooder)) = (key, &flooder) {
                    played.flooder_replies += flood(flooder, &mut buffer)?;
                    continue;
                }
                let player = &mut self.players[key as usize];
                played.replies += player.receive(self.server, &mut buffer)?;
                if player.awaited == 0 {
                    let now = Instant::now();
                    played
                        .round_trips_ms
                        .push((now - player.sent).as_secs_f64() * 1e3);
                    if now - start < length {
                        player.send(self.server, style)?
                    } else {
                        playing -= 1
                    }
                }
            }
        }
        played.seconds = start.elapsed().as_secs_f64();
        played.cpu = self.server.cpu()? - cpu;
        Ok(played)
    }
}

impl Player {
    /// Sends the next line or lines.
    fn send(&mut self, server: &Contender, style: Style) -> Result<()> {
        self.sent = Instant::now();
        self.awaited = if let Style::Scripted(lines) = style {
            lines
        } else {
            1
        };
        let line = |letter| [letter, b'\r', b'\n'];
        match (server.ping, style) {
            (Some(ping), _) => self.socket.write_all(ping)?,
            (None, Style::Scripted(lines)) => {
                let script = HELLO_SCRIPT
                    .iter()
                    .cycle()
                    .skip(self.lines % HELLO_SCRIPT.len())
                    .take(lines);
                self.socket
                    .write_all(&script.copied().flat_map(line).collect::<Vec<_>>())?;
            }
            // Only the play-again prompt has a space before its colon.
            (None, _) if &self.tail == b" :\r\n" => {
                self.lines = 0;
                return Ok(self.socket.write_all(&line(b'y'))?);
            }
            (None, _) => self
                .socket
                .write_all(&line(BY_FREQUENCY[self.lines % BY_FREQUENCY.len()]))?,
        }
        self.lines += self.awaited;
        Ok(())
    }

    /// Reads once, and returns how many replies that completed.
    fn receive(&mut self, server: &Contender, buffer: &mut [u8]) -> Result<usize> {
        buffer[..4].copy_from_slice(&self.tail);
        let read = self.socket.read(&mut buffer[4..])?;
        ensure!(read > 0, "the server closed a connection");
        self.tail.copy_from_slice(&buffer[read..read + 4]);
        let replies = match (server.ping, self.awaited) {
            (Some(_), _) => usize::from(self.tail.ends_with(b"\r\n")),
            (None, 1) => usize::from(self.tail.ends_with(b":\r\n")),
            (None, _) => prompts_in(&buffer[2..read + 4]),
        };
        self.awaited -= replies;
        Ok(replies)
    }

    /// Reads until every line has its reply.
    fn wait(&mut self, server: &Contender) -> Result<()> {
        while self.awaited > 0 {
            self.receive(server, &mut [0; 512])?;
        }
        Ok(())
    }
}

/// A connection that is reset when dropped, so that it does not hold its port afterwards.
pub fn connect(server: &Contender) -> Result<TcpStream> {
    let socket = TcpStream::connect(server.address)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    SockRef::from(&socket).set_linger(Some(Duration::ZERO))?;
    Ok(socket)
}

/// Takes the flooder's replies and tops up its lines. Returns how many replies there were.
fn flood(mut flooder: &TcpStream, buffer: &mut [u8]) -> Result<usize> {
    static LINES: [[u8; 2]; 512] = [*b"e\n"; 512];
    let read = flooder.read(buffer)?;
    ensure!(read > 0, "the server dropped the flooder");
    // Far more lines go in than come back, so the server always has a backlog.
    match flooder.write(LINES.as_flattened()) {
        Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error.into()),
        _ => Ok(prompts_in(&buffer[..read])),
    }
}

/// The number of lines in `bytes` that end in a colon, as Letterbox's prompts do.
fn prompts_in(bytes: &[u8]) -> usize {
    // Written without branches, so that the players stay faster than the server.
    let ends = bytes.iter().zip(bytes.get(2..).unwrap_or_default());
    ends.map(|(&colon, &end)| u32::from((colon == b':') & (end == b'\n')))
        .sum::<u32>() as usize
}
