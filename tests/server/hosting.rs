//! The configurations in `docs/hosting.md`, as they are written.

use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use socket2::{Domain, Socket, Type};
use tempfile::TempDir;

use crate::support::web::{Page, connect, request};
use crate::support::{BINARY, Client, Process, Server, blocks, eventually, line_starting};

const GUIDE: &str = include_str!("../../docs/hosting.md");
const UNIT: &str = include_str!("../../docs/service/hangman-server.service");

/// The flags with which `unit` starts the server, with its doors on `ports` of loopback and its state
/// file's path after `prefix`.
pub fn flags_of_unit(unit: &str, [tcp, web, metrics]: [u16; 3], prefix: &str) -> Vec<String> {
    let command = line_starting(&unit.replace("\\\n", ""), "ExecStart=")
        .replace("[::]:2323", &format!("127.0.0.1:{tcp}"))
        .replace("[::]:8323", &format!("127.0.0.1:{web}"))
        .replace("127.0.0.1:9323", &format!("127.0.0.1:{metrics}"))
        .replace("/var/lib/hangman-server/", prefix);
    assert!(!command.contains("[::]"), "the test must stay on loopback");
    command
        .split_whitespace()
        .skip(1)
        .map(String::from)
        .collect()
}

/// A server that the unit's command starts, with its doors on `ports` of loopback.
struct Node {
    server: Server,
    ports: [u16; 3],
}

impl Node {
    /// Its state is in `folder`, and its one word is `word`.
    fn start(folder: &Path, word: &str, ports: [u16; 3], flags: &[&str]) -> Self {
        let own = flags_of_unit(UNIT, ports, &format!("{}/{word}-", folder.display()));
        let own = Vec::from_iter(own.iter().map(String::as_str));
        let server = Server::start(
            &[&own, flags, &["--game", "letterbox"]].concat(),
            &[("a.txt", word)],
        );
        let ports = [
            server.address,
            server.next_address("web"),
            server.next_address("metrics"),
        ]
        .map(|address| address.port());
        Self { server, ports }
    }
}

