//! What the log says about one connection: that it opened, and how it closed.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};

use tracing::{Span, info, info_span, warn};

use crate::client::CloseReason;
use crate::game::Record;

/// Why a connection ended.
pub enum Disconnection {
    Goodbye(CloseReason),
    /// The client closed its side.
    Hangup,
    Failed(io::Error),
}

/// One connection's lines in the log.
pub struct ConnectionLog {
    peer: SocketAddr,
    /// The connection's number, from when its opening is logged until its closing is.
    id: Option<std::num::NonZeroU64>,
}

impl ConnectionLog {
    /// A log in which nothing is written.
    pub fn silent(peer: SocketAddr) -> Self {
        Self {
            peer: SocketAddr::new(peer.ip().to_canonical(), peer.port()),
            id: None,
        }
    }

    /// Logs the opening.
    pub fn open(peer: SocketAddr) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let mut log = Self::silent(peer);
        log.id = NEXT_ID.fetch_add(1, Ordering::Relaxed).try_into().ok();
        log.span().in_scope(|| info!("opened"));
        log
    }

    /// Logs the closing, if the opening was logged.
    pub fn close(&mut self, disconnection: &Disconnection, Record { rounds, wins, .. }: Record) {
        if self.id.is_none() {
            return;
        }
        let reason = match disconnection {
            Disconnection::Goodbye(close_reason) => format!("{close_reason:?}"),
            Disconnection::Hangup => "Hangup".into(),
            Disconnection::Failed(error) if error.kind() == ErrorKind::TimedOut => "Stalled".into(),
            Disconnection::Failed(error) => format!("{:?}", error.kind()),
        };
        self.span()
            .in_scope(|| info!(rounds, wins, %reason, "closed"));
        self.id = None;
    }

    /// The connection's span. It is made when needed, because a live one holds hundreds of bytes.
    fn span(&self) -> Span {
        info_span!("connection", id = self.id, peer = %self.peer)
    }
}

impl Drop for ConnectionLog {
    /// Logs the closing of a connection whose task panicked, or was still stuck at shutdown.
    fn drop(&mut self) {
        if self.id.is_some() {
            self.span()
                .in_scope(|| warn!(reason = %"CutShort", "closed"));
        }
    }
}
