//! What connections ask of the persister.

use std::path::PathBuf;

use super::{Persistence, Request, Response};
use crate::hub::{Caller, HubError};
use crate::store::{HolderId, NodeId};

impl<'a> Caller<'a> {
    /// Checks that a database which nodes share can be written. This comes before a code or a token is
    /// made, so that a refusal has nothing to undo.
    pub async fn require_shared_database(self) -> Result<(), HubError> {
        if self.hub.membership().is_some() {
            self.request(Request::Ready).await?;
        }
        Ok(())
    }

    /// Saves a holder now, and unloads it if nobody is connected to it.
    pub async fn commit(self, holder: HolderId) -> Result<(), HubError> {
        self.request(Request::Commit(holder)).await.map(drop)
    }

    /// Like `commit`, for a holder that may just have been unloaded.
    pub async fn save(self, holder: HolderId) -> Result<(), HubError> {
        let committed = self.commit(holder).await;
        let is_here = self.hub.holder(holder).is_some();
        if is_here { committed } else { Ok(()) }
    }

    /// Saves `class` now so that other nodes see it, if there are any and the database works.
    /// Otherwise the next save does it.
    pub async fn share(self, class: HolderId) {
        if self.hub.membership().is_some() && self.persistence().is_ok_and(Persistence::is_saving) {
            let _ = self.commit(class).await;
        }
    }

    /// Frees a holder of a `node` that cannot be reached, if that node's lease has run out.
    pub async fn take_over(self, holder: HolderId, node: NodeId) -> Result<(), HubError> {
        self.request(Request::TakeOver(holder, node))
            .await
            .map(drop)
    }

    /// Replaces all that is stored with the backup that has been prepared at `upload`.
    pub async fn restore(self, upload: PathBuf) -> Result<(), HubError> {
        self.request(Request::Restore(upload)).await.map(drop)
    }

    /// The hub's persistence. It fails if there is no database.
    pub fn persistence(self) -> Result<&'a Persistence, HubError> {
        self.hub.persistence.as_ref().ok_or(HubError::NeedsState)
    }

    /// Sends `request` to the persister, and waits for the response.
    pub async fn request(self, request: Request) -> Result<Response, HubError> {
        let answer = self.persistence()?.request(request, self.network).await;
        answer.ok_or(HubError::Unreachable)
    }
}
