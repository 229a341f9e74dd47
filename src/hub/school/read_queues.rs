//! Makes the requests that read a whole class take turns, so that no class can hold up the others.
//!
//! A class has one permit, which is held until the reply has been sent. So those who ask for a
//! large report and do not read it hold one copy between them. A turn that has taken long is
//! followed by a rest.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Mutex as Queue, OwnedMutexGuard};
use tokio::time::{Instant, sleep_until, timeout};

use crate::hub::reply::TIMEOUT;
use crate::store::HolderId;

/// Work that takes less than this needs no rest.
const BRIEF: Duration = Duration::from_millis(10);
/// A rest is this many times as long as its work, up to a limit that keeps a teacher's edits quick
/// when the database is far away.
const REST_FACTOR: u32 = 2;
const MAX_REST: Duration = Duration::from_millis(100);

/// For each class that has lately had a turn, when its next may begin.
#[derive(Default)]
pub struct ReadQueues(Mutex<HashMap<HolderId, Arc<Queue<Instant>>>>);

/// The right to read a whole class. Dropping it lets the next reader begin.
pub struct ReadPermit {
    next: OwnedMutexGuard<Instant>,
    start: Instant,
}

impl ReadQueues {
    /// Waits for the permit of `class`, unless that takes long.
    pub async fn take(&self, class: HolderId) -> Option<ReadPermit> {
        let next = timeout(TIMEOUT, self.queue_of(class).lock_owned())
            .await
            .ok()?;
        if *next > Instant::now() {
            sleep_until(*next).await;
        }
        let start = Instant::now();
        Some(ReadPermit { next, start })
    }

    /// The queue of `class`. Those that are neither in use nor resting are forgotten.
    fn queue_of(&self, class: HolderId) -> Arc<Queue<Instant>> {
        let now = Instant::now();
        let mut queues = self.0.lock();
        queues.retain(|_, queue| Arc::get_mut(queue).is_none_or(|idle| *idle.get_mut() > now));
        Arc::clone(
            queues
                .entry(class)
                .or_insert_with(|| Queue::new(now).into()),
        )
    }
}

impl Drop for ReadPermit {
    fn drop(&mut self) {
        let length = self.start.elapsed();
        if length > BRIEF {
            *self.next = Instant::now() + (length * REST_FACTOR).min(MAX_REST);
        }
    }
}
