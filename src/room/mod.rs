//! A room as a plain value. Its parts are its `members`, its `puzzle_source`, the `play` in
//! progress and its `lessons`.
//!
//! An action and the time go in, and a result and [`Mail`] come out. The actions are in
//! `admission`, `cards`, `hosting`, `teaming` and `rounds`. Nothing here locks, waits or reads a
//! clock: [`Room::advance`] does what time and the last action have made due.

mod admission;
mod cards;
mod endings;
mod hosting;
mod lessons;
mod members;
mod notice;
mod outbox;
mod play;
mod puzzle_source;
mod reporting;
mod rounds;
mod stored;
mod teaming;
#[cfg(test)]
mod tests;
mod time;
mod view;

use rand::Rng;
use serde::{Deserialize, Serialize};

use self::lessons::Lessons;
use self::members::{Member, Members};
use self::outbox::Outbox;
use self::play::Play;
use self::puzzle_source::PuzzleSource;
use crate::code::RoomCode;
use crate::game::{Outcome, Solo};
use crate::rules::{RoomKind, RuleError, Settings};
use crate::school::Date;
use crate::stored::is_default;
use crate::words::Library;

pub use lessons::{MAX_MARKS, MAX_MARKS_A_DAY};
pub use members::{MemberId, OPENER, Player};
pub use notice::{Departure, Mail, Notice};
pub use play::{Ending, Move, Ranking, Results, Standing, Start};
pub use puzzle_source::MAX_ENTRIES;
pub use reporting::{ReportDraft, StoredLessons};
pub use stored::{Boards, ClassMarks, LargeParts};
pub use time::Moment;
pub use view::{BoardView, Listing, MemberStatus, PhaseView, RoomView, TeamsView, Timing, Turn};

/// What a room needs from outside for the length of an action.
pub struct Context<'a> {
    pub library: &'a Library,
    pub rng: &'a mut dyn Rng,
    pub now: Moment,
    pub date: Date,
    /// False while the server has a database, and cannot save to it.
    pub is_saving: bool,
}

/// Players who share puzzles. Its methods take the id of the member who acts.
#[derive(Serialize, Deserialize)]
pub struct Room {
    code: RoomCode,
    kind: RoomKind,
    host: MemberId,
    settings: Settings,
    #[serde(rename = "roll")]
    members: Members,
    #[serde(rename = "supply")]
    puzzles: PuzzleSource,
    play: Play,
    #[serde(alias = "history")]
    lessons: Lessons,
    /// The revision of its class's roster that it has followed, and whether that keeps guests out.
    #[serde(default, skip_serializing_if = "is_default")]
    roster_revision: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    needs_cards: bool,
    /// When it last advanced, which is the time of any action since.
    #[serde(skip)]
    now: Moment,
    /// Whether saves were failing then.
    #[serde(skip)]
    is_unsaved: bool,
    #[serde(skip)]
    last_line: Moment,
    #[serde(skip)]
    outbox: Outbox,
}

impl Room {
    /// An empty room, on the game and list that its opener has in `solo`.
    pub fn new(code: RoomCode, kind: RoomKind, solo: &Solo, context: &mut Context) -> Self {
        Self {
            code,
            kind,
            host: OPENER,
            settings: Settings::new(kind, context.library.accents().clone()),
            members: Members::new(context.rng),
            puzzles: PuzzleSource::new(solo, context.library),
            play: Play::default(),
            lessons: Lessons::default(),
            roster_revision: 0,
            needs_cards: false,
            now: context.now,
            is_unsaved: !context.is_saving,
            last_line: context.now,
            outbox: Outbox::default(),
        }
    }

    /// What a player types to join.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// Changes the code, so that those who know the old one cannot come back.
    pub fn change_code(&mut self, code: RoomCode) {
        self.code = code;
        self.bump_revision();
    }

    /// Whether it is a class.
    pub fn is_class(&self) -> bool {
        self.kind == RoomKind::Class
    }

    /// Whether it is a class that its teacher would miss: one with words of its own, a lesson, a roster, a
    /// desk, or a pupil who has given a name.
    pub fn is_teachers_work(&self) -> bool {
        let mut pupils = self.members.current.iter().skip(1);
        self.is_class()
            && (self.puzzles.own_list.len() > 0
                || self.lessons.count() > 0
                || self.roster_revision > 0
                || pupils.any(|pupil| pupil.player.name.is_some()))
    }

    /// Whether the member is the host of a class, who keeps their place until they close it.
    pub fn is_teacher(&self, id: MemberId) -> bool {
        self.is_class() && id == OPENER
    }

    /// Whether it has had a lesson.
    pub fn has_lessons(&self) -> bool {
        self.lessons.count() > 0
    }

    /// The number of members, present or away.
    pub fn member_count(&self) -> usize {
        self.members.current.len()
    }

    /// The player who is the member with this id.
    pub fn player(&self, id: MemberId) -> Result<&Player, RuleError> {
        Ok(&self.members.get(id)?.player)
    }

    /// About how many bytes it holds beyond an ordinary room of its size.
    pub fn extra_bytes(&self) -> usize {
        const FOR_FORMER_MEMBER: usize = 512;
        self.puzzles.own_list.bytes()
            + self.lessons.recent.bytes()
            + self.members.former.len() * FOR_FORMER_MEMBER
            + self.member_count() * self.play.large_board as usize
    }

    /// Records that a member has sent a line.
    pub fn mark_used(&mut self, now: Moment) {
        self.last_line = now;
    }

    /// When the room was last in use: `now`, while a round or a match is going on by itself.
    pub fn last_used(&self, now: Moment) -> Moment {
        if self.is_going_on() && !self.play.awaits_host() {
            now
        } else {
            self.last_line
        }
    }

    /// A number that differs whenever what a member can see of the room does, time aside.
    pub fn revision(&self) -> u64 {
        self.outbox.revision
    }

    /// Takes the mail that has come out, in the order in which it is to be heard.
    pub fn take_mail(&mut self) -> Vec<(MemberId, Mail)> {
        std::mem::take(&mut self.outbox.mail)
    }

    /// Takes the outcome of each board of the rounds that have ended.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outbox.outcomes)
    }

    /// Sends a member the room as it now is.
    pub fn show(&mut self, id: MemberId, context: &Context) {
        if let Ok(view) = self.view(id, context) {
            self.notify(id, Notice::Changed(view));
        }
    }

    /// Records that something a member can see has changed.
    fn bump_revision(&mut self) {
        self.outbox.revision += 1;
    }

    /// Records that a round or a match has started or ended, so that lines meant for before are late.
    fn advance_steps(&mut self) {
        for member in &mut self.members.current {
            member.player.solo.step.advance();
        }
        self.bump_revision();
    }

    /// Sends one member a notice.
    fn notify(&mut self, id: MemberId, notice: Notice) {
        if let Ok(member) = self.members.get(id)
            && member.is_present()
        {
            let mail = Mail::Notice(notice, self.board_seen_by(member));
            self.outbox.mail.push((id, mail));
        }
    }

    /// Sends each member who is present the notice, if any, that `notice_for` gives them.
    fn broadcast(&mut self, notice_for: impl Fn(&Self, &Member) -> Option<Notice>) {
        let mut mail = self.take_mail();
        mail.extend(self.members.present().filter_map(|member| {
            let notice = notice_for(self, member)?;
            Some((member.id, Mail::Notice(notice, self.board_seen_by(member))))
        }));
        self.outbox.mail = mail;
    }
}
