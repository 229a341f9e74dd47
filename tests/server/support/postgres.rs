//! A PostgreSQL server of the test's own, on a temporary folder. The store's tests and the benchmark
//! use it too.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

/// Below those that the system hands out, so that nothing takes it during a restart.
pub const PORT: u16 = 15432;
pub const PASSWORD: &str = "open-sesame";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    process: Option<Child>,
    pub folder: TempDir,
    /// An address on loopback that is its own.
    pub host: Ipv4Addr,
}

impl Postgres {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let host = Ipv4Addr::new(127, 77, rand::random(), rand::random());
        let mut database = Self {
            process: None,
            folder,
            host,
        };
        if geteuid().is_root() {
            std::os::unix::fs::chown(&database.folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        fs::write(database.folder.path().join("password"), PASSWORD).unwrap();
        database.run(
            "initdb",
            "-D data -U postgres -A scram-sha-256 --pwfile password --no-sync --no-locale -E UTF8",
        );
        database.restart("");
        database
    }

    /// Starts it again, with these `flags`, and waits until it is ready.
    pub fn restart(&mut self, flags: &str) {
        self.crash();
        let mut command = self.command(
            "postgres",
            &format!("-D data -h {} -p {PORT} {flags}", self.host),
        );
        let mut process = command
            .args(["-k", ""])
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap())
            .lines()
            .map_while(Result::ok);
        self.process = Some(process);
        let mut said = Vec::new();
        let is_ready = log
            .by_ref()
            .inspect(|line| said.push(line.clone()))
            .any(|line| line.contains("ready to accept"));
        assert!(is_ready, "{said:#?}");
        std::thread::spawn(|| log.count());
    }

    /// Stops it at once, so that it has to recover from its log.
    pub fn crash(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = kill_process(Pid::from_child(&process), Signal::QUIT);
            let _ = process.wait();
        }
    }

    /// Makes a key and a certificate for the `subject`, as NAME.key and NAME.crt in its folder.
    pub fn certify(&self, name: &str, subject: &str) {
        let request = format!(
            "req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName={subject}"
        );
        self.run(
            "openssl",
            &format!("{request} -keyout {name}.key -out {name}.crt"),
        );
    }

    pub fn url(&self) -> String {
        format!(
            "postgres://postgres:{PASSWORD}@{}:{PORT}/postgres",
            self.host
        )
    }

    /// Runs `sql`, and returns its rows with a bar between the columns.
    pub fn query(&self, sql: &str) -> String {
        let output = self
            .command("psql", "-XqAt")
            .args(["-c", sql, &self.url()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim_end().into()
    }

    /// Runs `program` in its folder, as its user.
    fn run(&self, program: &str, arguments: &str) {
        let output = self.command(program, arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        // Debian keeps the server's programs off the path.
        let versions = fs::read_dir("/usr/lib/postgresql")
            .into_iter()
            .flatten()
            .flatten();
        let found = versions
            .map(|version| version.path().join("bin").join(program))
            .filter(|path| path.exists())
            .max();
        let mut command = Command::new(found.unwrap_or(PathBuf::from(program)));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder);
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
