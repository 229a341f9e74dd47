//! A state file, and servers on it.

use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;

use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use super::web::request;
use super::{Server, eventually, line_starting, run};

/// A state file in a folder that outlasts its servers.
pub struct State(pub TempDir);

impl State {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("state")
    }

    /// A server on it whose one word is `word`, and the address of its metrics.
    pub fn serve(&self, word: &str) -> (Server, SocketAddr) {
        self.serve_with(word, &[])
    }

    /// Like `serve`, with `more` flags.
    pub fn serve_with(&self, word: &str, more: &[&str]) -> (Server, SocketAddr) {
        let path = self.path();
        let flags = [
            "--game",
            "letterbox",
            "--metrics",
            "127.0.0.1:0",
            "--state",
            path.to_str().unwrap(),
        ];
        let server = Server::start(&[&flags, more].concat(), &[("words.txt", word)]);
        let metrics = server.next_address("metrics");
        (server, metrics)
    }

    /// Runs `sql` on it.
    pub fn alter(&self, sql: &str) {
        rusqlite::Connection::open(self.path())
            .unwrap()
            .execute_batch(sql)
            .unwrap();
    }

    /// Whether any file in the folder has `text` anywhere.
    pub fn has(&self, text: &str) -> bool {
        let mut files = fs::read_dir(&self.0)
            .unwrap()
            .filter_map(|file| fs::read(file.unwrap().path()).ok());
        files.any(|bytes| memchr::memmem::find(&bytes, text.as_bytes()).is_some())
    }

    /// Checks that a server refuses it for `cause`, and leaves it as it is.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        let before = fs::read(self.path()).ok();
        let (code, output, error) = run(
            self.0.path(),
            &["--listen", "127.0.0.1:0", "--state", "state"],
        );
        assert_eq!((code, &*output), (1, ""));
        assert!(
            error.starts_with(&format!("error: cannot use the state file state: {cause}")),
            "{error}"
        );
        assert!(fs::read(self.path()).ok() == before);
    }
}

pub fn stop(server: Server) {
    server.signal(Signal::TERM);
    assert_eq!(server.exit().0, Some(0));
}

/// The metric whose name ends in `name`, at the address `metrics`.
pub fn metric(metrics: SocketAddr, name: &str) -> u64 {
    let text = String::from_utf8(request(metrics, "GET /metrics", "", b"").1).unwrap();
    let start = format!("hangman_{name} ");
    line_starting(&text, &start)[start.len()..].parse().unwrap()
}

/// The store's count of `what`.
pub fn count(metrics: SocketAddr, what: &str) -> u64 {
    metric(metrics, &format!("store_{what}_total"))
}

/// Asks until the store has counted `writes`.
pub fn await_writes(metrics: SocketAddr, writes: u64) {
    eventually(|| (count(metrics, "writes") >= writes).then_some(()));
}

pub fn way_back(reply: &Value) -> String {
    format!("/resume {}", reply["token"].as_str().unwrap())
}
