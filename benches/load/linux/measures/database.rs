//! What a large database costs, against a small one.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

use crate::linux::clients::visitor::{GUESS, Visitor, WAITING};
use crate::linux::contender::{Contender, Kind};
use crate::linux::{Plan, Row, interleaved, median};

/// A state file of classes that have been unloaded.
struct School {
    folder: TempDir,
    /// The line that brings each teacher back.
    ways_back: Vec<String>,
}

impl School {
    /// This many `classes`, each with 20 words, 3 pupils and a finished round.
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
///
/// Each class has 20 words, 3 pupils and a finished round. Start-up lasts until the first greeting. Opening
/// is the median of 40 teachers' `/resume`, with the file in the system's cache.
pub fn many_classes(plan: &Plan) -> Result<Vec<Row>> {
    let sizes = [200, 20_000].map(|classes| classes / plan.shrink);
    let schools = [School::of(sizes[0])?, School::of(sizes[1])?];
    let rounds = interleaved(plan.rounds.div_ceil(2), 2, |rival| {
        let school = &schools[rival];
        let start = Instant::now();
        let server = school.serve()?;
        let mut teacher = Visitor::arrive(&server)?;
        let start_up = start.elapsed().as_secs_f64() * 1e3;
        // By then the persister has had its first look.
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
///
/// It counts every byte that the server writes to a file or its log.
pub fn quitting(plan: &Plan) -> Result<Vec<Row>> {
    let sizes = [4, 400 / plan.shrink];
    let players = plan.rounds.div_ceil(8);
    let written = |classes| {
        let school = School::of(classes)?;
        let server = school.serve()?;
        let before = server.written()?;
        let until_saved = Duration::from_millis(1200) / plan.shrink as u32;
        for _ in 0..players {
            let mut player = Visitor::arrive(&server)?;
            player.ask("/resume", GUESS)?;
            std::thread::sleep(until_saved);
            player.ask("/quit", "Goodbye")?;
            std::thread::sleep(until_saved);
        }
        anyhow::Ok((server.written()? - before) / players as f64)
    };
    let few = written(sizes[0])?;
    let many = written(sizes[1])?;
    Ok(vec![(
        format!(
            "Written for a solo player who quits, {} classes against 4",
            sizes[1]
        ),
        format!("{:.2} times ({:.0} KB)", many / few, many / 1e3),
        "at most 2",
    )])
}

/// A class of 30 on a server of its own.
struct Class {
    server: Contender,
    teacher: Visitor,
    pupils: Vec<Visitor>,
    _folder: TempDir,
}

impl Class {
    /// The rounds of a lesson, and the lessons of a week.
    const ROUNDS: usize = 10;
    const LESSONS: usize = 3;

    /// A class that has played for this many `weeks`.
    fn after(weeks: usize) -> Result<Self> {
        let folder = super::folder_on_disk()?;
        let server = Contender::start(Kind::on_state(&folder.path().join("state")))?;
        let mut teacher = Visitor::arrive(&server)?;
        let join = teacher.ask("/class", "/join")?;
        teacher.ask("/add hello\n/set time off", "time is now")?;
        let arrive = |number| {
            let mut pupil = Visitor::arrive(&server)?;
            pupil
                .ask(&format!("/name Pupil {number}\n{join}"), WAITING)
                .map(|_| pupil)
        };
        let pupils = (0..30).map(arrive).collect::<Result<_>>()?;
        let mut class = Self {
            server,
            teacher,
            pupils,
            _folder: folder,
        };
        for _ in 0..weeks * Self::LESSONS {
            class.play_lesson(Self::ROUNDS, Duration::ZERO)?;
        }
        Ok(class)
    }

    /// Plays a lesson of this many `rounds`, each of two guesses a pupil with this `pause` after
    /// each.
    fn play_lesson(&mut self, rounds: usize, pause: Duration) -> Result<()> {
        for _ in 0..rounds {
            self.teacher.ask("/start", "has started")?;
            for (guess, wanted) in [("z", "Too bad"), ("hello", "The answer was")] {
                self.pupils
                    .iter_mut()
                    .try_for_each(|client| client.send(guess))?;
                self.pupils
                    .iter_mut()
                    .try_for_each(|client| client.read_to(wanted).map(drop))?;
                std::thread::sleep(pause);
            }
        }
        self.teacher.ask("/finish", "The lesson is over").map(drop)
    }
}

/// What is written for a guess in a class's 40th week, against its first.
///
/// A class of 30 plays ten rounds of two guesses each, with a save between any two guesses. It is new, or has
/// had 39 weeks of three such lessons.
pub fn fortieth_week(plan: &Plan) -> Result<Vec<Row>> {
    let written = |weeks: usize| {
        let mut class = Class::after(weeks / plan.shrink)?;
        let until_saved = Duration::from_millis(1100) / plan.shrink as u32;
        // By then the earlier weeks have left the file's log too.
        std::thread::sleep(until_saved * 8);
        let before = class.server.written()?;
        let rounds = Class::ROUNDS.div_ceil(plan.shrink);
        class.play_lesson(rounds, until_saved)?;
        std::thread::sleep(until_saved * 8);
        anyhow::Ok((class.server.written()? - before) / (rounds * 2 * class.pupils.len()) as f64)
    };
    let first = written(0)?;
    let last = written(39)?;
    Ok(vec![(
        "Written for a guess, a class's 40th week against its first".into(),
        format!("{:.2} times ({last:.0} bytes)", last / first),
        "at most 1.2",
    )])
}
