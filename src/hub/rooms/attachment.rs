//! Getting a place in a room, acting in it, and letting go of it.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{OpenRoom, Visit};
use crate::hub::directory::Holder;
use crate::hub::{Caller, Delivery, Hub, Inbox, Lookup, NoPlace, Token};
use crate::room::{BoardView, Context, MemberId, Player, Room, RoomCode, RoomKind, RoomView};

/// A connection's hold on a place in a room.
pub struct RoomAttachment {
    hub: Arc<Hub>,
    open: Arc<Mutex<OpenRoom>>,
    id: MemberId,
    inbox: Arc<Inbox>,
    has_token: bool,
}

/// A new attachment, and how things stood when it was made. Its notices start from there.
pub struct Arrival {
    pub attachment: RoomAttachment,
    pub room: Box<RoomView>,
    pub board: BoardView,
    pub token: Option<Token>,
}

impl RoomAttachment {
    /// Opens a room for the `caller`, and takes their `player` and `token` into it.
    pub fn open(
        caller: Caller,
        kind: RoomKind,
        player: &mut Player,
        token: Option<Token>,
    ) -> Result<Arrival, NoPlace> {
        let (Caller { hub, network, .. }, is_class) = (caller, kind == RoomKind::Class);
        if is_class {
            caller.require_quota()?;
        }
        let id = hub.directory.lock().new_id();
        caller.promise_to_commit(id, token)?;
        // Without a token nothing outlives the connection, and connections have their own limits.
        if is_class || token.is_some() {
            caller.make_space(network, OpenRoom::units_for(1, 0, is_class), is_class)?;
        }
        let mut directory = hub.directory.lock();

        let code = directory.new_code(id);
        let room = hub.in_context(|mut context| Room::new(code, kind, &player.solo, &mut context));
        let shared = Arc::new(Mutex::new(OpenRoom::new(id, network, room)));
        // Nobody else can have this lock yet, and nobody may come in ahead of the opener.
        let mut open = shared.lock();
        directory.add(id, Holder::Room(Arc::clone(&shared)), network);
        drop(directory);
        Self::admit(hub, &shared, &mut open, player, token)
    }

    /// Takes the `caller`'s `player` and `token` into the room whose code is `typed`, or leaves them be.
    pub fn join(
        caller: Caller,
        typed: &str,
        player: &mut Player,
        token: Option<Token>,
    ) -> Result<Arrival, NoPlace> {
        let (hub, code) = (
            caller.hub,
            RoomCode::read(typed).ok_or(NoPlace::UnknownRoom)?,
        );
        let miss = || Err(caller.miss(Lookup::Code(code), NoPlace::UnknownRoom));
        let Some(shared) = hub.directory.lock().room(code) else {
            return miss();
        };
        let mut open = shared.lock();
        if open.is_gone || open.room.code() != code {
            return miss();
        }
        // A player from another node has been taken in already if the reply was lost on its way there.
        if let Some(token) = token.filter(|token| open.tokens.values().any(|own| own == token)) {
            caller.promise_to_commit(open.id, Some(token))?;
            drop(open);
            return Self::resume(hub, &shared, token).map_or_else(miss, Ok);
        }
        open.room.require_vacancy()?;
        let (members, is_class) = (open.room.member_count(), open.room.is_class());
        if is_class || token.is_some() {
            caller.promise_to_commit(open.id, token)?;
        }
        let grows = OpenRoom::units_for(members + 1, 0, is_class)
            > OpenRoom::units_for(members, 0, is_class);
        let is_bounded = if is_class {
            !hub.is_stored()
        } else {
            token.is_some()
        };
        if grows && is_bounded {
            caller.make_space(open.network, 1, is_class)?;
        }
        Self::admit(hub, &shared, &mut open, player, token)
    }

    /// Attaches to the place of `token` in `shared`, unless that has just gone.
    pub(in crate::hub) fn resume(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<OpenRoom>>,
        token: Token,
    ) -> Option<Arrival> {
        let mut open = shared.lock();
        let (&id, _) = open.tokens.iter().find(|(_, own)| **own == token)?;
        if let Some(older) = open.detach(id) {
            older.deliver(Delivery::Replaced);
        }
        open.room.set_away(id, None);
        Self::attach(hub, shared, &mut open, id).ok()
    }

    /// Makes `player` a member of `open`, which is `shared` locked. In a class they get a token.
    fn admit(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<OpenRoom>>,
        open: &mut OpenRoom,
        player: &mut Player,
        token: Option<Token>,
    ) -> Result<Arrival, NoPlace> {
        let id = open.room.admit(player, hub.clock.now())?;
        let of_class = || {
            open.room
                .is_class()
                .then(|| Token::random(&mut rand::rng()))
        };
        if let Some(token) = token.or_else(of_class) {
            open.grant_token(id, token, hub);
        }
        Self::attach(hub, shared, open, id)
    }

    /// Attaches to the member `id`. What their coming sets off is in the views, not in notices.
    fn attach(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<OpenRoom>>,
        open: &mut OpenRoom,
        id: MemberId,
    ) -> Result<Arrival, NoPlace> {
        let inbox = Arc::<Inbox>::default();
        let seen = hub.in_context(|mut context| {
            open.advance(hub, &mut context);
            let seen = (open.room.view(id, &context)?, open.room.board_view(id));
            open.inboxes.insert(id, Arc::clone(&inbox));
            open.settle(hub, &mut context);
            Ok(seen)
        });
        let ((room, board), token) = (
            seen.map_err(NoPlace::Denied)?,
            open.tokens.get(&id).copied(),
        );
        let attachment = Self {
            hub: Arc::clone(hub),
            open: Arc::clone(shared),
            id,
            inbox,
            has_token: token.is_some(),
        };
        Ok(Arrival {
            attachment,
            room,
            board,
            token,
        })
    }

    /// What the connection has yet to hear.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Whether the place outlasts the connection.
    pub fn has_token(&self) -> bool {
        self.has_token
    }

    /// Runs `act` under the room's lock, unless the place has been lost, which the inbox then tells.
    pub fn visit<T>(&mut self, act: impl FnOnce(&mut Visit) -> T) -> Option<T> {
        let (hub, id, open) = (&*self.hub, self.id, &mut *self.open.lock());
        open.inboxes
            .get(&id)
            .filter(|inbox| Arc::ptr_eq(inbox, &self.inbox))?;
        let result = hub.in_context(|mut context| {
            open.advance(hub, &mut context);
            let mut visit = Visit {
                hub,
                open,
                inbox: &self.inbox,
                id,
                context: Context {
                    rng: &mut *context.rng,
                    ..context
                },
            };
            let result = act(&mut visit);
            open.settle(hub, &mut context);
            result
        });
        self.has_token = open.tokens.contains_key(&id);
        Some(result)
    }
}

impl Drop for RoomAttachment {
    fn drop(&mut self) {
        if !self.hub.clock.is_stopped() {
            self.visit(|visit| visit.disconnect());
        }
    }
}
