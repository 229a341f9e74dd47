//! Players at the web listener, on one thread: whole classes with their teachers, or each alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Read;
use std::mem::MaybeUninit;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustix::event::{Timespec, epoll};

use super::{BY_FREQUENCY, PATIENCE, Played, websocket};
use crate::linux::contender::Contender;

/// Connected pages. Each plays on for as long as it is let.
pub struct Pages<'a> {
    server: &'a Contender,
    /// The node that pupils connect to, which is the server unless they are to be relayed.
    pub edge: &'a Contender,
    pages: Vec<Page>,
    /// The mean time that a player thinks before a line.
    pub pace: Duration,
    /// When each page that is thinking sends its line.
    due: BinaryHeap<Reverse<(Instant, usize)>>,
    rng: StdRng,
}

/// One connection.
struct Page {
    socket: TcpStream,
    is_teacher: bool,
    /// The start of a message whose end has not come.
    partial: Vec<u8>,
    bytes_heard: usize,
    guesses: usize,
    /// The line that it is thinking of, and when it sent the guess that awaits its reply.
    next_line: &'static [u8],
    guess_sent: Option<Instant>,
}

impl<'a> Pages<'a> {
    /// No pages yet, of players who think for about `pace` before each line.
    pub fn new(server: &'a Contender, pace: Duration) -> Self {
        Self {
            server,
            edge: server,
            pages: Vec::new(),
            pace,
            due: BinaryHeap::new(),
            rng: StdRng::seed_from_u64(1),
        }
    }

    /// Adds `count` players who each play alone.
    pub fn add_solos(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let mut page = Page::open(self.server, false)?;
            page.next_line = page.next_guess();
            self.add(page);
        }
        Ok(())
    }

    /// Adds a class of `size` with its teacher, who watches it and starts each round.
    pub fn add_class(&mut self, size: usize) -> Result<()> {
        let (mut teacher, pupils) = Page::open_class(self.server, self.edge, size - 1)?;
        pupils.into_iter().for_each(|pupil| self.add(pupil));
        teacher.ask("/watch")?;
        teacher.next_line = b"/start";
        self.add(teacher);
        Ok(())
    }

    /// Adds `page`, which may be thinking of a line.
    fn add(&mut self, page: Page) {
        if !page.next_line.is_empty() {
            self.think(self.pages.len(), Instant::now());
        }
        self.pages.push(page);
    }

    /// Has the page at `place` send its line once it has thought, from `now`.
    fn think(&mut self, place: usize, now: Instant) {
        let time = self.pace.mul_f64(self.rng.random_range(0.0..2.0));
        self.due.push(Reverse((now + time, place)));
    }

    /// Plays for `length`, and on a busy machine until a guess has its reply. Only guesses count as replies: deals
    /// and notices are part of their cost.
    pub fn play(&mut self, length: Duration) -> Result<Played> {
        let played = self.play_within(length, length + PATIENCE)?;
        ensure!(played.replies > 0, "nobody guessed");
        Ok(played)
    }

    /// Plays for long enough to read what is waiting.
    pub fn play_briefly(&mut self) -> Result<()> {
        let length = Duration::from_millis(20);
        self.play_within(length, length).map(drop)
    }

    /// Plays for `length`, and then for as long as no guess has had a reply, up to `limit` in all.
    fn play_within(&mut self, length: Duration, limit: Duration) -> Result<Played> {
        let poller = super::poller(self.pages.iter().map(|page| &page.socket))?;
        let mut played = Played::default();
        let mut buffer = vec![0; 1 << 16];
        // With room for fewer, a brief play would never reach the last pages, which would miss their pings.
        let mut events = vec![MaybeUninit::uninit(); self.pages.len()];
        let cpu = self.server.cpu_with(self.edge)?;
        let start = Instant::now();
        loop {
            let end = start + if played.replies == 0 { limit } else { length };
            if Instant::now() >= end {
                break;
            }
            let next = self.send_what_is_due()?.unwrap_or(end);
            let wait = Timespec::try_from(next.saturating_duration_since(Instant::now()))?;
            for event in epoll::wait(&poller, &mut events[..], Some(&wait))?.0.iter() {
                let place = event.data.u64() as usize;
                let page = &mut self.pages[place];
                let was_thinking = !page.next_line.is_empty();
                let sent = page.guess_sent;
                page.receive(&mut buffer, Page::hear)?;
                let now = Instant::now();
                if let (Some(sent), None) = (sent, page.guess_sent) {
                    played.replies += 1;
                    played
                        .round_trips_ms
                        .extend((sent > start).then(|| (now - sent).as_secs_f64() * 1e3));
                }
                match (was_thinking, page.next_line) {
                    (true, _) | (_, []) => {}
                    _ if self.pace.is_zero() => page.send_next()?,
                    _ => self.think(place, now),
                }
            }
        }
        played.seconds = start.elapsed().as_secs_f64();
        played.cpu = self.server.cpu_with(self.edge)? - cpu;
        Ok(played)
    }

    /// Sends the lines that have been thought of, and returns when the next is due.
    fn send_what_is_due(&mut self) -> Result<Option<Instant>> {
        while let Some(&Reverse((due, place))) = self.due.peek() {
            if due > Instant::now() {
                return Ok(Some(due));
            }
            self.due.pop();
            self.pages[place].send_next()?;
        }
        Ok(None)
    }
}

