use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use tempfile::TempDir;

use super::{Client, PATIENCE};

pub const BINARY: &str = env!("CARGO_BIN_EXE_hangman-server");

/// It may name a real database.
const STATE: &str = "HANGMAN_STATE";

/// A new folder with these files in it.
pub fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// The variables that keep a server away from the real data folder, on Unix.
fn data_folder_in(folder: &Path) -> [(&str, &Path); 2] {
    [("HOME", folder), ("XDG_DATA_HOME", folder)]
}

/// Runs the binary in `folder` to its end: its exit code, standard output and standard error.
pub fn run(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    finish(Command::new(BINARY).args(arguments), folder)
}

/// Like `run`, for any `command`.
pub fn finish(command: &mut Command, folder: &Path) -> (i32, String, String) {
    let output = command
        .current_dir(folder)
        .envs(data_folder_in(folder))
        .env("RUST_LOG", "off")
        .env_remove(STATE)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// A child process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command, folder: &Path) -> Self {
        if command.get_envs().all(|(name, _)| name != STATE) {
            command.env_remove(STATE);
        }
        command
            .current_dir(folder)
            .envs(data_folder_in(folder))
            .env_remove("RUST_LOG");
        Self(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The real binary, serving.
pub struct Server {
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "without signals, it is only dropped")
    )]
    pub process: Process,
    pub address: SocketAddr,
    pub folder: TempDir,
    pub output: Receiver<String>,
    log: Receiver<String>,
}

impl Server {
    /// Serves these word files, or the built-in lists if there are none.
    pub fn start(arguments: &[&str], files: &[(&str, &str)]) -> Self {
        Self::launch(Command::new(BINARY), arguments, files)
    }

    /// Serves Letterbox with one word, "hello".
    pub fn hello(arguments: &[&str]) -> Self {
        Self::start(
            &[&["--game", "letterbox"], arguments].concat(),
            &[("words.txt", "hello")],
        )
    }

    /// Like `hello`, after a shell has run `setup`.
    #[cfg(unix)]
    pub fn hello_after(setup: &str, arguments: &[&str]) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" \"$@\""), BINARY]);
        Self::launch(
            shell,
            &[&["--game", "letterbox"], arguments].concat(),
            &[("words.txt", "hello")],
        )
    }

    /// Serves Letterbox with one word, "hello", from a pipe, and runs `meanwhile` on the server's
    /// process while that is being read.
    #[cfg(unix)]
    pub fn hello_from_pipe(meanwhile: impl FnOnce(&Process)) -> Self {
        use std::io::Write;

        let folder = TempDir::new().unwrap();
        let path = folder.path().join("words.txt");
        super::make_pipe(&path);
        let mut command = Command::new(BINARY);
        command.args("--game letterbox --listen 127.0.0.1:0 --words words.txt".split(' '));
        let process = Process::start(&mut command, folder.path());
        let mut pipe = std::fs::File::create(path).unwrap();
        meanwhile(&process);
        pipe.write_all(b"hello").unwrap();
        drop(pipe);
        Self::once_listening(process, folder)
    }

    /// Like `start`, by a `command` that may have more set.
    pub fn launch(mut command: Command, arguments: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = folder(files);
        command
            .args(arguments)
            .args(files.iter().flat_map(|(name, _)| ["--words", name]));
        let has_own = |path: &&str| {
            std::fs::read_to_string(path).is_ok_and(|text| text.contains("\n--listen"))
        };
        let settings = arguments
            .iter()
            .copied()
            .skip_while(|&flag| flag != "--settings")
            .nth(1);
        if !arguments.contains(&"--listen") && settings.filter(has_own).is_none() {
            command.args(["--listen", "127.0.0.1:0"]);
        }
        Self::once_listening(Process::start(&mut command, folder.path()), folder)
    }

    fn once_listening(mut process: Process, folder: TempDir) -> Self {
        let output = lines_of(process.0.stdout.take());
        let log = lines_of(process.0.stderr.take());
        let first = output
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("{:?}", Vec::from_iter(log.try_iter())));
        let address = first
            .strip_prefix("listening on ")
            .unwrap()
            .parse()
            .unwrap();
        Self {
            process,
            address,
            folder,
            output,
            log,
        }
    }

    /// The address of the `transport` that standard output names next.
    pub fn next_address(&self, listener: &str) -> SocketAddr {
        let line = self.output.recv_timeout(PATIENCE).unwrap();
        let address = line
            .strip_prefix(&format!("{listener} on http://"))
            .unwrap();
        address.strip_suffix('/').unwrap().parse().unwrap()
    }

    /// A client that has read nothing yet.
    pub fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    /// A JSON client that has sent `line`, and the reply.
    pub fn bot(&self, line: &str) -> (Client, serde_json::Value) {
        let mut client = self.player();
        client.ask_json("/json");
        let reply = client.ask_json(line);
        (client, reply)
    }

    /// A client that has read the greeting.
    pub fn player(&self) -> Client {
        let mut client = self.connect();
        client.reply();
        client
    }

    /// The log from where it was last read, through the first line that holds `wanted`.
    #[track_caller]
    pub fn log_through(&self, wanted: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while let Ok(line) = self.log.recv_timeout(PATIENCE) {
            let is_wanted = line.contains(wanted);
            lines.push(line);
            if is_wanted {
                return lines;
            }
        }
        panic!("no {wanted:?} in the log: {lines:#?}");
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        self.process.signal(signal);
    }

    /// Waits for the server to exit: its exit code, and the rest of its log.
    #[cfg(unix)]
    pub fn exit(mut self) -> (Option<i32>, Vec<String>) {
        let log = std::iter::from_fn(|| match self.log.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the server is still running"),
            line => line.ok(),
        });
        let log = log.collect();
        (self.process.0.wait().unwrap().code(), log)
    }
}

/// Reads `pipe` on a thread, so that it never fills.
pub fn lines_of(pipe: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let lines = BufReader::new(pipe.unwrap()).lines();
    std::thread::spawn(move || {
        lines
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    receiver
}
