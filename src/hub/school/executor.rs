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

use crate::homework::{Homework, Needs, Request, Response};
use crate::hub::Metrics;
use crate::hub::asker::Asker;
use crate::store::school::{Dates, Loaded, Missing, School};
use crate::store::{Engine, HolderId, Pool, give_way};

/// So many requests are committed together, with one wait for the disk.
const REQUESTS_AT_ONCE: usize = 256;
/// So many can wait, which is more than there are connections to make them.
const MOST_WAITING: usize = 1 << 16;
/// Failures are logged this often at most.
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(60);

/// The way to the threads. They end when it is dropped.
pub struct Executor {
    writers: Vec<mpsc::Sender<Job>>,
    reader: mpsc::Sender<Reading>,
}

/// A request to the homework of a class, and the way back for its response.
struct Job {
    class: HolderId,
    request: Request,
    dates: Dates,
    asker: Asker<Result<Response, Missing>>,
}

/// Something to read.
type Reading = Box<dyn FnOnce(&mut (dyn Engine + 'static)) -> Result<()> + Send>;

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
            writers.push(spawn(REQUESTS_AT_ONCE, move |jobs| {
                monitor.watch(|| write(&mut *engine, jobs, &monitor.metrics))
            })?);
        }
        let mut engine = pool.reader;
        let reader = spawn(1, move |readings: Vec<Reading>| {
            monitor.watch(|| readings.into_iter().try_for_each(|read| read(&mut *engine)))
        })?;
        Ok(Self { writers, reader })
    }

    /// Has `request` carried out on the homework of `class`, and committed. Returns `None` if the database
    /// fails or takes long.
    pub async fn change(
        &self,
        class: HolderId,
        request: Request,
        dates: Dates,
    ) -> Option<Result<Response, Missing>> {
        let writer = self
            .writers
            .get(class as usize % self.writers.len().max(1))?;
        let (asker, awaited) = Asker::pair();
        writer
            .try_send(Job {
                class,
                request,
                dates,
                asker,
            })
            .ok()?;
        awaited.wait().await
    }

    /// The result of `read` on the reader's thread, unless the database fails or takes long.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut (dyn Engine + 'static)) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (asker, awaited) = Asker::pair();
        let reading: Reading = Box::new(move |engine| {
            if asker.may_begin() {
                asker.reply(read(engine)?);
            }
            Ok(())
        });
        self.reader.try_send(reading).ok()?;
        awaited.wait().await
    }
}

impl Monitor {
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
        needed.entry(job.class).or_default().add(&job.request);
    }
    let mut responses = Vec::new();
    engine.change_homework(&needed, dates, &mut |classes| {
        // One that has been refused while this waited for another node must not happen after all.
        for job in jobs.drain(..).filter(|job| job.asker.may_begin()) {
            let loaded = classes.entry(job.class).or_insert(Err(Missing::Gone));
            let response = apply(&job, loaded);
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

/// Carries out `job` on the homework that has been `loaded` for it.
fn apply(job: &Job, loaded: &mut Loaded) -> Result<Response, Missing> {
    let rng = &mut rand::rng();
    if let (Request::Open(token), Err(Missing::Gone)) = (&job.request, &loaded) {
        *loaded = Ok(Homework::open(*token, job.dates.now, rng));
    }
    let homework = loaded.as_mut().map_err(|missing| *missing)?;
    Ok(homework.apply(&job.request, job.dates.now, rng))
}
