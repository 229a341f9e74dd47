//! What a player takes of memory, and a reply of system calls.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};

use crate::linux::clients::players::{Players, Style};
use crate::linux::contender::{Contender, Kind, is_installed};
use crate::linux::{Plan, Row};

/// Growth in resident memory for each player who is five lines into their session.
pub fn memory_per_player(plan: &Plan) -> Result<Vec<Row>> {
    let count = 10_000 / plan.shrink;
    let row = |(kind, target): (Kind, _)| {
        let what = format!("Memory per player, {count} in mid-game: {}", kind.name());
        if !kind.is_available() {
            return Ok((what, "not installed".into(), target));
        }
        let server = Contender::start(kind)?;
        Players::connect(&server, 1)?.step()?;
        let before = server.resident()?;
        let mut players = Players::connect(&server, count)?;
        (0..5).try_for_each(|_| players.step())?;
        Ok((
            what,
            format!("{:.0} bytes", (server.resident()? - before) / count as f64),
            target,
        ))
    };
    [
        (Kind::of_transport(false), "at most 1,700"),
        (Kind::of_transport(true), "at most 2,200"),
        (Kind::Redis, ""),
        (Kind::Memcached, ""),
    ]
    .into_iter()
    .map(row)
    .collect()
}

/// The system calls for each reply, as strace counts them.
///
/// Beside a read and a write, there is only the shared `epoll_wait`.
pub fn system_calls(plan: &Plan) -> Result<Vec<Row>> {
    let row = |result: String| {
        Ok(vec![(
            "System calls per reply".into(),
            result,
            "1 read, 1 write, polls",
        )])
    };
    if !is_installed("strace") {
        return row("strace is not installed".into());
    }
    let server = Contender::start(Kind::of_transport(false))?;
    let mut players = Players::connect(&server, 256)?;
    let mut strace = Command::new("strace");
    strace.args([
        "-f",
        "-c",
        "-U",
        "name,calls",
        "-p",
        &server.id().to_string(),
    ]);
    let mut strace = strace.stderr(Stdio::piped()).spawn()?;
    let mut report = BufReader::new(strace.stderr.take().context("no pipe")?).lines();
    if !report
        .next()
        .context("strace said nothing")??
        .contains("attached")
    {
        strace.wait()?;
        return row("strace may not attach".into());
    }
    let played = players.play(Style::LockStep, plan.round_length * 8);
    kill_process(Pid::from_child(&strace), Signal::INT)?;
    let report: Vec<String> = report.collect::<Result<_, _>>()?;
    strace.wait()?;

    let replies = played?.replies as f64;
    let calls = |names: &[&str]| {
        let count = |line: &String| {
            let (name, calls) = line.split_once(' ')?;
            calls
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|_| names.contains(&name))
        };
        report.iter().filter_map(count).sum::<f64>() / replies
    };
    let reads = calls(&["read", "recvfrom"]);
    let writes = calls(&["write", "sendto"]);
    row(format!(
        "{reads:.2} reads, {writes:.2} writes, {:.3} others",
        calls(&["total"]) - reads - writes
    ))
}
