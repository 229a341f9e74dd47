//! Plays Letterbox in JSON mode, by letter frequency over a word list, and prints its win rate.
//!
//! ```text
//! cargo run --example bot -- 127.0.0.1:2323 100 words/words.txt
//! ```

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Parser;
use serde::Deserialize;

/// Plays Letterbox by letter frequency, and prints its win rate.
#[derive(Parser)]
struct Arguments {
    /// The server, such as 127.0.0.1:2323
    address: String,
    /// How many rounds to play
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The words that the bot knows, one a line [default: the built-in words.txt]
    words: Option<PathBuf>,
}

/// The fields of a reply that this bot needs.
#[derive(Deserialize)]
struct Reply {
    expect: String,
    message: Option<String>,
    outcome: Option<String>,
    mask: Option<Vec<Option<String>>>,
    available: Option<Vec<String>>,
}

/// Plays the rounds.
fn main() -> Result<()> {
    let Arguments {
        address,
        rounds,
        words,
    } = Arguments::parse();
    let words = match words {
        Some(path) => std::fs::read_to_string(path).context("cannot read the word list")?,
        None => include_str!("../words/words.txt").into(),
    };
    let words: Vec<Vec<String>> = words
        .to_lowercase()
        .lines()
        .map(|word| word.trim().chars().map(String::from).collect())
        .collect();

    let mut server = BufReader::new(TcpStream::connect(&address).context("cannot connect")?);
    ask(&mut server, "/json")?;
    let mut wins = 0;
    for round in 0..rounds {
        let mut reply = ask(
            &mut server,
            if round == 0 { "/game letterbox" } else { "y" },
        )?;
        while reply.expect == "guess" {
            let (mask, available) = (
                reply.mask.unwrap_or_default(),
                reply.available.unwrap_or_default(),
            );
            let letter = best_letter(&words, &mask, &available).context("no letter to guess")?;
            reply = ask(&mut server, letter)?;
        }
        wins += u32::from(reply.outcome.as_deref() == Some("won"));
    }
    println!(
        "won {wins} of {rounds} rounds ({:.0}%)",
        100.0 * f64::from(wins) / f64::from(rounds)
    );
    Ok(())
}

/// Sends `line` and returns the reply. The greeting, which is plain text, is passed over.
fn ask(server: &mut BufReader<TcpStream>, line: &str) -> Result<Reply> {
    server.get_mut().write_all(format!("{line}\n").as_bytes())?;
    let mut last = String::new();
    for text in server.lines() {
        last = text?;
        if let Ok(reply) = serde_json::from_str::<Reply>(&last) {
            return match reply.message {
                Some(message) => bail!("the server said: {message}"),
                None => Ok(reply),
            };
        }
    }
    bail!("the server closed the connection after: {last}")
}

/// The available letter that is in most of the words that fit `mask`, or else in most words.
fn best_letter<'a>(
    words: &[Vec<String>],
    mask: &[Option<String>],
    available: &'a [String],
) -> Option<&'a str> {
    let fits = |word: &Vec<String>| {
        word.len() == mask.len()
            && word.iter().zip(mask).all(|(letter, shown)| match shown {
                Some(shown) => *letter == shown.to_lowercase(),
                None => available.contains(letter),
            })
    };
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    for word in words {
        let is_candidate = usize::from(fits(word));
        for letter in available.iter().filter(|letter| word.contains(letter)) {
            let (among_candidates, overall) = counts.entry(letter).or_default();
            *among_candidates += is_candidate;
            *overall += 1;
        }
    }
    available
        .iter()
        .map(String::as_str)
        .max_by_key(|letter| counts.get(letter))
}
