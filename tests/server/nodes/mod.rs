//! Several nodes on one PostgreSQL database.

mod database;
mod failures;
mod guide;
mod relay;
mod school_day;

use std::net::SocketAddr;

use serde_json::Value;

use crate::support::postgres::Postgres;
use crate::support::state::metric;
use crate::support::{Client, PATIENCE, Server, eventually};

/// A server that plays Letterbox, and its other addresses.
struct Node {
    server: Server,
    web: SocketAddr,
    metrics: SocketAddr,
    for_nodes: SocketAddr,
}

impl Node {
    /// A node on the database at `url`, whose one word is `word`.
    fn start(url: &str, word: &str, flags: &[&str]) -> Self {
        let usual =
            "--game letterbox --web 127.0.0.1:0 --metrics 127.0.0.1:0 --node 127.0.0.1:0 --state";
        let flags = [&Vec::from_iter(usual.split(' ')), &[url][..], flags].concat();
        Self::around(Server::start(&flags, &[("words.txt", word)]))
    }

    fn around(server: Server) -> Self {
        let web = server.next_address("web");
        let metrics = server.next_address("metrics");
        let line = server.output.recv_timeout(PATIENCE).unwrap();
        let for_nodes = line.strip_prefix("node on ").unwrap().parse().unwrap();
        Self {
            server,
            web,
            metrics,
            for_nodes,
        }
    }

    /// The metric whose name ends in `name`.
    fn metric(&self, name: &str) -> u64 {
        metric(self.metrics, name)
    }

    /// A JSON client that has sent `line` until it was not `unreachable`, and the reply.
    #[track_caller]
    fn insist(&self, line: &str) -> (Client, Value) {
        let (mut client, _) = self.server.bot("/ping");
        let reply = eventually(|| {
            Some(client.ask_json(line)).filter(|reply| reply["code"] != "unreachable")
        });
        (client, reply)
    }
}

/// A database, and `N` nodes on it. Their words tell them apart: the first has "hello", and each next
/// one has a letter more.
fn nodes<const N: usize>() -> (Postgres, [Node; N]) {
    let database = Postgres::start();
    let nodes = std::array::from_fn(|n| {
        Node::start(&database.url(), &format!("hello{}", "s".repeat(n)), &[])
    });
    (database, nodes)
}

/// The line that joins the room that `opened` tells of.
fn way_in(opened: &Value) -> String {
    format!("/join {}", opened["code"].as_str().unwrap())
}

/// The board in `message`, with a dash for each letter that is hidden.
fn mask(message: &Value) -> String {
    let cells = message["mask"]
        .as_array()
        .unwrap_or_else(|| panic!("{message}"));
    cells
        .iter()
        .map(|cell| cell.as_str().unwrap_or("-"))
        .collect()
}

/// The code of the goodbye that `client` is sent next, after which the server must close.
#[track_caller]
fn goodbye(client: &mut Client) -> Value {
    let mut objects = std::iter::repeat_with(|| client.object());
    let code = objects.find(|object| object["event"] == "goodbye").unwrap()["code"].take();
    assert_eq!(client.rest(), "");
    code
}
