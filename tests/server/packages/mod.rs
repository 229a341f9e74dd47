//! What `.ci/package` builds, each unpacked into a new folder and put through a school's `week`.

mod debian;
mod machine;
mod week;
mod windows;

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::postgres::Postgres;
use crate::support::state::stop;
use crate::support::{BINARY, Server};

const PACKAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/packages");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The package whose name ends in `ending`, once its checksum has been found right.
fn package(ending: &str) -> PathBuf {
    let checked = output_of(
        Command::new("sha256sum")
            .args(["--check", "SHA256SUMS"])
            .current_dir(PACKAGES),
    );
    let mut names = checked.lines().filter_map(|line| line.strip_suffix(": OK"));
    Path::new(PACKAGES).join(names.find(|name| name.ends_with(ending)).unwrap())
}

/// What `command` prints. It must succeed.
#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that the file of `notices` names each of `parts`, and has a licence's text.
#[track_caller]
fn assert_credits(notices: &Path, parts: &[&str]) {
    let text = std::fs::read_to_string(notices).unwrap();
    for part in parts {
        assert!(text.contains(&format!("\n{part} ")), "{part}");
    }
    assert!(
        text.contains("Copyright (c) Tokio Contributors")
            && !text.contains("<year> <copyright holders>")
    );
}

/// Puts `program` through a week on the database `state`.
fn serve_a_week(program: &Path, state: &str) {
    let flags = [
        "--game",
        "hangman",
        "--web",
        "127.0.0.1:0",
        "--state",
        state,
    ];
    week::play(|| Server::launch(Command::new(program), &flags, &[]), stop);
}

#[test]
fn the_usual_build_serves_a_week() {
    let folder = TempDir::new().unwrap();
    serve_a_week(
        BINARY.as_ref(),
        folder.path().join("state").to_str().unwrap(),
    );
}

#[test]
#[ignore = "needs the packages, so .ci/package runs it"]
fn the_archive_serves_a_week_on_a_file_and_on_postgresql() {
    let folder = TempDir::new().unwrap();
    output_of(
        Command::new("tar")
            .arg("-xf")
            .arg(package(".tar.gz"))
            .current_dir(&folder),
    );
    let root = folder
        .path()
        .join(format!("hangman-server-{VERSION}-linux-x86_64"));
    assert_credits(
        &root.join("licence-notices.txt"),
        &["tokio", "tokio-postgres"],
    );

    let program = root.join("hangman-server");
    let database = Postgres::start();
    serve_a_week(&program, folder.path().join("state").to_str().unwrap());
    serve_a_week(&program, &database.url());
}
