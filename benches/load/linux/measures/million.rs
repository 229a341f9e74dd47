//! What ten million stored attempts add to the cost of one class's work.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::Connection;

use super::folder_on_disk;
use super::homework::PUPILS;
use crate::linux::clients::desk::Class;
use crate::linux::clients::homework::{Homework, WORDS, time};
use crate::linux::clients::visitor::WAITING;
use crate::linux::contender::{Contender, Kind, Setup};
use crate::linux::{Plan, Row, interleaved, median};

const TABLES: [&str; 10] = [
    "holders",
    "classes",
    "pupils",
    "keys",
    "work",
    "assignments",
    "items",
    "participants",
    "drills",
    "attempts",
];

/// What a copy of a row of `table` has in this `column`, as SQL.
fn copied(table: &str, column: String) -> String {
    match (table, column.as_str()) {
        ("holders" | "classes", "id") | (_, "class" | "holder") => format!("{column} + copy"),
        // Each copy's ids are the first's and a salt, so that they are as scattered as real ones.
        ("pupils" | "work", "id") | (_, "work" | "pupil") => {
            format!("({column} | salt) - ({column} & salt)")
        }
        ("keys", "key") => "hex(randomblob(8))".into(),
        _ => column,
    }
}

/// Makes a state file at `path` with this many `attempts`: one finished homework, and copies of its
/// rows.
fn fill(path: &Path, attempts: usize) -> Result<()> {
    let server = Contender::start(Kind::on_state(path))?;
    Homework::set(&server, PUPILS)?.work(WORDS)?;
    server.stop()?;
    let copies = attempts / (PUPILS * WORDS) - 1;
    let database = Connection::open(path)?;
    database.execute_batch(&format!(
        "PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -400000; BEGIN;
         CREATE TEMP TABLE copies AS WITH RECURSIVE n(copy) AS
             (SELECT 1 UNION ALL SELECT copy + 1 FROM n WHERE copy < {copies})
             SELECT copy, abs(random() / 2) * 2 AS salt FROM n"
    ))?;
    for table in TABLES {
        let mut names = database.prepare("SELECT name FROM pragma_table_info(?)")?;
        let columns = names.query_map([table], |row| Ok(copied(table, row.get(0)?)))?;
        let columns = columns.collect::<Result<Vec<_>, _>>()?.join(", ");
        database.execute_batch(&format!(
            "CREATE TEMP TABLE first_{table} AS SELECT * FROM {table};
             INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN first_{table}"
        ))?;
    }
    Ok(database.execute_batch("COMMIT")?)
}

/// The time for an attempt, a report and a year's markbook, with 10 million attempts stored against 100,000.
///
/// The stored attempts are copies of one finished homework of 200 pupils and 20 words, and the file is in the
/// system's cache. The markbook is of 30 pupils who have done 36 weeks of practice and tests, of ten words
/// each.
pub fn many_attempts(plan: &Plan) -> Result<Vec<Row>> {
    let sizes = [100_000, 10_000_000].map(|all| (all / plan.shrink.pow(2)).max(2 * PUPILS * WORDS));
    let folder = folder_on_disk()?;
    let serve = |rival: usize| {
        let path = folder.path().join(rival.to_string());
        fill(&path, sizes[rival])?;
        Contender::start(Kind::Hangman(Setup {
            is_web: true,
            state: Some(&path),
            ..Setup::default()
        }))
    };
    let servers = [serve(0)?, serve(1)?];
    let weeks = 36_usize.div_ceil(plan.shrink);
    let year = |server| -> Result<Class> {
        let mut class = Class::planned(server, 30, weeks, 0)?;
        (0..weeks).try_for_each(|_| class.work_a_week())?;
        Ok(class)
    };
    let classes = [year(&servers[0])?, year(&servers[1])?];
    let rounds = interleaved(plan.rounds.div_ceil(2), 2, |rival| {
        let mut homework = Homework::set(&servers[rival], PUPILS / plan.shrink)?;
        homework.work(WORDS / 2)?;
        Ok([
            median(homework.answer_in_turn(Duration::ZERO)?),
            time(&mut homework.teacher, "/report", WAITING)?,
            classes[rival].time_markbook()?,
        ])
    })?;
    let row = |(at, what): (usize, &str)| {
        let ratio = median(rounds.iter().map(|round| round[1][at] / round[0][at]));
        let value = median(rounds.iter().map(|round| round[1][at]));
        (
            format!(
                "Time for {what}, {} attempts stored against {}",
                sizes[1], sizes[0]
            ),
            format!("{ratio:.2} times ({value:.2} ms)"),
            "at most 1.3",
        )
    };
    Ok(["an attempt", "a report", "a markbook"]
        .into_iter()
        .enumerate()
        .map(row)
        .collect())
}
