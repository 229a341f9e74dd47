//! What homework costs: every attempt waits for the disk.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use rusqlite::Connection;

use super::folder_on_disk;
use crate::linux::clients::homework::{Homework, WORDS};
use crate::linux::clients::pages::Pages;
use crate::linux::clients::visitor::Visitor;
use crate::linux::contender::{Contender, Kind, Setup};
use crate::linux::{Plan, Row, interleaved, median, percentile};

pub const PUPILS: usize = 200;

/// The commits a second of a loop that changes one row at a time, as durably as the server does.
fn bare_commits(path: &Path, length: Duration) -> Result<f64> {
    let database = Connection::open(path)?;
    database.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
         CREATE TABLE IF NOT EXISTS marks (pupil INTEGER PRIMARY KEY, mark BLOB)",
    )?;
    let mut statement = database.prepare("REPLACE INTO marks VALUES (?, randomblob(200))")?;
    let start = Instant::now();
    let mut commits = 0;
    while start.elapsed() < length {
        commits += statement.execute([(commits % PUPILS) as i64])?;
    }
    Ok(commits as f64 / start.elapsed().as_secs_f64())
}

/// The attempts a second from 200 pupils, against the bare loop.
///
/// Each spells 20 words over TCP, and waits for every reply. An attempt is two lines, `/start` and the word,
/// and both are committed. The bare loop replaces one row a commit, with the same journal and syncing.
pub fn attempts(plan: &Plan) -> Result<Vec<Row>> {
    let folder = folder_on_disk()?;
    let server = Contender::start(Kind::on_state(&folder.path().join("state")))?;
    let rounds = interleaved(plan.rounds.div_ceil(4), 2, |rival| match rival {
        0 => bare_commits(&folder.path().join("bare"), plan.round_length * 4),
        _ => Homework::set(&server, PUPILS / plan.shrink)?.work(WORDS),
    })?;
    let ratio = median(rounds.iter().map(|r| r[1] / r[0]));
    let rate = median(rounds.iter().map(|r| r[1]));
    let older_state = folder.path().join("older");
    let older = |program| {
        Contender::start(Kind::Hangman(Setup {
            state: Some(&older_state),
            program: Some(program),
            ..Setup::default()
        }))
    };
    let program = std::env::var_os("OLDER_BUILD");
    let older = program
        .as_ref()
        .map(|path| older(path.as_ref()))
        .transpose()?;
    Ok(vec![
        (
            "Attempts a second, 200 pupils against bare SQLite commits".into(),
            format!("{ratio:.2} times ({rate:.0})"),
            "at least 0.5",
        ),
        (
            "Attempts a second on SQLite, against the older build".into(),
            against_older(plan, &server, older)?,
            "at least 1",
        ),
    ])
}

/// The attempts a second on `server` against those on the `older` one, if there is one, in words.
pub fn against_older(plan: &Plan, server: &Contender, older: Option<Contender>) -> Result<String> {
    let Some(older) = older else {
        return Ok("OLDER_BUILD is not set".into());
    };
    let work =
        |rival: usize| Homework::set([&older, server][rival], PUPILS / plan.shrink)?.work(WORDS);
    let rounds = interleaved(plan.rounds.div_ceil(6), 2, work)?;
    let ratio = median(rounds.iter().map(|r| r[1] / r[0]));
    Ok(format!(
        "{ratio:.2} times ({:.0})",
        median(rounds.iter().map(|r| r[1]))
    ))
}