fn loopback(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

#[test]
fn the_units_command_serves_every_door_and_keeps_its_state() {
    let folder = TempDir::new().unwrap();
    let node = Node::start(folder.path(), "owl", [0; 3], &[]);
    assert_eq!(
        request(loopback(node.ports[2]), "GET /healthz", "", b"").1,
        b"ok\n"
    );
    let token = Page::open(loopback(node.ports[1])).ask("/resume")["token"].take();
    node.server.signal(Signal::TERM);
    assert_eq!(node.server.exit().0, Some(0));
    let node = Node::start(folder.path(), "owl", [0; 3], &[]);
    assert_eq!(
        node.server
            .bot(&format!("/resume {}", token.as_str().unwrap()))
            .1["event"],
        "resumed"
    );
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_finds_no_fault_in_the_unit() {
    verify_unit("");
}

/// Has systemd check the unit, with `additions` to it.
pub fn verify_unit(additions: &str) {
    let unit = [UNIT, additions]
        .concat()
        .replace("=hangman-server --", &format!("={BINARY} --"));
    let folder = crate::support::folder(&[("hangman-server.service", unit)]);
    let checked = Command::new("systemd-analyze")
        .args(["verify", "./hangman-server.service"])
        .current_dir(&folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&checked.stderr);
    assert!(
        checked.status.success() && !said.contains("hangman-server"),
        "{said}"
    );
}

/// Makes `site.pem` in `folder`.
pub fn certify_site(folder: &Path) {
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
pub fn through_tls(flags: &str) -> (TcpStream, Process) {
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

/// HAProxy in front of two nodes.
struct Proxy {
    _process: Process,
    /// The ports that stand for 2323, 2324, 2331, 2332 and 443.
    ports: [u16; 5],
    /// The TLS clients.
    tunnels: Vec<Process>,
}

impl Proxy {
    fn start(folder: &Path, nodes: [&Node; 2]) -> Self {
        certify_site(folder);
        let ports = [(); 5]
            .map(|()| TcpListener::bind("127.0.0.1:0").unwrap())
            .map(|probe| probe.local_addr().unwrap().port());
        let mut config = blocks(GUIDE, "haproxy").next().unwrap().to_owned();
        for (written, port) in [2323, 2324, 2331, 2332, 443].into_iter().zip(ports) {
            config = config
                .replace(
                    &format!("bind :{written}"),
                    &format!("bind 127.0.0.1:{port}"),
                )
                .replace(
                    &format!("dst_port {written} "),
                    &format!("dst_port {port} "),
                );
        }
        for (
            Node {
                ports: [tcp, web, metrics],
                ..
            },
            n,
        ) in nodes.into_iter().zip(1..)
        {
            config = config
                .replace(
                    &format!("10.0.0.{n}:2323 id {n} check port 9323"),
                    &format!("127.0.0.1:{tcp} id {n} check port {metrics}"),
                )
                .replace(&format!("10.0.0.{n}:8323"), &format!("127.0.0.1:{web}"));
        }
        assert!(
            !config.contains("10.0.0.") && !config.contains("bind :"),
            "the test must stay on loopback"
        );
        let here = folder.to_str().unwrap();
        std::fs::write(
            folder.join("haproxy.cfg"),
            config
                .replace("/etc/ssl", here)
                .replace("/run/haproxy", here),
        )
        .unwrap();
        let mut command = Command::new("haproxy");
        let _process = Process(
            command
                .args(["-q", "-db", "-f", "haproxy.cfg"])
                .current_dir(folder)
                .spawn()
                .unwrap(),
        );
        eventually(|| TcpStream::connect(loopback(ports[4])).ok());
        Self {
            _process,
            ports,
            tunnels: Vec::new(),
        }
    }

    /// A plain connection from the address that ends in `host`, to the port at `door`.
    fn plain(&self, host: u8, door: usize) -> Client {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket
            .bind(&SocketAddr::from(([127, 0, 1, host], 0)).into())
            .unwrap();
        socket.connect(&loopback(self.ports[door]).into()).unwrap();
        Client::over(socket.into())
    }

    /// Likewise through TLS, asking for the site `name`.
    fn secure(&mut self, host: u8, door: usize, name: &str) -> TcpStream {
        let port = self.ports[door];
        let (socket, tunnel) = through_tls(&format!(
            "-connect 127.0.0.1:{port} -bind 127.0.1.{host}:0 -servername {name}"
        ));
        self.tunnels.push(tunnel);
        socket
    }

    /// The length of the word that a page gets, which shows its node.
    fn word_on_page(&mut self, host: u8, name: &str) -> usize {
        Page::over(self.secure(host, 4, name), &[])
            .unwrap()
            .object()["mask"]
            .as_array()
            .unwrap()
            .len()
    }
}

/// The length of the word that `player` gets.
fn word_of(mut player: Client) -> usize {
    player.reply().lines().nth(1).unwrap().len()
}

#[test]
#[ignore = "needs haproxy and openssl"]
fn haproxy_gives_both_doors_tls_and_keeps_a_room_on_its_node() {
    let folder = TempDir::new().unwrap();
    let node = |word, ports| Node::start(folder.path(), word, ports, &["--proxy-protocol"]);
    let (one, two) = (node("ox", [0; 3]), node("owl", [0; 3]));
    let mut proxy = Proxy::start(folder.path(), [&one, &two]);

    let landings: Vec<_> = (1..=12).map(|host| word_of(proxy.plain(host, 0))).collect();
    for (host, &word) in (1..).zip(&landings) {
        assert_eq!(
            word_of(Client::over(proxy.secure(host, 1, "example.org"))),
            word
        );
        assert_eq!(proxy.word_on_page(host, "example.org"), word);
    }
    let [near_one, near_two] =
        [2, 3].map(|word| landings.iter().position(|&own| own == word).unwrap() as u8 + 1);
    one.server.log_through(&format!("peer=127.0.1.{near_one}:"));
    assert_eq!(
        [
            word_of(proxy.plain(near_two, 2)),
            word_of(proxy.plain(near_one, 3))
        ],
        [2, 3]
    );
    assert_eq!(
        [
            proxy.word_on_page(near_two, "one.example.org"),
            proxy.word_on_page(near_one, "two.example.org")
        ],
        [2, 3]
    );

    // A page that comes back while its node is down waits for it, and is not sent to the other.
    let mut teacher = Page::over(proxy.secure(near_one, 4, "example.org"), &[]).unwrap();
    teacher.object();
    let way_back = format!(
        "/resume {}",
        teacher.ask("/class")["token"].as_str().unwrap()
    );
    one.server.signal(Signal::TERM);
    assert_eq!(one.server.exit().0, Some(0));
    let (page, mut terminal) = (
        proxy.secure(near_one, 4, "example.org"),
        proxy.plain(near_one, 0),
    );
    assert_eq!(word_of(proxy.plain(near_two, 0)), 3);
    let _one = node("ox", one.ports);
    assert!(terminal.reply().contains("2 letters"));
    let mut teacher = Page::over(page, &[]).unwrap();
    teacher.object();
    assert_eq!(teacher.ask(way_back)["event"], "resumed");

    let mut admin = UnixStream::connect(folder.path().join("admin.sock")).unwrap();
    admin
        .write_all(b"set server tcp/one state maint\n")
        .unwrap();
    assert_eq!(std::io::read_to_string(admin).unwrap(), "\n");
    assert_eq!(
        [
            word_of(proxy.plain(near_one, 0)),
            proxy.word_on_page(near_one, "example.org")
        ],
        [3, 3]
    );
}