/// The most bytes that any pupil is sent for one move, when `pupils` take turns and their teacher watches.
pub fn bytes_per_move(server: &Contender, pupils: usize) -> Result<usize> {
    let (mut teacher, mut class) = Page::open_class(server, server, pupils)?;
    for line in [
        "/game hangman",
        "/set mode turns",
        "/set misses off",
        "/watch",
    ] {
        teacher.ask(line)?;
    }
    teacher.ask("/start A tall animal with a long neck|giraffe")?;
    let mut max = 0;
    // The ping's own reply is not counted, and shows that all before it has come.
    let catch_up = |pupil: &mut Page| {
        let pong = pupil.ask("/ping")?.len();
        anyhow::Ok(std::mem::take(&mut pupil.bytes_heard) - pong)
    };
    class
        .iter_mut()
        .try_for_each(|pupil| catch_up(pupil).map(drop))?;
    for (turn, letter) in "etaoinshrdlu".chars().enumerate() {
        let reply = class[turn % pupils].ask(&letter.to_string())?;
        ensure!(
            memmem::find(&reply, b"\"error\"").is_none(),
            "a guess was refused"
        );
        for pupil in &mut class {
            max = max.max(catch_up(pupil)?);
        }
    }
    Ok(max)
}

impl Page {
    /// The teacher of a new class, and its `pupils`, who connect to `edge`.
    fn open_class(
        server: &Contender,
        edge: &Contender,
        pupils: usize,
    ) -> Result<(Self, Vec<Self>)> {
        let mut teacher = Self::open(server, true)?;
        let opened: serde_json::Value = serde_json::from_slice(&teacher.ask("/class")?)?;
        let code = opened["code"].as_str().context("no class was opened")?;
        let join = |_| {
            let mut pupil = Self::open(edge, false)?;
            pupil.ask(&format!("/join {code}")).map(|_| pupil)
        };
        Ok((teacher, (0..pupils).map(join).collect::<Result<_>>()?))
    }

    /// Connects, and reads the greeting.
    fn open(server: &Contender, is_teacher: bool) -> Result<Self> {
        let mut page = Self {
            socket: super::connect(server)?,
            is_teacher,
            partial: Vec::new(),
            bytes_heard: 0,
            guesses: 0,
            next_line: b"",
            guess_sent: None,
        };
        page.read_reply()?;
        Ok(page)
    }

    /// Sends `line`, and returns the reply.
    fn ask(&mut self, line: &str) -> Result<Vec<u8>> {
        websocket::send(&self.socket, line.as_bytes())?;
        self.read_reply()
    }

    /// Reads to the next reply, and returns it.
    fn read_reply(&mut self) -> Result<Vec<u8>> {
        let mut reply = Vec::new();
        while reply.is_empty() {
            self.receive(&mut [0; 4096], |_, message| {
                reply.extend(
                    Some(message)
                        .filter(|message| is_reply(message))
                        .unwrap_or_default(),
                )
            })?;
        }
        Ok(reply)
    }

    /// Reads once, and has `hear` take each whole message.
    fn receive(&mut self, buffer: &mut [u8], mut hear: impl FnMut(&mut Self, &[u8])) -> Result<()> {
        let read = self.socket.read(buffer)?;
        ensure!(read > 0, "the server closed a connection");
        let mut joined = std::mem::take(&mut self.partial);
        let mut input = &buffer[..read];
        if !joined.is_empty() {
            joined.extend(input);
            input = &joined;
        }
        while let Some(message) = websocket::next_message(&self.socket, &mut input)? {
            self.bytes_heard += message.len();
            hear(self, message);
        }
        self.partial = input.into();
        Ok(())
    }

    /// Thinks of the line that `message` calls for, if any.
    fn hear(&mut self, message: &[u8]) {
        let is = |event: &[u8]| memmem::find(&message[..40], event).is_some();
        if is_reply(message) {
            self.guess_sent = None;
        }
        if self.is_teacher && is(b"\"finished\"") {
            self.next_line = b"/start";
        } else if message.ends_with(b"\"play_again\"}") {
            self.next_line = b"yes";
        } else if message.ends_with(b"\"guess\"}") && (is_reply(message) || is(b"\"started\"")) {
            self.guesses *= usize::from(!is(b"\"dealt\"") && !is(b"\"started\""));
            self.next_line = self.next_guess();
        }
    }

    /// The next letter to try.
    fn next_guess(&mut self) -> &'static [u8] {
        self.guesses += 1;
        &BY_FREQUENCY[(self.guesses - 1) % BY_FREQUENCY.len()..][..1]
    }

    /// Sends the line that it has thought of.
    fn send_next(&mut self) -> Result<()> {
        let line = std::mem::take(&mut self.next_line);
        self.guess_sent = (line.len() == 1).then(Instant::now);
        websocket::send(&self.socket, line)
    }
}

/// Whether a line asked for `message`.
fn is_reply(message: &[u8]) -> bool {
    message.starts_with(b"{\"type\":\"reply\"")
}
