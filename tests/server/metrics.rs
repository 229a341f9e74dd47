//! What a host can watch.

use std::collections::BTreeSet;
use std::io::Write;
use std::net::SocketAddr;
use std::process::{Command, Stdio};

use crate::support::web::{Page, request};
use crate::support::{Server, line_starting};

fn scrape(address: SocketAddr) -> String {
    String::from_utf8(request(address, "GET /metrics", "", b"").1).unwrap()
}

/// The samples that are not 0, in order.
fn figures(address: SocketAddr) -> Vec<String> {
    let is_figure = |line: &&str| !line.starts_with('#') && !line.ends_with(" 0");
    let mut lines: Vec<_> = scrape(address)
        .lines()
        .filter(is_figure)
        .map(String::from)
        .collect();
    lines.sort();
    lines
}

#[test]
fn the_figures_follow_what_happens_and_hold_nothing_typed() {
    let server = Server::hello(&[
        "--web",
        "127.0.0.1:0",
        "--metrics",
        "127.0.0.1:0",
        "--max-players",
        "3",
    ]);
    let web = server.next_address("web");
    let metrics = server.next_address("metrics");
    assert_eq!(request(metrics, "GET /healthz", "", b"").1, b"ok\n");
    assert_eq!(figures(metrics), [""; 0]);
    assert!(scrape(metrics).contains("hangman_refusals_total{reason=\"server_full\"} 0\n"));

    let mut host = server.player();
    let mut page = Page::open(web);
    let mut solo = server.player();
    server.connect().rest();
    for line in ["/name Kit", "hello", "/stats", "y", "/stop", "/quit"] {
        solo.ask(line);
    }
    page.ask(line_starting(&host.ask("/room"), "/join"));
    page.ask("/resume");
    host.ask("/set misses 1");
    host.ask("/start");
    page.ask("x");
    host.ask("/stop");
    host.ask("/set mode turns");
    host.ask("/start");
    host.ask("hello");
    assert_eq!(
        figures(metrics),
        [
            r#"hangman_goodbyes_total{reason="quit"} 1"#,
            "hangman_kept_places 1",
            r#"hangman_players{door="tcp"} 1"#,
            r#"hangman_players{door="web"} 1"#,
            r#"hangman_refusals_total{reason="server_full"} 1"#,
            "hangman_rooms 1",
            r#"hangman_rounds_total{outcome="gave_up"} 1"#,
            r#"hangman_rounds_total{outcome="lost"} 1"#,
            r#"hangman_rounds_total{outcome="out_of_time"} 1"#,
            r#"hangman_rounds_total{outcome="won"} 2"#,
        ]
    );
    assert!(
        request(web, "GET /metrics", "", b"")
            .0
            .starts_with("http/1.1 404")
    );
}

#[cfg(unix)]
#[test]
fn reloads_are_counted_by_their_result_and_monitors_need_no_proxy_header() {
    let server = Server::hello(&["--metrics", "127.0.0.1:0", "--proxy-protocol"]);
    for (words, logged) in [
        ("owl", "reloaded"),
        ("", "kept the old"),
        ("", "kept the old"),
    ] {
        std::fs::write(server.folder.path().join("words.txt"), words).unwrap();
        server.signal(rustix::process::Signal::HUP);
        server.log_through(logged);
    }
    assert_eq!(
        figures(server.next_address("metrics")),
        [
            r#"hangman_reloads_total{result="failed"} 2"#,
            r#"hangman_reloads_total{result="ok"} 1"#
        ]
    );
}

#[test]
#[ignore = "needs promtool"]
fn promtool_finds_no_fault_in_the_metrics_that_are_documented() {
    let server = Server::hello(&["--metrics", "127.0.0.1:0"]);
    server.player().ask("hello");
    let text = scrape(server.next_address("metrics"));
    let served = text
        .lines()
        .filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next());
    let documented = include_str!("../../docs/hosting.md")
        .split('`')
        .filter(|code| code.starts_with("hangman_"));
    assert_eq!(BTreeSet::from_iter(served), BTreeSet::from_iter(documented));
    let mut promtool = Command::new("promtool")
        .args(["check", "metrics"])
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    promtool
        .stdin
        .take()
        .unwrap()
        .write_all(text.as_bytes())
        .unwrap();
    assert!(promtool.wait().unwrap().success());
}
