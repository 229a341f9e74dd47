//! One member's moment with their room locked, and the actions in it that touch the hub too.

use std::sync::Arc;

use crate::hub::memory::{OpenRoom, Space};
use crate::hub::{Caller, Hub, Inbox, NoPlace};
use crate::room::{Context, Departure, MemberId, Moment, Room, RoomView, Start};
use crate::rules::{Denial, MARK_BYTES, Setting, Settings};
use crate::school::Name;
use crate::store::HolderId;
use crate::token::Token;

/// The room, who is acting in it, and the world as it is.
pub struct Visit<'a> {
    pub(super) hub: &'a Hub,
    pub(super) open: &'a mut OpenRoom,
    /// Nothing is added to it during the visit, so what it holds came before the visit's result.
    pub inbox: &'a Inbox,
    pub id: MemberId,
    pub context: Context<'a>,
}

impl Visit<'_> {
    /// The room.
    pub fn room(&mut self) -> &mut Room {
        &mut self.open.room
    }

    /// The room as the member sees it.
    pub fn view(&self) -> Result<Box<RoomView>, Denial> {
        self.open.room.view(self.id, &self.context)
    }

    /// When the room was last in use.
    pub fn room_last_used(&self) -> Moment {
        self.open.last_used(self.context.now)
    }

    /// Whether the member is the host.
    pub fn is_host(&self) -> bool {
        self.open.room.require_host(self.id).is_ok()
    }

    /// Whether the member is a class's teacher.
    pub fn is_teacher(&self) -> bool {
        self.open.room.is_teacher(self.id)
    }

    /// The member's token, if they have one.
    pub fn token(&self) -> Option<Token> {
        self.open.tokens.current.get(&self.id).copied()
    }

    /// The id of the room.
    pub fn holder(&self) -> HolderId {
        self.open.id
    }

    /// Makes `token` lead to the member too, until `set_token` is called.
    pub fn offer_token(&mut self, token: Token) {
        self.open.offer_token(self.id, Some(token), self.hub);
    }

    /// Makes `token` the member's only one, or leaves them with none.
    pub fn set_token(&mut self, token: Option<Token>) {
        match token {
            Some(token) => self.open.grant_token(self.id, token, self.hub),
            None => self.open.revoke_token(self.id, self.hub),
        }
    }

    /// Has the opener add an entry to the room's own list, within the quotas. Returns the
    /// list's length, and whether it had the entry.
    pub fn add(
        &mut self,
        caller: Caller,
        answer: &str,
        clue: &str,
    ) -> Result<(usize, bool), NoPlace> {
        let is_class = self.open.room.is_class();
        if is_class {
            caller.require_quota()?;
        }
        let (entries, is_repeat) = self.open.room.add(self.id, answer, clue)?;
        if is_class && !is_repeat {
            let bytes = answer.len() + clue.len();
            self.hub.spend(caller.network, self.open.id, bytes as u64);
        }
        Ok((entries, is_repeat))
    }

    /// As [`Room::set`].
    pub fn set(&mut self, setting: Setting, typed: &str) -> Result<(), Denial> {
        self.open
            .room
            .set(self.id, setting, typed, self.context.rng)
    }

    /// As [`Room::start`]. What a class's results will add is charged to the `caller`.
    pub fn start(
        &mut self,
        caller: Caller,
        own: Option<(&str, &str)>,
    ) -> Result<(Start, Arc<Settings>), NoPlace> {
        let room = &mut self.open.room;
        let is_first_work = room.is_class() && !room.is_teachers_work();
        if is_first_work {
            room.require_host(self.id)?;
            caller.require_quota_to_begin()?;
        }
        let (start, settings) = room.start(self.id, own, &mut self.context)?;
        if room.is_class() {
            let rounds = start.rounds.filter(|_| start.round == 1).unwrap_or(1);
            let marks = usize::from(rounds) * room.member_count();
            self.hub
                .spend(caller.network, self.open.id, (marks * MARK_BYTES) as u64);
        }
        Ok((start, settings))
    }

    /// The space that must be made for the room to grow by about this many `bytes`.
    pub fn space_to_grow(&self, bytes: usize) -> Option<Space> {
        self.open.space_to_grow(bytes)
    }

    /// Has this connection hear of every change to the room.
    pub fn watch(&mut self) {
        if self.open.watchers.is_empty() {
            self.open.mark_shown(self.context.now);
        }
        self.open.watchers.insert(self.id);
    }

    /// Puts out the player who is `typed`. Outside a class, which is locked instead, the code
    /// changes so that they cannot come back.
    pub fn kick(&mut self, typed: &str) -> Result<Name, Denial> {
        let OpenRoom { room, id, .. } = &mut *self.open;
        let name = room.kick(self.id, typed)?;
        if !room.is_class() {
            let mut directory = self.hub.directory.lock();
            directory.remove_code(room.code(), *id);
            room.change_code(directory.new_code(*id));
        }
        Ok(name)
    }

    /// As [`Room::erase`].
    pub fn erase(&mut self, typed: &str) -> Result<Name, Denial> {
        let name = self.open.room.erase(self.id, typed)?;
        self.open.forget_kicked();
        Ok(name)
    }

    /// As [`Room::readmit`]. Their tokens work again. Returns how many they are.
    pub fn readmit(&mut self, typed: &str) -> Result<usize, Denial> {
        let pupils = self.open.room.readmit(self.id, typed)?;
        for pupil in &pupils {
            if self.open.room.is_on_roster(*pupil) {
                continue;
            }
            let token = self.open.tokens.kicked.remove(pupil);
            let token = token.unwrap_or_else(|| Token::random(self.context.rng));
            self.hub.directory.lock().forget_removal(token);
            self.open.grant_token(*pupil, token, self.hub);
        }
        Ok(pupils.len())
    }

    /// Leaves the room and gives the place up, unless it is that of a class's host.
    pub fn leave(&mut self) -> Result<Departure, Denial> {
        if !self.open.room.is_teacher(self.id) {
            self.open.revoke_token(self.id, self.hub);
        }
        self.open.detach(self.id);
        self.open.room.leave(self.id, self.context.now)
    }

    /// Ends the room for everyone.
    pub fn close(&mut self) -> Result<Departure, Denial> {
        let departure = self.open.room.close(self.id)?;
        self.open.detach(self.id);
        Ok(departure)
    }

    /// Lets go of the connection: the member is away if they have a token or a card, and otherwise gone.
    pub(super) fn disconnect(&mut self) {
        if self.open.keeps_place(self.id) {
            self.open.detach(self.id);
            self.open.room.set_away(self.id, Some(self.context.now));
        } else {
            drop(self.leave());
        }
    }
}
