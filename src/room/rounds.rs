//! Starting rounds, guessing in them, and what the passing of time does to them.

use std::sync::Arc;

use super::members::{Member, Participation};
use super::play::{Phase, Round, race, turns};
use super::time::Countdown;
use super::{Context, Ending, MemberId, Moment, Notice, Room, Start, puzzle_source};
use crate::game::Verdict;
use crate::rules::settings::{Order, Standings};
use crate::rules::{Mode, RuleError, Settings};
use crate::school::number_in;
use crate::words::Puzzle;

/// Notices interrupt typing, so those still guessing hear of only this many solvers. So does every
/// pupil of a class, where a notice for each pair of them would cost more than all their guesses.
const SOLVERS_ANNOUNCED: usize = 3;

/// What members do.
impl Room {
    /// Starts a round or a match, or cuts a pause short. With the clue and the answer of a
    /// `typed_puzzle` it is one round, outside any match that is not yet under way. The host is not
    /// sent a notice.
    pub fn start(
        &mut self,
        id: MemberId,
        typed_puzzle: Option<(&str, &str)>,
        context: &mut Context,
    ) -> Result<(Start, Arc<Settings>), RuleError> {
        let puzzle = typed_puzzle
            .map(|(clue, answer)| puzzle_source::own_puzzle(clue, answer, &self.settings.accents))
            .transpose()?;
        self.require_host_between_rounds(id)?;
        if puzzle.is_some() {
            self.require_opener(id).or(Err(RuleError::NotOpener))?;
        }
        if !self.has_racers(puzzle.is_some()) {
            return Err(RuleError::NobodyToRace);
        }
        if !self.play.is_paused() || !self.has_rounds_left() {
            self.lessons.require_space(context.date)?;
        }
        if self.play.is_paused() && !self.has_rounds_left() {
            self.end_match();
        }
        let goes_on = self.play.is_paused();
        let rounds = self.settings.rounds.filter(|_| goes_on || puzzle.is_none());
        if !goes_on && (rounds.is_some() || matches!(self.play.phase, Phase::Final(_))) {
            self.play.round_number = 0;
            self.play.results = None;
            self.members.clear_scores();
            // A listed order goes on, so that the next match has the next words.
            if rounds.is_some() && matches!(self.settings.order, Order::Seeded(_)) {
                self.puzzles.start_again();
            }
        }
        Ok(self.begin(puzzle, rounds, Some(id), context))
    }

    /// Plays a letter, a whole answer, or the `*` that gives up.
    pub fn guess(&mut self, id: MemberId, typed: &str) -> Result<Verdict, RuleError> {
        let waiting = RuleError::Waiting {
            may_start: self.require_host_between_rounds(id).is_ok(),
        };
        let member = self.members.get_mut(id)?;
        let round = self.play.round_mut().ok_or(waiting)?;
        let verdict = if round.start.mode == Mode::Race {
            let verdict = race::guess(round, member, typed)
                .ok_or(waiting)?
                .map_err(RuleError::Guess)?;
            self.announce_if_solved(id);
            verdict
        } else {
            let found = round.board.found_count();
            let (verdict, made) = turns::guess(round, member, id == self.host, typed)?;
            if made.is_some() {
                let revealed = round.board.found_count() - found;
                turns::follow_move(round, &mut self.members, &self.settings, id, revealed);
            }
            self.broadcast(|_, other| made.clone().filter(|_| other.id != id).map(Notice::Moved));
            verdict
        };
        self.bump_revision();
        Ok(verdict)
    }

    /// Passes the turn on, for the host. If a `#number` is `typed`, it must still be that player's.
    pub fn pass(&mut self, id: MemberId, typed: &str) -> Result<(), RuleError> {
        self.require_host(id)?;
        let holder = self.turn().map(|turn| turn.number);
        if holder.is_none() && self.team_turn().is_none() {
            return Err(RuleError::NoTurn);
        } else if !typed.is_empty()
            && Some(number_in(typed).ok_or(RuleError::UnknownPlayer)?) != holder
        {
            return Err(RuleError::TooLate);
        }
        self.pass_turn(Some(id));
        Ok(())
    }

    /// Ends the round now or, between the rounds of a match, ends the match.
    pub fn stop(&mut self, id: MemberId) -> Result<(), RuleError> {
        self.require_host(id)?;
        match &mut self.play.phase {
            Phase::Round(round) => round.is_stopped = true,
            Phase::Pause(_) => self.end_match(),
            Phase::Lobby | Phase::Final(_) => return Err(RuleError::NothingToStop),
        }
        Ok(())
    }

    /// Whether anybody could guess. In turns the host always can, for the class.
    fn has_racers(&self, host_set_puzzle: bool) -> bool {
        self.settings.mode == Mode::Turns
            || self.member_count() > usize::from(host_set_puzzle || self.settings.host_watches)
    }

    /// Whether the match is longer than the rounds played.
    pub(super) fn has_rounds_left(&self) -> bool {
        let rounds = self.settings.rounds;
        rounds.is_some_and(|rounds| self.play.round_number < rounds.into())
    }

