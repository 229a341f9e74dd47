//! The `.deb`, which dpkg installs under a folder of the test's own.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::{assert_credits, output_of, package, week};
use crate::hosting::settings_in;
use crate::support::Server;
use crate::support::state::stop;

/// Has dpkg do this with `root` in the place of `/`. The libraries that the package needs are outside it.
fn dpkg(root: &Path, arguments: &[&str]) {
    let mut dpkg = Command::new("dpkg");
    dpkg.arg(format!("--root={}", root.display()));
    dpkg.args([
        "--log=/dev/null",
        "--force-depends,not-root,script-chrootless,bad-path",
    ]);
    output_of(dpkg.args(arguments));
}

#[test]
#[ignore = "needs the packages, so .ci/package runs it"]
fn the_deb_is_installed_serves_a_week_and_leaves_its_database_when_it_is_purged() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    let deb = package(".deb");
    dpkg(root, &["--install", deb.to_str().unwrap()]);
    let read = |path| fs::read_to_string(root.join(path)).unwrap();

    assert_credits(
        &root.join("usr/share/doc/hangman-server/licence-notices.txt"),
        &["tokio"],
    );
    let manuals = root.join("usr/share/man");
    let manual = output_of(
        Command::new("man")
            .arg("-M")
            .arg(manuals)
            .arg("hangman-server"),
    );
    assert!(manual.contains("--teacher-key-file") && manual.contains("hangman-server backup"));
    let complete = read("usr/share/bash-completion/completions/hangman-server")
        + r#"COMP_WORDS=(hangman-server --op) COMP_CWORD=1
            $(complete -p hangman-server | grep -o '_hangman[^ ]*') hangman-server --op hangman-server
            echo "${COMPREPLY[@]}""#;
    assert_eq!(
        output_of(Command::new("bash").args(["-c", &complete])),
        "--open\n"
    );

    let program = root.join("usr/bin/hangman-server");
    let data = root.join("var/lib/hangman-server/");
    let settings =
        settings_in(&read("etc/hangman-server.conf"), &data).replace("\n--teacher-key-file", "\n#");
    let settings_file = root.join("settings");
    fs::write(&settings_file, settings).unwrap();
    let flags = [
        "--settings",
        settings_file.to_str().unwrap(),
        "--game",
        "hangman",
    ];
    week::play(|| Server::launch(Command::new(&program), &flags, &[]), stop);

    let database = fs::read(data.join("state")).unwrap();
    dpkg(root, &["--purge", "hangman-server"]);
    assert!(!program.exists() && !root.join("etc/hangman-server.conf").exists());
    assert!(fs::read(data.join("state")).unwrap() == database);
}
