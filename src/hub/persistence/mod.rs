//! Saves rooms and solo places, and loads them again. The database has everything, and memory is a
//! cache of it.
//!
//! A player's task only marks a holder as dirty. Once a second, on another thread, the `persister`
//! asks the `tracker` what has changed and saves that. It also unloads the holders that nobody is
//! connected to, keeps rooms in step with their `rosters`, and sees to `expiry` and, where nodes
//! share the database, to `ownership`. In between, it answers the `requests` that connections make
//! through `calls`.

mod calls;
mod expiry;
#[cfg(any(test, feature = "fuzzing"))]
mod inspection;
mod ownership;
mod persister;
mod quota;
mod requests;
mod rosters;
mod task;
mod tracker;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc;

use self::quota::Quota;
use super::reply::ReplySender;
use super::{HubError, Key, Location, Network};
use crate::school::Date;
use crate::store::{Cutoffs, HolderId, Membership, NodeId};

pub use persister::Persister;

const DAY: Duration = Duration::from_secs(86_400);
/// How long a solo place or a friends' room is kept.
const SHORT_TERM_DAYS: u16 = 7;

/// How long the database keeps things, and how much.
#[derive(Clone, Copy)]
pub struct StorageLimits {
    /// For how many days a class is kept after its last use.
    pub keep_days: u16,
    pub max_bytes: u64,
    /// Whether there is a limit on what one address adds in a day.
    pub limits_addresses: bool,
}

impl StorageLimits {
    /// How long a holder is kept after its last use, which depends on whether it `is_class`.
    pub(super) fn retention(&self, is_class: bool) -> Duration {
        retention(self.keep_days, is_class)
    }

    /// What has expired by `date`.
    pub(super) fn cutoffs(&self, date: Date) -> Cutoffs {
        Cutoffs {
            of_others: date - self.retention(false),
            of_class: date - self.retention(true),
        }
    }

    /// The part of the database that is for holders which are not a teacher's work.
    fn casual_budget(&self) -> u64 {
        (self.max_bytes / 8).min(128 << 20)
    }
}

/// How long a holder is kept after its last use: for `keep_days` if it `is_class`, and otherwise for the short term.
pub fn retention(keep_days: u16, is_class: bool) -> Duration {
    DAY * u32::from(if is_class { keep_days } else { SHORT_TERM_DAYS })
}

/// What a line needs of the database.
pub enum Request {
    /// To find where a key leads, and to load its holder if no node has it.
    Find(Key),
    /// To unload every holder that is abandoned.
    MakeSpace,
    /// To show that it can be written.
    Ready,
    /// To save this holder now, and to unload it if it is abandoned.
    Commit(HolderId),
    /// To take this holder from a node that cannot be reached, if its lease has run out.
    TakeOver(HolderId, NodeId),
    /// To replace all that it has with the backup that has been prepared at this path.
    Restore(PathBuf),
}

/// What the database says.
pub enum Response {
    /// It is done, or has found nothing.
    Done,
    /// Where a key leads, or why it leads nowhere any more.
    Found(Result<Location, HubError>),
}

/// A request, the address that it comes from, and the channel for its response.
type QueuedRequest = (Request, Network, ReplySender<Response>);

/// What connections share with the persister.
pub struct Persistence {
    pub limits: StorageLimits,
    /// Who this node is, if others may use the database.
    pub membership: Option<Membership>,
    requests: mpsc::Sender<QueuedRequest>,
    quota: Mutex<Quota>,
    is_saving: AtomicBool,
}

impl Persistence {
    /// Whether the last save succeeded.
    pub fn is_saving(&self) -> bool {
        self.is_saving.load(Ordering::Relaxed)
    }

    /// Sends `request` from `network` to the persister. Returns `None` if that fails, or takes
    /// longer than it should.
    pub async fn request(&self, request: Request, network: Network) -> Option<Response> {
        let (reply, receiver) = ReplySender::channel();
        let is_long = matches!(request, Request::Restore(_));
        self.requests.try_send((request, network, reply)).ok()?;
        if is_long {
            receiver.wait_without_limit().await
        } else {
            receiver.wait().await
        }
    }
}
