//! `--teacher-key-file`.

use std::fs;

use crate::support::{Server, folder, run};

const KEY: &str = "correct horse";

#[test]
fn only_those_who_know_the_key_open_classes_and_a_reload_changes_it() {
    let keys = folder(&[("key", format!("\u{feff}\r\n {KEY} \r\n\r\n"))]);
    let path = keys.path().join("key");
    let server = Server::hello(&["--teacher-key-file", path.to_str().unwrap()]);
    let mut player = server.player();
    assert_eq!(
        ["/class", "/class correct"].map(|line| player.ask_first(line)),
        [
            "Only teachers do that here. Off the projector, type it again with the teacher's key after it.",
            "That is not the teacher's key. Check it and try again."
        ]
    );
    assert_eq!(server.bot("/about").1["needs_key"], true);
    let (_teacher, opened) = server.bot(&format!("/class {KEY}"));
    let join = format!("/join {}", opened["code"].as_str().unwrap());
    assert_eq!(
        [&join, "/room", "/resume"].map(|line| server.bot(line).1["event"].take()),
        ["joined", "room_opened", "token"]
    );

    #[cfg(unix)]
    {
        let mut log = Vec::new();
        for (text, news) in [
            ("new horse", "read the teacher's key again"),
            ("", "kept the old key"),
        ] {
            fs::write(&path, text).unwrap();
            server.signal(rustix::process::Signal::HUP);
            log.extend(server.log_through(news));
            assert_eq!(server.bot("/class new horse").1["event"], "room_opened");
        }
        assert_eq!(server.bot(&format!("/class {KEY}")).1["code"], "needs_key");
        assert!(!log.concat().contains("horse"));
    }
}

#[test]
fn a_key_file_that_is_missing_empty_or_of_several_lines_stops_the_start() {
    let folder = folder(&[("empty", " \n"), ("two", "The key:\nhorse\n")]);
    fs::write(folder.path().join("old"), b"cl\xe9").unwrap();
    let one_line = "the file must have the key on one line, and nothing else";
    for (name, cause) in [
        ("none", ""),
        ("empty", one_line),
        ("two", one_line),
        ("old", "it is not plain UTF-8 text"),
    ] {
        let (code, _, error) = run(
            folder.path(),
            &["--listen", "127.0.0.1:0", "--teacher-key-file", name],
        );
        assert_eq!(code, 1);
        assert!(
            error.starts_with(&format!(
                "error: cannot use the teacher's key in {name}: {cause}"
            )),
            "{error}"
        );
    }
}
