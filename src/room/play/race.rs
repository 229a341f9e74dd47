//! A race: everyone plays the same puzzle on a board of their own.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::game::{Outcome, Verdict};
use crate::room::play::{GRACE, Phase};
use crate::room::roll::member::Member;
use crate::room::settings::Standings;
use crate::room::time::Countdown;
use crate::room::{Denial, Ending, MemberId, Moment, Notice, Room};

/// Notices interrupt typing, so those still guessing hear of only this many solvers. So does every
/// pupil of a class, where a notice for each pair of them would cost more than all their guesses.
const SOLVERS_ANNOUNCED: usize = 3;

impl Room {
    /// Plays `typed` on the member's own board.
    pub(in crate::room) fn guess_in_race(
        &mut self,
        id: MemberId,
        typed: &str,
    ) -> Result<Verdict, Denial> {
        let (place, waiting) = (self.place_of(id)?, self.waiting(id));
        let Member {
            board,
            part,
            player,
            shown,
            ..
        } = &mut self.members[place];
        let board = board.as_mut().filter(|board| board.outcome().is_none());
        let (Phase::Round(round), Some(part), Some(board)) = (&mut self.phase, part, board) else {
            return Err(waiting);
        };
        let board = Arc::make_mut(board);
        let verdict = board.guess(typed).map_err(Denial::Slip)?;
        (part.has_guessed, part.misses) = (true, board.misses());
        if board.outcome().is_some() {
            player.solo.record.count(board);
        }
        if board.outcome() == Some(Outcome::Won) {
            part.solved_after = Some(round.solvers);
            round.solvers += 1;
            let is_early = round.solvers <= SOLVERS_ANNOUNCED;
            let misses = (self.settings.standings == Standings::All).then_some(part.misses);
            let notice = Notice::Solved {
                name: shown.clone(),
                misses,
            };
            self.announce_solver(id, notice, is_early);
        }
        Ok(verdict)
    }

    /// Sends the `notice` that the member `id` has solved it. All hear of one who `is_early`.
    fn announce_solver(&mut self, id: MemberId, notice: Notice, is_early: bool) {
        let hears = |other: &Member| other.id != id && (is_early || !other.is_guessing());
        if is_early || !self.is_class() {
            self.post(|_, other| hears(other).then(|| notice.clone()));
        } else if self.member(self.host).is_ok_and(hears) {
            self.post_to(self.host, notice);
        }
    }

    /// Starts or ends the wait for the absent, and returns how the race has ended, if it has.
    pub(in crate::room) fn advance_race(&mut self, now: Moment) -> Option<Ending> {
        let guessing = || self.members.iter().filter(|member| member.is_guessing());
        if guessing().next().is_none() {
            return Some(Ending::Over);
        }
        let awaits_only_absent =
            !guessing().any(Member::is_present) && self.members.iter().any(Member::is_playing);
        let is_long_gone = |member: &Member| {
            member.is_no_show() && member.away_since.is_some_and(|since| since + GRACE <= now)
        };
        if awaits_only_absent && guessing().all(is_long_gone) {
            return Some(Ending::Over);
        }
        let Phase::Round(round) = &mut self.phase else {
            return None;
        };
        round.grace = awaits_only_absent.then(|| round.grace.unwrap_or(Countdown::of(GRACE)));
        let is_up = |clock: Option<Countdown>| clock.is_some_and(|clock| clock.is_up(now));
        is_up(round.clock)
            .then_some(Ending::OutOfTime)
            .or(is_up(round.grace).then_some(Ending::Over))
    }
}

/// Sorts those with a part in a race of `racers`, and returns each one's rank and points. A solver
/// scores a point, and one more for each racer who ranks lower or did not solve it.
pub fn rank(
    players: &mut [&mut Member],
    racers: usize,
    shares_ties: bool,
) -> Vec<(Option<usize>, u64)> {
    let solved = |member: &Member| {
        member
            .part
            .and_then(|part| Some((part.misses, part.solved_after?)))
    };
    players.sort_by_key(|member| {
        // Where speed does not count, it does not decide who of equals is shown first either.
        let lead = shares_ties.then_some((Reverse(member.in_match.score), member.id));
        (
            solved(member).is_none(),
            solved(member).map(|(misses, order)| (misses, lead, order)),
        )
    });
    let misses: Vec<_> = players
        .iter()
        .filter_map(|member| Some(solved(member)?.0))
        .collect();
    let ranked = |place: usize| {
        let Some(&own) = misses.get(place) else {
            return (None, 0);
        };
        let (ahead, level_or_ahead) = match shares_ties {
            true => (
                misses.partition_point(|&other| other < own),
                misses.partition_point(|&other| other <= own),
            ),
            false => (place, place + 1),
        };
        (
            Some(ahead + 1),
            racers.saturating_sub(level_or_ahead) as u64 + 1,
        )
    };
    (0..players.len()).map(ranked).collect()
}
