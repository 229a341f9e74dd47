//! Takes a stored room up again after a restart.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::play::{GRACE, Phase};
use super::time::Countdown;
use super::{History, MemberId, Mode, Moment, Room};
use crate::words::TypedList;

/// No room counts this high in a lifetime of play, and sums of such counts cannot overflow.
const HIGHEST_COUNT: u64 = 1 << 48;

impl Room {
    /// The parts that are stored apart. Each is in a new allocation after any change, for as long as
    /// a `Weak` is kept to the old.
    pub fn large_parts(&self) -> (Arc<TypedList>, Arc<History>) {
        (Arc::clone(&self.own_list), Arc::clone(&self.history))
    }

    /// The room with its large parts, as if every connection had ended `now`: a member who
    /// `has_token` is away, and any other has left. Their next steps are `least_step` or more. It
    /// fails if play could not have led to it.
    pub fn restored(
        mut self,
        (own_list, history): (TypedList, History),
        has_token: impl Fn(MemberId) -> bool,
        now: Moment,
        least_step: u64,
    ) -> Result<Self> {
        (self.own_list, self.history) = (own_list.into(), history.into());
        let ids: Vec<_> = self.members.iter().map(|member| member.id).collect();
        ensure!(
            ids.is_sorted_by(|earlier, later| earlier < later)
                && ids.last().is_some_and(|&last| last <= self.arrivals),
            "a room's members are out of order"
        );
        ensure!(
            self.counts().all(|count| count <= HIGHEST_COUNT),
            "a room has counted too high"
        );
        self.turn_order.complete(&ids, self.last_turn);
        for member in &mut self.members {
            member.away_since.get_or_insert(now);
            member.player.solo.step.skip_to(least_step);
        }
        for id in ids.into_iter().filter(|id| !has_token(*id)) {
            // It has just been found among the members.
            let _ = self.remove(id);
        }
        // A whole class takes longer to come back than one page to reload.
        if let Phase::Round(round) = &mut self.phase
            && round.start.mode == Mode::Turns
            && round.turn.is_some()
        {
            round.grace = Some(Countdown::of(GRACE));
        }
        Ok(self)
    }

    /// Every stored number that play adds to or multiplies.
    fn counts(&self) -> impl Iterator<Item = u64> {
        let (racers, solvers) = self
            .phase
            .round()
            .map_or((0, 0), |round| (round.start.racers, round.solvers));
        let sizes = [racers, solvers, self.last_alias, self.large_board].map(|size| size as u64);
        let scores = self.members.iter().chain(&self.former).flat_map(|member| {
            [
                member.in_match.score,
                member.in_all.score,
                member.part.map_or(0, |part| part.points),
            ]
        });
        [self.arrivals, self.round_number]
            .into_iter()
            .chain(sizes)
            .chain(scores)
            .chain(self.history.counts())
    }
}
