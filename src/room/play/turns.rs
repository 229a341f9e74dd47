//! Turns: everyone guesses on one board, one after another.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::standings::ranks;
use crate::game::{LetterVerdict, Verdict};
use crate::room::play::Phase;
use crate::room::roll::member::Member;
use crate::room::time::Countdown;
use crate::room::{Denial, Ending, MemberId, Moment, Move, Notice, Room, roll::name};

/// How long a turn waits for a player who has dropped out: enough to reload a page.
const RELOAD_TIME: Duration = Duration::from_secs(5);

impl Room {
    /// Plays `typed` on the shared board. Out of turn, the host guesses for the class: that scores
    /// nothing, and costs nobody their turn.
    pub(in crate::room) fn guess_in_turn(
        &mut self,
        id: MemberId,
        typed: &str,
    ) -> Result<Verdict, Denial> {
        let (place, waiting) = (self.place_of(id)?, self.waiting(id));
        let Phase::Round(round) = &mut self.phase else {
            return Err(waiting);
        };
        let has_turn = round.turn == Some(id);
        if id != self.host && !has_turn {
            return Err(Denial::NotYourTurn);
        } else if id != self.host && round.board.gives_up(typed) {
            return Err(Denial::NotHost);
        }
        let board = Arc::make_mut(&mut round.board);
        let (found, misses) = (board.found_count(), board.misses());
        let verdict = board.guess(typed).map_err(Denial::Slip)?;
        if matches!(
            verdict,
            Verdict::Letter(LetterVerdict::Repeat) | Verdict::RepeatedAnswer
        ) {
            return Ok(verdict);
        }

        let member = &mut self.members[place];
        if let Some(part) = member.part.as_mut().filter(|_| has_turn) {
            let points = (board.found_count() - found) as u64;
            part.has_guessed = true;
            part.misses = part.misses.saturating_add(board.misses() - misses);
            part.points += points;
            member.score(points);
        }
        let letter = matches!(verdict, Verdict::Letter(_)).then(|| typed.into());
        let made = Arc::new(Move {
            number: id,
            name: member.shown.clone(),
            verdict,
            letter,
        });
        round.last_move = Some(Arc::clone(&made));
        if has_turn && round.board.outcome().is_none() {
            self.pass_turn();
        }
        self.post(|_, other| (other.id != id).then(|| Notice::Moved(Arc::clone(&made))));
        Ok(verdict)
    }

    /// Has the host pass the turn on. If a `#number` is `typed`, it must still be that player's.
    pub fn pass(&mut self, id: MemberId, typed: &str) -> Result<(), Denial> {
        self.require_host(id)?;
        let holder = self.turn().ok_or(Denial::NoTurn)?.number;
        if !typed.is_empty() && name::number_in(typed).ok_or(Denial::UnknownPlayer)? != holder {
            return Err(Denial::TooLate);
        }
        self.pass_turn();
        self.post(|_, other| (other.id != id).then_some(Notice::TurnPassed));
        self.note_change();
        Ok(())
    }

    /// Gives the turn, and its full time, to whoever is present and next. Its holder goes last.
    pub(in crate::room) fn pass_turn(&mut self) {
        let mut order = std::mem::take(&mut self.turn_order);
        let holder = self.phase.round().and_then(|round| round.turn);
        if let Some(holder) = holder.filter(|&id| self.member(id).is_ok()) {
            order.put_last(holder);
        }
        let next = order.next(|id| self.member(id).is_ok_and(Member::is_playing));
        self.turn_order = order;
        if let Phase::Round(round) = &mut self.phase {
            (round.turn, round.grace) = (next, None);
            round.clock = self.settings.time_limit().map(Countdown::of);
        }
    }

    /// Passes a turn that has run out or whose player has gone, and says if the round has ended.
    pub(in crate::room) fn advance_turns(&mut self, now: Moment) -> Option<Ending> {
        let turn = self.phase.round()?.turn;
        let is_present = turn.map(|id| self.member(id).map(Member::is_present));
        let Phase::Round(round) = &mut self.phase else {
            return None;
        };
        if round.board.outcome().is_some() {
            return Some(Ending::Over);
        }
        let must_pass = match is_present {
            Some(Ok(is_present)) => {
                let wait = round.grace.unwrap_or(Countdown::of(RELOAD_TIME));
                round.grace = (!is_present).then_some(wait);
                self.clocks().any(|clock| clock.is_up(now))
            }
            Some(Err(_)) => true,
            None => self.members.iter().any(Member::is_playing),
        };
        if must_pass {
            self.pass_turn();
            self.post(|_, _| Some(Notice::TurnPassed));
            self.note_change();
        }
        None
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
