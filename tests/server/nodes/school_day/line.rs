//! A connection that comes back as the page does, through whichever node is next.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::School;
use crate::support::PATIENCE;
use crate::support::state::way_back;

/// How long the page waits for a reply, and a balancer for a greeting.
const REPLY_TIME: Duration = Duration::from_secs(7);
const GREETING_TIME: Duration = Duration::from_secs(2);
const RETRY_DELAY: Duration = Duration::from_millis(300);

pub struct Line<'a> {
    pub school: &'a School,
    /// Its place among those whom the school waits for.
    pupil: Option<usize>,
    socket: Option<BufReader<TcpStream>>,
    way_back: Option<String>,
}

impl<'a> Line<'a> {
    pub fn new(school: &'a School, pupil: Option<usize>) -> Self {
        Self {
            school,
            pupil,
            socket: None,
            way_back: None,
        }
    }

    /// Takes a new place with `line`, and returns the reply.
    pub fn enter(&mut self, line: &str) -> Value {
        self.socket = None;
        self.way_back = None;
        let reply = self.insist(line);
        self.way_back = Some(way_back(&reply));
        reply
    }

    /// Sends `line` until it is answered, which it must be without an error.
    pub fn insist(&mut self, line: &str) -> Value {
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < PATIENCE, "{line}");
            if let Some(reply) = self.connect().and_then(|()| self.ask(line)) {
                return reply;
            }
            std::thread::sleep(RETRY_DELAY);
        }
    }

    /// Sends `line` once. Without a reply, it may or may not have been carried out.
    pub fn ask(&mut self, line: &str) -> Option<Value> {
        let sent = Instant::now();
        let reply = self
            .exchange(line)
            .filter(|reply| reply["code"] != "unreachable");
        self.socket.take_if(|_| reply.is_none());
        let reply = reply?;
        assert_ne!(reply["event"], "error", "{line}: {reply}");
        self.pupil
            .inspect(|&pupil| self.school.heard.lock()[pupil] = sent);
        Some(reply)
    }

    /// Connects and returns to the place, unless it is there.
    fn connect(&mut self) -> Option<()> {
        if self.socket.is_none() {
            let socket = TcpStream::connect(self.school.next_address()).ok()?;
            socket.set_read_timeout(Some(GREETING_TIME)).unwrap();
            socket.peek(&mut [0]).ok()?;
            socket.set_read_timeout(Some(REPLY_TIME)).unwrap();
            self.socket = Some(BufReader::new(socket));
            let pupil = self.pupil.take();
            let lines = ["/json".into()].into_iter().chain(self.way_back.clone());
            let is_back = lines
                .into_iter()
                .all(|line: String| self.ask(&line).is_some());
            self.pupil = pupil;
            is_back.then_some(())?;
        }
        Some(())
    }

    /// The reply to `line`, unless the connection ends first.
    fn exchange(&mut self, line: &str) -> Option<Value> {
        let socket = self.socket.as_mut()?;
        socket
            .get_mut()
            .write_all(format!("{line}\n").as_bytes())
            .ok()?;
        let mut objects = socket
            .lines()
            .map_while(Result::ok)
            .filter_map(|text| serde_json::from_str::<Value>(&text).ok());
        objects
            .find(|object| object["type"] == "reply")
            .filter(|object| object["event"] != "goodbye")
    }
}
