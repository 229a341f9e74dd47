//! The parts of a room that are stored apart from it, and how a stored room is resumed.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::play::{GRACE, Phase};
use super::time::Countdown;
use super::{Context, MemberId, Moment, Room};
use crate::game::{Board, Moves};
use crate::rules::Mode;
use crate::school::{Name, Totals, Work};
use crate::words::TypedList;

/// No room counts this high in a lifetime of play, and sums of such counts cannot overflow.
const HIGHEST_COUNT: u64 = 1 << 48;

/// The members' boards. They are all of one deal, so its puzzle is stored once.
#[derive(Serialize, Deserialize)]
pub struct Boards<'a> {
    any: Cow<'a, Board>,
    moves: BTreeMap<MemberId, Moves<'a>>,
}

/// What seldom changes. Each part is in a new allocation after any change, for as long as a `Weak`
/// is kept to the old.
#[derive(Default)]
pub struct LargeParts {
    pub own_list: Arc<TypedList>,
    /// Empty for a class whose marks are rows.
    pub rounds: Arc<Vec<Work>>,
}

/// What a class adds to the school's rows.
pub struct ClassMarks {
    /// The guests who have played, with their names.
    pub guests: BTreeMap<MemberId, Option<Name>>,
    /// The children on the roster who have come.
    pub children: BTreeSet<MemberId>,
    pub last_pupil: MemberId,
    /// The rounds in its outbox.
    pub lessons: Arc<Vec<Work>>,
    /// About what all its rows take.
    pub bytes: u64,
}

impl ClassMarks {
    /// Whether the database has a row for `pupil`, once these are saved.
    pub fn has_row(&self, pupil: MemberId) -> bool {
        self.guests.contains_key(&pupil) || self.children.contains(&pupil)
    }
}

impl Room {
    /// The members' boards, if any has one.
    pub fn boards(&self) -> Option<Boards<'_>> {
        let members = self.members.current.iter();
        let boards = members.filter_map(|member| Some((member.id, member.board.as_deref()?)));
        Some(Boards {
            any: Cow::Borrowed(boards.clone().next()?.1),
            moves: boards.map(|(id, board)| (id, board.moves())).collect(),
        })
    }

    /// Its own list, and the rounds that it keeps.
    pub fn large_parts(&self) -> LargeParts {
        let recent = &self.lessons.recent;
        LargeParts {
            own_list: Arc::clone(&self.puzzles.own_list),
            rounds: if recent.is_outbox {
                Arc::default()
            } else {
                Arc::clone(recent.lessons())
            },
        }
    }

    /// If it is a class, makes its finished rounds wait for the database from now on, which keeps
    /// them as rows.
    pub fn store_marks_in_database(&mut self) {
        self.lessons.recent.is_outbox = self.is_class();
        self.members.follows_roster = self.is_class();
    }

    /// What the database is to have as rows, if it stores its marks there and has had a lesson.
    pub fn marks(&self) -> Option<ClassMarks> {
        let players = self
            .members
            .everyone()
            .filter(|member| member.in_all.played > 0 && member.card.is_none());
        let carded = self
            .members
            .everyone()
            .filter(|member| member.card.is_some());
        (self.lessons.recent.is_outbox && self.lessons.count() > 0).then(|| ClassMarks {
            children: carded.map(|member| member.id).collect(),
            guests: players
                .map(|member| (member.id, member.player.name.clone()))
                .collect(),
            last_pupil: self.members.arrivals,
            lessons: Arc::clone(self.lessons.recent.lessons()),
            bytes: self.lessons.stored_bytes(),
        })
    }

    /// Empties its outbox of the rounds that have been `saved`.
    pub fn forget_marks(&mut self, saved: &[Work]) {
        self.lessons.recent.forget(saved);
    }

    /// Restores `lessons` that were stored before rooms kept attempts. Whatever else its players
    /// have done is carried by a lesson 0.
    pub fn adopt_lessons(&mut self, mut lessons: Vec<Work>) {
        let mut carried = BTreeMap::new();
        for member in self.members.everyone() {
            let mut totals = member.in_all;
            totals.score = totals
                .score
                .saturating_sub(member.part.map_or(0, |part| part.points));
            carried.insert(member.id, totals);
        }
        for lesson in &lessons {
            let of_attempts = lesson
                .attempts
                .iter()
                .map(|attempt| (attempt.pupil, attempt.totals()));
            for (pupil, part) in of_attempts.chain(lesson.carried.clone()) {
                carried.entry(pupil).or_default().subtract(part);
            }
        }
        carried.retain(|_, totals| *totals != Totals::default());
        if !carried.is_empty() {
            lessons.insert(
                0,
                Work {
                    carried,
                    ..Work::default()
                },
            );
        }
        self.lessons.adopt(lessons);
    }

    /// Puts back what was stored apart. It fails if play could not have led to this room.
    pub fn reassemble(&mut self, boards: Option<Boards>, parts: LargeParts) -> Result<()> {
        let ids = || self.members.current.iter().map(|member| member.id);
        let is_known = |id| id <= self.members.arrivals || self.has_card(id);
        ensure!(
            ids().is_sorted_by(|earlier, later| earlier < later)
                && ids().len() > 0
                && ids().all(is_known),
            "a room's members are out of order"
        );
        ensure!(
            self.counts().all(|count| count <= HIGHEST_COUNT),
            "a room has counted too high"
        );
        self.puzzles.own_list = parts.own_list;
        self.lessons.recent.restore(parts.rounds);
        if let Some(Boards { any, moves }) = boards {
            for (id, moves) in moves {
                if let Ok(member) = self.members.get_mut(id) {
                    member.board = Some(any.dealt_again(moves).into());
                }
            }
        }
        Ok(())
    }

    /// Resumes the room as if no time had passed since it was `saved`, and every connection had
    /// ended just then: a member who `has_token` or a card is away, and any other has left. Their
    /// next steps are `least_step` or more.
    pub fn wake(
        &mut self,
        saved: Moment,
        has_token: impl Fn(MemberId) -> bool,
        least_step: u64,
        context: &Context,
    ) {
        for clock in self.play.clocks_mut() {
            clock.shift(saved, context.now);
        }
        let mut without_token = Vec::new();
        for member in &mut self.members.current {
            member
                .away_since
                .get_or_insert(saved)
                .shift(saved, context.now);
            member.player.solo.step.skip_to(least_step);
            without_token
                .extend(Some(member.id).filter(|&id| !has_token(id) && member.card.is_none()));
        }
        for id in without_token {
            drop(self.remove(id));
        }

        let is_between_matches = matches!(self.play.phase, Phase::Lobby | Phase::Final(_));
        if self.is_class() && (is_between_matches || self.lessons.is_stale(context.date)) {
            self.members.excuse(|_| true);
        }
        // A whole class takes longer to come back than one page to reload.
        if let Some(round) = self.play.round_mut()
            && round.start.mode == Mode::Turns
            && round.turn.is_some()
        {
            round.grace = Some(Countdown::of(GRACE));
        }
        self.mark_used(context.now);
    }

    /// Every stored number that play adds to or multiplies.
    fn counts(&self) -> impl Iterator<Item = u64> {
        let of_round = self
            .play
            .round()
            .map_or([0; 2], |round| [round.start.racers, round.solvers]);
        let scores = self.members.everyone().flat_map(|member| {
            [
                member.in_match.score,
                member.in_all.score,
                member.part.map_or(0, |part| part.points),
            ]
        });
        [self.members.arrivals, self.play.round_number]
            .into_iter()
            .chain(of_round.map(|count| count as u64))
            .chain(scores)
    }
}
