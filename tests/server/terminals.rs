//! The real telnet, netcat and PuTTY, typed at through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};

use rustix::pty::{self, OpenptFlags};

use crate::support::{GOODBYE, GUESS, HELLO, HELLO_E, PATIENCE, Process, Server};

const TELNET: &str = "inetutils-telnet 127.0.0.1 PORT";
/// A minus before the port makes telnet negotiate, as it does on port 23.
const NEGOTIATING_TELNET: &str = "inetutils-telnet -- 127.0.0.1 -PORT";
const NETCAT: &str = "nc.openbsd 127.0.0.1 PORT";
const PLINK_TELNET: &str = "plink -telnet -P PORT 127.0.0.1";
const PLINK_RAW: &str = "plink -raw -P PORT 127.0.0.1";

/// A client program on a terminal of its own, connected to a server of its own.
struct Terminal {
    keyboard: File,
    screen: Receiver<u8>,
    _client: Process,
    _server: Server,
}

impl Terminal {
    fn open(command: &str) -> Self {
        let server = Server::hello(&[]);
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags).unwrap();
        pty::unlockpt(&master).unwrap();
        let slave = pty::ioctl_tiocgptpeer(&master, flags).unwrap();
        let end = || slave.try_clone().unwrap();
        // As the client's controlling terminal, it turns Ctrl-C into a signal as a real one does.
        let mut client = Command::new("setsid");
        client.arg("--ctty").args(
            command
                .replace("PORT", &server.address.port().to_string())
                .split(' '),
        );
        let client = Process(
            client
                .stdin(end())
                .stdout(end())
                .stderr(end())
                .spawn()
                .unwrap(),
        );

        let keyboard = File::from(master);
        let (sender, screen) = mpsc::channel();
        let output = std::io::BufReader::new(keyboard.try_clone().unwrap()).bytes();
        std::thread::spawn(move || {
            output
                .map_while(Result::ok)
                .try_for_each(|byte| sender.send(byte))
        });
        let mut terminal = Self {
            keyboard,
            screen,
            _client: client,
            _server: server,
        };
        terminal.shows(HELLO);
        terminal
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until the screen shows `text`, and returns what came before it. Terminals add CRs.
    #[track_caller]
    fn shows(&mut self, text: &str) -> String {
        let text = text.replace('\r', "");
        let mut shown = Vec::new();
        while !shown.ends_with(text.as_bytes()) {
            match self.screen.recv_timeout(PATIENCE) {
                Ok(b'\r') => {}
                Ok(byte) => shown.push(byte),
                Err(_) => panic!("no {text:?} in \"{}\"", shown.escape_ascii()),
            }
        }
        String::from_utf8(shown[..shown.len() - text.len()].into()).unwrap()
    }

    /// Gives one of telnet's own commands.
    fn commands(&mut self, command: &str) -> &mut Self {
        self.types("\x1d").shows("telnet> ");
        self.types(command).types("\r").shows(command);
        self
    }
}

#[test]
#[ignore = "needs inetutils-telnet, netcat-openbsd and putty-tools"]
fn every_client_plays_a_round_and_sees_only_text() {
    for client in [TELNET, NEGOTIATING_TELNET, NETCAT, PLINK_TELNET, PLINK_RAW] {
        let mut terminal = Terminal::open(client);
        assert_eq!(terminal.types("e\r").shows(HELLO_E), "e\n", "{client}");
        terminal
            .types("hex\x7fl\x1b[Alo\r")
            .shows("Congrats, you guessed the word hello!");
        terminal.types("n\r").shows(GOODBYE);
    }
}

#[test]
#[ignore = "needs inetutils-telnet and putty-tools"]
fn ctrl_c_and_ctrl_d_say_goodbye() {
    for (client, key) in [
        (TELNET, "\x03"),
        (NEGOTIATING_TELNET, "\x03"),
        (TELNET, "\x04"),
        (PLINK_TELNET, "\x04"),
    ] {
        Terminal::open(client).types(key).shows(GOODBYE);
    }
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn telnet_still_shows_output_after_ctrl_z_ctrl_backslash_and_synch() {
    for (key, echo) in [("\x1a", "^Z"), ("\x1c", "^\\")] {
        let mut terminal = Terminal::open(TELNET);
        terminal.types(key).shows(echo);
        // Telnet may discard a reply that overtakes its handling of the key, but not the next.
        terminal.types("\r\r\r").shows(GUESS);
        terminal.types("e\r").shows(HELLO_E);
    }
    Terminal::open(TELNET)
        .commands("send synch")
        .types("e\r")
        .shows(HELLO_E);
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn telnet_plays_in_character_mode() {
    let mut terminal = Terminal::open(TELNET);
    terminal
        .commands("mode character")
        .types("x\x7fe\r")
        .shows(HELLO_E);
    terminal.types("\x03").shows(GOODBYE);
}

#[test]
#[ignore = "needs netcat-openbsd"]
fn netcat_pipes_a_script_in() {
    let server = Server::hello(&[]);
    let script = format!(
        "printf 'e' | nc.openbsd -N -w 60 127.0.0.1 {}",
        server.address.port()
    );
    let output = Command::new("sh").args(["-c", &script]).output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        format!("{HELLO}{HELLO_E}")
    );
}
