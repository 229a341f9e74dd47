//! The set-up for PostgreSQL in `docs/hosting.md`, as it is written.

use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::Command;

use super::{Node, eventually, mask, way_in};
use crate::hosting::{self, through_tls};
use crate::support::postgres::{PORT, Postgres};
use crate::support::state::{State, stop, way_back};
use crate::support::web::{Page, request};
use crate::support::{BINARY, Client, Process, Server, blocks};

/// The guide's block in `language` that holds `wanted`.
fn block(language: &str, wanted: &str) -> &'static str {
    let (_, section) = include_str!("../../../docs/hosting.md")
        .split_once("## Several nodes on PostgreSQL")
        .unwrap();
    blocks(section, language)
        .find(|own| own.contains(wanted))
        .unwrap()
}

/// The guide's machines, on addresses of loopback that are this test's own.
struct District<'a> {
    /// The first three numbers of each address.
    network: String,
    folder: &'a Path,
    url: String,
}

impl District<'_> {
    /// `text` with its addresses and paths made this district's.
    fn adapt(&self, text: &str) -> String {
        let adapted = text
            .replace("10.0.0", &self.network)
            .replace("bind :443", "bind :4443");
        let adapted = adapted.replace("bind :", &format!("bind {}.9:", self.network));
        ["/var/lib/hangman-server", "/var/backups", "/etc/ssl"]
            .iter()
            .fold(adapted, |text, path| {
                text.replace(path, self.folder.to_str().unwrap())
            })
    }

    /// Runs the guide's command that holds `wanted`.
    fn run(&self, wanted: &str) {
        let line = self
            .adapt(block("sh", wanted))
            .replace("hangman-server copy", &format!("{BINARY} copy"));
        let output = Command::new("sh")
            .args(["-c", &line])
            .env("HANGMAN_STATE", &self.url)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// Starts the node with this `number`, whose one word is so much longer than "hello".
    fn node(&self, number: usize) -> Node {
        let unit = block("ini", "--node")
            .replace("\\\n", "")
            .replace("10.0.0.1", &format!("10.0.0.{number}"));
        let unit = self.adapt(&unit);
        let command = unit
            .lines()
            .rfind(|line| line.starts_with("ExecStart="))
            .unwrap();
        let flags = Vec::from_iter(
            command
                .split_whitespace()
                .skip(1)
                .chain(["--game", "letterbox"]),
        );
        let mut command = Command::new(BINARY);
        command.env("HANGMAN_STATE", &self.url);
        let word = format!("hello{}", "s".repeat(number));
        let node = Node::around(Server::launch(command, &flags, &[("words.txt", &word)]));
        assert_eq!(request(node.metrics, "GET /healthz", "", b"").1, b"ok\n");
        node
    }

    /// The proxy's address for `port`.
    fn proxy(&self, port: u16) -> SocketAddr {
        format!("{}.9:{port}", self.network).parse().unwrap()
    }

    /// A terminal that has come through the proxy and sent `line`, as often as it takes, and the reply.
    fn terminal(&self, line: &str) -> (Client, serde_json::Value) {
        eventually(|| {
            let socket = TcpStream::connect(self.proxy(2323)).ok()?;
            // The proxy hangs up while it has seen no node that is well.
            socket.peek(&mut [0]).ok().filter(|&read| read > 0)?;
            let mut client = Client::over(socket);
            client.reply();
            client.ask_json("/json");
            let reply = client.ask_json(line);
            (reply["code"] != "unreachable").then_some((client, reply))
        })
    }
}

#[test]
#[ignore = "needs PostgreSQL and its feature, haproxy and openssl"]
fn a_school_moves_to_three_nodes_upgrades_them_in_a_lesson_and_restores_a_backup() {
    let state = State::new();
    let (server, _) = state.serve("owl");
    let class = server.bot("/class").1;
    stop(server);

    let mut database = Postgres::start();
    database.certify("db", &format!("IP:{}", database.host));
    database.restart("-c ssl=on -c ssl_cert_file=../db.crt -c ssl_key_file=../db.key");
    std::fs::copy(
        database.folder.path().join("db.crt"),
        state.0.path().join("db.crt"),
    )
    .unwrap();
    block("sql", "CREATE")
        .lines()
        .for_each(|sql| drop(database.query(sql)));
    let url = block("env", "")
        .trim()
        .strip_prefix("HANGMAN_STATE=")
        .unwrap();
    let url = url.replace("db.example.org:5432", &format!("{}:{PORT}", database.host));
    let mut district = District {
        network: format!("127.78.{}", rand::random::<u8>()),
        folder: state.0.path(),
        url,
    };
    district.url = district.adapt(&district.url);
    district.run("hangman-server copy");

    let mut nodes = Vec::from_iter((1..=3).map(|number| district.node(number)));
    hosting::certify_site(district.folder);
    std::fs::write(
        district.folder.join("haproxy.cfg"),
        district.adapt(block("haproxy", "roundrobin")),
    )
    .unwrap();
    let _proxy = Process::start(
        Command::new("haproxy").args(["-q", "-db", "-f", "haproxy.cfg"]),
        district.folder,
    );
    let mut words = [(); 3].map(|()| mask(&district.terminal("/ping").1).len());
    words.sort_unstable();
    assert_eq!(words, [6, 7, 8]);

    let (mut teacher, _) = district.terminal(&way_back(&class));
    let (socket, _tunnel) = through_tls(&format!("-connect {}", district.proxy(4443)));
    let mut page = Page::over(socket, &[]).unwrap();
    page.object();
    let pupil = page.ask(way_in(&class));
    teacher.ask_json("/start giraffe");
    page.ask("g");
    for (number, letter) in (1..).zip(["i", "r", "a"]) {
        let (mut terminal, _) = district.terminal(&way_back(&pupil));
        terminal.ask_json(letter);
        stop(nodes.remove(0).server);
        nodes.push(district.node(number));
    }
    assert_eq!(mask(&district.terminal(&way_back(&pupil)).1), "gira---");

    district.run("pg_dump");
    assert_eq!(
        district.terminal(&way_back(&class)).0.ask_json("/close")["event"],
        "closed"
    );
    nodes.into_iter().for_each(|node| stop(node.server));
    district.run("pg_restore");
    let _node = district.node(1);
    assert_eq!(mask(&district.terminal(&way_back(&pupil)).1), "gira---");
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_finds_no_fault_in_a_nodes_unit() {
    hosting::verify_unit(block("ini", "--node"));
}
