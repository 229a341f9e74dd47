//! What nodes on PostgreSQL cost: the relay, the statements, and homework.

use std::net::SocketAddr;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::homework::{PUPILS, against_older};
use super::word_file;
use crate::linux::clients::homework::{Homework, WORDS};
use crate::linux::clients::pages::Pages;
use crate::linux::clients::visitor::{GUESS, Visitor, WAITING};
use crate::linux::contender::{Contender, Kind, Setup, cpu_of};
use crate::linux::delay::delayed;
use crate::linux::postgres::{PORT, Postgres};
use crate::linux::{Plan, Row, interleaved, median};

/// The letters that are not in "hello".
const WRONG: &str = "abcdfgijkmnpqrstuvwxyz";

/// The rows that `measure` fills with a database of its own, if this build can use one.
fn with_database(
    name: &str,
    measure: impl FnOnce(&Postgres) -> Result<Vec<Row>>,
) -> Result<Vec<Row>> {
    if cfg!(feature = "postgres") {
        measure(&Postgres::start())
    } else {
        Ok(vec![(name.into(), "needs --features postgres".into(), "")])
    }
}

/// A server on `database`, which `is_node` or not, and is otherwise as in `setup`.
fn serve(database: &Postgres, is_node: bool, setup: Setup) -> Result<Contender> {
    let url = database.url();
    Contender::start(Kind::Hangman(Setup {
        state: Some(Path::new(&url)),
        is_node,
        ..setup
    }))
}

/// The microseconds of `owner` and `edge` together for a guess over TCP, in a class of `size` that is on
/// the first, and whose pupils connect to the second.
fn guess_over_tcp(owner: &Contender, edge: &Contender, size: usize) -> Result<f64> {
    let mut teacher = Visitor::arrive(owner)?;
    let join = teacher.ask_for_command("/class", "/join")?;
    teacher.read_to(WAITING)?;
    teacher.ask("/set misses off", WAITING)?;
    let arrive =
        |_| Visitor::arrive(edge).and_then(|mut client| client.ask(&join, WAITING).map(|_| client));
    let mut pupils = (1..size).map(arrive).collect::<Result<Vec<_>>>()?;
    teacher.ask("/start", WAITING)?;
    pupils
        .iter_mut()
        .try_for_each(|client| client.read_to(GUESS).map(drop))?;
    let before = owner.cpu_with(edge)?;
    for letter in WRONG.chars().map(String::from) {
        pupils
            .iter_mut()
            .try_for_each(|client| client.send(&letter))?;
        pupils
            .iter_mut()
            .try_for_each(|client| client.read_to(GUESS).map(drop))?;
    }
    let cost = (owner.cpu_with(edge)? - before) / (WRONG.len() * pupils.len()) as f64;
    teacher.ask("/close", GUESS).map(|_| cost)
}

/// Like `guess_over_tcp`, for pages that play on for `length` while their teacher watches.
fn guess_on_pages(
    owner: &Contender,
    edge: &Contender,
    size: usize,
    length: Duration,
) -> Result<f64> {
    let mut pages = Pages::new(owner, Duration::ZERO);
    pages.edge = edge;
    pages.add_class(size)?;
    pages.play(length)?;
    Ok(pages.play(length * 3)?.cost())
}

/// The cost of a relayed guess against a local one, and of that with `--node` against without.
///
/// The pupils of a class of 200 connect to its node or to another. That one runs on the players' core, since
/// two nodes on one core interrupt each other at every line. A relayed guess is three reads and three writes
/// in place of one each, so it cannot cost much under three times a local one.
pub fn relay(plan: &Plan) -> Result<Vec<Row>> {
    with_database("CPU per relayed guess", |database| {
        let hello = word_file(["hello".into()])?;
        let size = 200 / plan.shrink;
        let mut rows = Vec::new();
        for (transport, is_web, words) in [
            ("TCP", false, Some(hello.path())),
            ("WebSocket", true, None),
        ] {
            let start = |is_node| {
                serve(
                    database,
                    is_node,
                    Setup {
                        is_web,
                        words,
                        ..Setup::default()
                    },
                )
            };
            let alone = start(false)?;
            let owner = start(true)?;
            let edge = start(true)?;
            edge.move_beside_players()?;
            let rounds = interleaved(plan.rounds.div_ceil(2), 3, |rival| {
                let (owner, edge) = [(&alone, &alone), (&owner, &owner), (&owner, &edge)][rival];
                if is_web {
                    guess_on_pages(owner, edge, size, plan.round_length)
                } else {
                    guess_over_tcp(owner, edge, size)
                }
            })?;
            let against = |index: usize, other: usize| {
                let ratio = median(rounds.iter().map(|r| r[index] / r[other]));
                format!(
                    "{ratio:.2} times ({:.2} µs)",
                    median(rounds.iter().map(|r| r[index]))
                )
            };
            rows.push((
                format!("CPU per relayed guess against a local one: {transport}"),
                against(2, 1),
                "at most 3.5",
            ));
            rows.push((
                format!("A local guess with `--node` against without: {transport}"),
                against(1, 0),
                "at most 1.1",
            ));
        }
        Ok(rows)
    })
}

