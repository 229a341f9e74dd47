//! The end of a round or a match: who ranks where, and what it adds to the scores and the report.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{race, turns};
use crate::game::{Board, Outcome};
use crate::room::play::{PAUSE, Phase};
use crate::room::report::{Mark, PastRound};
use crate::room::roll::member::Member;
use crate::room::time::Countdown;
use crate::room::{MemberId, Mode, Name, Notice, Room};

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// Everyone who was there had finished.
    Over,
    OutOfTime,
    Stopped,
}

/// The end of a round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Results {
    pub round: u64,
    pub mode: Mode,
    pub answer: String,
    pub clue: Option<String>,
    pub ending: Ending,
    /// How many played it, and how many of them solved it.
    pub played: usize,
    pub solved: usize,
    /// Those who rank, in order, then the others who played.
    pub standings: Arc<[Standing]>,
    /// Whether the settings may have left lines out of them.
    pub is_abridged: bool,
    /// Whether a match goes on after it.
    pub is_followed: bool,
    /// Whether the clue is the entry's own, and not the name of its list.
    #[serde(default)]
    pub has_own_clue: bool,
    /// As in a [`Ranking`], once it is cut down for one member.
    #[serde(skip)]
    pub more_tied: usize,
}

/// The lines of some standings that one member may see.
#[derive(Clone)]
pub struct Ranking {
    pub lines: Arc<[Standing]>,
    /// How many are left out although they rank with the last of the top.
    pub more_tied: usize,
}

/// One player's line of the results of a round or a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub number: MemberId,
    pub name: Name,
    /// From 1. In a round, only those who scored have one.
    pub rank: Option<usize>,
    pub misses: u32,
    pub points: u64,
    /// The running score, these points included.
    pub score: u64,
}

impl Room {
    /// Ends the round, scores it, and sends everyone the results.
    pub(in crate::room) fn finish(&mut self, ending: Ending) {
        let Phase::Round(round) = std::mem::replace(&mut self.phase, Phase::Lobby) else {
            return;
        };
        self.show_new_names();
        let (mode, shares_ties) = (round.start.mode, self.settings.shares_ties);
        let board = opened(Arc::clone(&round.board));
        self.members
            .iter_mut()
            .for_each(|member| put_down_board(member, mode, &round.board, &board));

        if let Some(holder) = round.turn.filter(|&id| self.member(id).is_ok()) {
            self.turn_order.put_last(holder);
        }

        let missing = self.members.iter().filter(|m| m.is_missing_round()).count();
        let racers = round.start.racers.saturating_sub(missing);
        let mut players: Vec<_> = self
            .members
            .iter_mut()
            .chain(&mut self.former)
            .filter(|member| member.part.is_some())
            .collect();
        let ranked = match mode {
            Mode::Race => race::rank(&mut players, racers, shares_ties),
            Mode::Turns => turns::rank(&mut players, shares_ties),
        };
        let is_won_together = board.outcome() == Some(Outcome::Won);
        let (mut standings, mut marks) = (Vec::new(), Vec::new());
        for (member, (rank, points)) in players.into_iter().zip(ranked) {
            let part = member.part.take().unwrap_or_default();
            let (misses, is_solved) = (part.misses, is_won_together || part.solved_after.is_some());
            member.score(points.saturating_sub(part.points));
            if part.has_guessed || member.is_present() {
                member.count_round(is_solved, misses);
                marks.push((member.id, Mark { is_solved, misses }));
                let own_board = member.board.as_ref().filter(|_| mode == Mode::Race);
                self.outcomes
                    .extend(own_board.and_then(|own| own.outcome()));
            }
            // Of those who have left, only one who scored keeps their line.
            if rank.is_some() || (member.board.is_some() && !member.is_no_show()) {
                let (name, score) = (member.shown.clone(), member.in_match.score);
                standings.push(Standing {
                    number: member.id,
                    name,
                    rank,
                    misses,
                    points,
                    score,
                });
            }
        }

        self.outcomes
            .extend(board.outcome().filter(|_| mode == Mode::Turns));
        let answer = board.answer().unwrap_or_default();
        let past = PastRound::new(answer, marks, (mode == Mode::Turns).then_some(&*board));
        let results = Arc::new(Results {
            round: round.start.round,
            mode,
            answer: answer.into(),
            clue: board.clue().map(String::from),
            ending,
            played: past.played,
            solved: past.solved,
            standings: standings.into(),
            is_abridged: false,
            is_followed: round.start.rounds.is_some() && self.has_rounds_left(),
            has_own_clue: board.clue().is_some_and(|clue| clue != board.list().name()),
            more_tied: 0,
        });
        Arc::make_mut(&mut self.history).add(past);
        self.announce_results(results, round.start.rounds.is_some());
    }

