//! Many solo players on one thread, each sending again as soon as it has its reply.

use std::io::{Read, Write};
use std::mem::MaybeUninit;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{Timespec, epoll};

use super::flooders::Flooder;
use super::{BY_FREQUENCY, HELLO_SCRIPT, PATIENCE, Played, websocket};
use crate::linux::contender::{Contender, Dialect};

/// How much of the end of a reply tells what it asks for.
const TAIL: usize = 4;

/// How the players play.
#[derive(Clone, Copy)]
pub enum Style {
    /// One guess at a time, by letter frequency, and `y` when the round ends.
    LockStep,
    /// This many lines at a time of a script for the word "hello".
    Scripted(usize),
}

/// Connected players, who have all been greeted.
pub struct Players<'a> {
    server: &'a Contender,
    players: Vec<Player>,
    /// Those who flood the server while the players play.
    pub flooders: Vec<Flooder>,
}

/// One connection.
struct Player {
    socket: TcpStream,
    dialect: Dialect,
    /// How many lines it has sent, this round or of the script.
    lines: usize,
    awaited: usize,
    sent: Instant,
    /// The last bytes received, since a read may stop inside a prompt.
    tail: [u8; TAIL],
}

impl<'a> Players<'a> {
    /// Connects `count` players to `server`.
    pub fn connect(server: &'a Contender, count: usize) -> Result<Self> {
        let connect = |_| {
            let mut player = Player {
                socket: super::connect(server)?,
                dialect: server.dialect,
                lines: 0,
                awaited: usize::from(!matches!(server.dialect, Dialect::Ping(_))),
                sent: Instant::now(),
                tail: [0; TAIL],
            };
            player.wait()?;
            Ok(player)
        };
        Ok(Self {
            server,
            players: (0..count).map(connect).collect::<Result<_>>()?,
            flooders: Vec::new(),
        })
    }

    /// Has each player in turn send one line and read the reply.
    pub fn step(&mut self) -> Result<()> {
        self.players.iter_mut().try_for_each(|player| {
            player.send(Style::LockStep)?;
            player.wait()
        })
    }

    /// Plays for a fifth of `length`, so that the players spread out in time, and then for `length`.
    pub fn warm_up_and_play(&mut self, style: Style, length: Duration) -> Result<Played> {
        self.play(style, length / 5)?;
        self.play(style, length)
    }

    /// Plays for `length`, and then until every line has its reply.
    pub fn play(&mut self, style: Style, length: Duration) -> Result<Played> {
        let Self {
            server,
            players,
            flooders,
        } = self;
        let sockets = players.iter().map(|player| &player.socket);
        let poller = super::poller(sockets.chain(flooders.iter().map(|flooder| &flooder.socket)))?;
        let mut played = Played::default();
        let mut buffer = vec![0; 1 << 16];
        let cpu = server.cpu()?;
        let start = Instant::now();
        players
            .iter_mut()
            .try_for_each(|player| player.send(style))?;
        let mut playing = players.len();
        let mut events = [MaybeUninit::uninit(); 1024];
        while playing > 0 {
            let ready = epoll::wait(&poller, &mut events, Some(&Timespec::try_from(PATIENCE)?))?.0;
            ensure!(!ready.is_empty(), "the server has stopped answering");
            for place in ready.iter().map(|event| event.data.u64() as usize) {
                let Some(player) = players.get_mut(place) else {
                    flooders[place - players.len()].flood(&mut buffer)?;
                    continue;
                };
                let replies = player.receive(&mut buffer)?;
                played.replies += replies;
                if replies > 0 && player.awaited == 0 {
                    let now = Instant::now();
                    played
                        .round_trips_ms
                        .push((now - player.sent).as_secs_f64() * 1e3);
                    if now - start < length {
                        player.send(style)?
                    } else {
                        playing -= 1
                    }
                }
            }
        }
        played.seconds = start.elapsed().as_secs_f64();
        played.cpu = server.cpu()? - cpu;
        Ok(played)
    }
}

impl Player {
    /// Sends the next line or lines.
    fn send(&mut self, style: Style) -> Result<()> {
        self.sent = Instant::now();
        self.awaited = 1;
        let line = |letter| [letter, b'\r', b'\n'];
        match (self.dialect, style) {
            (Dialect::Ping(ping), _) => self.socket.write_all(ping)?,
            (Dialect::WebSocket, _) => {
                let key = self.next_key();
                websocket::send(&self.socket, &[key])?;
            }
            (Dialect::Text, Style::LockStep) => {
                let key = self.next_key();
                self.socket.write_all(&line(key))?;
            }
            (Dialect::Text, Style::Scripted(lines)) => {
                let script = HELLO_SCRIPT
                    .iter()
                    .cycle()
                    .skip(self.lines % HELLO_SCRIPT.len())
                    .take(lines);
                self.socket
                    .write_all(&script.copied().flat_map(line).collect::<Vec<_>>())?;
                self.lines += lines;
                self.awaited = lines;
            }
        }
        Ok(())
    }

    /// What it types next in lock-step.
    fn next_key(&mut self) -> u8 {
        // These end the play-again prompt in text and in JSON, and no other.
        if matches!(&self.tail, b" :\r\n" | b"in\"}") {
            self.lines = 0;
            return b'y';
        }
        self.lines += 1;
        BY_FREQUENCY[(self.lines - 1) % BY_FREQUENCY.len()]
    }

    /// Reads once, and returns how many replies that completed.
    fn receive(&mut self, buffer: &mut [u8]) -> Result<usize> {
        buffer[..TAIL].copy_from_slice(&self.tail);
        let read = self.socket.read(&mut buffer[TAIL..])?;
        ensure!(read > 0, "the server closed a connection");
        let received = match self.dialect {
            Dialect::WebSocket => {
                // On loopback a message this short comes in one piece.
                let mut input = &buffer[TAIL..TAIL + read];
                let message = websocket::next_message(&self.socket, &mut input)?;
                websocket::next_message(&self.socket, &mut input)?;
                message
            }
            Dialect::Text | Dialect::Ping(_) => Some(&buffer[..TAIL + read]),
        };
        let Some(received) = received else {
            return Ok(0);
        };
        self.tail = *received.last_chunk().unwrap_or(&self.tail);
        let replies = match (self.dialect, self.awaited) {
            (Dialect::WebSocket, _) => 1,
            (Dialect::Ping(_), _) => usize::from(self.tail.ends_with(b"\r\n")),
            (Dialect::Text, 1) => usize::from(self.tail.ends_with(b":\r\n")),
            (Dialect::Text, _) => prompts_in(&received[2..]),
        };
        self.awaited -= replies;
        Ok(replies)
    }

    /// Reads until every line has its reply.
    fn wait(&mut self) -> Result<()> {
        while self.awaited > 0 {
            self.receive(&mut [0; 2048])?;
        }
        Ok(())
    }
}

/// The number of lines in `bytes` that end in a colon, as Letterbox's prompts do.
fn prompts_in(bytes: &[u8]) -> usize {
    // Written without branches, so that the players stay faster than the server.
    let ends = bytes.iter().zip(bytes.get(2..).unwrap_or_default());
    ends.map(|(&colon, &end)| u32::from((colon == b':') & (end == b'\n')))
        .sum::<u32>() as usize
}
