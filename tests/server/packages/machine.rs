//! The `.deb` on a new Debian 12, which systemd boots with no network but its own loopback.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

use super::{output_of, package};
use crate::old_files::{SCHOOL, fresh};
use crate::support::{Process, blocks, eventually};

const GUIDE: &str = include_str!("../../../docs/hosting.md");
const IMAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/packaging/machine");
const BACKUPS: &str = "/var/backups/hangman-server";

/// Starts Pebble in the place of Let's Encrypt, and gives Caddy a file that says so.
const PEBBLE: &str = r#"
    echo '127.0.0.1 localhost words.example.org' >> /etc/hosts
    cd /srv
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble -addext subjectAltName=IP:127.0.0.1 -keyout key -out crt
    echo '{"pebble": {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000",
        "certificate": "/srv/crt", "privateKey": "/srv/key", "httpPort": 80, "tlsPort": 443}}' > pebble.json
    systemd-run -E PEBBLE_VA_NOSLEEP=1 -E PEBBLE_WFE_NONCEREJECT=0 pebble -config /srv/pebble.json
    curl -s --retry 30 --retry-all-errors --retry-delay 1 --cacert crt -o root.crt https://127.0.0.1:15000/roots/0
    printf '{\ncert_issuer acme https://127.0.0.1:14000/dir {\ntrusted_roots /srv/crt\n}\n}\n' > caddy"#;

/// A copy of the image, running. The package is in root's folder.
struct Machine {
    nspawn: Process,
    /// The id of its first process.
    init: String,
    folder: TempDir,
}

impl Machine {
    fn boot() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("root");
        output_of(Command::new("cp").args(["-a", IMAGE]).arg(&root));
        let deb = package(".deb");
        fs::copy(&deb, root.join("root").join(deb.file_name().unwrap())).unwrap();
        let mut nspawn = Command::new("systemd-nspawn");
        nspawn.args([
            "--boot",
            "--private-network",
            "--register=no",
            "--keep-unit",
            "--console=passive",
            "--quiet",
        ]);
        nspawn.args(["--machine", &format!("school-{}", rand::random::<u32>())]);
        let nspawn = Process(
            nspawn
                .arg("--directory")
                .arg(&root)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let children = format!("/proc/{0}/task/{0}/children", nspawn.0.id());
        let init = eventually(|| {
            let is_init = |id: &&str| {
                fs::read_to_string(format!("/proc/{id}/comm")).is_ok_and(|name| name == "systemd\n")
            };
            fs::read_to_string(&children)
                .unwrap()
                .split_whitespace()
                .find(is_init)
                .map(String::from)
        });
        let machine = Self {
            nspawn,
            init,
            folder,
        };
        eventually(|| {
            machine
                .attempt("systemctl is-active multi-user.target")
                .ok()
        });
        machine
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join("root").join(inside)
    }

    /// What `script` prints as root, or if it fails, all that it has said.
    fn attempt(&self, script: &str) -> Result<String, String> {
        let mut enter = Command::new("nsenter");
        enter.args([
            "--all",
            "--target",
            &self.init,
            "sh",
            "-ec",
            &format!("cd /root\n{script}"),
        ]);
        enter
            .env_clear()
            .env("PATH", "/usr/sbin:/usr/bin:/sbin:/bin")
            .env("HOME", "/root");
        let output = enter
            .env("DEBIAN_FRONTEND", "noninteractive")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() {
            Ok(out.trim().into())
        } else {
            Err(out + &error)
        }
    }

    #[track_caller]
    fn run(&self, script: &str) -> String {
        self.attempt(script).unwrap_or_else(|said| {
            panic!(
                "{script}\n{said}\n{}",
                self.attempt("journalctl -n30").unwrap_or_default()
            )
        })
    }

    /// The ports that other computers could reach.
    fn open_ports(&self) -> Vec<u16> {
        let table = self.run("cat /proc/net/tcp /proc/net/tcp6");
        let rows = table
            .lines()
            .map(|row| Vec::from_iter(row.split_whitespace()));
        let listening = rows
            .filter(|row| row[3] == "0A")
            .map(|row| row[1].split_once(':').unwrap());
        let open = listening.filter(|(address, _)| address.bytes().all(|digit| digit == b'0'));
        let mut ports =
            Vec::from_iter(open.map(|(_, port)| u16::from_str_radix(port, 16).unwrap()));
        ports.sort_unstable();
        ports
    }

    /// The answer to posting `body` to `path`, through Caddy.
    fn post(&self, path: &str, secret: &str, body: Value) -> Value {
        let answer = self.run(&format!(
            "curl -s --retry 60 --retry-all-errors --retry-delay 1 --cacert /srv/root.crt -H 'Hangman-Secret: {secret}' \
             --json '{body}' https://words.example.org/{path}"
        ));
        serde_json::from_str(&answer).unwrap()
    }

    fn metric(&self, name: &str) -> u64 {
        self.run(&format!(
            "curl -s 127.0.0.1:9323/metrics | sed -n 's/^hangman_{name} //p'"
        ))
        .parse()
        .unwrap()
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.nspawn.signal(Signal::TERM);
        let _ = self.nspawn.0.wait();
    }
}

