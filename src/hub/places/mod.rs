//! How a connection finds a place, takes it and lets go of it. Only the `async` methods can wait for the database.

mod locked_room;
mod room;
mod solo;
mod space;

use super::persistence::{Request, Response};
use super::{Caller, Holder, HubError, Key, Location, LocationId};
use crate::token::Token;

pub use locked_room::LockedRoom;
pub use room::{Arrival, RoomHandle};
pub use solo::SoloHandle;

/// The place that a token has led back to.
pub enum Resumed {
    Solo(SoloHandle),
    Room(Arrival),
}

impl Caller<'_> {
    /// Finds where `key` leads. A stored room or solo place that no node has is brought into memory.
    pub async fn locate(self, key: Key) -> Result<Location, HubError> {
        if let Some(here) = self.hub.locate(key) {
            return Ok(here);
        }
        if self.hub.is_stored()
            && let Response::Found(location) = self.request(Request::Find(key)).await?
        {
            return location;
        }
        Err(self.hub.unknown(key))
    }

    /// The id of what `key` leads to on any node, or `None` if it leads nowhere.
    pub async fn id_at(self, key: Key) -> Result<Option<LocationId>, HubError> {
        match self.locate(key).await {
            Ok(location) => Ok(Some(location.id())),
            Err(HubError::UnknownRoom | HubError::UnknownToken | HubError::Removed(_)) => Ok(None),
            Err(reason) => Err(reason),
        }
    }

    /// Attaches to the place of `token` in `holder`, in place of any connection that has it. Returns
    /// `None` if the place has just moved or gone.
    pub fn resume(self, holder: Holder, token: Token) -> Result<Option<Resumed>, HubError> {
        Ok(match holder {
            Holder::Solo(solo) => SoloHandle::resume(self.hub, solo).map(Resumed::Solo),
            Holder::Room(room) => RoomHandle::resume(self.hub, &room, token)?.map(Resumed::Room),
        })
    }
}
