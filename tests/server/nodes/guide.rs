//! The set-up for PostgreSQL in `docs/hosting.md`, as it is written.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Node, eventually, mask, way_in};
use crate::support::postgres::{PORT, Postgres};
use crate::support::state::{State, stop, way_back};
use crate::support::web::{Page, connect, request};
use crate::support::{BINARY, Client, Process, Server, blocks};

/// The guide's block in `language` that holds `wanted`.
fn block(language: &str, wanted: &str) -> &'static str {
    let (_, section) = include_str!("../../../docs/hosting.md")
        .split_once("## Several nodes on PostgreSQL")
        .unwrap();
    blocks(section, language)
        .find(|block| block.contains(wanted))
        .unwrap()
}

/// Makes `site.pem` in `folder`.
fn certify_site(folder: &Path) {
    let certify =
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org -keyout site.pem -out site.pem";
    assert!(
        Command::new("openssl")
            .args(certify.split(' '))
            .current_dir(folder)
            .output()
            .unwrap()
            .status
            .success()
    );
}

/// A connection through `openssl s_client` with these `flags`, and that process.
fn through_tls(flags: &str) -> (TcpStream, Process) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let near = connect(listener.local_addr().unwrap());
    let far = OwnedFd::from(listener.accept().unwrap().0);
    let mut openssl = Command::new("openssl");
    openssl.args(["s_client", "-quiet"]).args(flags.split(' '));
    openssl
        .stdin(far.try_clone().unwrap())
        .stdout(far)
        .stderr(Stdio::null());
    (near, Process(openssl.spawn().unwrap()))
}

/// The guide's machines, on addresses of loopback that are this test's own.
struct District<'a> {
    /// The first three numbers of each address.
    network: String,
    folder: &'a Path,
    /// The address and the port of PostgreSQL.
    database: String,
    url: String,
}

impl District<'_> {
    /// `text` with its addresses and paths made this district's.
    fn adapt(&self, text: &str) -> String {
        let adapted = text
            .replace("db.example.org:5432", &self.database)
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
        let line = self.adapt(block("sh", wanted)).replace(
            "hangman-server copy",
            &format!("{BINARY} --settings {} copy", self.settings(1)),
        );
        let output = Command::new("sh")
            .args(["-c", &line])
            .env("URL", &self.url)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    /// Writes the settings of the node with this `number`, and returns their path.
    fn settings(&self, number: usize) -> String {
        let settings = block("conf", "--node").replace("10.0.0.1", &format!("10.0.0.{number}"));
        let path = format!("{}/settings-{number}", self.folder.display());
        std::fs::write(&path, self.adapt(&settings)).unwrap();
        path
    }

    /// Starts the node with this `number`, whose one word is so much longer than "hello".
    fn node(&self, number: usize) -> Node {
        let settings = self.settings(number);
        let flags = ["--settings", &settings, "--game", "letterbox"];
        let command = Command::new(BINARY);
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
    let url = block("conf", "--state").split('\'').nth(1).unwrap().into();
    std::fs::write(state.0.path().join("teacher-key"), "sesame").unwrap();
    let mut district = District {
        network: format!("127.78.{}", rand::random::<u8>()),
        folder: state.0.path(),
        database: format!("{}:{PORT}", database.host),
        url,
    };
    district.url = district.adapt(&district.url);
    district.run("hangman-server copy");

    let mut nodes = Vec::from_iter((1..=3).map(|number| district.node(number)));
    certify_site(district.folder);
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

    let (socket, _tunnel) = through_tls(&format!("-connect {}", district.proxy(2324)));
    assert!(
        Client::over(socket)
            .reply()
            .starts_with("The word to guess has")
    );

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

    // A guess is saved only within a second, but a new token has its room saved before the reply.
    let (mut teacher, _) = district.terminal(&way_back(&class));
    assert_eq!(teacher.ask_json("/newtoken")["event"], "token");
    district.run("pg_dump");
    assert_eq!(teacher.ask_json("/close")["event"], "closed");
    nodes.into_iter().for_each(|node| stop(node.server));
    district.run("pg_restore");
    database.query("DROP DATABASE hangman WITH (FORCE)");
    database.query(block("sql", "CREATE").lines().nth(1).unwrap());
    district.run("pg_restore");
    let _node = district.node(1);
    assert_eq!(mask(&district.terminal(&way_back(&pupil)).1), "gira---");
}
