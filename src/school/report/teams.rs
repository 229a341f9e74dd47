//! A report's teams: their scores in each match, and who played in which.

use std::collections::HashMap;

use super::{MatchLine, Report};
use crate::school::{TeamRound, Work};

/// A report has this many matches at most, the latest.
const MAX_MATCHES: usize = 100;

impl Report {
    /// Gives the report the teams of `lessons`.
    pub(super) fn add_teams(&mut self, lessons: &[Work]) {
        for lesson in lessons {
            self.add_matches(lesson);
        }
        // Teams last for a lesson, so several lessons have none in common.
        let mut played = lessons.iter().filter(|lesson| !lesson.items.is_empty());
        if let (Some(only), None) = (played.next(), played.next()) {
            self.add_last_teams(only);
        }
    }

    /// Adds the matches of `lesson`, and each player's team in them.
    fn add_matches(&mut self, lesson: &Work) {
        let rounds = lesson.items.iter();
        let rounds: Vec<_> = rounds
            .filter_map(|item| Some((item.id, item.teams.as_deref()?)))
            .collect();
        let matches = rounds.chunk_by(|(_, a), (_, b)| a.match_number == b.match_number);
        let latest: Vec<_> = matches.rev().take(MAX_MATCHES).collect();
        let excess = (self.matches.len() + latest.len()).saturating_sub(MAX_MATCHES);
        self.matches.drain(..excess);

        let mut match_of_item = HashMap::new();
        for rounds in latest.into_iter().rev() {
            match_of_item.extend(rounds.iter().map(|(item, _)| (*item, self.matches.len())));
            self.matches
                .extend(rounds.last().map(|(_, teams)| MatchLine {
                    lesson: lesson.number,
                    teams: teams.in_match.clone(),
                }));
        }
        for player in &mut self.players {
            player.match_teams.drain(..excess);
            player.match_teams.resize(self.matches.len(), None);
        }
        // A pupil's attempts are in the order of their rounds, so one who was moved has their last team.
        for attempt in lesson
            .attempts
            .iter()
            .filter(|attempt| attempt.team.is_some())
        {
            if let Some(&column) = match_of_item.get(&attempt.item)
                && let Some(row) = self.row_of(attempt.pupil)
            {
                self.players[row].match_teams[column] = attempt.team;
            }
        }
    }

    /// Adds the last teams that played in `lesson`, and who played in them.
    fn add_last_teams(&mut self, lesson: &Work) {
        let rounds = lesson.items.iter();
        let rounds: Vec<_> = rounds
            .filter_map(|item| Some((item.id, item.teams.as_deref()?)))
            .collect();
        let Some(&(_, TeamRound { deal, in_deal, .. })) = rounds.last() else {
            return;
        };
        self.teams.clone_from(in_deal);
        let first = rounds.iter().find(|(_, teams)| teams.deal == *deal);
        let first_item = first.map_or(0, |(item, _)| *item);
        for attempt in &lesson.attempts {
            if attempt.item >= first_item
                && attempt.team.is_some()
                && let Some(row) = self.row_of(attempt.pupil)
            {
                self.players[row].team = attempt.team;
            }
        }
    }
}
