//! The service's units and settings, as they are shipped, and `--settings`.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::state::{stop, way_back};
use crate::support::web::{Page, request};
use crate::support::{BINARY, Server, folder, run};

const SERVICE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/service");

/// The service's `settings`, with their transports on free ports and their files in `folder`.
pub fn settings_in(settings: &str, folder: &Path) -> String {
    let mut adapted = settings.replace("/var/lib/hangman-server", folder.to_str().unwrap());
    for port in [":8323", ":9323"] {
        adapted = adapted.replace(port, ":0");
    }
    // The tests' own comes in its place.
    adapted.replace("\n--listen 127.0.0.1:2323", "")
}

#[test]
fn the_services_settings_keep_it_on_loopback_ask_for_the_key_and_lead_admin_to_its_database() {
    let data = folder(&[("teacher-key", "sesame")]);
    let shipped = std::fs::read_to_string(format!("{SERVICE}/hangman-server.conf")).unwrap();
    let settings = settings_in(&shipped, data.path()).replace("# --contact", "--contact");
    let path = data.path().join("settings");
    std::fs::write(&path, settings).unwrap();
    let start = || Server::hello(&["--settings", path.to_str().unwrap()]);

    let server = start();
    let web = server.next_address("web");
    let metrics = server.next_address("metrics");
    assert!(web.ip().is_loopback() && metrics.ip().is_loopback());
    assert_eq!(request(metrics, "GET /healthz", "", b"").1, b"ok\n");
    assert_eq!(Page::open(web).ask("/class")["code"], "needs_key");
    assert_eq!(
        server.bot("/about").1["contact"],
        "The IT office, it@example.org"
    );
    assert!(
        server
            .player()
            .ask("/about")
            .contains("\r\nWhom to ask: The IT office, it@example.org\r\n")
    );
    let class = server.bot("/class sesame").1;
    stop(server);

    let (_, listed, _) = run(data.path(), &["admin", "classes", "--settings", "settings"]);
    assert!(listed.contains(class["code"].as_str().unwrap()), "{listed}");
    assert_eq!(start().bot(&way_back(&class)).1["event"], "resumed");
}

#[test]
fn settings_are_read_as_people_type_them_and_the_command_line_comes_after_them() {
    let typed = "\u{feff}# Ours\r\n\r\n  --keep-days=3  # short\r\n--state 'a file'\r\n--contact \"Mr O'Neil, room #4\"\r\n--keep-days 5\r\n";
    let about = |more: &[&str]| {
        let data = folder(&[("settings", typed)]);
        let path = data.path().join("settings");
        let server = Server::hello(&[&["--settings", path.to_str().unwrap()], more].concat());
        let about = server.bot("/about").1;
        assert!(server.folder.path().join("a file").exists());
        serde_json::json!([about["keep_days"], about["contact"]])
    };
    assert_eq!(about(&[]), serde_json::json!([5, "Mr O'Neil, room #4"]));
    assert_eq!(about(&["--keep-days", "9"])[0], 9);
}

#[test]
fn a_bad_setting_is_refused_by_its_line_and_no_password_is_shown() {
    for (line, cause) in [
        (
            "--keep-days soon",
            "invalid value 'soon' for '--keep-days <N>'",
        ),
        ("--keepdays 3", "unexpected argument '--keepdays' found"),
        ("keep-days = 3", "a line is a flag such as"),
        ("--lan --open", "put each flag on a line of its own"),
        (
            "--contact Mrs Lee",
            "put each flag on a line of its own, and a value that has spaces in",
        ),
        (
            "--settings more",
            "one file of settings cannot name another",
        ),
        ("--contact O'Neil", "a quotation mark is not closed"),
        ("postgres://a:sesame@db/words", "a line is a flag such as"),
        (
            "--listen postgres://a:sesame@db/words",
            "the server cannot take that flag with that value",
        ),
    ] {
        let data = folder(&[("settings", format!("# Ours\n{line}\n"))]);
        let (code, _, said) = run(data.path(), &["--settings", "settings"]);
        assert_eq!(code, 1);
        assert!(
            said.starts_with(&format!(
                "error: cannot use the settings in settings: line 2: {cause}"
            )),
            "{said}"
        );
        assert!(!said.contains("sesame"));
    }
}

#[test]
fn a_database_that_is_named_in_another_form_is_refused_unquoted_and_makes_no_file() {
    let here = TempDir::new().unwrap();
    for state in [
        "host=db user=a password=sesame",
        "jdbc:postgresql://db/words?password=sesame",
        "'postgres://a:sesame@db'",
    ] {
        for command in [
            &["--listen", "127.0.0.1:0"][..],
            &["admin", "classes"],
            &["backup", "copy"],
        ] {
            let refusal = "error: the database must be a file, or a URL like postgres://USER:PASSWORD@HOST:5432/DATABASE\n";
            assert_eq!(
                run(here.path(), &[command, &["--state", state]].concat()),
                (1, "".into(), refusal.into())
            );
        }
    }
    assert_eq!(std::fs::read_dir(&here).unwrap().count(), 0);
}

#[test]
#[ignore = "needs systemd-analyze"]
fn systemd_finds_no_fault_in_the_units() {
    let names = [
        "hangman-server.service",
        "hangman-server-backup.service",
        "hangman-server-backup.timer",
    ];
    let units = names.map(|name| {
        let unit = std::fs::read_to_string(format!("{SERVICE}/{name}")).unwrap();
        (
            name,
            unit.replace("ExecStart=hangman-server", &format!("ExecStart={BINARY}")),
        )
    });
    let folder = folder(&units);
    let mut verify = Command::new("systemd-analyze");
    verify
        .arg("verify")
        .args(names.map(|name| format!("./{name}")))
        .current_dir(&folder);
    let checked = verify.output().unwrap();
    let said = String::from_utf8_lossy(&checked.stderr);
    assert!(
        checked.status.success() && !said.contains("hangman-server"),
        "{said}"
    );
}
