//! What a given member may see. Every board and score that leaves a room passes through here, except
//! in the host's report. Names leave it only as a member's `shown` one.

use std::sync::Arc;

use super::members::Member;
use super::play::{Phase, Round};
use super::{Context, MemberId, Move, Ranking, Results, Room, Standing, puzzle_source};
use crate::code::RoomCode;
use crate::game::{Board, Game, Outcome};
use crate::rules::settings::Standings;
use crate::rules::{Mode, RoomKind, RuleError, Settings};
use crate::school::{Name, Team, TeamLine};

/// The board in front of a member.
#[derive(Clone, Default)]
pub struct BoardView {
    pub board: Option<Arc<Board>>,
    pub may_guess: bool,
    /// Whether the round is waiting for them. It is not for a host who could guess for the class.
    pub is_awaited: bool,
    pub turn: Option<Turn>,
    /// Whether the opener typed the board's puzzle.
    pub is_typed: bool,
    /// Whether they may be sent the word to say. In a class, only the host's page speaks.
    pub may_hear: bool,
    pub timing: Timing,
    pub teams: Option<Box<TeamsView>>,
    pub step: u64,
    /// Whether they are a class's teacher, and its marks cannot be saved just now.
    pub is_unsaved: bool,
}

/// How a room's teams stand.
#[derive(Clone)]
pub struct TeamsView {
    pub lines: Vec<TeamLine>,
    /// The member's own team, and the one that has the turn on a shared board.
    pub viewers_team: Option<Team>,
    pub turn: Option<Team>,
}

/// What a room is doing, and for how much longer.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub phase: PhaseView,
    /// The seconds left in the race, the turn or the pause. A wait for the absent is not in it,
    /// since that comes and goes unannounced.
    pub seconds_left: Option<u64>,
    /// Whether that time is running down.
    pub is_counting_down: bool,
    pub is_held: bool,
}

/// Whose turn it is on a shared board.
#[derive(Clone)]
pub struct Turn {
    pub number: MemberId,
    pub name: Name,
}

/// A room as one member sees it.
#[derive(Clone)]
pub struct RoomView {
    pub you: MemberId,
    /// The member's own name, and the alias that the others see if names are hidden.
    pub name: Name,
    pub alias: Option<Name>,
    /// Whether someone else had the name that the member came in with.
    pub is_name_taken: bool,
    pub kind: RoomKind,
    /// Only the host is told, so that a new code stays with those whom the host chooses.
    pub code: Option<RoomCode>,
    pub game: Game,
    pub list: String,
    /// The length of the room's own list.
    pub entries: usize,
    /// The number of the lesson that is going on, and that of the latest.
    pub lesson: Option<u32>,
    pub lessons: u32,
    /// How many pupils the host could let back. Only the host is told.
    pub kicked: usize,
    /// Whether it keeps out those who have no card.
    pub needs_cards: bool,
    pub settings: Settings,
    pub timing: Timing,
    pub round: u64,
    /// The length of the match that the round in progress is part of.
    pub rounds: Option<u16>,
    pub turn: Option<Turn>,
    pub last_move: Option<Arc<Move>>,
    pub results: Option<Arc<Results>>,
    pub final_standings: Option<Ranking>,
    /// The first is the host.
    pub members: Vec<Listing>,
    pub teams: Vec<TeamLine>,
}

/// What a room is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PhaseView {
    #[default]
    Lobby,
    Round,
    Pause,
    Final,
}

/// One member's line of `/who`. Misses and scores are `None` where the standings would hide them.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// What `/kick #N` takes, for a name that the host's keyboard cannot type.
    pub number: MemberId,
    pub name: Name,
    pub team: Option<Team>,
    pub is_away: bool,
    pub is_no_show: bool,
    pub is_absent: bool,
    pub progress: MemberStatus,
    pub misses: Option<u32>,
    pub score: Option<u64>,
}

/// How far a member has got in the round: counts, never letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemberStatus {
    /// There is no round, or it began without them.
    Waiting,
    Watching,
    Guessing {
        found: usize,
        letters: usize,
    },
    /// They have yet to make their attempt, or are past it. Counts would tell the word's length.
    Spelling,
    BeingRescued,
    Solved,
    /// They lost or gave up.
    Out,
}

impl Room {
    /// The room as the member sees it.
    pub fn view(&self, id: MemberId, context: &Context) -> Result<Box<RoomView>, RuleError> {
        let viewer = self.members.get(id)?;
        let round = self.play.round();
        // A short list deals a word again, and its old results would then put it on the projector.
        let gives_away = |results: &Results| {
            round.is_some_and(|round| {
                round.watcher == Some(id) && round.board.is_answer(&results.answer)
            })
        };
        let results = self
            .play
            .results
            .as_ref()
            .filter(|results| !gives_away(results))
            .map(|results| results.seen_by(self.settings.standings, id));
        let final_standings = match &self.play.phase {
            Phase::Final(standings) => {
                Some(Ranking::seen_by(standings, self.settings.standings, id))
            }
            _ => None,
        };
        let on_show = final_standings
            .as_ref()
            .map(|ranking| &*ranking.lines)
            .or(results.as_ref().map(|results| &*results.standings));
        let mut members: Vec<_> = self
            .members
            .current
            .iter()
            .map(|member| self.listing(member, id, on_show.unwrap_or_default()))
            .collect();
        members[..=self.members.index_of(self.host).unwrap_or(0)].rotate_right(1);

        let typed = viewer.player.name.as_ref();
        let is_hidden = self.settings.hides_names;
        let is_hidden = is_hidden || viewer.card.is_some();
        let name = typed.filter(|_| is_hidden).unwrap_or(viewer.next_name());
        Ok(Box::new(RoomView {
            you: id,
            name: name.clone(),
            alias: is_hidden.then(|| viewer.shown.clone()),
            is_name_taken: typed.is_some_and(|typed| typed != name),
            kind: self.kind,
            code: (id == self.host).then_some(self.code),
            game: self.puzzles.game,
            list: self.puzzles.list_name(context.library),
            entries: self.puzzles.own_list.len(),
            lesson: self.lessons.current(),
            lessons: self.lessons.count(),
            needs_cards: self.needs_cards,
            kicked: if id == self.host {
                self.members.kicked.len()
            } else {
                0
            },
            settings: if self.may_know_seed(id) {
                self.settings.clone()
            } else {
                self.settings.clone().without_seed()
            },
            timing: self.timing(),
            round: self.play.round_number,
            rounds: round.and_then(|round| round.start.rounds),
            turn: self.turn(),
            last_move: round.and_then(|round| round.last_move.clone()),
            results,
            final_standings,
            members,
            teams: self.team_lines(),
        }))
    }

