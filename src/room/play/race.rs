//! A race: everyone plays the same puzzle on a board of their own.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Ending, GRACE, Round};
use crate::game::{GuessError, Outcome, Verdict};
use crate::room::Moment;
use crate::room::members::{Member, Members};
use crate::room::time::Countdown;

/// Plays `typed` on `member`'s own board, unless they have none to guess on.
pub fn guess(
    round: &mut Round,
    member: &mut Member,
    typed: &str,
) -> Option<Result<Verdict, GuessError>> {
    let part = member.part.as_mut()?;
    let board = member
        .board
        .as_mut()
        .filter(|board| board.outcome().is_none())?;
    let board = Arc::make_mut(board);
    Some(board.guess(typed).inspect(|verdict| {
        if let Verdict::RightSpelling | Verdict::WrongSpelling = verdict {
            member.attempt = board.attempt().cloned();
        }
        part.has_guessed = true;
        part.misses = board.misses();
        if board.outcome().is_some() {
            member.player.solo.record.count(board);
        }
        if board.outcome() == Some(Outcome::Won) {
            part.solved_after = Some(round.solvers);
            round.solvers += 1;
        }
    }))
}

/// Starts or ends the wait for those who are away, and returns how the race has ended, if it has.
pub fn advance(round: &mut Round, members: &Members, now: Moment) -> Option<Ending> {
    let guessing = || members.current.iter().filter(|member| member.is_guessing());
    let awaits_only_away =
        !guessing().any(Member::is_present) && members.current.iter().any(Member::is_playing);
    let is_long_gone = |member: &Member| {
        let has_had_grace = member.away_since.is_some_and(|since| since + GRACE <= now);
        member.is_absent() && (member.is_excused || has_had_grace)
    };
    if guessing().next().is_none() || (awaits_only_away && guessing().all(is_long_gone)) {
        return Some(Ending::Over);
    }
    round.grace = awaits_only_away.then(|| round.grace.unwrap_or(Countdown::of(GRACE)));
    let is_up = |clock: Option<Countdown>| clock.is_some_and(|clock| clock.is_up(now));
    is_up(round.clock)
        .then_some(Ending::OutOfTime)
        .or(is_up(round.grace).then_some(Ending::Over))
}

/// Takes out of the race everyone who has yet to finish, so that it does not count for them. An attempt
/// at spelling is a mark already, and stands.
pub fn excuse_unfinished(round: &mut Round, members: &mut Members) {
    for member in &mut members.current {
        if member.is_guessing() && member.attempt.is_none() && member.part.take().is_some() {
            round.start.racers = round.start.racers.saturating_sub(1);
        }
    }
}

/// Sorts those with a part in a race of `racers`, and returns each one's rank and points. A solver
/// scores a point, and one more for each racer who ranks lower or did not solve it. If the board
/// `is_spelt`, a right attempt scores one point, and a rescue none.
pub fn rank(
    players: &mut [&mut Member],
    racers: usize,
    is_spelt: bool,
    shares_ties: bool,
) -> Vec<(Option<usize>, u64)> {
    let solved = |member: &Member| {
        let is_rescued = member
            .attempt
            .as_ref()
            .is_some_and(|attempt| !attempt.is_right);
        let part = member.part.filter(|_| !is_rescued)?;
        Some((part.misses, part.solved_after?))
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
    let ranked = |index: usize| {
        let Some(&count) = misses.get(index) else {
            return (None, 0);
        };
        let (ahead, level_or_ahead) = if shares_ties {
            (
                misses.partition_point(|&other| other < count),
                misses.partition_point(|&other| other <= count),
            )
        } else {
            (index, index + 1)
        };
        let beaten = if is_spelt {
            0
        } else {
            racers.saturating_sub(level_or_ahead)
        };
        (Some(ahead + 1), beaten as u64 + 1)
    };
    (0..players.len()).map(ranked).collect()
}
