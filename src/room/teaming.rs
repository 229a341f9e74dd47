//! Who is in which team, and what the host may do about that.

use rand::Rng;

use super::{MemberId, Notice, Room};
use crate::rules::RuleError;
use crate::school::{Name, Team};

impl Room {
    /// Deals everyone into as many teams as the settings say, with no scores.
    pub(super) fn deal_teams(&mut self, rng: &mut dyn Rng) {
        let had_teams = self
            .members
            .current
            .iter()
            .any(|member| member.team.is_some());
        self.members
            .deal_teams(self.settings.teams, self.member_outside_teams(), rng);
        if had_teams || self.settings.teams.is_some() {
            self.broadcast(|room, member| {
                (Some(member.id) != room.member_outside_teams()).then_some(Notice::TeamChanged)
            });
        }
    }

    /// Brings the teams up to date with who has come, and with who watches.
    pub(super) fn fill_teams(&mut self) {
        if self.settings.teams.is_some() {
            self.members
                .fill_teams(self.settings.teams, self.member_outside_teams());
        }
    }

    /// Moves the `player` who is typed to the `team` that is typed, for the host. Returns who went
    /// where.
    pub fn move_to_team(
        &mut self,
        id: MemberId,
        player: &str,
        team: &str,
    ) -> Result<(Name, Team), RuleError> {
        self.require_host_between_rounds(id)?;
        let team = Team::all(self.settings.teams)
            .find(|other| other.is_called(team))
            .ok_or(RuleError::UnknownTeam)?;
        let target = self.members.find(player)?;
        if Some(target) == self.member_outside_teams() {
            return Err(RuleError::OnlyWatching);
        }
        let member = self
            .members
            .get_mut(target)
            .or(Err(RuleError::UnknownPlayer))?;
        let name = member.shown.clone();
        if member.team.replace(team) != Some(team) && target != id {
            self.notify(target, Notice::TeamChanged);
        }
        self.bump_revision();
        Ok((name, team))
    }

    /// The host, if they only watch. One who takes over during a round plays it out.
    fn member_outside_teams(&self) -> Option<MemberId> {
        let host = self.members.get(self.host).ok()?;
        (self.settings.host_watches && host.part.is_none()).then_some(host.id)
    }
}
