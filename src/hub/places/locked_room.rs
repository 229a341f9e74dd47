//! A room that is locked for one member's action, and the actions that touch the hub too.

use std::sync::Arc;

use crate::hub::memory::{LiveRoom, Space};
use crate::hub::{Caller, Hub, HubError, Inbox};
use crate::room::{Context, Departure, MemberId, Moment, Room, RoomView, Start};
use crate::rules::{MARK_BYTES, RuleError, Setting, Settings};
use crate::school::Name;
use crate::store::HolderId;
use crate::token::Token;

/// A locked room, with the member who is acting in it.
pub struct LockedRoom<'a> {
    pub(super) hub: &'a Hub,
    pub(super) live: &'a mut LiveRoom,
    /// Nothing is added to it while the lock is held, so what it holds came before the action's
    /// result.
    pub inbox: &'a Inbox,
    pub id: MemberId,
    pub context: Context<'a>,
}

impl LockedRoom<'_> {
    /// The room itself, for actions that need nothing of the hub.
    pub fn room(&mut self) -> &mut Room {
        &mut self.live.room
    }

    /// The room as the member sees it.
    pub fn view(&self) -> Result<Box<RoomView>, RuleError> {
        self.live.room.view(self.id, &self.context)
    }

    /// When the room was last in use.
    pub fn room_last_used(&self) -> Moment {
        self.live.last_used(self.context.now)
    }

    /// Whether the member is the host.
    pub fn is_host(&self) -> bool {
        self.live.room.require_host(self.id).is_ok()
    }

    /// Whether the member is a class's teacher.
    pub fn is_teacher(&self) -> bool {
        self.live.room.is_teacher(self.id)
    }

    /// The member's token, if they have one.
    pub fn token(&self) -> Option<Token> {
        self.live.tokens.current.get(&self.id).copied()
    }

    /// The id of the room.
    pub fn holder(&self) -> HolderId {
        self.live.id
    }

    /// Makes `token` lead to the member too, until `set_token` is called.
    pub fn offer_token(&mut self, token: Token) {
        self.live.offer_token(self.id, Some(token), self.hub);
    }

    /// Makes `token` the member's only one, or leaves them with none.
    pub fn set_token(&mut self, token: Option<Token>) {
        match token {
            Some(token) => self.live.grant_token(self.id, token, self.hub),
            None => self.live.revoke_token(self.id, self.hub),
        }
    }

    /// Adds an entry to the room's own list for its opener, within the quotas. Returns the list's
    /// length, and whether it had the entry.
    pub fn add(
        &mut self,
        caller: Caller,
        answer: &str,
        clue: &str,
    ) -> Result<(usize, bool), HubError> {
        let is_class = self.live.room.is_class();
        if is_class {
            caller.require_quota()?;
        }
        let (entries, is_repeat) = self.live.room.add(self.id, answer, clue)?;
        if is_class && !is_repeat {
            let bytes = answer.len() + clue.len();
            self.hub.spend(caller.network, self.live.id, bytes as u64);
        }
        Ok((entries, is_repeat))
    }

    /// Like [`Room::set`].
    pub fn set(&mut self, setting: Setting, typed: &str) -> Result<(), RuleError> {
        self.live
            .room
            .set(self.id, setting, typed, self.context.rng)
    }

    /// Like [`Room::start`]. What a class's results will add is charged to the `caller`.
    pub fn start(
        &mut self,
        caller: Caller,
        typed_puzzle: Option<(&str, &str)>,
    ) -> Result<(Start, Arc<Settings>), HubError> {
        let room = &mut self.live.room;
        let is_first_work = room.is_class() && !room.is_teachers_work();
        if is_first_work {
            room.require_host(self.id)?;
            caller.require_quota_to_begin()?;
        }
        let (start, settings) = room.start(self.id, typed_puzzle, &mut self.context)?;
        if room.is_class() {
            let rounds = start.rounds.filter(|_| start.round == 1).unwrap_or(1);
            let marks = usize::from(rounds) * room.member_count();
            self.hub
                .spend(caller.network, self.live.id, (marks * MARK_BYTES) as u64);
        }
        Ok((start, settings))
    }

    /// The space that must be made for the room to grow by about this many `bytes`.
    pub fn space_to_grow(&self, bytes: usize) -> Option<Space> {
        self.live.space_to_grow(bytes)
    }

    /// Sends this connection every change to the room from now on.
    pub fn watch(&mut self) {
        if self.live.watchers.is_empty() {
            self.live.mark_shown(self.context.now);
        }
        self.live.watchers.insert(self.id);
    }

    /// Kicks the player who is `typed`. A class is then locked. Any other room gets a new code, so
    /// that they cannot come back.
    pub fn kick(&mut self, typed: &str) -> Result<Name, RuleError> {
        let LiveRoom { room, id, .. } = &mut *self.live;
        let name = room.kick(self.id, typed)?;
        if !room.is_class() {
            let mut directory = self.hub.directory.lock();
            directory.remove_code(room.code(), *id);
            room.change_code(directory.new_code(*id));
        }
        Ok(name)
    }

    /// Like [`Room::erase`].
    pub fn erase(&mut self, typed: &str) -> Result<Name, RuleError> {
        let name = self.live.room.erase(self.id, typed)?;
        self.live.forget_kicked();
        Ok(name)
    }

    /// Like [`Room::readmit`]. Their tokens work again. Returns how many they are.
    pub fn readmit(&mut self, typed: &str) -> Result<usize, RuleError> {
        let pupils = self.live.room.readmit(self.id, typed)?;
        for pupil in &pupils {
            if self.live.room.is_on_roster(*pupil) {
                continue;
            }
            let token = self.live.tokens.kicked.remove(pupil);
            let token = token.unwrap_or_else(|| Token::random(self.context.rng));
            self.hub.directory.lock().forget_removal(token);
            self.live.grant_token(*pupil, token, self.hub);
        }
        Ok(pupils.len())
    }

    /// Leaves the room and gives the place up, unless it is that of a class's host.
    pub fn leave(&mut self) -> Result<Departure, RuleError> {
        if !self.live.room.is_teacher(self.id) {
            self.live.revoke_token(self.id, self.hub);
        }
        self.live.detach(self.id);
        self.live.room.leave(self.id, self.context.now)
    }

    /// Ends the room for everyone.
    pub fn close(&mut self) -> Result<Departure, RuleError> {
        let departure = self.live.room.close(self.id)?;
        self.live.detach(self.id);
        Ok(departure)
    }

    /// Lets go of the connection: the member is away if they have a token or a card, and otherwise gone.
    pub(super) fn disconnect(&mut self) {
        if self.live.keeps_place(self.id) {
            self.live.detach(self.id);
            self.live.room.set_away(self.id, Some(self.context.now));
        } else {
            drop(self.leave());
        }
    }
}
