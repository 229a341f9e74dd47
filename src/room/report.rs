//! What a host can read afterwards: how each player did, and each word.

use std::collections::HashMap;
use std::sync::Arc;

use super::history::{MOST_ROUNDS, MOST_TEXT, PastRound, ROUNDS_WITH_MARKS};
use super::roll::Member;
use super::{Denial, Lesson, Mark, MemberId, Name, Room};

/// The host's report.
pub struct Report {
    /// In order of arrival.
    pub players: Vec<PlayerLine>,
    /// The hardest first.
    pub words: Vec<WordLine>,
    /// The puzzles that the players' marks are for, the oldest first.
    pub rounds: Vec<String>,
    /// The lesson that it is about, unless it has the running totals.
    pub lesson: Option<Arc<Lesson>>,
    /// Every lesson that has a finished round, the oldest first.
    pub lessons: Vec<Arc<Lesson>>,
}

/// One player's totals.
pub struct PlayerLine {
    pub number: MemberId,
    /// The name that they typed or, where names are shown, went by.
    pub name: Option<Name>,
    /// What the others saw in its place.
    pub alias: Option<Name>,
    pub has_left: bool,
    pub played: u32,
    pub solved: u32,
    pub misses: u32,
    pub score: u64,
    /// For each of the report's rounds, if they played it.
    pub marks: Vec<Option<Mark>>,
}

/// One word's totals.
pub struct WordLine {
    pub puzzle: String,
    pub played: usize,
    pub solved: usize,
    misses: u64,
}

impl WordLine {
    /// Misses for each who played it.
    pub fn average_misses(&self) -> f64 {
        self.misses as f64 / self.played as f64
    }
}

impl Room {
    /// The host's report on the lesson with this `number`, or on all. It has nothing of the round in
    /// progress.
    pub fn report(&self, id: MemberId, number: Option<u32>) -> Result<Report, Denial> {
        self.require_right_to_names(id)?;
        let lessons = self.history.lessons().filter(|own| !own.rounds.is_empty());
        let lessons = Vec::from_iter(lessons.cloned());
        let numbered = |number| lessons.iter().find(|own| own.number == number);
        let lesson = number
            .map(|number| numbered(number).ok_or(Denial::UnknownLesson))
            .transpose()?;
        let rounds = latest_rounds(lesson.map_or(&lessons, std::slice::from_ref));
        let marked = &rounds[rounds.len().saturating_sub(ROUNDS_WITH_MARKS)..];

        let is_player = |member: &&Member| {
            member.id != id || member.in_all.played > 0 || !self.settings.host_watches
        };
        let everyone = self.roll.everyone().filter(is_player);
        let mut players =
            Vec::from_iter(everyone.map(|own| self.player_line(own, lesson, marked.len())));
        players.retain(|player| lesson.is_none() || !player.has_left || player.played > 0);
        players.sort_by_key(|player| player.number);
        for (column, round) in marked.iter().enumerate() {
            for (number, mark) in &round.marks {
                if let Ok(row) = players.binary_search_by_key(number, |player| player.number) {
                    players[row].marks[column] = Some(*mark);
                }
            }
        }
        Ok(Report {
            players,
            words: word_lines(&rounds),
            rounds: marked.iter().map(|round| round.puzzle.clone()).collect(),
            lesson: lesson.cloned(),
            lessons,
        })
    }

    /// The line of `member` for one `lesson` or for all, with space for the marks of so many `rounds`.
    fn player_line(
        &self,
        member: &Member,
        lesson: Option<&Arc<Lesson>>,
        rounds: usize,
    ) -> PlayerLine {
        let is_hidden = self.settings.hides_names;
        let typed = member.player.name.clone().filter(|_| !member.is_renaming);
        let name = typed.or_else(|| (!is_hidden).then(|| member.shown.clone()));
        let totals = lesson.map_or(member.in_all, |lesson| {
            lesson.totals.get(&member.id).copied().unwrap_or_default()
        });
        PlayerLine {
            number: member.id,
            alias: Some(member.shown.clone())
                .filter(|shown| is_hidden || name.as_ref() != Some(shown)),
            name,
            has_left: self.roll.member(member.id).is_err(),
            played: totals.played,
            solved: totals.solved,
            misses: totals.misses,
            score: totals.score,
            marks: vec![None; rounds],
        }
    }
}

/// The latest rounds of `lessons`, as many as one lesson could hold, the oldest first.
fn latest_rounds(lessons: &[Arc<Lesson>]) -> Vec<&PastRound> {
    let (mut rounds, mut text) = (Vec::new(), 0);
    for round in lessons
        .iter()
        .flat_map(|own| &own.rounds)
        .rev()
        .take(MOST_ROUNDS)
    {
        text += round.puzzle.len();
        if rounds.len() >= ROUNDS_WITH_MARKS && text > MOST_TEXT {
            break;
        }
        rounds.push(round);
    }
    rounds.reverse();
    rounds
}

/// Each word's totals in `rounds`, the hardest first.
fn word_lines(rounds: &[&PastRound]) -> Vec<WordLine> {
    let (mut words, mut places) = (Vec::new(), HashMap::new());
    for round in rounds.iter().filter(|round| round.played > 0) {
        let place = *places.entry(&round.puzzle).or_insert_with(|| {
            words.push(WordLine {
                puzzle: round.puzzle.clone(),
                played: 0,
                solved: 0,
                misses: 0,
            });
            words.len() - 1
        });
        let word: &mut WordLine = &mut words[place];
        word.played = word.played.saturating_add(round.played);
        word.solved = word.solved.saturating_add(round.solved);
        word.misses = word.misses.saturating_add(round.misses);
    }
    let share = |word: &WordLine| word.solved as f64 / word.played as f64;
    words.sort_by(|a, b| {
        share(a)
            .total_cmp(&share(b))
            .then(b.average_misses().total_cmp(&a.average_misses()))
    });
    words
}
