//! Rounds and matches: starting them, guessing in them, and what the passing of time does to them.

mod race;
pub mod standings;
mod turns;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::roll::member::{Member, Part, Totals};
use super::time::Countdown;
use super::{
    Context, Denial, Ending, MemberId, Mode, Moment, Move, Notice, Room, Settings, Standing, Start,
};
use crate::game::{Board, Verdict};
use crate::text;
use crate::words::Puzzle;

/// The time to read a round's results before a match goes on.
pub(super) const PAUSE: Duration = Duration::from_secs(6);
/// How long a round waits for the absent.
pub(super) const GRACE: Duration = Duration::from_secs(15);
/// Stand for the list's name when the opener sets a puzzle, or has added some.
pub(super) const OWN_PUZZLE: &str = "Host's choice";
pub(super) const OWN_LIST: &str = "Host's list";

/// What a room is doing.
#[derive(Serialize, Deserialize)]
pub enum Phase {
    Lobby,
    Round(Round),
    /// It is between two rounds of a match.
    Pause(Countdown),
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
    /// For the race, or for the turn.
    pub clock: Option<Countdown>,
    pub is_stopped: bool,
    /// How many have solved the race.
    pub solvers: usize,
    /// The wait for absent racers, while nobody else is still guessing. In turns, the wait for an
    /// absent player whose turn it is.
    pub grace: Option<Countdown>,
    pub turn: Option<MemberId>,
    pub last_move: Option<Arc<Move>>,
}

impl Phase {
    /// The round in progress.
    pub fn round(&self) -> Option<&Round> {
        if let Self::Round(round) = self {
            Some(round)
        } else {
            None
        }
    }
}

/// What members do.
impl Room {
    /// Starts a round or a match, or cuts a pause short. With the opener's `own` clue and answer it
    /// is one round, outside any match that is not yet under way. The host is not sent a notice.
    pub fn start(
        &mut self,
        id: MemberId,
        own: Option<(&str, &str)>,
        context: &mut Context,
    ) -> Result<(Start, Arc<Settings>), Denial> {
        let own = own
            .map(|(clue, answer)| self.own_puzzle(clue, answer))
            .transpose()?;
        self.require_host_between_rounds(id)?;
        if own.is_some() {
            self.require_opener(id).or(Err(Denial::NotOpener))?;
        }
        if !self.has_racers(own.is_some()) {
            return Err(Denial::NobodyToRace);
        }
        if matches!(self.phase, Phase::Pause(_)) && !self.has_rounds_left() {
            self.end_match();
        }
        let goes_on = matches!(self.phase, Phase::Pause(_));
        let rounds = self.settings.rounds.filter(|_| goes_on || own.is_none());
        if !goes_on && (rounds.is_some() || matches!(self.phase, Phase::Final(_))) {
            (self.round_number, self.results) = (0, None);
            self.members
                .iter_mut()
                .chain(&mut self.former)
                .for_each(|member| member.in_match = Totals::default());
        }
        Ok(self.begin(own, rounds, Some(id), context))
    }

    /// Plays a letter, a whole answer, or the `*` that gives up.
    pub fn guess(&mut self, id: MemberId, typed: &str) -> Result<Verdict, Denial> {
        let verdict = match self.settings.mode {
            Mode::Race => self.guess_in_race(id, typed),
            Mode::Turns => self.guess_in_turn(id, typed),
        }?;
        self.note_change();
        Ok(verdict)
    }

    /// Has the round end now or, between the rounds of a match, ends the match.
    pub fn stop(&mut self, id: MemberId) -> Result<(), Denial> {
        self.require_host(id)?;
        match &mut self.phase {
            Phase::Round(round) => round.is_stopped = true,
            Phase::Pause(_) => self.end_match(),
            Phase::Lobby | Phase::Final(_) => return Err(Denial::NothingToStop),
        }
        Ok(())
    }

    /// The denial for a member who has nothing to guess.
    pub(super) fn waiting(&self, id: MemberId) -> Denial {
        Denial::Waiting {
            may_start: self.require_host_between_rounds(id).is_ok(),
        }
    }

    /// The puzzle that the opener sets. Others will read it, so it obeys the rules for names.
    fn own_puzzle(&self, clue: &str, answer: &str) -> Result<Puzzle, Denial> {
        let is_printable = clue.chars().chain(answer.chars()).all(text::is_printable);
        Puzzle::typed(OWN_PUZZLE, answer, clue, &self.settings.accents)
            .ok()
            .filter(|_| is_printable)
            .ok_or(Denial::BadPuzzle)
    }

    /// Whether anybody could guess. In turns the host always can, for the class.
    fn has_racers(&self, host_set_puzzle: bool) -> bool {
        self.settings.mode == Mode::Turns
            || self.members.len() > usize::from(host_set_puzzle || self.settings.host_watches)
    }

    /// Whether the match is longer than the rounds played.
    pub(super) fn has_rounds_left(&self) -> bool {
        self.settings
            .rounds
            .is_some_and(|rounds| self.round_number < rounds.into())
    }

