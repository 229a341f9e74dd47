//! The example bots, and those in `docs/bots.md`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Client, PATIENCE, Process, Server, blocks, lines_of};

const GUIDE: &str = include_str!("../../docs/bots.md");

/// The Python bot, in a room.
struct Entrant {
    process: Process,
    output: Receiver<String>,
}

impl Entrant {
    /// Starts it with the guide's command, and waits until it has joined.
    fn join(server: SocketAddr, code: &Value, name: &str) -> Self {
        let line = blocks(GUIDE, "sh")
            .next()
            .unwrap()
            .replace("127.0.0.1:2323", &server.to_string())
            .replace("NAME", name)
            .replace("CODE", code.as_str().unwrap());
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut process = Process::start(command.args(words), root);
        let output = lines_of(process.0.stdout.take());
        assert_eq!(output.recv_timeout(PATIENCE).unwrap(), "Joined.");
        Self { process, output }
    }

    /// The rest of what it printed, once it has ended without an error.
    fn lines(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.output.recv_timeout(PATIENCE).ok()).collect();
        let errors = io::read_to_string(self.process.0.stderr.take().unwrap()).unwrap();
        assert_eq!(errors, "");
        assert!(self.process.0.wait().unwrap().success());
        lines
    }
}

/// Sends each of `lines`, which must all be accepted, and returns the replies.
fn follow(referee: &mut Client, lines: &str) -> Vec<Value> {
    let ask = |line| {
        let reply = referee.ask_json(line);
        assert_ne!(reply["event"], "error", "{line}: {reply}");
        reply
    };
    lines.lines().map(ask).collect()
}

/// Follows a match to its end: each round as the bot prints it, and the final standings.
fn watch_match(referee: &mut Client) -> (Vec<String>, Value) {
    let mut rounds = Vec::new();
    loop {
        let notice = referee.object();
        if notice["event"] == "finished" {
            assert_eq!(notice["out_of_time"], false);
            let solution = notice["solution"].as_str().unwrap();
            rounds.push(format!("Round {}: {solution}", notice["round"]));
        } else if notice["event"] == "match_over" {
            return (rounds, notice["standings"].clone());
        }
    }
}

/// A way to `server` that loses its first connection along with the second guess on it.
fn dropping_link(server: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for guesses_carried in [1, usize::MAX] {
            let near = listener.accept()?.0;
            let mut far = TcpStream::connect(server)?;
            let mut from = far.try_clone()?;
            let mut to = near.try_clone()?;
            thread::spawn(move || io::copy(&mut from, &mut to));
            let mut guesses = 0;
            for line in BufReader::new(&near).lines().map_while(Result::ok) {
                guesses += usize::from(line.starts_with("/at "));
                if guesses > guesses_carried {
                    break;
                }
                far.write_all(format!("{line}\n").as_bytes())?;
            }
            near.shutdown(Shutdown::Both)?;
            far.shutdown(Shutdown::Both)?;
        }
        io::Result::Ok(())
    });
    address
}

#[test]
fn the_rust_bot_wins_what_it_knows_and_loses_what_it_does_not() {
    let server = Server::start(&[], &[("words.txt", "hello\njazz\nquiz\nfuzzy")]);
    let ignorant = server.folder.path().join("other.txt");
    std::fs::write(&ignorant, "bcdgkmn\n").unwrap();
    for (words, expected) in [
        (
            server.folder.path().join("words.txt"),
            "won 8 of 8 rounds (100%)\n",
        ),
        (ignorant, "won 0 of 8 rounds (0%)\n"),
    ] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "run",
            "--quiet",
            "--offline",
            "--example",
            "bot",
            "--",
            &server.address.to_string(),
            "8",
        ]);
        let output = cargo
            .arg(words)
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            expected,
            "{output:?}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn the_guides_first_bot_plays_a_round() {
    for (word, expected) in [("note", "won note\n"), ("jazz", "lost jazz\n")] {
        let server = Server::start(&[], &[("words.txt", word)]);
        let program = blocks(GUIDE, "python")
            .next()
            .unwrap()
            .replace("2323", &server.address.port().to_string());
        let output = Command::new("python3")
            .args(["-c", &program])
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            expected,
            "{output:?}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn the_python_bot_returns_to_its_board_after_a_drop() {
    for mode in ["race", "turns"] {
        let server = Server::hello(&[]);
        let (mut referee, opened) = server.bot("/room");
        let rules = "/set host watches\n/set rounds 2\n/set pause 0\n/set misses off";
        follow(&mut referee, &format!("{rules}\n/set mode {mode}"));
        let bot = Entrant::join(dropping_link(server.address), &opened["code"], "Dropped");
        follow(&mut referee, "/start");
        watch_match(&mut referee);
        let report = &follow(&mut referee, "/report\n/close")[0];
        let players = report["players"].as_array().unwrap().iter();
        let results = players.map(|player| json!([player["name"], player["solved"]]));
        assert_eq!(Vec::from_iter(results), [json!(["Dropped", 2])], "{mode}");
        assert_eq!(
            bot.lines(),
            ["Resumed.", "Round 1: hello", "Round 2: hello"]
        );
    }
}

/// Referees the guide's tournament for eight bots on a new server, after the line `change`.
fn tournament(change: &str) -> Vec<String> {
    let server = Server::start(&[], &[]);
    let (mut referee, _) = server.bot("/ping");
    let [opening, start] = Vec::from_iter(blocks(GUIDE, "text")).try_into().unwrap();
    let code = &follow(&mut referee, &format!("{opening}{change}"))[0]["code"];
    let bots =
        Vec::from_iter((1..=8).map(|n| Entrant::join(server.address, code, &format!("Bot{n}"))));
    follow(&mut referee, start);
    let (rounds, standings) = watch_match(&mut referee);
    assert_eq!(rounds.len(), 100);
    // The bots all think alike, so any difference would be one that speed had made.
    let ranks = standings.as_array().unwrap().iter().map(|bot| &bot["rank"]);
    assert_eq!(Vec::from_iter(ranks), [1; 8]);
    follow(&mut referee, "/report csv\n/close");
    for bot in bots {
        assert_eq!(bot.lines(), rounds);
    }
    rounds
}

#[test]
#[ignore = "needs python3"]
fn the_guides_tournament_has_the_same_words_in_the_same_order_for_the_same_seed() {
    let first = tournament("");
    assert_eq!(tournament(""), first);
    assert_ne!(tournament("/set order 1"), first);
}
