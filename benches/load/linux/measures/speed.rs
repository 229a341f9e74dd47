//! What a reply costs, and how that holds up.

use anyhow::Result;

use super::word_file;
use crate::linux::clients::players::{Players, Style};
use crate::linux::contender::{Contender, Kind, Setup};
use crate::linux::{Plan, Row, interleaved, median};

pub const PLAYERS: usize = 256;

/// The server's microseconds for each reply in a round of lock-step play by `count` players.
pub fn cost(plan: &Plan, server: &Contender, count: usize) -> Result<f64> {
    let mut players = Players::connect(server, count)?;
    Ok(players
        .warm_up_and_play(Style::LockStep, plan.round_length)?
        .cost())
}

/// Processor time for each reply, against the floor's in the same round. The ratio moves with the
/// machine, so it has no target.
///
/// Each player waits for a reply before the next guess, and connecting is not counted. The WebSocket's
/// replies are JSON.
pub fn cpu_per_reply(plan: &Plan) -> Result<Vec<Row>> {
    let rivals = [
        Kind::Floor,
        Kind::of_transport(false),
        Kind::of_transport(true),
        Kind::Redis,
        Kind::Memcached,
    ];
    let rounds = interleaved(plan.rounds * 2 - 1, rivals.len(), |rival| {
        match rivals[rival] {
            kind if kind.is_available() => cost(plan, &Contender::start(kind)?, PLAYERS),
            _ => Ok(f64::NAN),
        }
    })?;
    let ratio =
        |over: usize, under: usize| median(rounds.iter().map(|round| round[over] / round[under]));
    let row = |(rival, kind): (usize, Kind)| {
        let microseconds = median(rounds.iter().map(|round| round[rival]));
        let result = if kind.is_available() {
            format!(
                "{:.2} times the floor ({microseconds:.2} µs)",
                ratio(rival, 0)
            )
        } else {
            "not installed".into()
        };
        (
            format!("CPU per reply, {PLAYERS} players: {}", kind.name()),
            result,
            "",
        )
    };
    let mut rows: Vec<_> = rivals.into_iter().enumerate().map(row).collect();
    if Kind::Redis.is_available() {
        rows.push((
            "CPU per reply, TCP against Redis".into(),
            format!("{:.2} times", ratio(1, 3)),
            "",
        ));
    }
    Ok(rows)
}

/// Processor time for each reply, against that of the build that `OLDER_BUILD` names.
pub fn against_older_build(plan: &Plan) -> Result<Vec<Row>> {
    let older = std::env::var_os("OLDER_BUILD");
    let row = |is_web| {
        let result = match &older {
            None => "OLDER_BUILD is not set".into(),
            Some(older) => {
                let rounds = interleaved(plan.rounds * 2 - 1, 2, |rival| {
                    let program = [Some(older.as_ref()), None][rival];
                    let setup = Setup {
                        is_web,
                        program,
                        ..Setup::default()
                    };
                    cost(plan, &Contender::start(Kind::Hangman(setup))?, PLAYERS)
                })?;
                format!(
                    "{:.2} times",
                    median(rounds.iter().map(|round| round[1] / round[0]))
                )
            }
        };
        let transport = Kind::of_transport(is_web).name();
        Ok((
            format!("CPU per reply against the older build: {transport}"),
            result,
            "at most 1.05",
        ))
    };
    [false, true].into_iter().map(row).collect()
}

/// The rate of guesses sent 32 at a time, against one at a time.
pub fn batches(plan: &Plan) -> Result<Vec<Row>> {
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::on_words(words.path()))?;
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let style = Style::Scripted([1, 32][rival]);
        let played =
            Players::connect(&server, PLAYERS)?.warm_up_and_play(style, plan.round_length)?;
        Ok(played.replies as f64 / played.seconds)
    })?;
    let gain = median(rounds.iter().map(|r| r[1] / r[0]));
    let rate = median(rounds.iter().map(|r| r[1]));
    let result = format!("{gain:.1} times lock-step ({rate:.0} a second)");
    Ok(vec![(
        "Guesses sent 32 at a time".into(),
        result,
        "at least 8",
    )])
}

/// How the cost of a reply grows from 1,000 active players to 10,000, against how the floor's does.
pub fn crowd(plan: &Plan) -> Result<Vec<Row>> {
    let few = 1000 / plan.shrink;
    let many = 10_000 / plan.shrink;
    let rivals = [Kind::Floor, Kind::of_transport(false)]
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
