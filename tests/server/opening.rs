//! `--open`, and a second server on the first one's port.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::browser::Browser;
use crate::support::state::State;
use crate::support::web::{Page, connect, request, with_web};
use crate::support::{BINARY, PATIENCE, Server, finish, folder, run};

/// Runs a second server with `--open` and its page on `address`, to its end.
fn start_again(browser: &Browser, address: SocketAddr) -> (i32, String, String) {
    let mut command = Command::new(BINARY);
    command.env("BROWSER", browser.program());
    command.args(["--open", "--listen", "127.0.0.1:0", "--state", "state"]);
    let home = folder(&[("a", "")]);
    let result = finish(command.args(["--web", &address.to_string()]), home.path());
    assert_eq!(
        home.path().read_dir().unwrap().count(),
        1,
        "it has made a database"
    );
    result
}

#[test]
fn open_shows_the_page_and_a_second_start_shows_the_same_one() {
    let browser = Browser::new();
    let mut command = Command::new(BINARY);
    command.env("BROWSER", browser.program());
    let flags = ["--open", "--web", "127.0.0.1:0", "--game", "hangman"];
    let server = Server::launch(command, &flags, &[]);
    let address = server.next_address("web");
    let url = format!("http://localhost:{}/", address.port());
    assert_eq!(browser.next_page(), url);

    let mut page = Page::open(address);
    assert_eq!(
        start_again(&browser, address),
        (0, format!("already running at {url}\n"), "".into())
    );
    assert_eq!(browser.next_page(), url);
    assert_eq!(page.ask("/ping")["event"], "pong");
}

#[test]
fn with_no_browser_it_says_what_to_open_and_serves_all_the_same() {
    let mut command = Command::new(BINARY);
    command.env("BROWSER", "no-such-browser");
    let flags = ["--open", "--web", "127.0.0.1:0", "--game", "hangman"];
    let server = Server::launch(command, &flags, &[]);
    let address = server.next_address("web");
    server.log_through(&format!(
        "so open http://localhost:{}/ yourself",
        address.port()
    ));
    Page::open(address);
}

#[test]
fn a_server_for_this_computer_alone_is_not_taken_for_one_that_lets_a_class_in() {
    let (server, address) = with_web(&[]);
    let for_all = SocketAddr::from(([0, 0, 0, 0], address.port()));
    let cause = "error: the server is running already, but only for this computer. \
                 To let a class in, stop it and start again\n";
    assert_eq!(
        start_again(&Browser::new(), for_all),
        (1, "".into(), cause.into())
    );

    let (code, _, error) = run(server.folder.path(), &["--web", &for_all.to_string()]);
    assert_eq!(code, 1);
    assert!(
        error.starts_with(&format!("error: cannot listen on {for_all}: ")),
        "{error}"
    );
}

#[test]
fn another_programs_page_is_not_opened() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = other.local_addr().unwrap();
    let answer = std::thread::spawn(move || {
        let mut socket = other.accept().unwrap().0;
        assert!(socket.read(&mut [0; 100]).unwrap() > 0);
        let response = b"HTTP/1.0 200 OK\r\n\r\n{\"program\":\"wiki\",\"lets_others_in\":true}";
        socket.write_all(response).unwrap();
    });
    let (code, output, error) = start_again(&Browser::new(), address);
    answer.join().unwrap();
    assert_eq!((code, &*output), (1, ""));
    assert!(
        error.starts_with(&format!("error: cannot listen on {address}: ")),
        "{error}"
    );
}

#[test]
fn a_page_on_every_adapter_is_also_given_an_address_that_any_browser_opens() {
    let server = Server::hello(&["--web", "0.0.0.0:0", "--metrics", "127.0.0.1:0"]);
    let port = server.next_address("web").port();
    let lines = std::iter::repeat_with(|| server.output.recv_timeout(PATIENCE).unwrap());
    let mut rest = lines.skip_while(|line| line.starts_with("pupils open "));
    assert!(rest.next().unwrap().starts_with("metrics on "));
    assert_eq!(
        rest.next().unwrap(),
        format!("on this computer, open http://localhost:{port}/")
    );
}

#[test]
fn open_leads_to_one_desk_once_and_only_for_a_browser_on_this_computer() {
    let browser = Browser::new();
    let state = State::new();
    let path = state.path();
    let command = || {
        let mut command = Command::new(BINARY);
        command.env("BROWSER", browser.program());
        command
    };
    let flags = ["--open", "--state", path.to_str().unwrap(), "--web"];
    let server = Server::launch(command(), &[&flags[..], &["127.0.0.1:0"]].concat(), &[]);
    let address = server.next_address("web");
    let own_host = format!("localhost:{}", address.port());
    let ticket = || {
        let start = format!("http://{own_host}/#open=");
        browser.next_page().strip_prefix(&start).unwrap().to_owned()
    };
    let redeem = |ticket: &str, headers: String| {
        let body = json!({ "ticket": ticket }).to_string();
        let length = body.len();
        let mut socket = connect(address);
        let head = format!(
            "POST /desks/own HTTP/1.0\r\nContent-Type: application/json\r\nContent-Length: {length}"
        );
        write!(socket, "{head}\r\n{headers}\r\n\r\n{body}").unwrap();
        let response = std::io::read_to_string(socket).unwrap();
        let answer: Value =
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
        let secret = format!("Hangman-Secret: {}\r\n", answer["secret"].as_str()?);
        Some(
            serde_json::from_slice::<Value>(&request(address, "GET /desk", &secret, b"").1)
                .unwrap()["id"]
                .take(),
        )
    };
    let direct = || format!("Host: {own_host}");

    let first = ticket();
    assert_eq!(redeem("", direct()), None);
    assert_eq!(redeem(&first, "Host: school.test".into()), None);
    assert_eq!(
        redeem(&first, direct() + "\r\nX-Forwarded-For: 10.0.0.9"),
        None
    );
    let desk = redeem(&first, direct()).unwrap();
    assert!(desk.is_string());
    assert_eq!(redeem(&first, direct()), None);

    let mut again = command();
    again
        .args(flags)
        .args([&address.to_string(), "--listen", "127.0.0.1:0"]);
    assert_eq!(finish(&mut again, state.0.path()).0, 0);
    assert_eq!(redeem(&ticket(), direct()), Some(desk));
}
