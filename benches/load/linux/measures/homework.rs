//! What homework costs: every attempt waits for the disk.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use rusqlite::Connection;

use super::folder_on_disk;
use crate::linux::clients::pages::Pages;
use crate::linux::clients::visitor::{Visitor, WAITING};
use crate::linux::contender::{Contender, Kind, Setup};
use crate::linux::{Plan, Row, interleaved, median, percentile};

pub const PUPILS: usize = 200;
pub const WORDS: usize = 20;
const SPELL_IT: &str = "Spell it:";

/// Homework whose pupils all work at once.
pub struct Homework {
    teacher: Visitor,
    pupils: Vec<Visitor>,
    words_done: usize,
}

/// The word at `place` in the homework.
fn word(place: usize) -> String {
    format!("word{}", char::from(b'a' + place as u8))
}

impl Homework {
    /// Sets it on `server`, and has so many `pupils` join.
    pub fn set(server: &Contender, pupils: usize) -> Result<Self> {
        let mut teacher = Visitor::arrive(server)?;
        let join = teacher.ask_for_command("/homework", "/join")?;
        teacher.read_to(WAITING)?;
        for place in 0..WORDS {
            teacher.ask(&format!("/add A clue|{}", word(place)), WAITING)?;
        }
        let arrive = |number| {
            let mut pupil = Visitor::arrive(server)?;
            pupil
                .send(&format!("/name Pupil {number}\n{join}"))
                .map(|()| pupil)
        };
        let mut pupils = (0..pupils).map(arrive).collect::<Result<Vec<_>>>()?;
        pupils
            .iter_mut()
            .try_for_each(|pupil| pupil.read_to(WAITING).map(drop))?;
        Ok(Self {
            teacher,
            pupils,
            words_done: 0,
        })
    }

    /// Has every pupil send `line`, and then read to `wanted`.
    fn all_ask(&mut self, line: &str, wanted: &str) -> Result<()> {
        self.pupils
            .iter_mut()
            .try_for_each(|pupil| pupil.send(line))?;
        self.pupils
            .iter_mut()
            .try_for_each(|pupil| pupil.read_to(wanted).map(drop))
    }

    /// Has everyone deal and spell so many more `words`. Returns the attempts a second.
    pub fn work(&mut self, words: usize) -> Result<f64> {
        let start = Instant::now();
        for _ in 0..words {
            self.all_ask("/start", SPELL_IT)?;
            self.all_ask(&word(self.words_done), "spelt right")?;
            self.words_done += 1;
        }
        Ok((words * self.pupils.len()) as f64 / start.elapsed().as_secs_f64())
    }
}

/// The commits a second of a loop that changes one row at a time, as durably as the server does.
fn bare_commits(path: &Path, length: Duration) -> Result<f64> {
    let database = Connection::open(path)?;
    database.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
         CREATE TABLE IF NOT EXISTS marks (pupil INTEGER PRIMARY KEY, mark BLOB)",
    )?;
    let mut statement = database.prepare("REPLACE INTO marks VALUES (?, randomblob(200))")?;
    let (start, mut commits) = (Instant::now(), 0);
    while start.elapsed() < length {
        commits += statement.execute([(commits % PUPILS) as i64])?;
    }
    Ok(commits as f64 / start.elapsed().as_secs_f64())
}

/// The attempts a second from 200 pupils, against the bare loop.
pub fn attempts(plan: &Plan) -> Result<Vec<Row>> {
    let folder = folder_on_disk()?;
    let server = Contender::start(Kind::on_state(&folder.path().join("state")))?;
    let rounds = interleaved(plan.rounds.div_ceil(4), 2, |rival| match rival {
        0 => bare_commits(&folder.path().join("bare"), plan.round_length * 4),
        _ => Homework::set(&server, PUPILS / plan.shrink)?.work(WORDS),
    })?;
    let (ratio, rate) = (
        median(rounds.iter().map(|r| r[1] / r[0])),
        median(rounds.iter().map(|r| r[1])),
    );
    Ok(vec![(
        "Attempts a second, 200 pupils against bare SQLite commits".into(),
        format!("{ratio:.2} times ({rate:.0})"),
        "at least 0.5",
    )])
}

