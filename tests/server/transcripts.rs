//! Runs the transcripts in `protocol.md` and in the docs, so that they cannot drift from the server.

use std::collections::HashMap;

use crate::support::{Client, GOODBYE, PROTOCOL, Server, blocks};

fn transcripts() -> impl Iterator<Item = &'static str> {
    let pages = [PROTOCOL, include_str!("../../docs/transcripts.md")];
    pages
        .into_iter()
        .flat_map(|page| blocks(page, "transcript"))
        .map(str::trim)
}

/// The server that a transcript's first lines describe, with these `flags` for any database.
fn server_for(transcript: &str, flags: &[&str]) -> Server {
    let mut arguments = flags.to_vec();
    let mut files = Vec::<(&str, String)>::new();
    for (key, value) in transcript.lines().filter_map(|line| line.split_once(": ")) {
        match key {
            "# game" => arguments.extend(["--game", value]),
            "# state" if flags.is_empty() => arguments.extend(["--state", value]),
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

/// The length of the value that `placeholder` stands for at the start of `text`.
fn value_length(placeholder: &str, text: &str) -> usize {
    let run = |symbols: &str, length: usize| {
        assert!(
            text.get(..length)
                .is_some_and(|value| value.chars().all(|c| symbols.contains(c))),
            "{text:?} is not {placeholder}"
        );
        length
    };
    match placeholder {
        "<CODE>" => run("23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 8),
        "<TOKEN>" => run("23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 16),
        "<CARD>" => run("34679ABCDEFHJKMNPRSTVWXYZ", 12),
        "<TIME>" => run("0123456789:", 8),
        "<DATE>" => run("0123456789-", 10),
        _ => {
            text.match_indices(|c: char| !c.is_alphabetic())
                .nth(1)
                .unwrap()
                .0
        }
    }
}

/// `expected` with each placeholder replaced by what `actual` has there, which is remembered.
fn fill_in(expected: &str, actual: &str, values: &mut HashMap<&'static str, String>) -> String {
    let mut filled = expected.to_owned();
    let first = |text: &str| {
        ["<CODE>", "<TOKEN>", "<CARD>", "<DATE>", "<TIME>", "<ALIAS>"]
            .into_iter()
            .filter_map(|name| Some((text.find(name)?, name)))
            .min()
    };
    while let Some((at, placeholder)) = first(&filled) {
        let rest = actual.get(at..).unwrap_or_default();
        let value = &rest[..value_length(placeholder, rest)];
        filled.replace_range(at..at + placeholder.len(), value);
        values.insert(placeholder, value.into());
    }
    filled
}

/// Plays `transcript`, with each new player on the next of `servers`.
fn play(transcript: &str, servers: &[Server]) {
    let mut servers = servers.iter().cycle();
    let mut players = HashMap::<&str, (Client, bool)>::new();
    let mut current = "";
    let mut values = HashMap::<_, String>::new();
    for line in transcript.lines() {
        current = line.strip_prefix("# player: ").unwrap_or(current);
        if line.starts_with("# ") {
            continue;
        }
        let (client, has_left) = players
            .entry(current)
            .or_insert_with(|| (servers.next().unwrap().connect(), false));
        if let Some(typed) = line.strip_prefix("> ") {
            let line = values.iter().fold(typed.to_owned(), |line, (name, value)| {
                line.replace(name, value)
            });
            client.send(line + "\r\n");
        } else {
            let actual = client.line();
            assert_eq!(actual, fill_in(line, &actual, &mut values) + "\r\n");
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

/// Plays `transcript` on a server of its own.
pub fn play_alone(transcript: &str) {
    play(transcript, &[server_for(transcript, &[])]);
}

#[test]
fn every_transcript_plays_byte_for_byte() {
    assert!(transcripts().count() >= 20);
    transcripts().for_each(play_alone);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs PostgreSQL and its feature"]
fn every_transcript_with_several_players_plays_with_each_on_another_node() {
    let database = crate::support::postgres::Postgres::start();
    let flags = ["--node", "127.0.0.1:0", "--state", &database.url()];
    let shared =
        Vec::from_iter(transcripts().filter(|transcript| transcript.contains("# player: ")));
    assert!(shared.len() >= 6);
    for transcript in shared {
        play(
            transcript,
            &[(); 3].map(|()| server_for(transcript, &flags)),
        );
    }
}

#[test]
fn the_first_object_is_what_the_first_games_guess_gets() {
    let example = blocks(PROTOCOL, "json").next().unwrap();
    let server = server_for(transcripts().next().unwrap(), &[]);
    let (mut bot, _) = server.bot("2");
    assert_eq!(
        bot.ask_json("a"),
        serde_json::from_str::<serde_json::Value>(example).unwrap()
    );
}

#[test]
fn every_command_in_the_help_has_a_row_and_a_transcript() {
    let help = Server::hello(&[]).player().ask("/help all");
    let commands: Vec<_> = help
        .lines()
        .filter_map(|l| l.split(' ').next().filter(|w| w.starts_with('/')))
        .collect();
    assert!(commands.len() > 40);
    let played = transcripts()
        .collect::<String>()
        .replace("> help", "> /help");
    for command in commands {
        assert!(PROTOCOL.contains(&format!("\n| `{command}")), "{command}");
        assert!(played.contains(&format!("> {command}")), "{command}");
    }
}
