use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::LazyLock;

use serde_json::Value;

use super::{PATIENCE, table_under};

static PROMPTS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| table_under("Prompts and states"));

/// The scripted client. It waits for bytes, never for time.
pub struct Client {
    reader: BufReader<TcpStream>,
    /// The room's lines that came ahead of replies, and that the test has yet to ask for.
    notices: String,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    pub fn over(socket: TcpStream) -> Self {
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        Self {
            reader: BufReader::new(socket),
            notices: String::new(),
        }
    }

    pub fn socket(&self) -> &TcpStream {
        self.reader.get_ref()
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.socket().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// The next line, with the CRLF that it must end in.
    #[track_caller]
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.reader.read_line(&mut line).unwrap();
        assert!(line.ends_with("\r\n"), "{line:?}");
        line
    }

    /// The lines up to a prompt or a goodbye. Notices may come before them, but not among them.
    #[track_caller]
    pub fn reply(&mut self) -> String {
        let mut reply = String::new();
        loop {
            let line = self.line();
            if line.starts_with("[room] ") {
                assert_eq!(reply, "", "a notice inside a reply");
                self.notices += &line;
                continue;
            }
            reply += &line;
            if PROMPTS.contains(line.trim_end()) || line.ends_with("Goodbye!\r\n") {
                return reply;
            }
        }
    }

    /// Sends `line` and returns the reply.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.send(format!("{line}\r\n")).reply()
    }

    /// Sends `line` and returns the first line of the reply, without its end.
    #[track_caller]
    pub fn ask_first(&mut self, line: &str) -> String {
        self.ask(line).lines().next().unwrap().into()
    }

    /// Every notice sent so far. The server delivers them all before it answers a line.
    #[track_caller]
    pub fn notices(&mut self) -> String {
        self.ask("/stats");
        std::mem::take(&mut self.notices)
    }

    /// The next line, as JSON.
    #[track_caller]
    pub fn object(&mut self) -> Value {
        serde_json::from_str(&self.line()).unwrap()
    }

    /// Sends `line` and returns the JSON reply, passing over notices.
    #[track_caller]
    pub fn ask_json(&mut self, line: &str) -> Value {
        self.send(format!("{line}\n"));
        std::iter::repeat_with(|| self.object())
            .find(|object| object["type"] == "reply")
            .unwrap()
    }

    #[track_caller]
    pub fn expect(&mut self, expected: impl AsRef<[u8]>) -> &mut Self {
        let mut bytes = vec![0; expected.as_ref().len()];
        self.reader.read_exact(&mut bytes).unwrap();
        assert_eq!(
            bytes.escape_ascii().to_string(),
            expected.as_ref().escape_ascii().to_string()
        );
        self
    }

    /// Everything until the server closes, which it must do without a reset.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        let mut rest = String::new();
        self.reader.read_to_string(&mut rest).unwrap();
        rest
    }

    /// Whether the server's end of the connection has TCP keepalive.
    #[cfg(target_os = "linux")]
    pub fn is_probed(&self) -> bool {
        let far = self.socket().peer_addr().unwrap();
        let near = self.socket().local_addr().unwrap();
        let ends = format!(":{:04X} 0100007F:{:04X} 01 ", far.port(), near.port());
        // The kernel shows which timer a socket has: 1 while a reply is unacknowledged, 2 for keepalive.
        super::eventually(|| {
            let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
            let timer = &sockets.split_once(&ends)?.1[18..20];
            (timer != "01").then_some(timer == "02")
        })
    }

    /// Sends lines without reading, until the server has stopped taking them.
    pub fn flood_until_stuck(&mut self) {
        self.socket()
            .set_write_timeout(Some(std::time::Duration::from_secs(1)))
            .unwrap();
        let lines = "/help\n".repeat(1000);
        let is_stuck = (0..10_000).any(|_| self.socket().write_all(lines.as_bytes()).is_err());
        assert!(
            is_stuck,
            "the server took 60 MB from a client that reads nothing"
        );
    }
}
