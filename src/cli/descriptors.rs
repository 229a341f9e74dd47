//! Shares out the limit on open files, so that no transport can take another's.

use super::listeners::Listeners;

/// The most plain HTTP connections. They also get no more than a quarter of the descriptors.
const MAX_PAGE_CONNECTIONS: usize = 4096;

/// How many file descriptors each kind of connection may have.
pub struct Descriptors {
    pub pages: usize,
    pub players: usize,
    /// Players whom other nodes relay here.
    pub relayed_players: usize,
}

impl Descriptors {
    /// The shares for a server with these `listeners`.
    pub fn share_out(listeners: &Listeners) -> Self {
        let all = limit().saturating_sub(listeners.descriptors());
        let pages = listeners
            .web
            .as_ref()
            .map_or(0, |_| MAX_PAGE_CONNECTIONS.min(all / 4));
        // On a node, a player may need a second one for their relay.
        let (players, relayed_players) = match (all - pages, &listeners.node) {
            (rest, Some(_)) => (rest / 3, rest / 3),
            (rest, None) => (rest, 0),
        };
        Self {
            pages,
            players,
            relayed_players,
        }
    }
}

/// Raises the limit on open files as far as it goes, and returns it.
fn limit() -> usize {
    let raised = rlimit::increase_nofile_limit(u64::MAX).ok();
    raised
        .and_then(|limit| limit.try_into().ok())
        .unwrap_or(usize::MAX)
}
