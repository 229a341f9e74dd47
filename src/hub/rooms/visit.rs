//! One member's moment with their room locked, and the actions in it that touch the hub too.

use super::OpenRoom;
use super::open_room::RESERVED_FOR_WORDS;
use crate::hub::{Hub, Inbox, NoPlace, Token};
use crate::room::{Context, Denial, Departure, MemberId, Moment, Name, Room, RoomView};

/// The room, who is acting in it, and the world as it is.
pub struct Visit<'a> {
    pub(super) hub: &'a Hub,
    pub(super) open: &'a mut OpenRoom,
    /// Nothing is added to it during the visit, so what it holds came before the visit's result.
    pub inbox: &'a Inbox,
    pub id: MemberId,
    pub context: Context<'a>,
}

impl<'a> Visit<'a> {
    /// The room.
    pub fn room(&mut self) -> &mut Room {
        &mut self.open.room
    }

    /// The room, with the context that some of its actions take.
    pub fn room_in_context(&mut self) -> (&mut Room, &mut Context<'a>) {
        (&mut self.open.room, &mut self.context)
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

    /// The member's token, if they have one.
    pub fn token(&self) -> Option<Token> {
        self.open.tokens.get(&self.id).copied()
    }

    /// The member's token, which is made if they have none.
    pub fn keep_place(&mut self) -> Result<Token, NoPlace> {
        if let Some(token) = self.token() {
            return Ok(token);
        }
        self.make_space(0)?;
        let token = Token::random(self.context.rng);
        self.open.tokens.insert(self.id, token);
        self.hub
            .directory
            .lock()
            .tokens
            .insert(token, self.open.key);
        Ok(token)
    }

    /// Makes space for the room to grow by about this many `bytes`.
    pub fn make_space(&self, bytes: usize) -> Result<(), NoPlace> {
        let room = &self.open.room;
        if room.is_class() && room.extra_bytes() + bytes <= RESERVED_FOR_WORDS * 1024 {
            return Ok(());
        }
        self.hub.make_space(self.open.network, bytes.div_ceil(1024))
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
        let OpenRoom { room, key, .. } = &mut *self.open;
        let name = room.kick(self.id, typed)?;
        if !room.is_class() {
            let mut directory = self.hub.directory.lock();
            directory.codes.remove(&room.code());
            room.change_code(directory.new_code(*key));
        }
        Ok(name)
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

    /// Lets go of the connection: the member is away if they have a token, and otherwise gone.
    pub(super) fn disconnect(&mut self) {
        if self.token().is_some() {
            self.open.detach(self.id);
            self.open.room.set_away(self.id, Some(self.context.now));
        } else {
            drop(self.leave());
        }
    }
}