    /// The board in front of the member `id`. It is empty for anyone else.
    pub fn board_view(&self, id: MemberId) -> BoardView {
        self.members
            .get(id)
            .map(|member| self.board_seen_by(member))
            .unwrap_or_default()
    }

    /// The board in front of `member`.
    pub(super) fn board_seen_by(&self, member: &Member) -> BoardView {
        let turn = self.turn();
        let (board, may_guess, is_awaited) = match self.play.round() {
            None => (member.board.as_ref(), false, false),
            Some(round) if round.start.mode == Mode::Turns => {
                let has_turn = turn.as_ref().is_some_and(|turn| turn.number == member.id);
                let is_open = !round.is_stopped && round.board.outcome().is_none();
                let may_guess = has_turn || (is_open && member.id == self.host);
                (Some(&round.board), may_guess, has_turn)
            }
            Some(round) => {
                let projects = self.settings.host_watches && round.watcher == Some(member.id);
                let board = member.board.as_ref().or(projects.then_some(&round.board));
                let may_guess = !round.is_stopped && member.is_guessing();
                (board, may_guess, may_guess)
            }
        };
        BoardView {
            board: board.cloned(),
            may_guess,
            is_awaited,
            turn,
            is_typed: board.is_some_and(|board| puzzle_source::is_typed(board)),
            may_hear: !self.is_class() || member.id == self.host,
            timing: self.timing(),
            teams: self.settings.teams.map(|_| {
                Box::new(TeamsView {
                    lines: self.team_lines(),
                    viewers_team: member.team,
                    turn: self.team_turn(),
                })
            }),
            step: member.player.solo.step.number(),
            is_unsaved: self.is_unsaved && self.is_teacher(member.id),
        }
    }

    /// What the room is doing, and for how much longer.
    fn timing(&self) -> Timing {
        let (phase, clock) = match &self.play.phase {
            Phase::Lobby => (PhaseView::Lobby, None),
            Phase::Round(round) => (PhaseView::Round, round.clock),
            Phase::Pause(clock) => (PhaseView::Pause, *clock),
            Phase::Final(_) => (PhaseView::Final, None),
        };
        Timing {
            phase,
            seconds_left: clock.map(|clock| clock.left(self.now).as_millis().div_ceil(1000) as u64),
            is_counting_down: clock.is_some() && self.is_going_on() && !self.play.is_held,
            is_held: self.play.is_held,
        }
    }

    /// `member` as the member `viewer` sees them, who has the standings `on_show`.
    fn listing(&self, member: &Member, viewer: MemberId, on_show: &[Standing]) -> Listing {
        let is_open = member.id == viewer || self.settings.standings == Standings::All;
        let round = self.play.round();
        let board = member
            .part
            .and(member.board.as_ref().or(round.map(|round| &round.board)));
        let progress = match board.map(|board| (board, board.outcome())) {
            Some((board, None)) if board.is_covered() => MemberStatus::Spelling,
            Some((board, None)) if board.is_spelt() => MemberStatus::BeingRescued,
            Some((board, None)) => MemberStatus::Guessing {
                found: board.found_count(),
                letters: board.letter_count(),
            },
            Some((_, Some(Outcome::Won))) => MemberStatus::Solved,
            Some(_) => MemberStatus::Out,
            None if round.is_some_and(|round| round.watcher == Some(member.id)) => {
                MemberStatus::Watching
            }
            None => MemberStatus::Waiting,
        };
        let shows_score = is_open || on_show.iter().any(|line| line.number == member.id);
        Listing {
            number: member.id,
            name: if member.id == viewer {
                member.next_name()
            } else {
                &member.shown
            }
            .clone(),
            team: member.team,
            is_away: !member.is_present(),
            is_no_show: member.is_no_show(),
            is_absent: member.is_absent(),
            progress,
            misses: member.part.filter(|_| is_open).map(|part| part.misses),
            score: shows_score.then_some(member.in_match.score),
        }
    }

    /// Whose turn it is, while a shared board is being played.
    pub(super) fn turn(&self) -> Option<Turn> {
        let holder = self.members.get(self.open_round()?.turn?).ok()?;
        Some(Turn {
            number: holder.id,
            name: holder.shown.clone(),
        })
    }

    /// Likewise, which team's turn it is.
    pub(super) fn team_turn(&self) -> Option<Team> {
        self.open_round()?.team
    }

    /// The round in progress, unless it is about to end.
    fn open_round(&self) -> Option<&Round> {
        let round = self.play.round();
        round.filter(|round| !round.is_stopped && round.board.outcome().is_none())
    }

    /// Each team's score in the match.
    fn team_lines(&self) -> Vec<TeamLine> {
        self.members.teams.in_match.lines(self.settings.teams)
    }
}
