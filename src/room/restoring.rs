//! Takes a stored room up again after a restart.

use std::sync::Arc;

use super::round::{GRACE, Phase};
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
    /// `has_token` is away, and any other has left. `None` if it is not one that play could lead to.
    pub fn restored(
        mut self,
        (own_list, history): (TypedList, History),
        has_token: impl Fn(MemberId) -> bool,
        now: Moment,
    ) -> Option<Self> {
        (self.own_list, self.history) = (own_list.into(), history.into());
        let ids: Vec<_> = self.members.iter().map(|member| member.id).collect();
        let is_in_order =
            ids.is_sorted_by(|earlier, later| earlier < later) && *ids.last()? <= self.arrivals;
        if !is_in_order || self.counts().any(|count| count > HIGHEST_COUNT) {
            return None;
        }
        for member in &mut self.members {
            member.away_since.get_or_insert(now);
        }
        for id in ids.into_iter().filter(|id| !has_token(*id)) {
            self.remove(id).ok()?;
        }
        // Otherwise whoever came back first would take the turn.
        if let Phase::Round(round) = &mut self.phase
            && round.start.mode == Mode::Turns
            && round.turn.is_some()
        {
            round.grace = Some(Countdown::of(GRACE));
        }
        Some(self)
    }

    /// Every stored number that play adds to or multiplies.
    fn counts(&self) -> impl Iterator<Item = u64> {
        let solvers = self.phase.round().map_or(0, |round| round.solvers);
        let sizes = [solvers, self.last_alias, self.large_board].map(|size| size as u64);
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
