//! Homework whose pupils remember every mark that they were shown.

use std::collections::{BTreeMap, BTreeSet};
use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::{Line, PUPILS, School, pupil};
use crate::nodes::way_in;

const WORDS: usize = 150;
const PACE: Duration = Duration::from_millis(100);

pub struct Homework<'a> {
    teacher: Line<'a>,
    join: String,
    pupils: Vec<Line<'a>>,
}

/// One pupil's work under one token.
#[derive(Default)]
struct Work {
    token: Value,
    /// For each word, what may be its first attempt: those that had no reply, up to the first that had.
    candidates: BTreeMap<String, Vec<String>>,
    marked: BTreeSet<String>,
    learned: BTreeSet<String>,
}

/// `number` in letters.
fn letters(number: usize) -> String {
    number
        .to_string()
        .bytes()
        .map(|digit| char::from(digit - b'0' + b'a'))
        .collect()
}

/// Homework in which each clue gives its word away.
pub fn set(school: &School) -> Homework<'_> {
    let mut teacher = Line::new(school, None);
    let join = way_in(&teacher.enter("/homework"));
    for word in (0..WORDS).map(|number| format!("word{}", letters(number))) {
        teacher.insist(&format!(
            "/add {}|{word}",
            word.to_uppercase().replace("WORD", "Number ")
        ));
    }
    Homework {
        teacher,
        join,
        pupils: (0..PUPILS).map(|_| pupil(school)).collect(),
    }
}

impl Homework<'_> {
    /// Works until the day is over, checks the report, and returns how many marks it had to have.
    pub fn play(mut self, seed: u64) -> usize {
        let join = &self.join;
        let works = thread::scope(|scope| {
            let start = |(line, number)| {
                scope.spawn(move || work(line, join, StdRng::seed_from_u64(seed ^ number)))
            };
            let pupils = Vec::from_iter(self.pupils.iter_mut().zip(0..).map(start));
            Vec::from_iter(pupils.into_iter().flat_map(|thread| thread.join().unwrap()))
        });
        let report = self.teacher.insist("/report");
        let players = report["players"].as_array().unwrap();
        let words = report["words"].as_array().unwrap();
        for work in works.iter().filter(|work| !work.marked.is_empty()) {
            let player = players
                .iter()
                .find(|pupil| pupil["token"] == work.token)
                .unwrap();
            for word in &work.marked {
                let first = &player["attempts"][words
                    .iter()
                    .position(|entry| entry["puzzle"] == **word)
                    .unwrap()];
                assert!(
                    work.candidates[word]
                        .iter()
                        .any(|candidate| first == candidate),
                    "{word}: {first}"
                );
            }
            assert!(player["learned"].as_u64().unwrap() >= work.learned.len() as u64);
        }
        works.iter().map(|work| work.marked.len()).sum()
    }
}

/// Does the homework on `line`, again and again as a new pupil, until the day is over.
fn work(line: &mut Line, join: &str, mut rng: StdRng) -> Vec<Work> {
    let mut works = Vec::new();
    while line.school.is_open() {
        let mut work = Work {
            token: line.enter(join)["token"].take(),
            ..Work::default()
        };
        while line.school.is_open() {
            thread::sleep(PACE);
            let board = line.insist("/start");
            if board["event"] == "homework_done" {
                break;
            } else if board["expect"] != "spelling" {
                line.ask("/stop");
                continue;
            }
            let word = board["clue"]
                .as_str()
                .unwrap()
                .replace("Number ", "word")
                .to_lowercase();
            assert!(!work.learned.contains(&word), "{word} was dealt again");
            let is_right = rng.random_bool(0.7);
            let attempt = if is_right {
                word.clone()
            } else {
                letters(rng.random_range(1..1_000_000))
            };
            if !work.marked.contains(&word) {
                work.candidates
                    .entry(word.clone())
                    .or_default()
                    .push(attempt.clone());
            }
            if line.ask(&attempt).is_some() {
                work.learned.extend(is_right.then(|| word.clone()));
                work.marked.insert(word);
            }
        }
        works.push(work);
    }
    works
}