    /// Sends everyone a round's `results`. If it `was_in_match`, that pauses or ends.
    fn announce_results(&mut self, results: Arc<Results>, was_in_match: bool) {
        let is_followed = results.is_followed;
        if is_followed {
            self.phase = Phase::Pause(Countdown::of(PAUSE));
        }
        self.advance_steps();
        self.post(|room, member| Some(Notice::Finished(room.results_seen_by(&results, member.id))));
        self.results = Some(results);
        if was_in_match && !is_followed {
            self.end_match();
        }
    }

    /// Ends the match, and sends everyone the final standings.
    pub(in crate::room) fn end_match(&mut self) {
        let is_player = |member: &&Member| {
            member.in_match.played > 0 || (member.id != self.host && !member.is_no_show())
        };
        let mut players: Vec<_> = self
            .members
            .iter()
            .filter(is_player)
            .chain(
                self.former
                    .iter()
                    .filter(|member| member.in_match.played > 0),
            )
            .collect();
        players.sort_by_key(|member| (Reverse(member.in_match.score), member.in_match.misses));
        let scores: Vec<_> = players.iter().map(|member| member.in_match.score).collect();
        let line = |(member, rank): (&Member, usize)| Standing {
            number: member.id,
            name: member.shown.clone(),
            rank: Some(rank),
            misses: member.in_match.misses,
            points: member.in_match.score,
            score: member.in_match.score,
        };
        let standings: Arc<[_]> = players
            .into_iter()
            .zip(ranks(&scores, self.settings.shares_ties))
            .map(line)
            .collect();
        self.phase = Phase::Final(Arc::clone(&standings));
        self.advance_steps();
        self.post(|room, member| {
            Some(Notice::MatchOver(
                room.standings_seen_by(&standings, member.id),
            ))
        });
    }

    /// Takes the players who are `unwanted` out of the standings and the move that are on show.
    pub(in crate::room) fn forget_standings(&mut self, unwanted: impl Fn(MemberId) -> bool) {
        let forget = |lines: &mut Arc<[Standing]>| {
            *lines = lines
                .iter()
                .filter(|line| !unwanted(line.number))
                .cloned()
                .collect()
        };
        if let Some(results) = &mut self.results {
            forget(&mut Arc::make_mut(results).standings);
        }
        match &mut self.phase {
            Phase::Final(standings) => forget(standings),
            Phase::Round(round) => drop(round.last_move.take_if(|made| unwanted(made.number))),
            Phase::Lobby | Phase::Pause(_) => {}
        }
    }
}

/// The rank of each of `scores`, which descend.
pub fn ranks(scores: &[u64], shares_ties: bool) -> impl Iterator<Item = usize> {
    scores
        .iter()
        .enumerate()
        .map(move |(place, score)| match shares_ties {
            true => scores.partition_point(|other| other > score) + 1,
            false => place + 1,
        })
}

/// `board` once its round is over: ended, and with its answer no longer secret.
fn opened(mut board: Arc<Board>) -> Arc<Board> {
    let own = Arc::make_mut(&mut board);
    own.seal(false);
    own.forfeit(Outcome::OutOfTime);
    board
}

/// Leaves `member` with the board that their round ended on, and adds it to their record. The
/// room's board was `sealed`, and is now `open`.
fn put_down_board(member: &mut Member, mode: Mode, sealed: &Arc<Board>, open: &Arc<Board>) {
    let is_uncounted = mode == Mode::Turns || member.is_guessing();
    member.board = match member.board.take() {
        Some(own) if !Arc::ptr_eq(&own, sealed) => Some(opened(own)),
        None if mode == Mode::Race => None,
        _ => Some(Arc::clone(open)),
    };
    if let (Some(part), Some(board)) = (member.part, &member.board)
        && is_uncounted
        && (part.has_guessed || member.is_present())
    {
        member.player.solo.record.count(board);
    }
}
