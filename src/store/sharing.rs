//! What lets several nodes use one database: a holder that is in memory has one owner, and each node
//! has a lease that says that it is alive.

use std::net::SocketAddr;

use anyhow::Result;

use super::HolderId;

/// Names one run of one server. A restart has a new one, so it is also the epoch of what it owns.
pub type NodeId = u64;

/// Who a node is among the others.
#[derive(Clone, Copy)]
pub struct Membership {
    pub node: NodeId,
    /// What only those who can read the database know.
    pub secret: [u8; 16],
}

/// Another node, which has a holder in its memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Owner {
    pub node: NodeId,
    /// Where it is reached, if it can be.
    pub address: Option<SocketAddr>,
    /// Whether its lease has run out.
    pub has_lapsed: bool,
}

/// One node's dealings with the others, through the database.
pub trait Sharing {
    /// Who this node is.
    fn membership(&self) -> Membership;

    /// Renews its lease. If any of its holders has been taken over since the last time, it returns
    /// those that it still owns.
    fn renew(&mut self) -> Result<Option<Vec<HolderId>>>;

    /// Makes it the owner of a holder, unless another node is, which is then returned.
    fn claim(&mut self, id: HolderId) -> Result<Option<Owner>>;

    /// Takes a holder away from `node`, if that has it and its lease has run out. Returns whether it did.
    fn take_from(&mut self, id: HolderId, node: NodeId) -> Result<bool>;

    /// Lets any node claim these holders.
    fn release(&mut self, ids: &[HolderId]) -> Result<()>;

    /// Gives up its lease, and with that all its holders.
    fn leave(&mut self) -> Result<()>;

    /// How many statements it has sent since the last call.
    fn take_statement_count(&mut self) -> u64;
}
