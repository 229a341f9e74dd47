//! Who is in which team, and what the host may do about that.

use rand::Rng;

use super::{MemberId, Notice, Room};
use crate::rules::Denial;
use crate::school::{Name, Team};

impl Room {
    /// Deals everyone into as many teams as the settings say, with no scores.
    pub(super) fn deal_teams(&mut self, rng: &mut dyn Rng) {
        let had_teams = self.roll.members.iter().any(|own| own.team.is_some());
        self.roll
            .deal_teams(self.settings.teams, self.member_outside_teams(), rng);
        if had_teams || self.settings.teams.is_some() {
            self.post(|room, member| {
                (Some(member.id) != room.member_outside_teams()).then_some(Notice::TeamChanged)
            });
        }
    }

    /// Brings the teams up to date with who has come, and with who watches.
    pub(super) fn fill_teams(&mut self) {
        if self.settings.teams.is_some() {
            self.roll
                .fill_teams(self.settings.teams, self.member_outside_teams());
        }
    }

    /// Has the host move the `player` who is typed to the `team` that is typed. Returns who went where.
    pub fn move_to_team(
        &mut self,
        id: MemberId,
        player: &str,
        team: &str,
    ) -> Result<(Name, Team), Denial> {
        self.require_host_between_rounds(id)?;
        let team = Team::all(self.settings.teams)
            .find(|own| own.is_called(team))
            .ok_or(Denial::UnknownTeam)?;
        let target = self.roll.find(player)?;
        if Some(target) == self.member_outside_teams() {
            return Err(Denial::OnlyWatching);
        }
        let member = self
            .roll
            .member_mut(target)
            .or(Err(Denial::UnknownPlayer))?;
        let name = member.shown.clone();
        if member.team.replace(team) != Some(team) && target != id {
            self.post_to(target, Notice::TeamChanged);
        }
        self.note_change();
        Ok((name, team))
    }

    /// The host, if they only watch. One who takes over during a round plays it out.
    fn member_outside_teams(&self) -> Option<MemberId> {
        let host = self.roll.member(self.host).ok()?;
        (self.settings.host_watches && host.part.is_none()).then_some(host.id)
    }
}