#[test]
#[ignore = "needs the packages and root, so .ci/package runs it"]
fn the_guide_leads_from_a_new_machine_to_https_a_key_and_backups() {
    let machine = Machine::boot();
    machine.run(PEBBLE);
    let steps = Vec::from_iter(blocks(GUIDE, "sh").next().unwrap().lines());
    assert!(steps.len() <= 10);
    let mut key = String::new();
    for step in steps {
        if step.contains("restart caddy") {
            machine.run("sed -i '1i import /srv/caddy' /etc/caddy/Caddyfile");
        }
        key = machine.run(&format!("yes | {step}"));
    }
    machine.run("systemctl is-enabled caddy hangman-server");
    assert_eq!(machine.open_ports(), [80, 443]);
    assert_eq!(
        machine.post("desks", "", serde_json::json!({}))["code"],
        "needs_key"
    );
    let desk = machine.post("desks", "", serde_json::json!({ "key": key }));
    let secret = desk["secret"].as_str().unwrap();
    let class = machine.post(
        "desk/classes",
        secret,
        serde_json::json!({ "name": "Owls", "key": key }),
    );
    let code = class["code"].as_str().unwrap();
    assert!(machine.run("hangman-server admin classes").contains(code));
    let as_nobody = machine
        .attempt("runuser -u nobody -- hangman-server admin classes")
        .unwrap_err();
    assert!(as_nobody.contains("Use sudo"), "{as_nobody}");

    assert_eq!(
        machine.run("systemctl is-active hangman-server-backup.timer"),
        "active"
    );
    for _ in 0..15 {
        machine.run("systemctl reset-failed; systemctl start hangman-server-backup");
    }
    assert_eq!(machine.run(&format!("ls {BACKUPS} | wc -l")), "14");
    assert!(machine.metric("backup_last_success_timestamp_seconds") > 0);
    machine.run(&format!(
        "mv {BACKUPS} /srv/kept; touch {BACKUPS}; ! systemctl start hangman-server-backup"
    ));
    assert!(
        machine
            .run("systemctl --failed")
            .contains("hangman-server-backup")
    );
    assert_eq!(machine.metric("backup_failing"), 1);
    machine.run(&format!("rm {BACKUPS}; mv /srv/kept {BACKUPS}"));

    machine.run(&format!("hangman-server admin erase --class {code} --yes"));
    let latest = machine.run(&format!("ls {BACKUPS} | tail -n1"));
    let restore = blocks(GUIDE, "sh")
        .find(|block| block.contains("server restore"))
        .unwrap();
    machine.run(&restore.replace("hangman-2030-01-31T033000Z.db", &latest));
    let renamed = machine.post(
        &format!("classes/{}/pupils", class["id"].as_str().unwrap()),
        secret,
        serde_json::json!({ "action": "guests", "admitted": true }),
    );
    assert_eq!(renamed["code"], code);

    let settings = machine.run("cat /etc/hangman-server.conf");
    machine.run("apt-get remove -y hangman-server; ! systemctl is-active hangman-server");
    machine.run("apt-get install -y ./hangman-server_*.deb; systemctl is-active hangman-server");
    assert_eq!(machine.run("cat /etc/hangman-server.conf"), settings);
    assert_eq!(machine.run("cat /var/lib/hangman-server/teacher-key"), key);
}

/// A machine on which version 0.1 has been installed and enabled, and has left a school's classes.
fn machine_of_first_version() -> Machine {
    let machine = Machine::boot();
    // Only its number and its unit matter to an upgrade.
    machine.run(
        "mkdir -p old/DEBIAN old/lib/systemd/system /var/lib/hangman-server
        printf 'Package: hangman-server\\nVersion: 0.1.0\\nArchitecture: amd64\\nMaintainer: none\\nDescription: old\\n' > old/DEBIAN/control
        printf '[Service]\\nExecStart=sleep infinity\\n[Install]\\nWantedBy=multi-user.target\\n' > old/lib/systemd/system/hangman-server.service
        dpkg-deb --build old; dpkg -i old.deb; systemctl enable --now hangman-server",
    );
    fs::copy(
        fresh(SCHOOL.0).path(),
        machine.path("var/lib/hangman-server/state"),
    )
    .unwrap();
    machine
}

#[test]
#[ignore = "needs the packages and root, so .ci/package runs it"]
fn an_upgrade_backs_up_first_and_changes_nobodys_access() {
    let machine = machine_of_first_version();
    machine.run("apt-get install -y ./hangman-server_*.deb");
    assert_eq!(machine.open_ports(), [2323, 8323]);
    assert!(
        machine
            .run("curl -s --json {} 127.0.0.1:8323/desks")
            .contains("secret")
    );
    let format_of = |path| machine.run(&format!("od -An -j63 -N1 -tu1 {path}"));
    assert_eq!(
        [
            format_of(format!("{BACKUPS}/*")),
            format_of("/var/lib/hangman-server/state".into())
        ],
        ["3", "4"]
    );
    assert!(machine.run("hangman-server admin find zoe").contains("Zoë"));
    assert_eq!(
        machine.run("systemctl is-active hangman-server-backup.timer"),
        "active"
    );
}

#[test]
#[ignore = "needs the packages and root, so .ci/package runs it"]
fn an_upgrade_carries_a_hosts_own_flags_into_the_settings() {
    let machine = machine_of_first_version();
    machine.run("mkdir /etc/systemd/system/hangman-server.service.d; mv /var/lib/hangman-server/state /var/lib/hangman-server/ours");
    let unit = "[Service]\nExecStart=\nExecStart=hangman-server --listen [::]:4000 \\\n    --state /var/lib/hangman-server/ours --keep-days=90";
    fs::write(
        machine.path("etc/systemd/system/hangman-server.service.d/override.conf"),
        unit,
    )
    .unwrap();
    machine.run("apt-get install -y ./hangman-server_*.deb");
    assert_eq!(machine.open_ports(), [4000]);
    assert_eq!(machine.run(&format!("ls {BACKUPS} | wc -l")), "1");
    machine.run("systemctl revert hangman-server; systemctl restart hangman-server");
    assert_eq!(machine.open_ports(), [4000]);
    assert!(machine.run("hangman-server admin find zoe").contains("Zoë"));
}
