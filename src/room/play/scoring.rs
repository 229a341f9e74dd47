//! What a finished round adds to each player's board, score and record.

use std::sync::Arc;

use super::{Round, Standing, race, turns};
use crate::game::{Board, Outcome};
use crate::room::members::{Member, Members};
use crate::rules::{Mode, Settings};
use crate::school::{Attempt, Team, TeamScore, WordTotals};

/// How a round went.
pub struct Scores {
    /// The round's board, with its answer no longer secret.
    pub board: Arc<Board>,
    pub standings: Vec<Standing>,
    /// The attempt of each who played.
    pub attempts: Vec<Attempt>,
    /// The outcome of each board that was played on.
    pub outcomes: Vec<Outcome>,
}

/// Ends everyone's part in `round`, and gives them their points.
pub fn score(round: &Round, members: &mut Members, settings: &Settings) -> Scores {
    let mode = round.start.mode;
    let board = unsealed(Arc::clone(&round.board));
    for member in &mut members.current {
        finish_board(member, mode, &round.board, &board);
    }
    turns::end_turn(round, members);

    let missing = members
        .current
        .iter()
        .filter(|member| member.is_missing_round());
    let racers = round.start.racers.saturating_sub(missing.count());
    let mut players: Vec<_> = members
        .everyone_mut()
        .filter(|member| member.part.is_some())
        .collect();
    let ranked = match mode {
        Mode::Race => race::rank(&mut players, racers, board.is_spelt(), settings.shares_ties),
        Mode::Turns => turns::rank(&mut players, settings.shares_ties),
    };
    let mut scores = Scores {
        standings: Vec::new(),
        attempts: Vec::new(),
        outcomes: board
            .outcome()
            .filter(|_| mode == Mode::Turns)
            .into_iter()
            .collect(),
        board,
    };
    for (member, (rank, points)) in players.into_iter().zip(ranked) {
        scores.add(member, mode, rank, points);
    }
    for attempt in &mut scores.attempts {
        attempt.was_shown = round.was_shown;
    }
    if mode == Mode::Race {
        for team in Team::all(settings.teams) {
            score_team(team, &scores, members);
        }
    }
    scores
}

/// Gives `team` the mean of the points of its members who played, in a race with these `scores`.
fn score_team(team: Team, scores: &Scores, members: &mut Members) {
    let attempts = scores
        .attempts
        .iter()
        .filter(|attempt| attempt.team == Some(team));
    let points = attempts.map(|attempt| attempt.points);
    members.teams.score(team, TeamScore::mean(points));
}

impl Scores {
    /// The word's totals. In turns the board's misses are everyone's, and a class at one screen is one
    /// player.
    pub fn word_totals(&self, mode: Mode) -> WordTotals {
        let mut totals = WordTotals::default();
        for attempt in &self.attempts {
            totals.add(attempt.word_totals());
        }
        if mode == Mode::Turns {
            totals.played = totals.played.max(1);
            totals.solved = totals.played * u32::from(self.board.outcome() == Some(Outcome::Won));
            totals.misses = u64::from(totals.played) * u64::from(self.board.misses());
        }
        totals
    }

    /// Ends the part of `member`, who has this `rank` and these `points`.
    fn add(&mut self, member: &mut Member, mode: Mode, rank: Option<usize>, points: u64) {
        // Of those who have left, only one who scored keeps their line.
        let has_line = rank.is_some() || (member.board.is_some() && !member.is_absent());
        let part = member.part.take().unwrap_or_default();
        let is_solved = self.board.outcome() == Some(Outcome::Won) || part.solved_after.is_some();
        let misses = part.misses;
        member.score(points.saturating_sub(part.points));
        if part.has_guessed || member.is_present() {
            member.count_round(is_solved, misses);
            let spelling = member.attempt.take().unwrap_or_default();
            self.attempts.push(Attempt {
                pupil: member.id,
                is_right: if self.board.is_spelt() {
                    spelling.is_right
                } else {
                    is_solved
                },
                typed: spelling.text,
                is_solved,
                misses,
                points,
                team: member.team,
                ..Attempt::default()
            });
            let own_board = member.board.as_ref().filter(|_| mode == Mode::Race);
            self.outcomes
                .extend(own_board.and_then(|board| board.outcome()));
        }
        if has_line {
            self.standings
                .push(Standing::of(member, rank, misses, points));
        }
    }
}

/// `board` once its round is over: ended, and with its answer no longer secret.
fn unsealed(mut board: Arc<Board>) -> Arc<Board> {
    let ended = Arc::make_mut(&mut board);
    ended.seal(false);
    ended.forfeit(Outcome::OutOfTime);
    board
}

/// Leaves `member` with the board that their round ended on, and adds it to their record. The
/// room's board was `sealed`, and is now `open`.
fn finish_board(member: &mut Member, mode: Mode, sealed: &Arc<Board>, open: &Arc<Board>) {
    let is_uncounted = mode == Mode::Turns || member.is_guessing();
    member.board = match member.board.take() {
        Some(board) if !Arc::ptr_eq(&board, sealed) => Some(unsealed(board)),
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
