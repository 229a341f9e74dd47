//! What is being played: the round in progress, by the rules of a `race` or of `turns`, and the
//! standings on show.

pub mod race;
pub mod scoring;
mod standings;
pub mod turns;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::MemberId;
use super::time::Countdown;
use crate::game::{Board, Verdict};
use crate::rules::Mode;
use crate::school::{Name, Team};
use crate::stored::is_default;

pub use standings::{Ending, Ranking, Results, Standing};

/// How long a round waits for those who are away.
pub const GRACE: Duration = Duration::from_secs(15);

/// How far a room has got.
#[derive(Default, Serialize, Deserialize)]
pub struct Play {
    pub phase: Phase,
    /// The number of the current or last round.
    pub round_number: u64,
    /// The results of the last round.
    pub results: Option<Arc<Results>>,
    /// The bytes that the last board dealt takes beyond a KiB. Each member may have a copy.
    pub large_board: u32,
    /// Whether the host is holding the clock of this round or pause.
    #[serde(default)]
    pub is_held: bool,
}

/// What a room is doing.
#[derive(Default, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Lobby,
    Round(Round),
    /// It is between two rounds of a match. With no clock, it waits for the host.
    Pause(Option<Countdown>),
    /// A match has ended with these standings.
    Final(Arc<[Standing]>),
}

/// A round in progress.
#[derive(Serialize, Deserialize)]
pub struct Round {
    pub start: Start,
    /// The shared board in turns. In a race it stays blank, and each racer plays a copy.
    pub board: Arc<Board>,
    /// The host, if they have no part in it.
    pub watcher: Option<MemberId>,
    /// The time limit on the race, or on the turn.
    pub clock: Option<Countdown>,
    pub is_stopped: bool,
    /// How many have solved the race.
    pub solvers: usize,
    /// The wait for absent racers, while nobody else is still guessing. In turns, the wait for an
    /// absent player whose turn it is.
    pub grace: Option<Countdown>,
    pub turn: Option<MemberId>,
    /// The team that has the turn. If no player has, the host guesses for it.
    pub team: Option<Team>,
    pub last_move: Option<Arc<Move>>,
    /// Whether its word has been shown, for want of a voice and a clue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_shown: bool,
}

/// The start of a round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Start {
    /// The round's number in its match or its room, from 1.
    pub round: u64,
    /// The length of the match that it is part of.
    pub rounds: Option<u16>,
    pub racers: usize,
    pub mode: Mode,
    pub seconds: Option<u16>,
}

/// A guess on a shared board. A wrong answer's text is not in it, since it could say anything.
#[derive(Serialize, Deserialize)]
pub struct Move {
    pub number: MemberId,
    pub name: Name,
    pub verdict: Verdict,
    pub letter: Option<String>,
}

impl Play {
    /// Goes on to `phase`, whose clock is not held, and returns the phase that it was in.
    pub fn enter(&mut self, phase: Phase) -> Phase {
        self.is_held = false;
        std::mem::replace(&mut self.phase, phase)
    }

    /// Whether nothing but the host will move the match on.
    pub fn awaits_host(&self) -> bool {
        let is_hosts_turn = self
            .round()
            .is_some_and(|round| round.team.is_some() && round.turn.is_none());
        self.is_held || is_hosts_turn || matches!(self.phase, Phase::Pause(None))
    }

    /// The round in progress.
    pub fn round(&self) -> Option<&Round> {
        if let Phase::Round(round) = &self.phase {
            Some(round)
        } else {
            None
        }
    }

    /// Like `round`, but mutable.
    pub fn round_mut(&mut self) -> Option<&mut Round> {
        if let Phase::Round(round) = &mut self.phase {
            Some(round)
        } else {
            None
        }
    }

    /// Counts one racer less in the round in progress, since a solver scores for each racer whom
    /// they beat.
    pub fn count_one_racer_less(&mut self) {
        if let Some(round) = self.round_mut() {
            round.start.racers = round.start.racers.saturating_sub(1);
        }
    }

    /// Whether it is between two rounds of a match.
    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Pause(_))
    }

    /// The limits on the round or the pause.
    pub fn clocks(&self) -> impl Iterator<Item = Countdown> {
        let clocks = match &self.phase {
            Phase::Round(round) => [round.clock, round.grace],
            Phase::Pause(clock) => [*clock, None],
            Phase::Lobby | Phase::Final(_) => [None; 2],
        };
        clocks.into_iter().flatten()
    }

    /// Like `clocks`, but mutable.
    pub fn clocks_mut(&mut self) -> impl Iterator<Item = &mut Countdown> {
        let clocks = match &mut self.phase {
            Phase::Round(round) => [round.clock.as_mut(), round.grace.as_mut()],
            Phase::Pause(clock) => [clock.as_mut(), None],
            Phase::Lobby | Phase::Final(_) => [None, None],
        };
        clocks.into_iter().flatten()
    }

    /// Takes the players who are `unwanted` out of the standings and the move that are on show.
    pub fn forget(&mut self, unwanted: impl Fn(MemberId) -> bool) {
        let forget = |lines: &mut Arc<[Standing]>| {
            let wanted = lines.iter().filter(|line| !unwanted(line.number));
            *lines = wanted.cloned().collect()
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
