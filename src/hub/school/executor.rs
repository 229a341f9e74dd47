//! The threads that use the school's rows: one for each connection that can write, and one that reads.
//!
//! A writer takes all the requests that are waiting, and commits them together. A class always has the same
//! writer, so a node never waits for its own locks.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tracing::error;

use crate::homework::{Needs, Request, Response};
use crate::hub::Metrics;
use crate::hub::asker::{Asker, Awaited};
use crate::store::school::{Dates, HomeworkId, Missing, School};
use crate::store::{Engine, HolderId, Pool, Transaction, give_way};

/// So many requests are committed together, with one wait for the disk.
const REQUESTS_AT_ONCE: usize = 256;
/// So many can wait, which is more than there are connections to make them.
const MOST_WAITING: usize = 1 << 16;
/// Failures are logged this often at most.
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(60);

/// The way to the threads. They end when it is dropped.
pub struct Executor {
    writers: Vec<mpsc::Sender<Writing>>,
    reader: mpsc::Sender<Task>,
}

/// What a writer is given.
enum Writing {
    /// It shares a transaction with the others that are waiting.
    Job(Job),
    Task(Task),
}

/// A request to homework, and the way back for its response.
struct Job {
    id: HomeworkId,
    request: Request,
    dates: Dates,
    asker: Asker<Result<Response, Missing>>,
}

/// Anything else that is done with a connection.
type Task = Box<dyn FnOnce(&mut (dyn Engine + 'static)) -> Result<()> + Send>;

/// What the threads tell the host.
struct Monitor {
    metrics: Arc<Metrics>,
    last_complaint: Mutex<Option<Instant>>,
}

impl Executor {
    /// Starts a thread for each connection of `pool`.
    pub fn start(pool: Pool, metrics: Arc<Metrics>) -> Result<Self> {
        let last_complaint = Mutex::new(None);
        let monitor = Arc::new(Monitor {
            metrics,
            last_complaint,
        });
        let mut writers = Vec::new();
        for mut engine in pool.writers {
            let monitor = Arc::clone(&monitor);
            writers.push(spawn(REQUESTS_AT_ONCE, move |writings| {
                monitor.write_all(&mut *engine, writings)
            })?);
        }
        let mut engine = pool.reader;
        let reader = spawn(1, move |readings: Vec<Task>| {
            monitor.watch(|| readings.into_iter().try_for_each(|read| read(&mut *engine)))
        })?;
        Ok(Self { writers, reader })
    }

    /// Has `request` carried out on the homework `id`, and committed. Returns `None` if the database fails
    /// or takes long.
    pub async fn change(
        &self,
        id: HomeworkId,
        request: Request,
        dates: Dates,
    ) -> Option<Result<Response, Missing>> {
        let (asker, awaited) = Asker::pair();
        let job = Job {
            id,
            request,
            dates,
            asker,
        };
        self.writer_for(id.class)?
            .try_send(Writing::Job(job))
            .ok()?;
        awaited.wait().await
    }

    /// The result of `write`, once its transaction on the writer for `holder` has been committed, unless the
    /// database fails or takes long.
    pub async fn write<T: Send + 'static>(
        &self,
        holder: HolderId,
        write: impl FnOnce(&mut dyn Transaction) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (task, awaited) = task(|engine| engine.together(write));
        self.writer_for(holder)?
            .try_send(Writing::Task(task))
            .ok()?;
        awaited.wait().await
    }

    /// The result of `read` on the reader's thread, unless the database fails or takes long.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (task, awaited) = task(read);
        self.reader.try_send(task).ok()?;
        awaited.wait().await
    }

    /// The writer for the rows of `holder`.
    fn writer_for(&self, holder: HolderId) -> Option<&mpsc::Sender<Writing>> {
        self.writers
            .get(holder as usize % self.writers.len().max(1))
    }
}

/// The task that runs `work` unless its asker has given up, and the asker's end.
fn task<T: Send + 'static>(
    work: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
) -> (Task, Awaited<T>) {
    let (asker, awaited) = Asker::pair();
    let task: Task = Box::new(move |engine| {
        if asker.may_begin() {
            asker.reply(work(engine)?);
        }
        Ok(())
    });
    (task, awaited)
}

impl Monitor {
    /// Carries out `writings`, in as few transactions as it can.
    fn write_all(&self, engine: &mut (dyn Engine + 'static), writings: Vec<Writing>) {
        let mut jobs = Vec::new();
        for writing in writings {
            match writing {
                Writing::Job(job) => jobs.push(job),
                Writing::Task(task) => {
                    self.watch(|| task(engine).map(|()| _ = self.metrics.store_writes.inc()))
                }
            }
        }
        // A class's homeworks share its counts, so a transaction takes only one of them.
        while !jobs.is_empty() {
            let mut chosen = BTreeMap::new();
            let now = jobs.extract_if(.., |job| {
                *chosen.entry(job.id.class).or_insert(job.id) == job.id
            });
            let now = now.collect();
            self.watch(|| write(engine, now, &self.metrics));
        }
    }

    /// Runs `work`, and counts and logs it if that fails. A panic ends only that work.
    fn watch(&self, work: impl FnOnce() -> Result<()>) {
        let result = catch_unwind(AssertUnwindSafe(work));
        let Err(error) = result.unwrap_or_else(|_| Err(anyhow!("it panicked"))) else {
            return;
        };
        self.metrics.store_failures.inc();
        let mut last = self.last_complaint.lock();
        if last.is_none_or(|last| last.elapsed() >= COMPLAINT_INTERVAL) {
            *last = Some(Instant::now());
            error!("cannot use the state: {error}");
        }
    }
}

/// Starts a thread that has `work` take what is sent to it, so many `at_once` at most.
fn spawn<T: Send + 'static>(
    at_once: usize,
    mut work: impl FnMut(Vec<T>) + Send + 'static,
) -> Result<mpsc::Sender<T>> {
    let (sender, mut receiver) = mpsc::channel(MOST_WAITING);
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

/// Carries out `jobs` in one transaction, and answers them once that is on the disk.
fn write(engine: &mut (dyn Engine + 'static), mut jobs: Vec<Job>, metrics: &Metrics) -> Result<()> {
    jobs.retain(|job| !job.asker.has_gone());
    let Some(dates) = jobs.last().map(|job| job.dates) else {
        return Ok(());
    };
    let mut needed = BTreeMap::<_, Needs>::new();
    for job in &jobs {
        needed.entry(job.id).or_default().add(&job.request);
    }
    let mut responses = Vec::new();
    engine.change_homework(&needed, dates, &mut |homeworks| {
        // One that has been refused while this waited for another node must not happen after all.
        for job in jobs.drain(..).filter(|job| job.asker.may_begin()) {
            let loaded = homeworks.entry(job.id).or_insert(Err(Missing::Gone));
            let homework = loaded.as_mut().map_err(|missing| *missing);
            let response =
                homework.map(|own| own.apply(&job.request, job.dates.now, &mut rand::rng()));
            responses.push((job.asker, response));
            give_way();
        }
    })?;
    metrics.store_writes.inc();
    for (asker, response) in responses {
        metrics
            .store_bytes
            .inc_by(response.as_ref().map_or(0, |own| own.added_bytes));
        asker.reply(response);
    }
    Ok(())
}
