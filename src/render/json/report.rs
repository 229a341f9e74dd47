//! The host's report, as JSON has it.

use serde::Serialize;

use super::room::{Team, teams};
use crate::school::{self, Group, Name, PlayerLine};
use crate::stored::is_default;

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
    matches: Vec<Match>,
    kicked: usize,
}

/// A match between teams.
#[derive(Serialize)]
struct Match {
    lesson: u32,
    teams: Vec<Team>,
}

/// A lesson that has a report of its own.
#[derive(Serialize)]
struct Lesson<'a> {
    number: u32,
    date: String,
    title: &'a str,
    rounds: u32,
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
    /// Their team in each match, if they played in it.
    match_teams: Vec<Option<u32>>,
    /// Whether they solved each round, if they played it.
    marks: &'a [Option<bool>],
    #[serde(flatten)]
    spelling: Option<Spelling<'a>>,
    #[serde(flatten)]
    homework: Option<Homework>,
}

/// How one player spelt.
#[derive(Serialize)]
struct Spelling<'a> {
    first_try: Option<u32>,
    learned: Option<u32>,
    /// What they first typed for each word, and whether that try was right.
    attempts: Vec<Option<&'a str>>,
    first_marks: Vec<Option<bool>>,
    /// Whether each word was shown to them first.
    shown: &'a [bool],
}

/// How one pupil did their homework.
#[derive(Serialize)]
struct Homework {
    token: Option<String>,
    started: Option<String>,
    finished: Option<String>,
    late: bool,
    #[serde(skip_serializing_if = "is_default")]
    studied: bool,
    name_used_twice: bool,
    /// How many words their mark is out of.
    words: usize,
    #[serde(skip_serializing_if = "is_default")]
    group: Group,
}

/// One word's totals.
#[derive(Serialize)]
struct Word<'a> {
    puzzle: &'a str,
    solved: u32,
    played: u32,
    average_misses: f64,
    order: usize,
    #[serde(skip_serializing_if = "is_default")]
    group: Group,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accepted: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<u32>,
}

/// Whether `player` has not sat a test, and so has no counts.
fn is_absent(player: &PlayerLine) -> bool {
    player.homework.as_ref().is_some_and(|line| line.is_absent)
}

impl<'a> From<&'a school::Report> for Report<'a> {
    fn from(report: &'a school::Report) -> Self {
        let players = report.players.iter().map(|player| Player {
            number: player.number,
            name: player.name.as_ref(),
            alias: player.alias.as_ref(),
            solved: player.totals.solved,
            played: player.totals.played,
            misses: player.totals.misses,
            score: player.totals.score,
            left: player.has_left,
            team: player.team.map(school::Team::number),
            match_teams: player
                .match_teams
                .iter()
                .map(|team| team.map(school::Team::number))
                .collect(),
            marks: &player.marks,
            spelling: player.spelling.as_ref().map(|line| Spelling {
                first_try: (!is_absent(player)).then_some(line.first_try),
                learned: (!is_absent(player)).then_some(line.learned),
                shown: &line.shown,
                attempts: line
                    .attempts
                    .iter()
                    .map(|attempt| attempt.as_ref()?.typed())
                    .collect(),
                first_marks: line
                    .attempts
                    .iter()
                    .map(|attempt| Some(attempt.as_ref()?.is_right))
                    .collect(),
            }),
            homework: player.homework.as_ref().map(|line| Homework {
                token: line.token.map(|token| token.to_string()),
                started: line.started.map(|date| date.to_string()),
                finished: line.finished.map(|date| date.to_string()),
                late: line.is_late,
                studied: line.has_studied,
                name_used_twice: line.shares_name,
                words: line.words,
                group: line.list,
            }),
        });
        let words = report.words.iter().map(|word| Word {
            puzzle: &word.puzzle,
            solved: word.totals.solved,
            played: word.totals.played,
            average_misses: word.average_misses(),
            order: word.order,
            group: word.group,
            missed: word.missed(),
            clue: word.clue.as_deref(),
            number: word.number,
            accepted: word.number.map(|_| &word.accepted[..]),
            lesson: word.lesson,
        });
        let lessons = report.lessons.iter().map(|lesson| Lesson {
            number: lesson.number,
            date: lesson.date.to_string(),
            title: &lesson.title,
            rounds: lesson.rounds,
        });
        let matches = report.matches.iter().map(|line| Match {
            lesson: line.lesson,
            teams: teams(&line.teams),
        });
        Self {
            players: players.collect(),
            words: words.collect(),
            rounds: &report.rounds,
            lesson: report.lesson().map(|lesson| lesson.number),
            lessons: lessons.collect(),
            team_scores: teams(&report.teams),
            matches: matches.collect(),
            kicked: report.kicked,
        }
    }
}