    /// Deals the opener's `own` puzzle or the list's next, in a match of `rounds`, and tells all but
    /// the `starter`. The absent are dealt in too, so that they can come back to it.
    fn begin(
        &mut self,
        own: Option<Puzzle>,
        rounds: Option<u16>,
        starter: Option<MemberId>,
        context: &mut Context,
    ) -> (Start, Arc<Settings>) {
        let watcher = (own.is_some() || self.settings.host_watches).then_some(self.host);
        let puzzle = own
            .or_else(|| {
                Arc::make_mut(&mut self.own_list).deal(
                    OWN_LIST,
                    &self.settings.accents,
                    context.rng,
                )
            })
            .unwrap_or_else(|| {
                self.deck.deal(
                    self.game.list(context.library, self.list.as_deref()),
                    context.rng,
                )
            });
        let mut board = Board::new(self.game, self.settings.misses, puzzle);
        board.seal(true);
        self.large_board = board.bytes().saturating_sub(1024);
        let (board, mode) = (Arc::new(board), self.settings.mode);
        for member in &mut self.members {
            member.part = (Some(member.id) != watcher).then(Part::default);
            member.board =
                (member.part.is_some() && mode == Mode::Race).then(|| Arc::clone(&board));
        }
        self.round_number += 1;
        let racers = self.members.len() - usize::from(watcher.is_some());
        let start = Start {
            round: self.round_number,
            rounds,
            racers,
            mode,
            seconds: self.settings.seconds,
        };
        let clock = self.settings.time_limit().map(Countdown::of);
        self.phase = Phase::Round(Round {
            start,
            board,
            watcher,
            clock,
            is_stopped: false,
            solvers: 0,
            grace: None,
            turn: None,
            last_move: None,
        });
        if mode == Mode::Turns {
            self.pass_turn();
        }
        self.advance_steps();
        let is_expected = |member: &&Member| member.part.is_some() && !member.is_no_show();
        let announced = Start {
            racers: self.members.iter().filter(is_expected).count(),
            ..start
        };
        let settings = Arc::new(self.settings.clone());
        self.post(|_, member| {
            (Some(member.id) != starter).then(|| Notice::Started(announced, Arc::clone(&settings)))
        });
        (announced, settings)
    }
}

/// What time does.
impl Room {
    /// Does what has become due: ends a round, passes a turn, goes on with a match, changes the host.
    /// Call it before an action, and again once its result has been looked at.
    pub fn advance(&mut self, context: &mut Context) {
        let now = context.now;
        self.now = now;
        let ending = match (&self.phase, self.settings.mode) {
            (Phase::Round(round), _) if round.is_stopped => Some(Ending::Stopped),
            (Phase::Round(_), Mode::Race) => self.advance_race(now),
            (Phase::Round(_), Mode::Turns) => self.advance_turns(now),
            _ => None,
        };
        if let Some(ending) = ending {
            self.finish(ending);
        }
        self.update_host(now);
        if matches!(self.phase, Phase::Pause(clock) if clock.is_up(now)) {
            match self.has_rounds_left() && self.has_racers(false) && !self.members.is_empty() {
                true => _ = self.begin(None, self.settings.rounds, None, context),
                false => self.end_match(),
            }
        }

        let runs = self.is_going_on();
        match &mut self.phase {
            Phase::Round(round) => round
                .clock
                .iter_mut()
                .chain(&mut round.grace)
                .for_each(|clock| clock.run_if(runs, now)),
            Phase::Pause(clock) => clock.run_if(runs, now),
            Phase::Lobby | Phase::Final(_) => {}
        }
    }

    /// When `advance` next has something to do, even if nobody does anything.
    pub fn deadline(&self, now: Moment) -> Option<Moment> {
        let of_clocks = self.clocks().filter_map(Countdown::deadline);
        of_clocks.chain(self.handover_time(now)).min()
    }

    /// The limits on the round or the pause.
    pub(super) fn clocks(&self) -> impl Iterator<Item = Countdown> {
        let clocks = match &self.phase {
            Phase::Round(round) => [round.clock, round.grace],
            Phase::Pause(clock) => [Some(*clock), None],
            Phase::Lobby | Phase::Final(_) => [None; 2],
        };
        clocks.into_iter().flatten()
    }

    /// Whether the time left is running down.
    pub fn is_counting_down(&self) -> bool {
        self.clocks().any(|clock| clock.deadline().is_some())
    }

    /// Whether a round or a match has someone to play it. If not, its clocks stand still.
    pub(super) fn is_going_on(&self) -> bool {
        let mut present = self.members.iter().filter(|member| member.is_present());
        let needs_no_others = self.members.len() == 1 || self.settings.mode == Mode::Turns;
        match self.phase {
            Phase::Round(_) => present.any(|member| member.part.is_some()),
            Phase::Pause(_) => present.any(|member| {
                member.id != self.host || !self.settings.host_watches || needs_no_others
            }),
            Phase::Lobby | Phase::Final(_) => false,
        }
    }
}
