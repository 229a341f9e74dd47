//! What a large database costs, against a small one.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

use crate::linux::clients::visitor::{GUESS, Visitor, WAITING};
use crate::linux::contender::{Contender, Kind};
use crate::linux::{Plan, Row, interleaved, median};

/// A state file of classes that have been put away.
struct School {
    folder: TempDir,
    /// The line that brings each teacher back.
    ways_back: Vec<String>,
}

impl School {
    /// So many `classes`, each with 20 words, 3 pupils and a finished round.
    fn of(classes: usize) -> Result<Self> {
        let mut school = Self {
            folder: super::folder_on_disk()?,
            ways_back: Vec::new(),
        };
        let server = school.serve()?;
        let words =
            String::from_iter(('a'..='t').map(|letter| format!("/add A clue|word{letter}\n")));
        for _ in 0..classes {
            let mut teacher = Visitor::arrive(&server)?;
            let join = teacher.ask("/class", "/join")?;
            for _ in 0..3 {
                Visitor::arrive(&server)?.ask(&format!("/name Pupil\n{join}"), WAITING)?;
            }
            teacher.ask(&format!("{words}/start\n/stop"), "The answer was")?;
            school
                .ways_back
                .push(teacher.ask_for_command("/resume", "/resume")?);
        }
        server.stop().map(|()| school)
    }

    /// The state file.
    fn path(&self) -> PathBuf {
        self.folder.path().join("state")
    }

    /// A server on it.
    fn serve(&self) -> Result<Contender> {
        Contender::start(Kind::on_state(&self.path()))
    }
}

/// Start-up, idle memory and opening a class, with 20,000 classes stored against 200.
pub fn many_classes(plan: &Plan) -> Result<Vec<Row>> {
    let sizes = [200, 20_000].map(|classes| classes / plan.shrink);
    let schools = [School::of(sizes[0])?, School::of(sizes[1])?];
    let rounds = interleaved(plan.rounds.div_ceil(2), 2, |rival| {
        let (school, start) = (&schools[rival], Instant::now());
        let server = school.serve()?;
        let mut teacher = Visitor::arrive(&server)?;
        let start_up = start.elapsed().as_secs_f64() * 1e3;
        // By then the keeper has had its first look.
        std::thread::sleep(Duration::from_millis(1200) / plan.shrink as u32);
        let memory = server.resident()? / 1e6;
        let open = |line: &String| {
            let start = Instant::now();
            teacher
                .ask(line, WAITING)
                .map(|_| start.elapsed().as_secs_f64() * 1e3)
        };
        let some = school.ways_back.iter().step_by(sizes[rival].div_ceil(40));
        let opening = median(some.map(open).collect::<Result<Vec<_>>>()?);
        drop(teacher);
        server.stop().map(|()| [start_up, memory, opening])
    })?;
    let measures = [
        ("Start-up time", "ms"),
        ("Idle memory", "MB"),
        ("Time to open a class", "ms"),
    ];
    let row = |(at, (what, unit)): (usize, (&str, &str))| {
        let ratio = median(rounds.iter().map(|round| round[1][at] / round[0][at]));
        let value = median(rounds.iter().map(|round| round[1][at]));
        (
            format!("{what}, {} classes stored against {}", sizes[1], sizes[0]),
            format!("{ratio:.2} times ({value:.2} {unit})"),
            "at most 1.5",
        )
    };
    Ok(measures.into_iter().enumerate().map(row).collect())
}

/// What is written for a solo player who is saved and then quits, with 400 classes stored against 4.
pub fn quitting(plan: &Plan) -> Result<Vec<Row>> {
    let (sizes, players) = ([4, 400 / plan.shrink], plan.rounds.div_ceil(8));
    let written = |classes| {
        let school = School::of(classes)?;
        let server = school.serve()?;
        let (before, until_saved) = (
            server.written()?,
            Duration::from_millis(1200) / plan.shrink as u32,
        );
        for _ in 0..players {
            let mut player = Visitor::arrive(&server)?;
            player.ask("/resume", GUESS)?;
            std::thread::sleep(until_saved);
            player.ask("/quit", "Goodbye")?;
            std::thread::sleep(until_saved);
        }
        anyhow::Ok((server.written()? - before) / players as f64)
    };
    let (few, many) = (written(sizes[0])?, written(sizes[1])?);
    Ok(vec![(
        format!(
            "Written for a solo player who quits, {} classes against 4",
            sizes[1]
        ),
        format!("{:.2} times ({:.0} KB)", many / few, many / 1e3),
        "at most 2",
    )])
}
