//! The end of a round, of a match, and of a lesson.

use std::sync::Arc;
use std::time::Duration;

use super::members::Member;
use super::play::{Phase, Play, race, scoring};
use super::time::Countdown;
use super::{Context, Ending, MemberId, Notice, Ranking, Results, Room, Standing};
use crate::rules::{Mode, RuleError};
use crate::school::Item;

impl Room {
    /// Ends the round, scores it, and sends everyone the results.
    pub(super) fn end_round(&mut self, ending: Ending) {
        let was_held = self.play.is_held;
        let Phase::Round(round) = self.play.enter(Phase::Lobby) else {
            return;
        };
        self.members.show_new_names();
        let missing = self
            .members
            .current
            .iter()
            .filter(|member| member.is_missing_round());
        let missing: Vec<_> = missing.map(|member| member.id).collect();
        let is_cut_short = |member: &&Member| {
            member.has_no_clock && member.is_guessing() && member.attempt.is_none()
        };
        let cut_short: Vec<_> = self
            .members
            .current
            .iter()
            .filter(is_cut_short)
            .map(|member| member.id)
            .collect();
        let mut scores = scoring::score(&round, &mut self.members, &self.settings);
        let board = &*scores.board;
        let mode = round.start.mode;
        let answer = board.answer().unwrap_or_default();
        let totals = scores.word_totals(mode);
        let own_clue = board.clue().filter(|&clue| clue != board.list().name());
        let results = Arc::new(Results {
            round: round.start.round,
            mode,
            answer: answer.into(),
            clue: board.clue().map(String::from),
            ending,
            played: totals.played as usize,
            solved: totals.solved as usize,
            spelt: board
                .is_spelt()
                .then(|| (totals.played - totals.missed) as usize),
            standings: scores.standings.into(),
            is_abridged: false,
            is_followed: round.start.rounds.is_some() && self.has_rounds_left(),
            has_own_clue: own_clue.is_some(),
            more_tied: 0,
        });
        if self.is_class() {
            self.members.excuse(|member| missing.contains(&member.id));
        }
        let item = Item {
            answer: answer.into(),
            clue: own_clue
                .filter(|_| board.is_spelt())
                .unwrap_or_default()
                .into(),
            is_spelt: board.is_spelt(),
            spelling: board.spelling().cloned().map(Box::new),
            carried: totals.beyond(&scores.attempts),
            teams: self.members.teams.after_round(self.settings.teams),
            ..Item::default()
        };
        // The standings still have them, so that no other pupil can tell.
        scores.attempts.retain(|attempt| {
            round.start.mode == Mode::Turns || !cut_short.contains(&attempt.pupil)
        });
        self.lessons.add_round(item, scores.attempts);
        self.outbox.outcomes.extend(scores.outcomes);
        self.announce_results(results, round.start.rounds.is_some(), was_held);
    }

    /// Notes that the word of the round in play has been shown, which its marks will say.
    pub fn note_shown(&mut self) {
        if let Some(round) = self.play.round_mut() {
            round.was_shown = true;
        }
    }

    /// Sends everyone a round's `results`. If it `was_in_match`, that pauses or ends. If its
    /// clock `was_held`, so is that of the pause, since the host is still talking.
    fn announce_results(&mut self, results: Arc<Results>, was_in_match: bool, was_held: bool) {
        let is_followed = results.is_followed;
        let shown = self.settings.standings;
        if is_followed {
            self.begin_pause();
            self.play.is_held =
                was_held && self.settings.pause.is_some() && results.ending != Ending::Stopped;
        }
        self.advance_steps();
        self.broadcast(|_, member| Some(Notice::Finished(results.seen_by(shown, member.id))));
        self.play.results = Some(results);
        if was_in_match && !is_followed {
            self.end_match();
        }
    }

    /// Starts the pause between two rounds, for as long as the settings say.
    pub(super) fn begin_pause(&mut self) {
        let length = self
            .settings
            .pause
            .map(|seconds| Duration::from_secs(seconds.into()));
        self.play.phase = Phase::Pause(length.map(Countdown::of));
    }

    /// Ends the match, and sends everyone the final standings.
    pub(super) fn end_match(&mut self) {
        let is_player = |member: &&Member| {
            let is_guest = member.id != self.host && self.members.get(member.id).is_ok();
            member.in_match.played > 0 || (is_guest && !member.is_absent())
        };
        let players = self.members.everyone().filter(is_player).collect();
        let standings = Standing::of_match(players, self.settings.shares_ties);
        self.play.enter(Phase::Final(Arc::clone(&standings)));
        self.advance_steps();
        let shown = self.settings.standings;
        self.broadcast(|_, member| {
            Some(Notice::MatchOver(Ranking::seen_by(
                &standings, shown, member.id,
            )))
        });
    }

    /// Ends the lesson, and any round in it, for the host. The members and the report stay.
    pub fn finish(&mut self, id: MemberId) -> Result<(), RuleError> {
        self.require_own_room(id)?;
        if let Some(round) = self
            .play
            .round_mut()
            .filter(|round| round.start.mode == Mode::Race)
        {
            race::excuse_unfinished(round, &mut self.members);
        }
        self.end_round(Ending::Stopped);
        self.end_lesson(Some(id));
        Ok(())
    }

    /// Makes the room a lobby with no scores again, and tells all but the member who `asked`.
    pub(super) fn end_lesson(&mut self, asked: Option<MemberId>) {
        self.lessons.end_lesson();
        self.play = Play::default();
        self.members.clear_scores();
        self.members.teams.in_lesson = Default::default();
        for member in &mut self.members.current {
            member.board = None;
        }
        self.members.excuse(|_| true);
        self.unkick_cardholders();
        self.advance_steps();
        self.broadcast(|_, member| (Some(member.id) != asked).then_some(Notice::LessonEnded));
    }

    /// Makes the round that is about to begin part of a lesson, which may be a new one.
    pub(super) fn open_lesson(&mut self, context: &Context) {
        if self.lessons.current().is_none() {
            self.members.excuse(|_| true);
        }
        let title = || match &self.settings.title {
            Some(title) => title.to_string(),
            None => self.puzzles.list_name(context.library),
        };
        self.lessons.begin_round(context.date, title);
    }
}
