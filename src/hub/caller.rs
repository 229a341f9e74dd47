//! What a player asks of the hub. Only the `async` methods can wait for the database.

use std::path::PathBuf;
use std::sync::Arc;

use super::keeping::{Answer, Keeping, Question};
use super::{
    Arrival, Holder, Hub, Key, Location, LocationId, Network, NoPlace, RoomAttachment,
    SoloAttachment,
};
use crate::store::{HolderId, NodeId};
use crate::token::Token;

/// Who has sent a line.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub hub: &'a Arc<Hub>,
    pub network: Network,
}

/// The place that a token has led back to.
pub enum Resumed {
    Solo(SoloAttachment),
    Room(Arrival),
}

impl<'a> Caller<'a> {
    /// Finds where `key` leads. A stored room or solo place that no node has is brought into memory.
    pub async fn locate(self, key: Key) -> Result<Location, NoPlace> {
        if let Some(here) = self.hub.directory.lock().locate(key) {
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

    /// Checks that a database which nodes share can be written. This comes before a code or a token is
    /// made, so that a refusal has nothing to undo.
    pub async fn require_shared_database(self) -> Result<(), NoPlace> {
        if self.hub.membership().is_some() {
            self.ask(Question::Ready).await?;
        }
        Ok(())
    }

    /// Saves a holder now, and puts it away if nobody is connected to it.
    pub async fn commit(self, holder: HolderId) -> Result<(), NoPlace> {
        self.ask(Question::Commit(holder)).await.map(drop)
    }

    /// As `commit`, for a holder that may just have been put away.
    pub(super) async fn save(self, holder: HolderId) -> Result<(), NoPlace> {
        let committed = self.commit(holder).await;
        let is_here = self.hub.holder(holder).is_some();
        if is_here { committed } else { Ok(()) }
    }

    /// Has other nodes see a `class` as it is now, if they can be told at once. If not, the next save does it.
    pub async fn share(self, class: HolderId) {
        if self.hub.membership().is_some() && self.keeping().is_ok_and(Keeping::is_saving) {
            let _ = self.commit(class).await;
        }
    }

    /// Frees a holder of a `node` that cannot be reached, if that node's lease has run out.
    pub async fn take_over(self, holder: HolderId, node: NodeId) -> Result<(), NoPlace> {
        self.ask(Question::TakeOver(holder, node)).await.map(drop)
    }

    /// Replaces all that is stored with the backup that has been prepared at `upload`.
    pub async fn restore(self, upload: PathBuf) -> Result<(), NoPlace> {
        self.ask(Question::Restore(upload)).await.map(drop)
    }

    /// The way to the database.
    pub(super) fn keeping(self) -> Result<&'a Keeping, NoPlace> {
        self.hub.keeping.as_ref().ok_or(NoPlace::NeedsState)
    }

    /// Has the keeper answer `question`.
    pub(super) async fn ask(self, question: Question) -> Result<Answer, NoPlace> {
        let answer = self.keeping()?.ask(question, self.network).await;
        answer.ok_or(NoPlace::Unreachable)
    }
}
