//! Turns: everyone guesses on one board, one after another.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::Round;
use super::standings::ranks;
use crate::game::{LetterVerdict, Verdict};
use crate::room::members::{Member, Members};
use crate::room::time::Countdown;
use crate::room::{MemberId, Moment, Move};
use crate::rules::{RuleError, Settings};
use crate::school::TeamScore;

/// How long a turn waits for a player who has dropped out: enough to reload a page.
const RELOAD_TIME: Duration = Duration::from_secs(5);

/// Plays `typed` on the shared board, and returns the move too, unless it was a repeat. Out of turn,
/// a member who `is_host` guesses for the class: that scores nothing.
pub fn guess(
    round: &mut Round,
    member: &mut Member,
    is_host: bool,
    typed: &str,
) -> Result<(Verdict, Option<Arc<Move>>), RuleError> {
    let has_turn = round.turn == Some(member.id);
    if !is_host && !has_turn {
        return Err(RuleError::NotYourTurn);
    } else if !is_host && round.board.gives_up(typed) {
        return Err(RuleError::NotHost);
    }
    let board = Arc::make_mut(&mut round.board);
    let found = board.found_count();
    let misses = board.misses();
    let verdict = board.guess(typed).map_err(RuleError::Guess)?;
    if let Verdict::Letter(LetterVerdict::Repeat) | Verdict::RepeatedAnswer = verdict {
        return Ok((verdict, None));
    }
    if let Some(part) = member.part.as_mut().filter(|_| has_turn) {
        let points = (board.found_count() - found) as u64;
        part.has_guessed = true;
        part.misses = part.misses.saturating_add(board.misses() - misses);
        part.points += points;
        member.score(points);
    }
    round.last_move = Some(Arc::new(Move {
        number: member.id,
        name: member.shown.clone(),
        verdict,
        letter: matches!(verdict, Verdict::Letter(_)).then(|| typed.into()),
    }));
    Ok((verdict, round.last_move.clone()))
}

/// Does what follows a move by the member `id` that has `revealed` this many letters. If it took a
/// turn, theirs or that of a team with no player, the team scores them and the turn passes.
pub fn follow_move(
    round: &mut Round,
    members: &mut Members,
    settings: &Settings,
    id: MemberId,
    revealed: usize,
) {
    if round
        .turn
        .map_or(round.team.is_none(), |player| player != id)
    {
        return;
    }
    // Teams have as many turns as each other, so a mean would favour the smallest.
    if let Some(team) = round.team {
        members
            .teams
            .score(team, TeamScore::mean([revealed as u64]));
    }
    if round.board.outcome().is_none() {
        pass(round, members, settings);
    }
}

/// Gives the turn, and its full time, to whoever is present and next.
pub fn pass(round: &mut Round, members: &mut Members, settings: &Settings) {
    end_turn(round, members);
    if let Some(player) = late_player(round, members) {
        round.turn = Some(player);
    } else if let Some((team, player)) =
        members.next_team(settings.teams, is_watched(round, members))
    {
        round.team = Some(team);
        round.turn = player;
    } else {
        let mut order = std::mem::take(&mut members.turn_order);
        round.turn = order.next(|id| members.get(id).is_ok_and(Member::is_playing));
        members.turn_order = order;
    }
    round.clock = round.turn.and(settings.time_limit()).map(Countdown::of);
    round.grace = None;
}

/// A player who has come while the host had the turn for their team.
fn late_player(round: &Round, members: &Members) -> Option<MemberId> {
    members.next_player(round.team.filter(|_| round.turn.is_none())?)
}

/// Whether a host who is in no team is there, to guess for one that has nobody.
fn is_watched(round: &Round, members: &Members) -> bool {
    let watcher = round.watcher.and_then(|id| members.get(id).ok());
    watcher.is_some_and(|member| member.is_present() && member.team.is_none())
}

/// Sends whoever has the turn to the back of the queue.
pub fn end_turn(round: &Round, members: &mut Members) {
    if let Some(player) = round.turn.filter(|&id| members.get(id).is_ok()) {
        members.turn_order.put_last(player);
    }
}

/// Starts or ends the wait for a player who is away, and returns whether the turn must pass.
pub fn advance(round: &mut Round, members: &Members, now: Moment) -> bool {
    // A host who guesses for a team or for the class has no time limit.
    round.clock.take_if(|_| round.turn.is_none());
    match round.turn.map(|id| members.get(id)) {
        Some(Ok(player)) => {
            let wait = round.grace.unwrap_or(Countdown::of(RELOAD_TIME));
            round.grace = (!player.is_present()).then_some(wait);
            round
                .clock
                .iter()
                .chain(&round.grace)
                .any(|clock| clock.is_up(now))
        }
        Some(Err(_)) => true,
        None if round.team.is_some() && is_watched(round, members) => {
            late_player(round, members).is_some()
        }
        None => members.current.iter().any(Member::is_playing),
    }
}

/// Sorts those who took turns by the letters that they revealed, and returns each one's rank and
/// points.
pub fn rank(players: &mut [&mut Member], shares_ties: bool) -> Vec<(Option<usize>, u64)> {
    let points = |member: &Member| member.part.map_or(0, |part| part.points);
    players.sort_by_key(|member| Reverse(points(member)));
    let points: Vec<_> = players.iter().map(|member| points(member)).collect();
    ranks(&points, shares_ties)
        .zip(&points)
        .map(|(rank, &points)| ((points > 0).then_some(rank), points))
        .collect()
}
