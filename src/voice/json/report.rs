//! The host's report, as JSON has it.

use serde::Serialize;

use super::room::{Team, teams};
use crate::room::{self};
use crate::school::{self, Name};

/// The players and the words.
#[derive(Serialize)]
pub struct Report<'a> {
    players: Vec<Player<'a>>,
    words: Vec<Word<'a>>,
    /// The puzzles that each player's marks are for.
    rounds: &'a [String],
    lesson: Option<u32>,
    lessons: Vec<Lesson<'a>>,
    /// Not `teams`, which any object has for those that are playing now.
    team_scores: Vec<Team>,
}

/// A lesson that has a report of its own.
#[derive(Serialize)]
struct Lesson<'a> {
    number: u32,
    date: String,
    title: &'a str,
    rounds: usize,
}

/// One player's totals.
#[derive(Serialize)]
struct Player<'a> {
    number: u64,
    name: Option<&'a Name>,
    alias: Option<&'a Name>,
    solved: u32,
    played: u32,
    misses: u32,
    score: u64,
    left: bool,
    team: Option<u32>,
    /// Whether they solved each round, if they played it.
    marks: &'a [Option<bool>],
    #[serde(flatten)]
    spelling: Option<Spelling<'a>>,
    #[serde(flatten)]
    homework: Option<Homework<'a>>,
}

/// How one player spelt.
#[derive(Serialize)]
struct Spelling<'a> {
    first_try: usize,
    learned: usize,
    /// What they first typed for each word, and whether that try was right.
    attempts: Vec<Option<&'a str>>,
    first_marks: Vec<Option<bool>>,
}

/// How one pupil did their homework.
#[derive(Serialize)]
struct Homework<'a> {
    token: Option<&'a str>,
    started: String,
    finished: Option<String>,
    late: bool,
    name_used_twice: bool,
}

/// One word's totals.
#[derive(Serialize)]
struct Word<'a> {
    puzzle: &'a str,
    solved: usize,
    played: usize,
    average_misses: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
}

impl<'a> From<&'a room::Report> for Report<'a> {
    fn from(report: &'a room::Report) -> Self {
        let players = report.players.iter().map(|player| Player {
            number: player.number,
            name: player.name.as_ref(),
            alias: player.alias.as_ref(),
            solved: player.solved,
            played: player.played,
            misses: player.misses,
            score: player.score,
            left: player.has_left,
            team: player.team.map(school::Team::number),
            marks: &player.marks,
            spelling: player.spelling.as_ref().map(|line| Spelling {
                first_try: line.first_try(),
                learned: line.learned,
                attempts: line
                    .attempts
                    .iter()
                    .map(|own| own.as_ref()?.typed())
                    .collect(),
                first_marks: line
                    .attempts
                    .iter()
                    .map(|own| Some(own.as_ref()?.is_right))
                    .collect(),
            }),
            homework: player.homework.as_ref().map(|line| Homework {
                token: line.token.as_deref(),
                started: line.started.to_string(),
                finished: line.finished.map(|date| date.to_string()),
                late: line.is_late,
                name_used_twice: line.shares_name,
            }),
        });
        let words = report.words.iter().map(|word| Word {
            puzzle: &word.puzzle,
            solved: word.solved,
            played: word.played,
            average_misses: word.average_misses(),
            missed: word.missed,
            clue: word.clue.as_deref(),
            number: word.number,
        });
        let lessons = report.lessons.iter().map(|lesson| Lesson {
            number: lesson.number,
            date: lesson.date.to_string(),
            title: &lesson.title,
            rounds: lesson.rounds.len(),
        });
        Self {
            players: players.collect(),
            words: words.collect(),
            rounds: &report.rounds,
            lesson: report.lesson.as_ref().map(|lesson| lesson.number),
            lessons: lessons.collect(),
            team_scores: teams(&report.teams),
        }
    }
}