    /// Deals the opener's `typed_puzzle` or the list's next, in a match of `rounds`, and tells all
    /// but the `starter`. Those who are away are dealt in too, so that they can come back to it.
    fn begin(
        &mut self,
        typed_puzzle: Option<Puzzle>,
        rounds: Option<u16>,
        starter: Option<MemberId>,
        context: &mut Context,
    ) -> (Start, Arc<Settings>) {
        self.open_lesson(context);
        let watcher = (typed_puzzle.is_some() || self.settings.host_watches).then_some(self.host);
        let board = Arc::new(self.puzzles.deal(typed_puzzle, &self.settings, context));
        let mode = self.settings.mode;
        for member in &mut self.members.current {
            member.part = (Some(member.id) != watcher).then(Participation::default);
            member.board =
                (member.part.is_some() && mode == Mode::Race).then(|| Arc::clone(&board));
        }
        self.play.round_number += 1;
        self.play.large_board = board.bytes().saturating_sub(1024) as u32;
        let start = Start {
            round: self.play.round_number,
            rounds,
            racers: self.member_count() - usize::from(watcher.is_some()),
            mode,
            seconds: self.settings.seconds,
        };
        let mut round = Round {
            start,
            board,
            watcher,
            clock: self.settings.time_limit().map(Countdown::of),
            is_stopped: false,
            solvers: 0,
            grace: None,
            turn: None,
            team: None,
            last_move: None,
            was_shown: false,
        };
        if mode == Mode::Turns {
            turns::pass(&mut round, &mut self.members, &self.settings);
        }
        self.play.enter(Phase::Round(round));
        self.announce_start(start, starter)
    }

    /// Tells all but the `starter` of a round's `start`, and returns what the host is told.
    fn announce_start(
        &mut self,
        mut start: Start,
        starter: Option<MemberId>,
    ) -> (Start, Arc<Settings>) {
        self.advance_steps();
        let is_expected = |member: &&Member| member.part.is_some() && !member.is_absent();
        start.racers = self.members.current.iter().filter(is_expected).count();
        let settings = Arc::new(self.settings.clone().without_seed());
        let seen_by = |room: &Self, id| {
            if room.may_know_seed(id) {
                Arc::new(room.settings.clone())
            } else {
                Arc::clone(&settings)
            }
        };
        self.broadcast(|room, member| {
            (Some(member.id) != starter).then(|| Notice::Started(start, seen_by(room, member.id)))
        });
        (start, seen_by(self, self.host))
    }

    /// Tells the others if the racer `id` has solved it.
    fn announce_if_solved(&mut self, id: MemberId) {
        let Ok(Member {
            shown,
            part:
                Some(Participation {
                    misses,
                    solved_after: Some(ahead),
                    ..
                }),
            ..
        }) = self.members.get(id)
        else {
            return;
        };
        let is_early = *ahead < SOLVERS_ANNOUNCED;
        let notice = Notice::Solved {
            name: shown.clone(),
            misses: (self.settings.standings == Standings::All).then_some(*misses),
        };
        let hears = |other: &Member| other.id != id && (is_early || !other.is_guessing());
        if is_early || !self.is_class() {
            self.broadcast(|_, other| hears(other).then(|| notice.clone()));
        } else if self.members.get(self.host).is_ok_and(hears) {
            self.notify(self.host, notice);
        }
    }

    /// Passes the turn on without a guess, and tells all but the `passer`.
    fn pass_turn(&mut self, passer: Option<MemberId>) {
        if let Some(round) = self.play.round_mut() {
            turns::pass(round, &mut self.members, &self.settings);
        }
        self.broadcast(|_, other| (Some(other.id) != passer).then_some(Notice::TurnPassed));
        self.bump_revision();
    }
}

/// What time does.
impl Room {
    /// Does what has become due: ends a round, passes a turn, goes on with a match, changes the host.
    /// Call it before an action, and again once its result has been looked at.
    pub fn advance(&mut self, context: &mut Context) {
        let now = context.now;
        self.now = now;
        self.is_unsaved = !context.is_saving;
        if let Some(ending) = self.advance_round() {
            self.end_round(ending);
        }
        if self.is_class() && self.play.round().is_none() && self.lessons.is_stale(context.date) {
            self.end_lesson(None);
        }
        self.update_host(now);
        let is_pause_up = matches!(self.play.phase, Phase::Pause(Some(clock)) if clock.is_up(now));
        if is_pause_up && !self.play.is_held {
            if self.has_rounds_left() && self.has_racers(false) && self.member_count() > 0 {
                _ = self.begin(None, self.settings.rounds, None, context)
            } else {
                self.end_match()
            }
        }
        let runs = self.is_going_on() && !self.play.is_held;
        for clock in self.play.clocks_mut() {
            clock.run_if(runs, now);
        }
    }

    /// Passes a turn that has run out or whose player has gone, and says how the round has ended.
    fn advance_round(&mut self) -> Option<Ending> {
        let round = self.play.round_mut()?;
        match round.start.mode {
            _ if round.is_stopped => Some(Ending::Stopped),
            Mode::Race => race::advance(round, &self.members, self.now),
            Mode::Turns if round.board.outcome().is_some() => Some(Ending::Over),
            Mode::Turns => {
                if turns::advance(round, &self.members, self.now) {
                    self.pass_turn(None);
                }
                None
            }
        }
    }

    /// When `advance` next has something to do, even if nobody does anything.
    pub fn deadline(&self, now: Moment) -> Option<Moment> {
        let of_clocks = self.play.clocks().filter_map(Countdown::deadline);
        of_clocks.chain(self.handover_time(now)).min()
    }

    /// Whether the time left is running down.
    pub fn is_counting_down(&self) -> bool {
        self.play.clocks().any(|clock| clock.deadline().is_some())
    }

    /// Whether a round or a match has someone to play it. If not, its clocks stand still.
    pub(super) fn is_going_on(&self) -> bool {
        let needs_no_others = self.member_count() == 1 || self.settings.mode == Mode::Turns;
        match self.play.phase {
            Phase::Round(_) => self.members.present().any(|member| member.part.is_some()),
            Phase::Pause(_) => self.members.present().any(|member| {
                member.id != self.host || !self.settings.host_watches || needs_no_others
            }),
            Phase::Lobby | Phase::Final(_) => false,
        }
    }
}
