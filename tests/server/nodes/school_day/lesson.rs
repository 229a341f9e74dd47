//! A class whose pupils make one wrong guess after another, and count them.

use std::thread;
use std::time::{Duration, Instant};

use super::{ALLOWED_LOSS, Line, PUPILS, School, Trouble, pupil};
use crate::nodes::way_in;

const PACE: Duration = Duration::from_millis(100);

pub struct Class<'a> {
    teacher: Line<'a>,
    pupils: Vec<Line<'a>>,
}

/// What one pupil has seen.
#[derive(Default)]
pub struct Count {
    /// When each guess that stands was answered.
    guesses: Vec<Instant>,
    breaks: Vec<Break>,
}

/// A time that a pupil had to come back.
struct Break {
    cause: Trouble,
    length: Duration,
    /// How many answered guesses were lost, and how long before the trouble the first was.
    lost: usize,
    lost_time: Duration,
}

/// A class that has begun a round with no end.
pub fn open(school: &School) -> Class<'_> {
    let mut teacher = Line::new(school, None);
    let join = way_in(&teacher.enter("/class"));
    let mut pupils = Vec::from_iter((0..PUPILS).map(|_| pupil(school)));
    pupils.iter_mut().for_each(|pupil| drop(pupil.enter(&join)));
    for line in ["/set time off", "/set misses off", "/start"] {
        teacher.insist(line);
    }
    Class { teacher, pupils }
}

impl Class<'_> {
    /// Plays until the day is over, and checks the report against the pupils' counts.
    pub fn play(mut self) -> Vec<Count> {
        let counts = thread::scope(|scope| {
            let pupils = Vec::from_iter(
                self.pupils
                    .iter_mut()
                    .map(|line| scope.spawn(|| guess(line))),
            );
            Vec::from_iter(pupils.into_iter().map(|thread| thread.join().unwrap()))
        });
        self.teacher.insist("/stop");
        let report = self.teacher.insist("/report");
        let mut players = report["players"].as_array().unwrap().clone();
        players.sort_by_key(|player| player["number"].as_u64());
        let misses = players
            .iter()
            .map(|player| player["misses"].as_u64().unwrap() as usize);
        assert_eq!(
            Vec::from_iter(misses),
            Vec::from_iter(counts.iter().map(|count| count.guesses.len()))
        );
        counts
    }
}

/// Guesses on `line` until the day is over.
fn guess(line: &mut Line) -> Count {
    let mut count = Count::default();
    while line.school.is_open() {
        thread::sleep(PACE);
        let number = count.guesses.len();
        let word = String::from_iter(
            (0..5).map(|place| char::from(b'p' + (number / 10usize.pow(place) % 10) as u8)),
        );
        if let Some(reply) = line.ask(&word) {
            assert_eq!(reply["misses"], number + 1);
            count.guesses.push(Instant::now());
            continue;
        }
        let (start, cause) = line
            .school
            .trouble_at(Instant::now())
            .expect("a connection ended for no reason");
        let kept = line.insist("/ping")["misses"].as_u64().unwrap() as usize;
        // The guess that had no reply may have counted.
        assert!(kept <= number + 1);
        count.guesses.push(Instant::now());
        let lost = number.saturating_sub(kept);
        let lost_time = count.guesses.get(kept).map_or(Duration::ZERO, |&first| {
            start.saturating_duration_since(first)
        });
        let may_lose =
            matches!(cause, Trouble::Kill | Trouble::Freeze) && lost_time <= ALLOWED_LOSS;
        assert!(
            lost == 0 || may_lose,
            "{cause:?} lost {lost} guesses, over {lost_time:?}"
        );
        count.guesses.truncate(kept);
        count.breaks.push(Break {
            cause,
            length: start.elapsed(),
            lost,
            lost_time,
        });
    }
    count
}

/// Prints what each kind of trouble has cost.
pub fn print_figures(counts: &[Count]) {
    use Trouble::*;
    println!(
        "{} guesses in lessons stand",
        counts
            .iter()
            .map(|count| count.guesses.len())
            .sum::<usize>()
    );
    for cause in [Stop, Kill, Freeze, Hiccup, DatabaseRestart] {
        let breaks = || {
            counts
                .iter()
                .flat_map(|count| &count.breaks)
                .filter(|pause| pause.cause == cause)
        };
        println!(
            "{cause:?}: {} returns, the slowest after {:.1?}; {} guesses lost, over at most {:.1?}",
            breaks().count(),
            breaks().map(|pause| pause.length).max().unwrap_or_default(),
            breaks().map(|pause| pause.lost).sum::<usize>(),
            breaks()
                .map(|pause| pause.lost_time)
                .max()
                .unwrap_or_default(),
        );
    }
}