/// The processor time so far, in microseconds, of the database's process for the one server.
fn database_cpu(database: &Postgres) -> Result<f64> {
    cpu_of(
        database
            .query("SELECT pid FROM pg_stat_activity WHERE application_name = 'hangman-server'")
            .parse()?,
    )
}

/// What classes in play ask of the database each second, as the guesses and the classes grow.
///
/// PostgreSQL is on the players' core, and its CPU is that of the node's connection. One statement saves a
/// table's rows for all of a node's classes, so it is the records, and not the statements, that grow with
/// them.
pub fn statements(plan: &Plan) -> Result<Vec<Row>> {
    let few = 30usize.div_ceil(plan.shrink);
    let pace = plan.round_length * 12;
    let mut rows = Vec::new();
    for (classes, pace) in [(few, pace), (few, pace / 10), (few * 10, pace)] {
        rows.extend(with_database("Statements a second", |database| {
            let server = serve(
                database,
                true,
                Setup {
                    is_web: true,
                    ..Setup::default()
                },
            )?;
            let mut pages = Pages::new(&server, pace / 15);
            for _ in 0..classes {
                pages.add_class(31)?;
                // Each pupil waits for a commit, and meanwhile the others must answer their pings.
                pages.play_briefly()?;
            }
            pages.play(plan.round_length * 12)?;
            pages.pace = pace;
            pages.play(plan.round_length * 12)?;
            let counts = || {
                let [statements, bytes] = ["statements", "written_bytes"]
                    .map(|name| server.metric(&format!("store_{name}_total")));
                anyhow::Ok([statements?, bytes?, database_cpu(database)?])
            };
            let before = counts()?;
            let start = Instant::now();
            let played = pages.play(plan.round_length * 60)?;
            let after = counts()?;
            let seconds = start.elapsed().as_secs_f64();
            let [statements, bytes, cpu] = [0, 1, 2].map(|n| (after[n] - before[n]) / seconds);
            Ok(vec![(
                format!(
                    "Statements a second: {classes} classes, {:.0} guesses a second",
                    played.replies as f64 / played.seconds
                ),
                format!(
                    "{statements:.1} ({:.2} MB, {:.1} ms of its CPU)",
                    bytes / 1e6,
                    cpu / 1e3
                ),
                "not with the guesses",
            )])
        })?);
    }
    Ok(rows)
}

/// The homework attempts a second that one node takes, against the older build.
pub fn attempts(plan: &Plan) -> Result<Vec<Row>> {
    let name = "Attempts a second on PostgreSQL, against the older build";
    with_database(name, |database| {
        let server = serve(database, true, Setup::default())?;
        Homework::set(&server, PUPILS / plan.shrink)?.work(1)?;
        let program = std::env::var_os("OLDER_BUILD");
        let other_database = program.as_ref().map(|_| Postgres::start());
        let setup = Setup {
            program: program.as_ref().map(Path::new),
            ..Setup::default()
        };
        let older = other_database
            .as_ref()
            .map(|database| serve(database, true, setup))
            .transpose()?;
        Ok(vec![(
            name.into(),
            against_older(plan, &server, older)?,
            "at least 3",
        )])
    })
}

/// How long it takes until 30 pupils who answer at once are all marked, with the database far away.
///
/// A proxy on loopback holds each packet to or from PostgreSQL for 15 ms.
pub fn far_database(plan: &Plan) -> Result<Vec<Row>> {
    const ROUND_TRIP: Duration = Duration::from_millis(30);
    let name = "30 pupils answer at once, with PostgreSQL 30 ms away";
    with_database(name, |database| {
        let near = SocketAddr::from((database.host, PORT));
        let url = database.url().replace(
            &near.to_string(),
            &delayed(near, ROUND_TRIP / 2)?.to_string(),
        );
        let server = Contender::start(Kind::on_state(Path::new(&url)))?;
        let mut homework = Homework::set(&server, 30usize.div_ceil(plan.shrink))?;
        let mut trips = Vec::new();
        for _ in 0..plan.rounds.min(WORDS) {
            trips.push(homework.answer_together()? / ROUND_TRIP.as_secs_f64());
        }
        let worst = trips.iter().copied().fold(0.0, f64::max);
        let result = format!(
            "all marked in {:.1} round trips, at worst {worst:.1}",
            median(trips)
        );
        Ok(vec![(name.into(), result, "at most 20")])
    })
}