/// What that load adds to the slowest round trips of a class.
pub fn class_beside(plan: &Plan) -> Result<Vec<Row>> {
    let folder = folder_on_disk()?;
    let state = folder.path().join("state");
    let server = Contender::start(Kind::Hangman(Setup {
        is_web: true,
        words: None,
        state: Some(&state),
        ..Setup::default()
    }))?;
    let mut pages = Pages::new(&server, plan.round_length / 10);
    pages.add_class(31)?;
    let rounds = interleaved(plan.rounds.div_ceil(2), 2, |rival| {
        let mut homework = Homework::set(&server, PUPILS / plan.shrink)?;
        // The replies that waited meanwhile are not counted.
        pages.play(plan.round_length * 2)?;
        std::thread::scope(|scope| {
            let load = scope.spawn(move || match rival {
                0 => {
                    std::thread::sleep(plan.round_length * 4);
                    Ok(())
                }
                _ => {
                    // It shares a core with the class's pages, whose own waits are not the server's.
                    rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19)?;
                    homework.work(WORDS).map(drop)
                }
            });
            let mut trips = pages.play(plan.round_length)?.round_trips_ms;
            while !load.is_finished() {
                trips.extend(pages.play(plan.round_length)?.round_trips_ms);
            }
            load.join().map_err(|_| anyhow!("the load failed"))??;
            Ok(percentile(trips, 99))
        })
    })?;
    let added = median(rounds.iter().map(|r| r[1] - r[0]));
    let without = median(rounds.iter().map(|r| r[0]));
    Ok(vec![(
        "99th-percentile round trip of a class beside that load".into(),
        format!("{added:+.2} ms (on {without:.2} ms)"),
        "at most +2 ms",
    )])
}

/// Has `teacher` ask for reports until it `is_over`. Returns how many they got.
fn ask_for_reports(teacher: &mut Visitor, is_over: &AtomicBool) -> Result<usize> {
    // It shares a core with the pupils, whose own waits are not the server's.
    rustix::process::setpriority_process(Some(rustix::thread::gettid()), 19)?;
    let mut reports = 0;
    while !is_over.load(Ordering::Relaxed) {
        let reply = teacher.ask("/report", r#""type":"reply""#)?;
        reports += usize::from(reply.contains(r#""event":"report""#));
    }
    Ok(reports)
}

/// The time for an attempt while 20 clients ask for reports of 200 pupils by 200 words, against without them.
///
/// The pupils answer one after another, 10 ms apart.
pub fn beside_reports(plan: &Plan) -> Result<Vec<Row>> {
    let folder = folder_on_disk()?;
    let server = Contender::start(Kind::on_state(&folder.path().join("state")))?;
    let size = PUPILS / plan.shrink;
    let mut large = Homework::of_length(&server, size, size)?;
    large.work(size)?;
    let way_back = large.teacher.ask_for_command("/resume", "/resume")?;
    let arrive = |_| {
        let mut teacher = Visitor::arrive(&server)?;
        teacher
            .ask(&format!("/json\n{way_back}"), "resumed")
            .map(|_| teacher)
    };
    let mut teachers = (0..20).map(arrive).collect::<Result<Vec<_>>>()?;
    let rounds = interleaved(plan.rounds.div_ceil(4), 2, |rival| {
        let mut homework = Homework::set(&server, size)?;
        let is_over = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let asking = teachers.iter_mut().take(20 * rival);
            let asking = Vec::from_iter(
                asking.map(|client| scope.spawn(|| ask_for_reports(client, &is_over))),
            );
            let times = homework.answer_in_turn(Duration::from_millis(10));
            is_over.store(true, Ordering::Relaxed);
            let mut reports = 0;
            for teacher in asking {
                reports += teacher.join().map_err(|_| anyhow!("the load failed"))??;
            }
            let times = times?;
            ensure!(
                rival == 0 || reports > 0 || plan.rounds == 1,
                "no report was made"
            );
            Ok([
                times.iter().sum::<f64>() / times.len() as f64,
                percentile(times, 95),
            ])
        })
    })?;
    let row = |(at, what): (usize, &str)| {
        let ratio = median(rounds.iter().map(|round| round[1][at] / round[0][at]));
        let value = median(rounds.iter().map(|round| round[1][at]));
        (
            format!("An attempt's {what} beside 20 who ask for reports"),
            format!("{ratio:.2} times ({value:.2} ms)"),
            "at most 3",
        )
    };
    Ok(["mean time", "95th percentile"]
        .into_iter()
        .enumerate()
        .map(row)
        .collect())
}
