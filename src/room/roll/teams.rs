//! Dealing members into teams, and keeping the teams' scores and turns. Each `count` is the setting.

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{MemberId, Roll, Team, TeamLine, TeamScore};

/// A score for each team that there could be.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct TeamScores([TeamScore; Team::MOST]);

impl TeamScores {
    /// The score of each team.
    pub fn lines(&self, count: Option<u16>) -> Vec<TeamLine> {
        let line = |team: Team| TeamLine {
            team,
            score: self.0[team.index()],
        };
        Team::all(count).map(line).collect()
    }
}

/// How the teams have got on since they were dealt.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Teams {
    pub in_match: TeamScores,
    pub in_lesson: TeamScores,
    last_turn: Option<Team>,
}

impl Teams {
    /// Adds to a team's score.
    pub fn score(&mut self, team: Team, points: TeamScore) {
        self.in_match.0[team.index()] += points;
        self.in_lesson.0[team.index()] += points;
    }
}

impl Roll {
    /// Deals everyone but the `watcher` into new teams, at random.
    pub fn deal_teams(&mut self, count: Option<u16>, watcher: Option<MemberId>, rng: &mut dyn Rng) {
        self.teams = Teams::default();
        self.everyone_mut().for_each(|member| member.team = None);
        let mut indices = Vec::from_iter(0..self.members.len());
        indices.shuffle(rng);
        self.put_in_teams(indices, count, watcher);
    }

    /// Puts whoever has come without a team into the smallest, and takes the `watcher` out of theirs.
    pub fn fill_teams(&mut self, count: Option<u16>, watcher: Option<MemberId>) {
        self.put_in_teams(0..self.members.len(), count, watcher);
    }

    /// As `fill_teams`, for the members at these `indices` in turn. The absent count for nothing, so
    /// that the teams which play are even.
    fn put_in_teams(
        &mut self,
        indices: impl IntoIterator<Item = usize>,
        count: Option<u16>,
        watcher: Option<MemberId>,
    ) {
        let mut sizes = [0; Team::MOST];
        for member in &mut self.members {
            if Some(member.id) == watcher {
                member.team = None;
            } else if let Some(team) = member.team.filter(|_| !member.is_absent()) {
                sizes[team.index()] += 1;
            }
        }
        for index in indices {
            let member = &mut self.members[index];
            if member.team.is_none() && !member.is_absent() && Some(member.id) != watcher {
                member.team = Team::all(count).min_by_key(|team| sizes[team.index()]);
                member.team.inspect(|team| sizes[team.index()] += 1);
            }
        }
    }

    /// The team that is next to guess, and the player whose turn that is. A team with nobody present
    /// is skipped, unless all are like that: the host then guesses for each.
    pub fn next_team(&mut self, count: Option<u16>) -> Option<(Team, Option<MemberId>)> {
        let mut teams = Vec::from_iter(Team::all(count));
        let last = teams
            .iter()
            .position(|&own| Some(own) == self.teams.last_turn);
        teams.rotate_left(last.map_or(0, |last| last + 1));
        let player_of = |team| {
            self.turn_order.first(|id| {
                self.member(id)
                    .is_ok_and(|own| own.team == Some(team) && own.is_playing())
            })
        };
        let mut turns = teams.iter().map(|&team| (team, player_of(team)));
        let with_player = turns.clone().find(|(_, player)| player.is_some());
        let next = with_player.or(turns.next())?;
        self.teams.last_turn = Some(next.0);
        Some(next)
    }
}
