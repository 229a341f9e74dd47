//! The threads that use the school's rows: one for each connection that can write, and one that reads.
//!
//! A writer takes all the requests that are waiting, and commits them together. A class always has the same
//! writer, so a node never waits for its own locks.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tracing::error;

use crate::hub::Metrics;
use crate::hub::reply::{ReplyReceiver, ReplySender};
use crate::store::{Engine, HolderId, Pool, Transaction};

/// This many requests are committed together, with one wait for the disk.
const BATCH_SIZE: usize = 256;
/// This many can wait, which is more than there are connections to make them.
const MAX_WAITING: usize = 1 << 16;
/// Failures are logged this often at most.
const ERROR_LOG_INTERVAL: Duration = Duration::from_secs(60);

/// The queues of the threads, whose writers commit jobs of type `J` in groups. The threads end when
/// it is dropped.
pub struct Executor<J> {
    writers: Vec<mpsc::Sender<Writing<J>>>,
    reader: mpsc::Sender<Task>,
}

/// What a writer is given.
enum Writing<J> {
    /// It shares a transaction with the others that are waiting.
    Job(J),
    Task(Task),
}

/// Takes at least one of the jobs that are waiting, and commits those that it takes in one transaction.
type Commit<J> = fn(&mut (dyn Engine + 'static), &mut Vec<J>, &Metrics) -> Result<()>;

/// Anything else that is done with a connection.
type Task = Box<dyn FnOnce(&mut (dyn Engine + 'static)) -> Result<()> + Send>;

/// Counts and logs the threads' failures.
struct Monitor {
    metrics: Arc<Metrics>,
    last_error_log: Mutex<Option<Instant>>,
}

impl<J: Send + 'static> Executor<J> {
    /// Starts a thread for each connection of `pool`.
    pub fn start(pool: Pool, metrics: Arc<Metrics>, commit: Commit<J>) -> Result<Self> {
        let last_error_log = Mutex::new(None);
        let monitor = Arc::new(Monitor {
            metrics,
            last_error_log,
        });
        let mut writers = Vec::new();
        for mut engine in pool.writers {
            let monitor = Arc::clone(&monitor);
            writers.push(spawn(BATCH_SIZE, move |writings| {
                monitor.write_all(&mut *engine, writings, commit)
            })?);
        }
        let mut engine = pool.reader;
        let reader = spawn(1, move |readings: Vec<Task>| {
            monitor.watch(|| readings.into_iter().try_for_each(|read| read(&mut *engine)))
        })?;
        Ok(Self { writers, reader })
    }

    /// Gives `job` to the writer for `holder`. If too many are waiting, it is dropped.
    pub fn queue(&self, holder: HolderId, job: J) {
        if let Some(writer) = self.writer_for(holder) {
            let _ = writer.try_send(Writing::Job(job));
        }
    }

    /// Runs `write` in a transaction on the writer for `holder`. Returns its result once that has
    /// been committed, unless the database fails or takes long.
    pub async fn write<T: Send + 'static>(
        &self,
        holder: HolderId,
        write: impl FnOnce(&mut dyn Transaction) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (task, receiver) = task(|engine| engine.in_transaction(write));
        self.writer_for(holder)?
            .try_send(Writing::Task(task))
            .ok()?;
        receiver.wait().await
    }

    /// Runs `read` on the reader's thread. Returns its result, unless the database fails or takes
    /// long.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (task, receiver) = task(read);
        self.reader.try_send(task).ok()?;
        receiver.wait().await
    }

    /// The writer for the rows of `holder`.
    fn writer_for(&self, holder: HolderId) -> Option<&mpsc::Sender<Writing<J>>> {
        self.writers
            .get(holder as usize % self.writers.len().max(1))
    }
}

/// A task that runs `work` unless its caller has given up, and the receiver of its result.
fn task<T: Send + 'static>(
    work: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
) -> (Task, ReplyReceiver<T>) {
    let (reply, receiver) = ReplySender::channel();
    let task: Task = Box::new(move |engine| {
        if reply.try_begin() {
            reply.send(work(engine)?);
        }
        Ok(())
    });
    (task, receiver)
}

impl Monitor {
    /// Carries out `writings`, in as few transactions as it can.
    fn write_all<J>(
        &self,
        engine: &mut (dyn Engine + 'static),
        writings: Vec<Writing<J>>,
        commit: Commit<J>,
    ) {
        let mut jobs = Vec::new();
        for writing in writings {
            match writing {
                Writing::Job(job) => jobs.push(job),
                Writing::Task(task) => {
                    self.watch(|| task(engine).map(|()| _ = self.metrics.store_writes.inc()))
                }
            }
        }
        while !jobs.is_empty() {
            self.watch(|| commit(engine, &mut jobs, &self.metrics));
        }
    }

    /// Runs `work`, and counts and logs it if that fails. A panic ends only that work.
    fn watch(&self, work: impl FnOnce() -> Result<()>) {
        let result = catch_unwind(AssertUnwindSafe(work));
        let Err(error) = result.unwrap_or_else(|_| Err(anyhow!("it panicked"))) else {
            return;
        };
        self.metrics.store_failures.inc();
        let mut last = self.last_error_log.lock();
        if last.is_none_or(|last| last.elapsed() >= ERROR_LOG_INTERVAL) {
            *last = Some(Instant::now());
            error!("cannot use the state: {error}");
        }
    }
}

/// Starts a thread that passes what is sent to it to `work`, in batches of up to `at_once`.
fn spawn<T: Send + 'static>(
    at_once: usize,
    mut work: impl FnMut(Vec<T>) + Send + 'static,
) -> Result<mpsc::Sender<T>> {
    let (sender, mut receiver) = mpsc::channel(MAX_WAITING);
    std::thread::Builder::new()
        .name("school".into())
        .spawn(move || {
            let mut waiting = Vec::new();
            while receiver.blocking_recv_many(&mut waiting, at_once) > 0 {
                work(std::mem::take(&mut waiting));
            }
        })?;
    Ok(sender)
}
