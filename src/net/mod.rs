//! The network: listeners, sockets and the task of each connection. It carries lines to a client
//! and its output back, and knows no rules or wording.

pub mod accept;
mod connection;
mod connection_log;
mod framing;
mod http;
mod keepalive;
mod limits;
pub mod listener;
pub mod metrics;
pub mod peers;
mod permits;
mod proxy;
mod refusals;
pub mod relay;
mod shutdown;
mod slow_lane;
mod socket;
pub mod tcp;
pub mod web;

use tokio_util::task::TaskTracker;

use crate::client::{CloseReason, Service, goodbye_code};

pub use limits::ConnectionLimits;
pub use refusals::Refusals;
pub use shutdown::Shutdown;
pub use slow_lane::SlowLane;

/// What all of one server's listeners and connections share.
pub struct Node {
    pub service: Service,
    pub limits: ConnectionLimits,
    pub refusals: Refusals,
    pub shutdown: Shutdown,
    pub slow_lane: SlowLane,
    /// What shutdown waits for.
    pub tasks: TaskTracker,
    pub expects_proxy_header: bool,
}

impl Node {
    /// Counts a connection that is turned away.
    fn count_rejection(&self, reason: CloseReason) {
        self.refusals.refused(reason);
        self.service
            .hub
            .metrics
            .refusals
            .with(goodbye_code(reason))
            .inc();
    }
}
