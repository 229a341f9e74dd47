//! Calls on the school's rows: on `homework`, `classes`, `plans` and `desks`. They have an
//! `executor` of their own, so they never hold up the saving of lessons. Those that read a whole
//! class wait in `read_queues`.

mod classes;
mod desks;
mod executor;
mod homework;
mod plans;
mod read_queues;
mod recordings;
mod requests;
mod review;

use anyhow::Result;

use super::{Caller, HubError, clock};
use crate::store::school::Dates;
use crate::store::{Engine, HolderId, Transaction};

pub use classes::{ClassView, WorkList};
pub use desks::Teacher;
pub use executor::Executor;
pub use read_queues::{ReadPermit, ReadQueues};
pub use requests::{Job, commit_jobs};

impl<'a> Caller<'a> {
    /// Waits for the permit to read the whole of `class`.
    pub async fn read_permit(self, class: HolderId) -> Result<ReadPermit, HubError> {
        self.hub
            .read_queues
            .take(class)
            .await
            .ok_or(HubError::Unreachable)
    }

    /// Runs `read` on the executor's reader.
    async fn read<T: Send + 'static>(
        self,
        read: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
    ) -> Result<T, HubError> {
        self.executor()?
            .read(read)
            .await
            .ok_or(HubError::Unreachable)
    }

    /// Runs `write` on the rows of `holder`, and returns its result once that is on the disk.
    async fn write<T: Send + 'static>(
        self,
        holder: HolderId,
        write: impl FnOnce(&mut dyn Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T, HubError> {
        self.executor()?
            .write(holder, write)
            .await
            .ok_or(HubError::Unreachable)
    }

    /// The executor, which is there if a database is.
    fn executor(self) -> Result<&'a Executor<Job>, HubError> {
        self.hub.executor.as_ref().ok_or(HubError::NeedsState)
    }

    /// The dates for a call that is made now.
    fn dates(self) -> Result<Dates, HubError> {
        let now = clock::date();
        let cutoff = self.persistence()?.limits.cutoffs(now).of_class;
        Ok(Dates { now, cutoff })
    }
}
