//! Turns: everyone guesses on one board, in order of arrival.

use std::cmp::Reverse;
use std::sync::Arc;

use super::member::Member;
use super::round::Phase;
use super::standings::ranks;
use super::time::Countdown;
use super::{Denial, Ending, MemberId, Moment, Move, Notice, Room};
use crate::game::{LetterVerdict, Verdict};

impl Room {
    /// Plays `typed` on the shared board. Out of turn, the host guesses for the class: that scores
    /// nothing, and costs nobody their turn.
    pub(super) fn guess_in_turn(&mut self, id: MemberId, typed: &str) -> Result<Verdict, Denial> {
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
        if has_turn {
            self.last_turn = id;
            self.pass_turn();
        }
        self.post(|_, other| (other.id != id).then(|| Notice::Moved(Arc::clone(&made))));
        Ok(verdict)
    }

    /// Gives the turn, and its full time, to whoever is present and next after the last.
    pub(super) fn pass_turn(&mut self) {
        let Phase::Round(round) = &mut self.phase else {
            return;
        };
        let (before, after) = self.members.split_at(
            self.members
                .partition_point(|member| member.id <= self.last_turn),
        );
        round.turn = after
            .iter()
            .chain(before)
            .find(|member| member.is_playing())
            .map(|member| member.id);
        (round.clock, round.grace) = (self.settings.time_limit().map(Countdown::of), None);
    }

    /// Stops waiting for the player whose turn it is, once they are back.
    fn end_grace_if_back(&mut self) {
        if let Phase::Round(round) = &mut self.phase {
            let has_turn = |member: &Member| Some(member.id) == round.turn && member.is_present();
            round.grace.take_if(|_| self.members.iter().any(has_turn));
        }
    }

    /// Passes a turn that has run out or whose player has gone, and says if the round has ended.
    pub(super) fn advance_turns(&mut self, now: Moment) -> Option<Ending> {
        self.end_grace_if_back();
        let round = self.phase.round()?;
        if round.board.outcome().is_some() {
            return Some(Ending::Over);
        }
        let holder = round.turn.map(|id| self.member(id));
        let must_pass = match holder {
            Some(Ok(holder)) if holder.is_present() || round.grace.is_some() => {
                self.clocks().any(|clock| clock.is_up(now))
            }
            Some(Err(_)) => true,
            // With everyone away, the turn stays where it is.
            Some(Ok(_)) | None => self.members.iter().any(Member::is_playing),
        };
        if must_pass {
            self.last_turn = round.turn.unwrap_or(self.last_turn);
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
