//! What a reply costs, and how that holds up.

use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tempfile::NamedTempFile;

use crate::linux::clients::players::{Played, Players, Style};
use crate::linux::contender::{Contender, Kind};
use crate::linux::{Plan, Row, interleaved, median, percentile};

const PLAYERS: usize = 256;

/// One round of `count` players against `server`, after they have spread out in time.
fn round(plan: &Plan, server: &Contender, count: usize, style: Style) -> Result<Played> {
    let mut players = Players::connect(server, count)?;
    players.play(style, plan.round_length / 5)?;
    players.play(style, plan.round_length)
}

/// The server's microseconds for each reply in a round of lock-step play.
fn cost(plan: &Plan, server: &Contender, count: usize) -> Result<f64> {
    let played = round(plan, server, count, Style::LockStep)?;
    Ok(played.cpu / played.replies as f64)
}

/// Processor time for each reply, against the floor's in the same round.
pub fn cpu_per_reply(plan: &Plan) -> Result<Vec<Row>> {
    let kinds = [
        Kind::Floor,
        Kind::Hangman(None),
        Kind::Redis,
        Kind::Memcached,
    ];
    let rounds = interleaved(plan.rounds * 2 - 1, kinds.len(), |rival| {
        match kinds[rival] {
            kind if kind.is_available() => cost(plan, &Contender::start(kind)?, PLAYERS),
            _ => Ok(f64::NAN),
        }
    })?;
    let ratio =
        |over: usize, under: usize| median(rounds.iter().map(|round| round[over] / round[under]));
    let row = |(rival, kind): (usize, &Kind)| {
        let microseconds = median(rounds.iter().map(|round| round[rival]));
        let result = format!(
            "{:.2} times the floor ({microseconds:.2} µs)",
            ratio(rival, 0)
        );
        (
            format!("CPU per reply, {PLAYERS} players: {}", kind.name()),
            if kind.is_available() {
                result
            } else {
                "not installed".into()
            },
            if rival == 1 { "at most 1.15" } else { "" },
        )
    };
    let mut rows: Vec<_> = kinds.iter().enumerate().map(row).collect();
    if Kind::Redis.is_available() {
        rows.push((
            "CPU per reply, hangman-server against Redis".into(),
            format!("{:.2} times", ratio(1, 2)),
            "below 1",
        ));
    }
    Ok(rows)
}

/// The rate of guesses sent 32 at a time, against one at a time.
pub fn batches(plan: &Plan) -> Result<Vec<Row>> {
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::Hangman(Some(words.path())))?;
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let played = round(plan, &server, PLAYERS, Style::Scripted([1, 32][rival]))?;
        Ok(played.replies as f64 / played.seconds)
    })?;
    let (gain, rate) = (
        median(rounds.iter().map(|r| r[1] / r[0])),
        median(rounds.iter().map(|r| r[1])),
    );
    let result = format!("{gain:.1} times lock-step ({rate:.0} a second)");
    Ok(vec![(
        "Guesses sent 32 at a time".into(),
        result,
        "at least 8",
    )])
}

/// How the cost of a reply grows from 1,000 active players to 10,000, against how the floor's does.
pub fn crowd(plan: &Plan) -> Result<Vec<Row>> {
    let (few, many) = (1000 / plan.shrink, 10_000 / plan.shrink);
    let rivals = [Kind::Floor, Kind::Hangman(None)]
        .map(|kind| [(kind, few), (kind, many)])
        .concat();
    let rounds = interleaved(plan.rounds.div_ceil(2), rivals.len(), |rival| {
        cost(plan, &Contender::start(rivals[rival].0)?, rivals[rival].1)
    })?;
    let growth = |round: &Vec<f64>, kind: usize| round[kind * 2 + 1] / round[kind * 2];
    let result = format!(
        "{:.2} times the floor's growth (which is {:.2})",
        median(
            rounds
                .iter()
                .map(|round| growth(round, 1) / growth(round, 0))
        ),
        median(rounds.iter().map(|round| growth(round, 0))),
    );
    Ok(vec![(
        format!("CPU per reply, {many} active players against {few}"),
        result,
        "at most 1.2",
    )])
}

/// The cost of a reply on a list of a million words, against a list of a hundred.
pub fn long_list(plan: &Plan) -> Result<Vec<Row>> {
    let many = 1_000_000 / plan.shrink;
    let server_with = |count| Contender::start(Kind::Hangman(Some(random_words(count)?.path())));
    let servers = [server_with(100)?, server_with(many)?];
    let rounds = interleaved(plan.rounds, 2, |rival| cost(plan, &servers[rival], PLAYERS))?;
    let result = format!(
        "{:.2} times",
        median(rounds.iter().map(|round| round[1] / round[0]))
    );
    Ok(vec![(
        format!("CPU per reply, a list of {many} against 100"),
        result,
        "at most 1.1",
    )])
}

/// The processor time and the memory to start on a million words, against a tenth as many.
pub fn loading(plan: &Plan) -> Result<Vec<Row>> {
    let many = 1_000_000 / plan.shrink;
    let files = [random_words(many / 10)?, random_words(many)?];
    let row = |what: &str, unit: &str, read: fn(&Contender) -> Result<f64>| {
        let rounds = interleaved(plan.rounds.div_ceil(8), 2, |rival| {
            read(&Contender::start(Kind::Hangman(Some(files[rival].path())))?)
        })?;
        let ratio = median(rounds.iter().map(|round| round[1] / round[0]));
        let millions = median(rounds.iter().map(|round| round[1])) / 1e6;
        let result = format!("{ratio:.1} times ({millions:.1} {unit})");
        anyhow::Ok((
            format!("{what} a list of {many} against {}", many / 10),
            result,
            "about 10, or less",
        ))
    };
    Ok(vec![
        row("CPU to load", "s", Contender::cpu)?,
        row("Memory with", "MB", Contender::resident)?,
    ])
}

/// What one flooding client adds to the slowest round trips of a hundred others.
pub fn flood(plan: &Plan) -> Result<Vec<Row>> {
    let server = Contender::start(Kind::Hangman(None))?;
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let played = round(plan, &server, 100, [Style::LockStep, Style::Flooded][rival])?;
        ensure!(
            rival == 0 || played.flooder_replies > 0,
            "the flooder was not served"
        );
        Ok(percentile(played.round_trips_ms, 99))
    })?;
    let (added, calm) = (
        median(rounds.iter().map(|r| r[1] - r[0])),
        median(rounds.iter().map(|r| r[0])),
    );
    let result = format!("{added:+.2} ms (on {calm:.2} ms)");
    Ok(vec![(
        "99th-percentile round trip of 100 players in a flood".into(),
        result,
        "at most +2 ms",
    )])
}

/// A file of `count` words of ten random letters, the same on every run.
fn random_words(count: usize) -> Result<NamedTempFile> {
    let mut rng = StdRng::seed_from_u64(1);
    word_file((0..count).map(|_| (0..10).map(|_| rng.random_range('a'..='z')).collect()))
}

/// A word file that is deleted when dropped.
pub fn word_file(words: impl IntoIterator<Item = String>) -> Result<NamedTempFile> {
    let mut file = BufWriter::new(NamedTempFile::new()?);
    words
        .into_iter()
        .try_for_each(|word| writeln!(file, "{word}"))?;
    Ok(file.into_inner()?)
}
