//! What a teacher can read afterwards: how each pupil did, and each word. [`Report::new`] makes every
//! report, on homework, on lessons or on a friends' room, from attempts alone.

mod lines;
mod teams;
mod words;

use std::collections::HashMap;

use super::{Heading, PupilNumber, TeamLine, Work};

pub use lines::{HomeworkLine, MatchLine, PlayerLine, WordLine};

/// Players have a mark for each of this many rounds, the latest.
const MAX_ROUNDS: usize = 100;

/// What a report is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Homework,
    /// The lesson with this number.
    Lesson(u32),
    AllLessons,
}

/// How a report is to be told.
#[derive(Clone, Copy, PartialEq)]
pub enum ReportForm {
    Plain,
    /// As a gradebook, in CSV or as cells for a program to word.
    Csv,
    Cells,
}

impl ReportForm {
    /// The form that is called `typed`, which is empty for the plain one.
    pub fn from_name(typed: &str) -> Option<Self> {
        match &*typed.to_ascii_lowercase() {
            "" => Some(Self::Plain),
            "csv" => Some(Self::Csv),
            "cells" => Some(Self::Cells),
            _ => None,
        }
    }
}

/// A report.
pub struct Report {
    pub subject: Subject,
    /// In order of arrival.
    pub players: Vec<PlayerLine>,
    /// The hardest first.
    pub words: Vec<WordLine>,
    /// The puzzles that the players' marks are for, the oldest first.
    pub rounds: Vec<String>,
    /// Every lesson that has a finished round, the oldest first.
    pub lessons: Vec<Heading>,
    /// If it covers one lesson, the last teams to play in that.
    pub teams: Vec<TeamLine>,
    /// The matches that teams played, the oldest first.
    pub matches: Vec<MatchLine>,
    /// How many players the teacher has put out, and could let back.
    pub kicked: usize,
}

impl Report {
    /// The report on `work`, for `players` whose lines have only who they are. The attempts of anyone
    /// else count for nothing.
    pub fn new(subject: Subject, mut players: Vec<PlayerLine>, work: &[Work]) -> Self {
        players.sort_by_key(|player| player.number);
        let mut report = Self {
            subject,
            players,
            words: Vec::new(),
            rounds: Vec::new(),
            lessons: Vec::new(),
            teams: Vec::new(),
            matches: Vec::new(),
            kicked: 0,
        };
        report.add_words(work);
        if subject != Subject::Homework {
            report.add_totals(work);
            report.add_rounds(work);
            report.add_teams(work);
        }
        if let Subject::Lesson(_) = subject {
            let took_part = |player: &PlayerLine| !player.has_left || player.totals.played > 0;
            report.players.retain(took_part);
        }
        report
    }

    /// The lesson that it is about, if it is about one.
    pub fn lesson(&self) -> Option<&Heading> {
        let mut lessons = self.lessons.iter();
        lessons.find(|lesson| self.subject == Subject::Lesson(lesson.number))
    }

    /// Its matches, unless its `teams` already tell all of them.
    pub fn listed_matches(&self) -> &[MatchLine] {
        match &self.matches[..] {
            [only] if only.teams == self.teams => &[],
            matches => matches,
        }
    }

    /// The index among the players of the one with this `number`.
    fn row_of(&self, number: PupilNumber) -> Option<usize> {
        let players = &self.players;
        players
            .binary_search_by_key(&number, |line| line.number)
            .ok()
    }

    /// Gives the players their totals over `lessons`.
    fn add_totals(&mut self, lessons: &[Work]) {
        for lesson in lessons {
            let of_attempts = lesson
                .attempts
                .iter()
                .map(|attempt| (attempt.pupil, attempt.totals()));
            for (pupil, totals) in of_attempts.chain(lesson.carried.clone()) {
                if let Some(row) = self.row_of(pupil) {
                    self.players[row].totals.add(totals);
                }
            }
        }
    }

    /// Gives the players their marks for the latest rounds of `lessons`.
    fn add_rounds(&mut self, lessons: &[Work]) {
        let all = lessons
            .iter()
            .flat_map(|lesson| lesson.items.iter().map(|item| (lesson.number, item)));
        let latest: Vec<_> = all.rev().take(MAX_ROUNDS).collect();
        let mut columns = HashMap::new();
        for (lesson, item) in latest.into_iter().rev() {
            columns.insert((lesson, item.id), self.rounds.len());
            self.rounds.push(item.answer.clone());
        }
        for player in &mut self.players {
            player.marks = vec![None; self.rounds.len()];
        }
        for lesson in lessons {
            for attempt in &lesson.attempts {
                if let Some(&column) = columns.get(&(lesson.number, attempt.item))
                    && let Some(row) = self.row_of(attempt.pupil)
                {
                    self.players[row].marks[column] = Some(attempt.is_solved);
                }
            }
        }
    }
}
