//! The server under test, the scripted client, and the lines that many tests expect.

#[cfg(unix)]
pub mod browser;
mod client;
#[cfg(target_os = "linux")]
pub mod postgres;
mod server;
#[cfg(unix)]
pub mod state;
pub mod web;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

pub use client::Client;
#[cfg(unix)]
pub use server::{BINARY, finish};
pub use server::{Process, Server, folder, lines_of, run};

pub const PROTOCOL: &str = include_str!("../../../protocol.md");

/// How long a test waits for something that must happen.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub const GUESS: &str = "Please enter your guess:\r\n";
pub const AGAIN: &str = "Would you like to play the game again? (Y/N) :\r\n";
pub const WAITING: &str = "Waiting for the next round (/who, /leave, /help):\r\n";
pub const GOODBYE: &str = "Thanks for playing. Goodbye!\r\n";

/// The greeting of `Server::hello`.
pub const HELLO: &str = "The word to guess has 5 letters.\r\n-----\r\n\
    Available letters: abcdefghijklmnopqrstuvwxyz\r\n\
    7 incorrect guesses remaining.\r\nPlease enter your guess:\r\n";

/// Its reply to a first guess of `e`.
pub const HELLO_E: &str = "Nice! e is in the word.\r\n-e---\r\n\
    Available letters: abcd fghijklmnopqrstuvwxyz\r\n\
    7 incorrect guesses remaining.\r\nPlease enter your guess:\r\n";

/// Its reply to a line that is not a guess.
pub const HELLO_SLIP: &str =
    "Type one letter, or the whole answer (5 letters), or /help.\r\nPlease enter your guess:\r\n";

/// The line of `reply` that starts with `start`, without its end.
#[track_caller]
pub fn line_starting(reply: &str, start: &str) -> String {
    let line = reply.lines().find(|line| line.starts_with(start));
    line.unwrap_or_else(|| panic!("no {start:?} in {reply:?}"))
        .into()
}

/// Asks `check` until it has an answer, for what the server does unasked and tells nobody of.
#[track_caller]
pub fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = check() {
            return answer;
        }
        assert!(start.elapsed() < PATIENCE);
        // The other tests need the processor too.
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The blocks of code in `language` on a `page` of the docs.
pub fn blocks(page: &'static str, language: &str) -> impl Iterator<Item = &'static str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// What is in backquotes in the first column of the first table under `heading` in `protocol.md`.
pub fn table_under(heading: &str) -> BTreeSet<&'static str> {
    let section = PROTOCOL.split_once(&format!("## {heading}")).unwrap().1;
    let rows = section.lines().skip_while(|line| !line.starts_with("| `"));
    let cells = rows.map_while(|row| row.strip_prefix("| ")?.split(" | ").next());
    cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect()
}

/// Makes a named pipe at `path`.
#[cfg(unix)]
pub fn make_pipe(path: &std::path::Path) {
    assert!(
        std::process::Command::new("mkfifo")
            .arg(path)
            .status()
            .unwrap()
            .success()
    );
}
