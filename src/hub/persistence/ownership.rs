//! The persister's part in a database that nodes share. A node owns what it has in memory, and
//! discards what another has taken over. With a state file, none of this does anything.

use std::collections::HashSet;

use anyhow::Result;
use tracing::{info, warn};

use super::Persister;
use crate::store::{HolderId, NodeId, Owner};

impl Persister {
    /// Renews the node's lease, and discards what was taken over while that had run out.
    pub(super) fn renew_lease(&mut self) -> Result<()> {
        let Some(sharing) = self.store.sharing() else {
            return Ok(());
        };
        self.hub
            .metrics
            .store_statements
            .inc_by(sharing.take_statement_count());
        if let Some(owned) = sharing.renew()? {
            let owned = HashSet::<_>::from_iter(owned);
            self.discard(
                &self
                    .tracker
                    .ids()
                    .filter(|id| !owned.contains(id))
                    .collect::<Vec<_>>(),
            );
        }
        Ok(())
    }

    /// Becomes the owner of a holder, unless another node is, which is then returned.
    pub(super) fn claim(&mut self, id: HolderId) -> Result<Option<Owner>> {
        let Some(sharing) = self.store.sharing() else {
            return Ok(None);
        };
        // In case it cannot be loaded, or the answer to the claim is lost.
        self.to_release.insert(id);
        sharing.claim(id).inspect(|owner| {
            if owner.is_some() {
                self.to_release.remove(&id);
            }
        })
    }

    /// Frees a holder of `node`, which cannot be reached, if its lease has run out.
    pub(super) fn take_over(&mut self, id: HolderId, node: NodeId) -> Result<()> {
        if let Some(sharing) = self.store.sharing()
            && sharing.take_from(id, node)?
        {
            info!(holder = id, node, "took over from a node that has gone");
            self.hub.metrics.takeovers.inc();
        }
        Ok(())
    }

    /// Lets any node have the holders that this one has claimed, and does not have in memory. Until that
    /// succeeds, their players are sent here.
    pub(super) fn release(&mut self) -> Result<()> {
        self.to_release.retain(|&id| !self.tracker.contains(id));
        if let Some(sharing) = self.store.sharing().filter(|_| !self.to_release.is_empty()) {
            sharing.release(&self.to_release.iter().copied().collect::<Vec<_>>())?;
        }
        self.to_release.clear();
        Ok(())
    }

    /// Drops from memory the holders that other nodes have taken over, or that have been erased.
    pub(super) fn discard(&mut self, ids: &[HolderId]) {
        for &id in ids {
            if self.hub.membership().is_some() {
                warn!(holder = id, "another node has taken over");
                self.hub.metrics.holders_lost.inc();
            }
            self.forget(id);
        }
    }

    /// Drops a holder from memory unsaved, and sends its players to connect again.
    pub(super) fn forget(&mut self, id: HolderId) {
        self.tracker.remove(id);
        let holder = self.hub.holder(id);
        holder.inspect(|holder| holder.discard(&self.hub));
    }
}
