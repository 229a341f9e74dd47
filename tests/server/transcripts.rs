//! Runs `protocol.md`, so that the document cannot drift from the server.

use std::collections::HashMap;

use crate::support::{Client, GOODBYE, PROTOCOL, Server};

fn transcripts() -> impl Iterator<Item = &'static str> {
    PROTOCOL
        .split("```transcript")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().trim())
}

/// The server that a transcript's first lines describe.
fn server_for(transcript: &str) -> Server {
    let (mut arguments, mut files) = (Vec::new(), Vec::<(&str, String)>::new());
    for (key, value) in transcript.lines().filter_map(|line| line.split_once(": ")) {
        match key {
            "# game" => arguments.extend(["--game", value]),
            "# file" => files.push((value, String::new())),
            "# line" => files.last_mut().unwrap().1 += &format!("{value}\n"),
            _ => {}
        }
    }
    Server::start(
        &arguments,
        &Vec::from_iter(files.iter().map(|(name, text)| (*name, &**text))),
    )
}

/// `expected` with each placeholder replaced by what `actual` has there. Remembers the code.
fn fill_in(expected: &str, actual: &str, code: &mut String) -> String {
    let mut filled = expected.to_owned();
    while let Some(at) = filled.find("<DATE>").or(filled.find("<CODE>")) {
        let is_code = filled[at..].starts_with("<CODE>");
        let value = actual
            .get(at..at + if is_code { 8 } else { 10 })
            .unwrap_or_default();
        let symbols = if is_code {
            "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
        } else {
            "0123456789-"
        };
        assert!(
            value.chars().all(|c| symbols.contains(c)),
            "{actual:?} is not {expected:?}"
        );
        filled.replace_range(at..at + "<CODE>".len(), value);
        if is_code {
            *code = value.into();
        }
    }
    filled
}

fn play(transcript: &str) {
    let server = server_for(transcript);
    let mut players = HashMap::<&str, (Client, bool)>::new();
    let (mut current, mut code) = ("", String::new());
    for line in transcript.lines() {
        current = line.strip_prefix("# player: ").unwrap_or(current);
        if line.starts_with("# ") {
            continue;
        }
        let (client, has_left) = players
            .entry(current)
            .or_insert_with(|| (server.connect(), false));
        if let Some(typed) = line.strip_prefix("> ") {
            client.send(typed.replace("<CODE>", &code) + "\r\n");
        } else {
            let actual = client.line();
            assert_eq!(actual, fill_in(line, &actual, &mut code) + "\r\n");
            *has_left = line.contains("Goodbye!");
        }
    }
    // Nothing is said that the transcript leaves out.
    for (client, has_left) in players.values_mut() {
        let rest = if *has_left {
            client.rest()
        } else {
            client.send("/quit\n").rest()
        };
        assert_eq!(rest, if *has_left { "" } else { GOODBYE });
    }
}

#[test]
fn every_transcript_plays_byte_for_byte() {
    assert!(transcripts().count() >= 9);
    transcripts().for_each(play);
}

#[test]
fn every_command_in_the_help_has_a_row_and_a_transcript() {
    let help = Server::hello(&[]).player().ask("/help");
    let commands: Vec<_> = help
        .lines()
        .filter_map(|l| l.split(' ').next().filter(|w| w.starts_with('/')))
        .collect();
    assert_eq!(commands.len(), 17);
    let played = transcripts()
        .collect::<String>()
        .replace("> help", "> /help");
    for command in commands {
        assert!(PROTOCOL.contains(&format!("\n| `{command}")), "{command}");
        assert!(played.contains(&format!("> {command}")), "{command}");
    }
}