/// Makes a state file at `path` with so many `pupils`: one finished homework, and copies of its rows.
fn fill(path: &Path, pupils: usize) -> Result<()> {
    let server = Contender::start(Kind::on_state(path))?;
    Homework::set(&server, PUPILS)?.work(WORDS)?;
    server.stop()?;
    let copies = pupils / PUPILS - 1;
    Ok(Connection::open(path)?.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000; BEGIN;
         CREATE TEMP TABLE copies AS WITH RECURSIVE n(copy) AS
             (SELECT 1 UNION ALL SELECT copy + 1 FROM n WHERE copy < {copies}) SELECT copy FROM n;
         CREATE TEMP TABLE first AS SELECT max(id) AS id FROM holders;
         INSERT INTO holders SELECT id + copy, is_long_term, used_at, clock, casual_bytes
             FROM copies CROSS JOIN holders WHERE id IN first;
         INSERT INTO records SELECT holder + copy, part, checksum, padding, data
             FROM copies CROSS JOIN records WHERE holder IN first;
         INSERT INTO keys SELECT hex(randomblob(13)), is_token, holder + copy, part
             FROM copies CROSS JOIN keys WHERE holder IN first;
         COMMIT"
    ))?)
}

/// The milliseconds that it takes `visitor` to send `line` and read to `wanted`.
fn time(visitor: &mut Visitor, line: &str, wanted: &str) -> Result<f64> {
    let start = Instant::now();
    visitor.ask(line, wanted)?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

/// The time for an attempt and for a report, with a million pupils stored against 10,000.
pub fn many_pupils(plan: &Plan) -> Result<Vec<Row>> {
    let sizes = [10_000, 1_000_000].map(|pupils| (pupils / plan.shrink.pow(2)).max(2 * PUPILS));
    let folder = folder_on_disk()?;
    let serve = |rival: usize| {
        let path = folder.path().join(rival.to_string());
        fill(&path, sizes[rival])?;
        Contender::start(Kind::on_state(&path))
    };
    let servers = [serve(0)?, serve(1)?];
    let rounds = interleaved(plan.rounds.div_ceil(2), 2, |rival| {
        let mut homework = Homework::set(&servers[rival], PUPILS / plan.shrink)?;
        homework.work(WORDS / 2)?;
        homework.all_ask("/start", SPELL_IT)?;
        let attempt = |pupil: &mut Visitor| time(pupil, &word(WORDS / 2), "spelt right");
        let attempts = homework
            .pupils
            .iter_mut()
            .map(attempt)
            .collect::<Result<Vec<_>>>()?;
        Ok([
            median(attempts),
            time(&mut homework.teacher, "/report", WAITING)?,
        ])
    })?;
    let row = |(at, what): (usize, &str)| {
        let ratio = median(rounds.iter().map(|round| round[1][at] / round[0][at]));
        let value = median(rounds.iter().map(|round| round[1][at]));
        (
            format!(
                "Time for {what}, {} pupils stored against {}",
                sizes[1], sizes[0]
            ),
            format!("{ratio:.2} times ({value:.2} ms)"),
            "at most 1.3",
        )
    };
    Ok(["an attempt", "a report"]
        .into_iter()
        .enumerate()
        .map(row)
        .collect())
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
    let (added, without) = (
        median(rounds.iter().map(|r| r[1] - r[0])),
        median(rounds.iter().map(|r| r[0])),
    );
    Ok(vec![(
        "99th-percentile round trip of a class beside that load".into(),
        format!("{added:+.2} ms (on {without:.2} ms)"),
        "at most +2 ms",
    )])
}
