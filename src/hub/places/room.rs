//! Getting a place in a room, acting in it, and letting go of it.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Visit;
use crate::code::RoomCode;
use crate::hub::memory::{OpenRoom, Space};
use crate::hub::{Caller, Holder, Hub, Inbox, NoPlace};
use crate::room::{BoardView, Context, MemberId, Player, Room, RoomView};
use crate::rules::RoomKind;
use crate::store::HolderId;
use crate::store::school::classes::Cardholder;
use crate::token::Token;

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
    /// Checks and makes space for a room of this `kind`, for a `caller` who `has_token` or has none.
    pub async fn prepare_to_open(
        caller: Caller<'_>,
        kind: RoomKind,
        has_token: bool,
    ) -> Result<(), NoPlace> {
        let is_class = kind == RoomKind::Class;
        if is_class {
            caller.require_quota()?;
        }
        caller.require_shared_database().await?;
        // Without a token nothing outlives the connection, and connections have their own limits.
        let space = (is_class || has_token).then(|| Space {
            network: caller.network,
            units: OpenRoom::units_for(1, 0, is_class),
            is_for_class: is_class,
        });
        caller.make_space(space).await
    }

    /// Opens a room for the `caller`, and takes their `player` and `token` into it.
    pub fn open(
        Caller { hub, network }: Caller,
        kind: RoomKind,
        player: &mut Player,
        token: Option<Token>,
    ) -> Result<Arrival, NoPlace> {
        let mut directory = hub.directory.lock();
        let id = directory.new_id();
        let code = directory.new_code(id);
        let room = hub.in_context(|mut context| Room::new(code, kind, &player.solo, &mut context));
        let shared = Arc::new(Mutex::new(OpenRoom::new(id, network, room, hub)));
        // Nobody else can have this lock yet, and nobody may come in ahead of the opener.
        let mut open = shared.lock();
        directory.add(id, Holder::Room(Arc::clone(&shared)), network);
        drop(directory);
        Self::admit(hub, &shared, &mut open, player, token)
    }

    /// Checks and makes space for one more member of `holder`, who may come with a `token`.
    pub async fn prepare_to_join(
        caller: Caller<'_>,
        holder: &Holder,
        token: Option<Token>,
    ) -> Result<(), NoPlace> {
        let Holder::Room(shared) = holder else {
            return Err(NoPlace::UnknownRoom);
        };
        let (will_have_token, space) = {
            let open = shared.lock();
            let is_new = token.is_none_or(|token| open.tokens.member_with(token).is_none());
            if is_new {
                open.room.require_vacancy()?;
            }
            let space = open.space_for_member(token.is_some(), caller.hub);
            (
                open.room.is_class() || token.is_some(),
                space.filter(|_| is_new),
            )
        };
        if will_have_token {
            caller.require_shared_database().await?;
        }
        caller.make_space(space).await
    }

    /// Takes `player` and their `token` into `holder`. Returns `None`, and leaves them as they are, if
    /// that has just gone or no longer has this `code`.
    pub fn join(
        hub: &Arc<Hub>,
        holder: &Holder,
        code: RoomCode,
        player: &mut Player,
        token: Option<Token>,
    ) -> Result<Option<Arrival>, NoPlace> {
        let Holder::Room(shared) = holder else {
            return Err(NoPlace::UnknownRoom);
        };
        let mut open = shared.lock();
        if open.is_gone || open.room.code() != code {
            return Ok(None);
        }
        // A player from another node has been taken in already if the reply was lost on its way there.
        if let Some(token) = token.filter(|&token| open.tokens.member_with(token).is_some()) {
            drop(open);
            return Self::resume(hub, shared, token);
        }
        Self::admit(hub, shared, &mut open, player, token).map(Some)
    }

    /// Attaches to the place of `token` in `shared`, unless that has just gone.
    pub(in crate::hub) fn resume(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<OpenRoom>>,
        token: Token,
    ) -> Result<Option<Arrival>, NoPlace> {
        let mut open = shared.lock();
        let Some(id) = open.tokens.member_with(token) else {
            return Ok(None);
        };
        open.room.require_welcome(id)?;
        if open.tokens.offered.get(&id) == Some(&token) {
            open.grant_token(id, token, hub);
        }
        open.replace_connection(id);
        open.room.set_away(id, None);
        Ok(Self::attach(hub, shared, &mut open, id).ok())
    }

    /// Takes a `child` into `holder`, which is their class's room, unless that has just gone.
    pub fn join_as(
        hub: &Arc<Hub>,
        holder: &Holder,
        child: &Cardholder,
    ) -> Result<Option<Arrival>, NoPlace> {
        let Holder::Room(shared) = holder else {
            return Err(NoPlace::UnknownRoom);
        };
        let mut open = shared.lock();
        if open.is_gone {
            return Ok(None);
        }
        let now = hub.clock.now();
        open.replace_connection(child.number);
        open.room.admit_child(
            child.number,
            child.name.clone(),
            child.card,
            child.aids,
            child.revision,
            now,
        )?;
        Self::attach(hub, shared, &mut open, child.number).map(Some)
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
            open.tokens.current.get(&id).copied(),
        );
        let attachment = Self {
            hub: Arc::clone(hub),
            open: Arc::clone(shared),
            id,
            inbox,
            has_token: open.keeps_place(id),
        };
        Ok(Arrival {
            attachment,
            room,
            board,
            token,
        })
    }

    /// The id of its room.
    pub fn holder(&self) -> HolderId {
        self.open.lock().id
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
        self.has_token = open.keeps_place(id);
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
