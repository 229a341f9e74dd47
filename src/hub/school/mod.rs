//! Calls on the school's rows: on `homework`, `classes`, `plans` and `desks`. They have an `executor` of their
//! own, so they never hold up the saving of lessons. Those that read a whole class take `turns`.

mod classes;
mod desks;
mod executor;
mod homework;
mod plans;
mod recordings;
mod requests;
mod review;
mod turns;

use anyhow::Result;

use super::{Caller, NoPlace, clock};
use crate::store::school::Dates;
use crate::store::{Engine, HolderId, Transaction};

pub use classes::{ClassView, WorkList};
pub use desks::Teacher;
pub use executor::Executor;
pub use requests::{Job, commit_jobs};
pub use turns::{Turn, Turns};

impl<'a> Caller<'a> {
    /// Waits for a turn at reading the whole of `class`.
    pub async fn take_turn(self, class: HolderId) -> Result<Turn, NoPlace> {
        self.hub.turns.take(class).await.ok_or(NoPlace::Unreachable)
    }

    /// The result of `read`.
    async fn read<T: Send + 'static>(
        self,
        read: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
    ) -> Result<T, NoPlace> {
        self.executor()?
            .read(read)
            .await
            .ok_or(NoPlace::Unreachable)
    }

    /// The result of `write` on the rows of `holder`, once it is on the disk.
    async fn write<T: Send + 'static>(
        self,
        holder: HolderId,
        write: impl FnOnce(&mut dyn Transaction) -> Result<T> + Send + 'static,
    ) -> Result<T, NoPlace> {
        self.executor()?
            .write(holder, write)
            .await
            .ok_or(NoPlace::Unreachable)
    }

    /// The executor, which is there if a database is.
    fn executor(self) -> Result<&'a Executor<Job>, NoPlace> {
        self.hub.executor.as_ref().ok_or(NoPlace::NeedsState)
    }

    /// The dates for a call that is made now.
    fn dates(self) -> Result<Dates, NoPlace> {
        let now = clock::date();
        let cutoff = self.keeping()?.terms.cutoffs(now).of_class;
        Ok(Dates { now, cutoff })
    }
}
