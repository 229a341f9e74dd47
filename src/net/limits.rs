//! How many players there may be, and how many connections on their way out.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tracing::warn;

use super::permits::Permits;

/// The most connections that wait, without a permit, for their goodbye to arrive.
const MAX_LEAVING: usize = 256;
/// Descriptors kept for the standard streams, the runtime, the state file and reloading word files.
const SPARE_DESCRIPTORS: usize = 16;

/// The server's capacity.
pub struct ConnectionLimits {
    pub(super) players: Permits,
    leaving: Arc<Semaphore>,
}

impl ConnectionLimits {
    /// Capacity for these limits (`None` is no limit), lowered if there are too few `descriptors`.
    pub fn new(
        max_players: Option<usize>,
        max_per_network: Option<usize>,
        descriptors: usize,
    ) -> Self {
        let leaving = MAX_LEAVING.min(descriptors / 8);
        let affordable = descriptors
            .saturating_sub(leaving + SPARE_DESCRIPTORS)
            .max(1);
        if let Some(wanted) = max_players.filter(|&wanted| wanted > affordable) {
            warn!(
                "--max-players is lowered from {wanted} to {affordable}, because the limit on open \
                 files is too low. Raise it with ulimit -n, or LimitNOFILE under systemd"
            );
        }
        Self {
            players: Permits::new(
                max_players.map(|wanted| wanted.min(affordable)),
                max_per_network,
            ),
            leaving: Arc::new(Semaphore::new(leaving)),
        }
    }

    /// A permit for a connection that is closing, if there is one.
    pub fn permit_to_linger(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.leaving).try_acquire_owned().ok()
    }
}
