//! The host's report, as JSON has it.

use serde::Serialize;

use crate::room::{self, Name};

/// The players and the words.
#[derive(Serialize)]
pub struct Report<'a> {
    players: Vec<Player<'a>>,
    words: Vec<Word<'a>>,
    /// The puzzles that each player's marks are for.
    rounds: &'a [String],
    lesson: Option<u32>,
    lessons: Vec<Lesson<'a>>,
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
    /// Whether they solved each round, if they played it.
    marks: Vec<Option<bool>>,
}

/// One word's totals.
#[derive(Serialize)]
struct Word<'a> {
    puzzle: &'a str,
    solved: usize,
    played: usize,
    average_misses: f64,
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
            marks: Vec::from_iter(
                player
                    .marks
                    .iter()
                    .map(|mark| mark.map(|mark| mark.is_solved)),
            ),
        });
        let words = report.words.iter().map(|word| Word {
            puzzle: &word.puzzle,
            solved: word.solved,
            played: word.played,
            average_misses: word.average_misses(),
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
        }
    }
}
