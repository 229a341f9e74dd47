//! How a connection finds a place, takes it and lets go of it. Only the `async` methods can wait for the database.

mod locked_room;
mod room;
mod solo;
mod space;

use super::keeping::{Answer, Question};
use super::{Caller, Holder, Key, Location, LocationId, NoPlace};
use crate::token::Token;

pub use locked_room::Visit;
pub use room::{Arrival, RoomAttachment};
pub use solo::SoloAttachment;

/// The place that a token has led back to.
pub enum Resumed {
    Solo(SoloAttachment),
    Room(Arrival),
}

impl Caller<'_> {
    /// Finds where `key` leads. A stored room or solo place that no node has is brought into memory.
    pub async fn locate(self, key: Key) -> Result<Location, NoPlace> {
        if let Some(here) = self.hub.locate(key) {
            return Ok(here);
        }
        if self.hub.is_stored()
            && let Answer::Found(location) = self.ask(Question::Find(key)).await?
        {
            return location;
        }
        Err(self.hub.unknown(key))
    }

    /// The id of what `key` leads to on any node, or `None` if it leads nowhere.
    pub async fn id_at(self, key: Key) -> Result<Option<LocationId>, NoPlace> {
        match self.locate(key).await {
            Ok(location) => Ok(Some(location.id())),
            Err(NoPlace::UnknownRoom | NoPlace::UnknownToken | NoPlace::Removed(_)) => Ok(None),
            Err(reason) => Err(reason),
        }
    }

    /// Attaches to the place of `token` in `holder`, in place of any connection that has it. Returns
    /// `None` if the place has just moved or gone.
    pub fn resume(self, holder: Holder, token: Token) -> Result<Option<Resumed>, NoPlace> {
        Ok(match holder {
            Holder::Solo(kept) => SoloAttachment::resume(self.hub, kept).map(Resumed::Solo),
            Holder::Room(room) => {
                RoomAttachment::resume(self.hub, &room, token)?.map(Resumed::Room)
            }
        })
    }
}
