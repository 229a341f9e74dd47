//! Dealing members into teams, and keeping the teams' scores and turns. Every `count` here is the
//! `teams` setting.

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{MemberId, Members};
use crate::school::{Team, TeamLine, TeamRound, TeamScore};

/// A score for each team that there could be.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct TeamScores([TeamScore; Team::MAX]);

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
    /// As in a [`TeamRound`].
    #[serde(default)]
    deal: u32,
    #[serde(default)]
    match_number: u32,
}

impl Teams {
    /// How they stand, if there are any.
    pub fn after_round(&self, count: Option<u16>) -> Option<Box<TeamRound>> {
        let round = count.map(|_| TeamRound {
            deal: self.deal,
            match_number: self.match_number,
            in_match: self.in_match.lines(count),
            in_deal: self.in_lesson.lines(count),
        });
        round.map(Box::new)
    }

    /// Sets the match's scores back to nothing.
    pub fn begin_match(&mut self) {
        self.in_match = TeamScores::default();
        self.match_number = self.match_number.wrapping_add(1);
    }

    /// Adds to a team's score.
    pub fn score(&mut self, team: Team, points: TeamScore) {
        self.in_match.0[team.index()] += points;
        self.in_lesson.0[team.index()] += points;
    }
}

impl Members {
    /// Deals everyone but the `watcher` into new teams, at random.
    pub fn deal_teams(&mut self, count: Option<u16>, watcher: Option<MemberId>, rng: &mut dyn Rng) {
        self.teams = Teams {
            deal: self.teams.deal.wrapping_add(1),
            match_number: self.teams.match_number.wrapping_add(1),
            ..Teams::default()
        };
        for member in self.everyone_mut() {
            member.team = None;
        }
        let mut indices = Vec::from_iter(0..self.current.len());
        indices.shuffle(rng);
        self.put_in_teams(indices, count, watcher);
    }

    /// Puts whoever has come without a team into the smallest, and takes the `watcher` out of theirs.
    pub fn fill_teams(&mut self, count: Option<u16>, watcher: Option<MemberId>) {
        self.put_in_teams(0..self.current.len(), count, watcher);
    }

    /// Like `fill_teams`, for the members at these `indices` in turn.
    fn put_in_teams(
        &mut self,
        indices: impl IntoIterator<Item = usize>,
        count: Option<u16>,
        watcher: Option<MemberId>,
    ) {
        if let Some(watcher) = watcher.and_then(|id| self.get_mut(id).ok()) {
            watcher.team = None;
        }
        for index in indices {
            let member = &self.current[index];
            if member.team.is_none() && !member.is_absent() && Some(member.id) != watcher {
                self.put_in_smallest_team(index, count);
            }
        }
    }

    /// Puts the member at `index` into the team with the fewest who are here. Absent members may
    /// come back, so one of them changes team if that keeps the teams even for then.
    fn put_in_smallest_team(&mut self, index: usize, count: Option<u16>) {
        let mut here = [0; Team::MAX];
        let mut all = [0; Team::MAX];
        for member in &self.current {
            if let Some(team) = member.team {
                here[team.index()] += usize::from(!member.is_absent());
                all[team.index()] += 1;
            }
        }
        let joined = Team::all(count).min_by_key(|team| (here[team.index()], all[team.index()]));
        let smallest = Team::all(count).min_by_key(|team| all[team.index()]);
        self.current[index].team = joined;
        let size = |team: Option<Team>| team.map(|team| all[team.index()]);
        if size(joined) > size(smallest)
            && let Some(sleeper) = self
                .current
                .iter_mut()
                .rfind(|member| member.team == joined && member.is_absent())
        {
            sleeper.team = smallest;
        }
    }

    /// The team that is next to guess, and the player whose turn that is. A team with nobody present
    /// has its turn if the host `can_stand_in`, or if all are like that. Otherwise it is skipped.
    pub fn next_team(
        &mut self,
        count: Option<u16>,
        can_stand_in: bool,
    ) -> Option<(Team, Option<MemberId>)> {
        let mut teams = Vec::from_iter(Team::all(count));
        let last = teams
            .iter()
            .position(|&team| Some(team) == self.teams.last_turn);
        teams.rotate_left(last.map_or(0, |last| last + 1));
        let mut turns = teams.iter().map(|&team| (team, self.next_player(team)));
        let playable = turns
            .clone()
            .find(|(_, player)| can_stand_in || player.is_some());
        let next = playable.or(turns.next())?;
        self.teams.last_turn = Some(next.0);
        Some(next)
    }

    /// The player of `team` who is present and next.
    pub fn next_player(&self, team: Team) -> Option<MemberId> {
        self.turn_order.first(|id| {
            self.get(id)
                .is_ok_and(|member| member.team == Some(team) && member.is_playing())
        })
    }
}
