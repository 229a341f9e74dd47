//! A room's report, from its history.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{PlayerLine, Report, SpellingLine, WordLine};
use crate::room::history::{MOST_ROUNDS, MOST_TEXT, PastRound, ROUNDS_WITH_MARKS};
use crate::room::roll::Member;
use crate::room::{Denial, Lesson, MemberId, Room};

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
        let mut players = Vec::from_iter(everyone.map(|own| self.player_line(own, lesson)));
        players.retain(|player| lesson.is_none() || !player.has_left || player.played > 0);
        players.sort_by_key(|player| player.number);
        let of_teams = lesson.or(lessons.last());
        for player in &mut players {
            player.team = of_teams.and_then(|own| own.team_of.get(&player.number).copied());
        }
        let words = word_lines(&rounds);
        add_marks(&mut players, marked);
        if marked.iter().any(|round| round.spelt.is_some()) {
            add_attempts(&mut players, marked, &words);
        }
        Ok(Report {
            players,
            words,
            rounds: marked.iter().map(|round| round.puzzle.clone()).collect(),
            lesson: lesson.cloned(),
            teams: of_teams.map(|own| own.teams.clone()).unwrap_or_default(),
            lessons,
            is_homework: false,
        })
    }

    /// The totals of `member`, for one `lesson` or for all.
    fn player_line(&self, member: &Member, lesson: Option<&Arc<Lesson>>) -> PlayerLine {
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
            ..PlayerLine::default()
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
        text += round.text_length();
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
    let (mut words, mut indices) = (Vec::<WordLine>::new(), HashMap::new());
    for round in rounds.iter().filter(|round| round.played > 0) {
        let index = *indices.entry(&round.puzzle).or_insert(words.len());
        if index == words.len() {
            words.push(WordLine {
                puzzle: round.puzzle.clone(),
                ..WordLine::default()
            });
        }
        let word = &mut words[index];
        word.played = word.played.saturating_add(round.played);
        word.solved = word.solved.saturating_add(round.solved);
        word.misses = word.misses.saturating_add(round.misses);
        if let Some(spelt) = round.spelt {
            word.missed = Some(
                word.missed
                    .unwrap_or(0)
                    .saturating_add(round.played.saturating_sub(spelt)),
            );
            word.clue.clone_from(&round.clue);
        }
    }
    WordLine::sort(&mut words);
    words
}

/// The index among `players` of the one with this `number`.
fn row_of(players: &[PlayerLine], number: MemberId) -> Option<usize> {
    players
        .binary_search_by_key(&number, |player| player.number)
        .ok()
}

/// Gives `players` their marks for `rounds`.
fn add_marks(players: &mut [PlayerLine], rounds: &[&PastRound]) {
    for player in players.iter_mut() {
        player.marks = vec![None; rounds.len()];
    }
    for (column, round) in rounds.iter().enumerate() {
        for (number, mark) in &round.marks {
            if let Some(row) = row_of(players, *number) {
                players[row].marks[column] = Some(mark.is_solved);
            }
        }
    }
}

/// Gives `players` their first attempt in `rounds` at each of `words`.
fn add_attempts(players: &mut [PlayerLine], rounds: &[&PastRound], words: &[WordLine]) {
    let mut lines = vec![(vec![None; words.len()], BTreeSet::new()); players.len()];
    for round in rounds.iter().filter(|round| round.spelt.is_some()) {
        let column = words.iter().position(|word| word.puzzle == round.puzzle);
        for (number, mark) in &round.marks {
            if let Some((row, column)) = row_of(players, *number).zip(column) {
                let ((attempts, learned), attempt) =
                    (&mut lines[row], mark.attempt.clone().unwrap_or_default());
                learned.extend(attempt.is_right.then_some(column));
                attempts[column].get_or_insert(attempt);
            }
        }
    }
    for (player, (attempts, learned)) in players.iter_mut().zip(lines) {
        player.spelling = Some(SpellingLine {
            attempts,
            learned: learned.len(),
        });
    }
}
