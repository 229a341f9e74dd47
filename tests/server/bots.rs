//! The example bots.

use std::process::Command;

use crate::support::Server;

#[test]
fn the_example_bot_wins_what_it_knows_and_loses_what_it_does_not() {
    let server = Server::start(&[], &[("words.txt", "hello\njazz\nquiz\nfuzzy")]);
    let ignorant = server.folder.path().join("other.txt");
    std::fs::write(&ignorant, "bcdgkmn\n").unwrap();
    for (words, expected) in [
        (
            server.folder.path().join("words.txt"),
            "won 8 of 8 rounds (100%)\n",
        ),
        (ignorant, "won 0 of 8 rounds (0%)\n"),
    ] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "run",
            "--quiet",
            "--offline",
            "--example",
            "bot",
            "--",
            &server.address.to_string(),
            "8",
        ]);
        let output = cargo
            .arg(words)
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            expected,
            "{output:?}"
        );
    }
}
