//! Rooms under load: starting a round, and months of coming and going in a minute.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::speed::word_file;
use crate::linux::clients::players;
use crate::linux::contender::{Contender, Kind};
use crate::linux::{Plan, Row, interleaved, median};

const GUESS: &str = "Please enter your guess:";
const WAITING: &str = "Waiting for the next round";
const CHURN_TIME_LIMIT: Duration = Duration::from_secs(300);

/// A player who reads replies line by line.
struct Visitor(BufReader<TcpStream>);

impl Visitor {
    /// Connects, and reads the greeting.
    fn arrive(server: &Contender) -> Result<Self> {
        let mut visitor = Self(BufReader::new(players::connect(server)?));
        visitor.read_to(GUESS)?;
        Ok(visitor)
    }

    /// Sends `line`, and reads to the line that holds `wanted`.
    fn ask(&mut self, line: &str, wanted: &str) -> Result<String> {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes())?;
        self.read_to(wanted)
    }

    /// Reads to the line that holds `wanted`, and returns that line.
    fn read_to(&mut self, wanted: &str) -> Result<String> {
        let mut line = String::new();
        while !line.contains(wanted) {
            line.clear();
            ensure!(
                self.0.read_line(&mut line)? > 0,
                "the server closed a connection"
            );
        }
        Ok(line.trim_end().into())
    }
}

/// A room of `size` members, the host first.
fn room(server: &Contender, size: usize) -> Result<Vec<Visitor>> {
    let mut members = (0..size)
        .map(|_| Visitor::arrive(server))
        .collect::<Result<Vec<_>>>()?;
    let join = members[0].ask("/room", "/join")?;
    members[1..]
        .iter_mut()
        .try_for_each(|guest| guest.ask(&join, WAITING).map(drop))?;
    Ok(members)
}

/// Starts a round, and waits until everyone has their board.
fn start(members: &mut [Visitor]) -> Result<()> {
    members[0].ask("/start", GUESS)?;
    members[1..]
        .iter_mut()
        .try_for_each(|guest| guest.read_to(GUESS).map(drop))
}

/// Has everyone solve the round, and reads the results to their last line.
fn finish(members: &mut [Visitor]) -> Result<()> {
    members
        .iter_mut()
        .try_for_each(|member| member.ask("hello", WAITING).map(drop))?;
    let last = format!("[room] {}. ", members.len());
    members
        .iter_mut()
        .try_for_each(|member| member.read_to(&last).map(drop))
}

/// The processor time to start a round in a full room, against a room a tenth of the size.
pub fn starting_a_round(plan: &Plan) -> Result<Vec<Row>> {
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::Hangman(Some(words.path())))?;
    let mut rooms = [room(&server, 20)?, room(&server, 200)?];
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let before = server.cpu()?;
        start(&mut rooms[rival])?;
        let cost = server.cpu()? - before;
        finish(&mut rooms[rival]).map(|()| cost)
    })?;
    let (ratio, cost) = (
        median(rounds.iter().map(|r| r[1] / r[0])),
        median(rounds.iter().map(|r| r[1])),
    );
    let result = format!("{ratio:.1} times ({:.2} ms)", cost / 1e3);
    Ok(vec![(
        "CPU to start a round, a room of 200 against 20".into(),
        result,
        "at most 12",
    )])
}

/// Descriptors and memory over many connections. A fifth race, and half drop without a goodbye.
pub fn churn(plan: &Plan) -> Result<Vec<Row>> {
    const WAVE: usize = 50;
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::Hangman(Some(words.path())))?;
    let (total, began) = (200_000 / plan.shrink, Instant::now());
    let (descriptors, mut megabytes) = (server.descriptors()?, Vec::new());
    for wave in 1..=total / WAVE {
        ensure!(
            began.elapsed() < CHURN_TIME_LIMIT,
            "the churn is taking too long"
        );
        let mut visitors = room(&server, WAVE / 5)?;
        start(&mut visitors)?;
        // Every other room is abandoned in mid-round.
        if wave % 2 == 0 {
            finish(&mut visitors)?;
        }
        while visitors.len() < WAVE {
            let mut visitor = Visitor::arrive(&server)?;
            visitor.ask("e", GUESS)?;
            visitors.push(visitor);
        }
        visitors
            .iter_mut()
            .step_by(2)
            .try_for_each(|visitor| visitor.ask("/quit", "Goodbye").map(drop))?;
        if wave % (total / WAVE / 4) == 0 {
            megabytes.push(format!("{:.2}", server.resident()? / 1e6));
        }
    }
    let after = server.descriptors()?;
    Ok(vec![
        (
            format!("Descriptors, over {total} connections"),
            format!("{descriptors} before, {after} after"),
            "the same",
        ),
        (
            "Memory after each quarter of them".into(),
            format!("{} MB", megabytes.join(", ")),
            "levels off",
        ),
    ])
}
