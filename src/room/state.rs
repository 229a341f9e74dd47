//! What a room is made of, and how its mail goes out.

use std::sync::Arc;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::play::Phase;
use super::report::History;
use super::roll::member::Member;
use super::roll::turn_order::TurnOrder;
use super::{Denial, Mail, MemberId, Moment, Notice, Results, RoomCode, Settings};
use crate::game::{Game, Outcome, Solo};
use crate::words::{Deck, Library, ListInfo, TypedList};

pub(super) const OPENER: MemberId = 1;

/// What a room borrows from the world for the length of an action.
pub struct Context<'a> {
    pub library: &'a Library,
    pub rng: &'a mut dyn Rng,
    pub now: Moment,
}

/// Which command opened a room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Room,
    /// Its opener is always its host, and its code never changes.
    Class,
}

/// A room. Methods take the id of the member who acts.
///
/// Its own list and its history are large and seldom change, so they are stored apart from the rest.
#[derive(Serialize, Deserialize)]
pub struct Room {
    pub(super) code: RoomCode,
    pub(super) kind: Kind,
    pub(super) settings: Settings,
    pub(super) game: Game,
    /// The list that was chosen, or `None` for the game's default.
    pub(super) list: Option<Arc<ListInfo>>,
    pub(super) deck: Deck,
    /// The opener's entries. While there are any, they are played in place of `list`.
    #[serde(skip)]
    pub(super) own_list: Arc<TypedList>,

    /// In order of arrival, so ids ascend.
    pub(super) members: Vec<Member>,
    /// Those who played and left.
    pub(super) former: Vec<Member>,
    pub(super) host: MemberId,
    pub(super) arrivals: MemberId,
    /// When the arrivals announced so far will have been paid for, at one an interval.
    pub(super) arrivals_paid: Moment,
    pub(super) last_alias: usize,

    pub(super) phase: Phase,
    /// The number of the current or last round.
    pub(super) round_number: u64,
    /// Whose turn was the last, in a record that has no `turn_order`. It is only read on restoring.
    pub(super) last_turn: MemberId,
    pub(super) results: Option<Arc<Results>>,
    #[serde(skip)]
    pub(super) history: Arc<History>,
    /// The bytes that the last board dealt takes beyond a KiB. Each member may have a copy.
    pub(super) large_board: usize,
    #[serde(default)]
    pub(super) turn_order: TurnOrder,

    /// When it last advanced, which is the time of any action since.
    #[serde(skip)]
    pub(super) now: Moment,
    #[serde(skip)]
    last_line: Moment,
    #[serde(skip)]
    revision: u64,
    #[serde(skip)]
    outbox: Vec<(MemberId, Mail)>,
    #[serde(skip)]
    pub(super) outcomes: Vec<Outcome>,
}

impl Room {
    /// An empty room, on the game and list that its opener has in `solo`.
    pub fn new(code: RoomCode, kind: Kind, solo: &Solo, context: &mut Context) -> Self {
        Self {
            code,
            kind,
            settings: Settings::new(kind, context.library.accents().clone()),
            game: solo.game(),
            list: solo.chosen_list(context.library),
            deck: Deck::default(),
            own_list: Arc::default(),
            members: Vec::new(),
            former: Vec::new(),
            host: OPENER,
            arrivals: 0,
            arrivals_paid: context.now,
            last_alias: context.rng.random::<u16>().into(),
            phase: Phase::Lobby,
            round_number: 0,
            last_turn: 0,
            results: None,
            history: Arc::default(),
            large_board: 0,
            turn_order: TurnOrder::default(),
            now: context.now,
            last_line: context.now,
            revision: 0,
            outbox: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    /// What a player types to join.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// Changes the code, so that those who know the old one cannot come back.
    pub fn change_code(&mut self, code: RoomCode) {
        self.code = code;
        self.note_change();
    }

    /// Whether it is a class.
    pub fn is_class(&self) -> bool {
        self.kind == Kind::Class
    }

    /// Whether the member is the host of a class, who keeps their place until they close it.
    pub fn is_teacher(&self, id: MemberId) -> bool {
        self.is_class() && id == OPENER
    }

    /// The number of members, present or away.
    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// About how many bytes it holds beyond an ordinary room of its size.
    pub fn extra_bytes(&self) -> usize {
        const FOR_FORMER_MEMBER: usize = 512;
        self.own_list.bytes()
            + self.history.bytes()
            + self.former.len() * FOR_FORMER_MEMBER
            + self.members.len() * self.large_board
    }

    /// Records that a member has sent a line.
    pub fn mark_used(&mut self, now: Moment) {
        self.last_line = now;
    }

    /// When the room was last in use: `now`, while a round or a match is going on.
    pub fn last_used(&self, now: Moment) -> Moment {
        if self.is_going_on() {
            now
        } else {
            self.last_line
        }
    }

    /// A number that differs whenever what a member can see of the room does, time aside.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes the mail that has come out, in the order in which it is to be heard.
    pub fn take_mail(&mut self) -> Vec<(MemberId, Mail)> {
        std::mem::take(&mut self.outbox)
    }

    /// Takes the outcome of each board of the rounds that have ended.
    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }

    /// Sends a member the room as it now is.
    pub fn show(&mut self, id: MemberId, context: &Context) {
        if let Ok(view) = self.view(id, context) {
            self.post_to(id, Notice::Changed(view));
        }
    }

    /// Records that something a member can see has changed.
    pub(super) fn note_change(&mut self) {
        self.revision += 1;
    }

    /// Records that a round or a match has started or ended, so that lines meant for before are late.
    pub(super) fn advance_steps(&mut self) {
        for member in &mut self.members {
            member.player.solo.step.advance();
        }
        self.note_change();
    }

    /// Adds to the mail.
    pub(super) fn send(&mut self, id: MemberId, mail: Mail) {
        self.outbox.push((id, mail));
    }

    /// Sends one member a notice.
    pub(super) fn post_to(&mut self, id: MemberId, notice: Notice) {
        if let Ok(member) = self.member(id)
            && member.is_present()
        {
            self.send(id, Mail::Notice(notice, self.board_seen_by(member)));
        }
    }

    /// Sends each member who is present the notice, if any, that `notice_for` gives them.
    pub(super) fn post(&mut self, notice_for: impl Fn(&Self, &Member) -> Option<Notice>) {
        let mut outbox = std::mem::take(&mut self.outbox);
        outbox.extend(
            self.members
                .iter()
                .filter(|member| member.is_present())
                .filter_map(|member| {
                    Some((
                        member.id,
                        Mail::Notice(notice_for(self, member)?, self.board_seen_by(member)),
                    ))
                }),
        );
        self.outbox = outbox;
    }

    /// The member's place in `members`.
    pub(super) fn place_of(&self, id: MemberId) -> Result<usize, Denial> {
        self.members
            .binary_search_by_key(&id, |member| member.id)
            .or(Err(Denial::NotInRoom))
    }

    /// The member with this id.
    pub(super) fn member(&self, id: MemberId) -> Result<&Member, Denial> {
        Ok(&self.members[self.place_of(id)?])
    }

    /// The player who is the member with this id.
    pub fn player(&self, id: MemberId) -> Result<&super::Player, Denial> {
        Ok(&self.member(id)?.player)
    }
}
