//! Rooms and classes under load.

use std::time::Duration;

use anyhow::Result;

use super::word_file;
use crate::linux::clients::pages::{self, Pages};
use crate::linux::clients::visitor::{GUESS, Visitor, WAITING};
use crate::linux::contender::{Contender, Kind, Setup};
use crate::linux::{Plan, Row, interleaved, median, percentile};

/// The mean time that a pupil thinks before a guess.
const HUMAN_PACE: Duration = Duration::from_secs(3);

/// A room of `size` members, the host first.
pub fn room(server: &Contender, size: usize) -> Result<Vec<Visitor>> {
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
pub fn start(members: &mut [Visitor]) -> Result<()> {
    members[0].ask("/start", GUESS)?;
    members[1..]
        .iter_mut()
        .try_for_each(|guest| guest.read_to(GUESS).map(drop))
}

/// Has everyone solve the round, and reads the results to their last line.
pub fn finish(members: &mut [Visitor]) -> Result<()> {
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
    let server = Contender::start(Kind::on_words(words.path()))?;
    let mut rooms = [room(&server, 20)?, room(&server, 200)?];
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let before = server.cpu()?;
        start(&mut rooms[rival])?;
        let cost = server.cpu()? - before;
        finish(&mut rooms[rival]).map(|()| cost)
    })?;
    let ratio = median(rounds.iter().map(|r| r[1] / r[0]));
    let cost = median(rounds.iter().map(|r| r[1]));
    let result = format!("{ratio:.1} times ({:.2} ms)", cost / 1e3);
    Ok(vec![(
        "CPU to start a round, a room of 200 against 20".into(),
        result,
        "at most 12",
    )])
}

/// The cost of a guess in a full class whose teacher watches, against that of a guess alone.
///
/// 199 pupils and their teacher play over WebSockets without a pause, against 200 who play alone.
pub fn watched_class(plan: &Plan) -> Result<Vec<Row>> {
    const SIZE: usize = 200;
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let server = Contender::start(Kind::of_transport(true))?;
        let mut pages = Pages::new(&server, Duration::ZERO);
        [Pages::add_solos, Pages::add_class][rival](&mut pages, SIZE)?;
        pages.play(plan.round_length)?;
        // Long enough for the teacher to be shown the class more than once.
        Ok(pages.play(plan.round_length * 3)?.cost())
    })?;
    let ratio = median(rounds.iter().map(|r| r[1] / r[0]));
    let cost = median(rounds.iter().map(|r| r[1]));
    Ok(vec![(
        format!("CPU per guess, a watched class of {SIZE} against alone"),
        format!("{ratio:.2} times ({cost:.2} µs)"),
        "at most 1.3",
    )])
}

/// What a pupil is sent for one move on a shared board, in a full class against a small one.
pub fn bytes_per_move(_: &Plan) -> Result<Vec<Row>> {
    let server = Contender::start(Kind::of_transport(true))?;
    let small = pages::bytes_per_move(&server, 9)?;
    let full = pages::bytes_per_move(&server, 199)?;
    Ok(vec![(
        "Sent to a pupil for a move, 199 taking turns against 9".into(),
        format!("{:.2} times ({full} bytes)", full as f64 / small as f64),
        "under 2,000 bytes",
    )])
}

/// What `--state` costs a server with many classes that play at a human pace.
///
/// They play over WebSockets, with a mean of 3 s between a pupil's guesses. A guess costs more at this pace,
/// as few share a wake-up. It is the noisiest ratio.
pub fn stored_classes(plan: &Plan) -> Result<Vec<Row>> {
    let classes = 300 / plan.shrink;
    let pace = HUMAN_PACE / plan.shrink as u32;
    let rounds = interleaved(plan.rounds.div_ceil(9), 2, |rival| {
        let folder = super::folder_on_disk()?;
        let state = folder.path().join("state");
        let state = [None, Some(&*state)][rival];
        let server = Contender::start(Kind::Hangman(Setup {
            is_web: true,
            words: None,
            state,
            ..Setup::default()
        }))?;
        // A quick start spreads the classes over all the stages of a round.
        let mut pages = Pages::new(&server, pace / 15);
        (0..classes).try_for_each(|_| pages.add_class(31))?;
        pages.play(pace * 2)?;
        pages.pace = pace;
        pages.play(pace)?;
        let played = pages.play(pace * 3)?;
        Ok((played.cost(), percentile(played.round_trips_ms, 99)))
    })?;
    let middle = |of: fn(&Vec<(f64, f64)>) -> f64| median(rounds.iter().map(of));
    let ratio = middle(|r| r[1].0 / r[0].0);
    let cost = middle(|r| r[0].0);
    let added = middle(|r| r[1].1 - r[0].1);
    let without = middle(|r| r[0].1);
    Ok(vec![
        (
            format!("CPU, {classes} classes of 30 with `--state` against without"),
            format!("{ratio:.2} times (on {cost:.1} µs a guess)"),
            "at most 1.2",
        ),
        (
            "Their 99th-percentile round trip".into(),
            format!("{added:+.2} ms (on {without:.2} ms)"),
            "at most +2 ms",
        ),
    ])
}
