//! Months of coming and going, in a minute.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::rooms::{finish, room, start};
use super::word_file;
use crate::linux::clients::visitor::{GUESS, Visitor};
use crate::linux::contender::{Contender, Kind, Setup};
use crate::linux::{Plan, Row};

const CONNECTIONS: usize = 200_000;
/// They come this many at a time.
const WAVE: usize = 50;
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Runs `wave`, with its number, until all the connections have been made. Returns the server's
/// memory after each quarter of them.
fn memory_by_quarter(
    plan: &Plan,
    server: &Contender,
    wave: impl Fn(usize) -> Result<()>,
) -> Result<String> {
    let waves = CONNECTIONS / plan.shrink / WAVE;
    let began = Instant::now();
    let mut megabytes = Vec::new();
    for number in 1..=waves {
        ensure!(began.elapsed() < TIME_LIMIT, "the churn is taking too long");
        wave(number)?;
        if number % (waves / 4) == 0 {
            megabytes.push(format!("{:.1}", server.resident()? / 1e6));
        }
    }
    Ok(format!("{} MB", megabytes.join(", ")))
}

/// Descriptors and memory when nothing is kept. A fifth race, and half drop without a goodbye.
pub fn passing(plan: &Plan) -> Result<Vec<Row>> {
    let words = word_file(["hello".into()])?;
    let server = Contender::start(Kind::on_words(words.path()))?;
    let before = server.descriptors()?;
    let memory = memory_by_quarter(plan, &server, |number| {
        let mut visitors = room(&server, WAVE / 5)?;
        start(&mut visitors)?;
        // Every other room is abandoned in mid-round.
        if number % 2 == 0 {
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
            .try_for_each(|visitor| visitor.ask("/quit", "Goodbye").map(drop))
    })?;
    Ok(vec![
        (
            format!(
                "Descriptors, over {} connections",
                CONNECTIONS / plan.shrink
            ),
            format!("{before} before, {} after", server.descriptors()?),
            "the same",
        ),
        (
            "Memory after each quarter of them".into(),
            memory,
            "levels off",
        ),
    ])
}

/// Memory when every connection takes a token and vanishes, and when some leave a class and its list.
///
/// A class's list is 50 entries of 500 bytes.
pub fn kept(plan: &Plan) -> Result<Vec<Row>> {
    const ENTRIES: usize = 50;
    let entry = |number| format!("\n/add {}|word {number}", "clue ".repeat(100));
    let class = format!("/class{}", (0..ENTRIES).map(entry).collect::<String>());
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let state = folder.path().join("state");
    let row = |(what, classes_in_wave, state): (&str, usize, _)| {
        let server = Contender::start(Kind::Hangman(Setup {
            state,
            ..Setup::default()
        }))?;
        let visit = |place| {
            let mut visitor = Visitor::arrive(&server)?;
            visitor.ask("e\n/resume", "/resume ")?;
            if place < classes_in_wave {
                visitor.ask(&class, &format!("{ENTRIES} entries"))?;
            }
            Ok(())
        };
        let memory = memory_by_quarter(plan, &server, |_| (0..WAVE).try_for_each(visit))?;
        Ok((what.into(), memory, "levels off"))
    };
    [
        ("The same, if each takes a token", 0, None),
        (
            "And one in ten opens a class and adds a list",
            WAVE / 10,
            None,
        ),
        ("And with `--state`", WAVE / 10, Some(&*state)),
    ]
    .into_iter()
    .map(row)
    .collect()
}
