//! Getting a place in a room, acting in it, and letting go of it.

use std::sync::Arc;

use parking_lot::Mutex;

use super::LockedRoom;
use crate::code::RoomCode;
use crate::hub::memory::{LiveRoom, Space};
use crate::hub::{Caller, Holder, Hub, HubError, Inbox};
use crate::room::{BoardView, Context, MemberId, Player, Room, RoomView};
use crate::rules::RoomKind;
use crate::store::HolderId;
use crate::store::school::classes::Cardholder;
use crate::token::Token;

/// A connection's handle to its place in a room. Dropping it leaves the room or, for a player with
/// a token, marks them as away.
pub struct RoomHandle {
    hub: Arc<Hub>,
    live: Arc<Mutex<LiveRoom>>,
    id: MemberId,
    inbox: Arc<Inbox>,
    has_token: bool,
}

/// A new handle, and how things stood when it was made. Its notices start from there.
pub struct Arrival {
    pub handle: RoomHandle,
    pub room: Box<RoomView>,
    pub board: BoardView,
    pub token: Option<Token>,
}

impl RoomHandle {
    /// Checks and makes space for a room of this `kind`, for a `caller` who `has_token` or has none.
    pub async fn prepare_to_open(
        caller: Caller<'_>,
        kind: RoomKind,
        has_token: bool,
    ) -> Result<(), HubError> {
        let is_class = kind == RoomKind::Class;
        if is_class {
            caller.require_quota()?;
        }
        caller.require_shared_database().await?;
        // Without a token nothing outlives the connection, and connections have their own limits.
        let space = (is_class || has_token).then(|| Space {
            network: caller.network,
            units: LiveRoom::units_for(1, 0, is_class),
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
    ) -> Result<Arrival, HubError> {
        let mut directory = hub.directory.lock();
        let id = directory.new_id();
        let code = directory.new_code(id);
        let room = hub.in_context(|mut context| Room::new(code, kind, &player.solo, &mut context));
        let shared = Arc::new(Mutex::new(LiveRoom::new(id, network, room, hub)));
        // Nobody else can have this lock yet, and nobody may come in ahead of the opener.
        let mut live = shared.lock();
        directory.add(id, Holder::Room(Arc::clone(&shared)), network);
        drop(directory);
        Self::admit(hub, &shared, &mut live, player, token)
    }

    /// Checks and makes space for one more member of `holder`, who may come with a `token`.
    pub async fn prepare_to_join(
        caller: Caller<'_>,
        holder: &Holder,
        token: Option<Token>,
    ) -> Result<(), HubError> {
        let Holder::Room(shared) = holder else {
            return Err(HubError::UnknownRoom);
        };
        let (will_have_token, space) = {
            let live = shared.lock();
            let is_new = token.is_none_or(|token| live.tokens.member_with(token).is_none());
            if is_new {
                live.room.require_vacancy()?;
            }
            let space = live.space_for_member(token.is_some(), caller.hub);
            (
                live.room.is_class() || token.is_some(),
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
    ) -> Result<Option<Arrival>, HubError> {
        let Holder::Room(shared) = holder else {
            return Err(HubError::UnknownRoom);
        };
        let mut live = shared.lock();
        if live.is_gone || live.room.code() != code {
            return Ok(None);
        }
        // A player from another node has been taken in already if the reply was lost on its way there.
        if let Some(token) = token.filter(|&token| live.tokens.member_with(token).is_some()) {
            drop(live);
            return Self::resume(hub, shared, token);
        }
        Self::admit(hub, shared, &mut live, player, token).map(Some)
    }

    /// Attaches to the place of `token` in `shared`, unless that has just gone.
    pub(in crate::hub) fn resume(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<LiveRoom>>,
        token: Token,
    ) -> Result<Option<Arrival>, HubError> {
        let mut live = shared.lock();
        let Some(id) = live.tokens.member_with(token) else {
            return Ok(None);
        };
        live.room.require_welcome(id)?;
        if live.tokens.offered.get(&id) == Some(&token) {
            live.grant_token(id, token, hub);
        }
        live.replace_connection(id);
        live.room.set_away(id, None);
        Ok(Self::attach(hub, shared, &mut live, id).ok())
    }

    /// Takes a `child` into `holder`, which is their class's room, unless that has just gone.
    pub fn join_as(
        hub: &Arc<Hub>,
        holder: &Holder,
        child: &Cardholder,
    ) -> Result<Option<Arrival>, HubError> {
        let Holder::Room(shared) = holder else {
            return Err(HubError::UnknownRoom);
        };
        let mut live = shared.lock();
        if live.is_gone {
            return Ok(None);
        }
        let now = hub.clock.now();
        live.replace_connection(child.number);
        live.room.admit_child(
            child.number,
            child.name.clone(),
            child.card,
            child.aids,
            child.revision,
            now,
        )?;
        Self::attach(hub, shared, &mut live, child.number).map(Some)
    }

    /// Makes `player` a member of `live`, which is `shared` locked. In a class they get a token.
    fn admit(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<LiveRoom>>,
        live: &mut LiveRoom,
        player: &mut Player,
        token: Option<Token>,
    ) -> Result<Arrival, HubError> {
        let id = live.room.admit(player, hub.clock.now())?;
        let of_class = || {
            live.room
                .is_class()
                .then(|| Token::random(&mut rand::rng()))
        };
        if let Some(token) = token.or_else(of_class) {
            live.grant_token(id, token, hub);
        }
        Self::attach(hub, shared, live, id)
    }

    /// Attaches to the member `id`. What their coming sets off is in the views, not in notices.
    fn attach(
        hub: &Arc<Hub>,
        shared: &Arc<Mutex<LiveRoom>>,
        live: &mut LiveRoom,
        id: MemberId,
    ) -> Result<Arrival, HubError> {
        let inbox = Arc::<Inbox>::default();
        let seen = hub.in_context(|mut context| {
            live.advance(hub, &mut context);
            let seen = (live.room.view(id, &context)?, live.room.board_view(id));
            live.inboxes.insert(id, Arc::clone(&inbox));
            live.after_action(hub, &mut context);
            Ok(seen)
        });
        let (room, board) = seen.map_err(HubError::Rule)?;
        let token = live.tokens.current.get(&id).copied();
        let handle = Self {
            hub: Arc::clone(hub),
            live: Arc::clone(shared),
            id,
            inbox,
            has_token: live.keeps_place(id),
        };
        Ok(Arrival {
            handle,
            room,
            board,
            token,
        })
    }

    /// The id of its room.
    pub fn holder(&self) -> HolderId {
        self.live.lock().id
    }

    /// The notices that wait for the connection.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Whether the place outlasts the connection.
    pub fn has_token(&self) -> bool {
        self.has_token
    }

    /// Runs `act` under the room's lock, unless the place has been lost, which the inbox then tells.
    pub fn with_lock<T>(&mut self, act: impl FnOnce(&mut LockedRoom) -> T) -> Option<T> {
        let hub = &*self.hub;
        let id = self.id;
        let live = &mut *self.live.lock();
        live.inboxes
            .get(&id)
            .filter(|inbox| Arc::ptr_eq(inbox, &self.inbox))?;
        let result = hub.in_context(|mut context| {
            live.advance(hub, &mut context);
            let mut locked = LockedRoom {
                hub,
                live,
                inbox: &self.inbox,
                id,
                context: Context {
                    rng: &mut *context.rng,
                    ..context
                },
            };
            let result = act(&mut locked);
            live.after_action(hub, &mut context);
            result
        });
        self.has_token = live.keeps_place(id);
        Some(result)
    }
}

impl Drop for RoomHandle {
    fn drop(&mut self) {
        if !self.hub.clock.is_stopped() {
            self.with_lock(|locked| locked.disconnect());
        }
    }
}
