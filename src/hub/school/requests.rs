//! Carries out a request on homework: it is queued, applied to the rows that it needs, and committed with
//! whatever else is waiting.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::homework::{Action, Done, Needs, Request, Response, TeacherAction};
use crate::hub::reply::ReplySender;
use crate::hub::{Caller, HubError, Metrics};
use crate::store::school::{self, Dates, LoadError};
use crate::store::{Engine, HomeworkId, yield_if_busy};

/// A request to homework, and the channel for its response.
pub struct Job {
    id: HomeworkId,
    request: Request,
    dates: Dates,
    reply: ReplySender<Result<Response, LoadError>>,
}

impl Caller<'_> {
    /// Carries out `request` on the homework `id`, within the quotas. What it changes is on the disk
    /// before this returns.
    pub async fn request_homework(
        self,
        id: HomeworkId,
        request: Request,
    ) -> Result<Response, HubError> {
        match request.teachers_action() {
            Some(TeacherAction::Add(..) | TeacherAction::UseList(_)) => self.require_quota()?,
            _ if matches!(request, Request::Join { .. }) => self.require_quota_to_begin()?,
            _ => {}
        }
        let is_closing = matches!(
            &request,
            Request::Act(snapshot, Action::Teacher(TeacherAction::Close)) if !snapshot.is_in_class
        );
        let executor = self.executor()?;
        let dates = self.dates()?;
        let response = if let Some(TeacherAction::Report(_)) = request.teachers_action() {
            let reading =
                executor.read(move |engine| {
                    let loaded = school::load_homework(engine, id, dates)?;
                    Ok(loaded
                        .map(|mut homework| homework.apply(&request, dates.now, &mut rand::rng())))
                });
            reading.await
        } else {
            let (reply, receiver) = ReplySender::channel();
            executor.queue(
                id.class,
                Job {
                    id,
                    request,
                    dates,
                    reply,
                },
            );
            receiver.wait().await
        };
        let response = response.ok_or(HubError::Unreachable)??;

        self.hub.spend(self.network, id.class, response.added_bytes);
        if is_closing && response.result.is_ok() {
            self.hub.refund(id.class);
        }
        let pupil = response
            .snapshot
            .as_ref()
            .and_then(|snapshot| snapshot.pupil());
        if let Ok(Done::Guessed(_)) = response.result
            && let Some(outcome) = pupil.and_then(|pupil| pupil.drill.board()?.outcome())
        {
            self.hub.metrics.count_round(outcome);
        }
        Ok(response)
    }
}

/// Takes from `waiting` the jobs that can share a transaction, carries them out, and answers them
/// once that is on the disk. The hub's `Executor` calls this on its own thread.
pub fn commit_jobs(
    engine: &mut (dyn Engine + 'static),
    waiting: &mut Vec<Job>,
    metrics: &Metrics,
) -> Result<()> {
    // A class's homeworks share its counts, so a transaction takes only one of them.
    let mut chosen = BTreeMap::new();
    let is_chosen = |job: &mut Job| *chosen.entry(job.id.class).or_insert(job.id) == job.id;
    let mut jobs: Vec<Job> = waiting.extract_if(.., is_chosen).collect();
    jobs.retain(|job| !job.reply.is_closed());
    let Some(dates) = jobs.last().map(|job| job.dates) else {
        return Ok(());
    };
    let mut needed = BTreeMap::<_, Needs>::new();
    for job in &jobs {
        needed.entry(job.id).or_default().add(&job.request);
    }
    let mut responses = Vec::new();
    school::change_homework(engine, &needed, dates, |homeworks| {
        // A job whose caller has timed out while this waited for a lock must not happen after all.
        for job in jobs.drain(..).filter(|job| job.reply.try_begin()) {
            let loaded = homeworks.entry(job.id).or_insert(Err(LoadError::Gone));
            let homework = loaded.as_mut().map_err(|error| *error);
            let response = homework
                .map(|homework| homework.apply(&job.request, job.dates.now, &mut rand::rng()));
            responses.push((job.reply, response));
            yield_if_busy();
        }
    })?;
    metrics.store_writes.inc();
    for (reply, response) in responses {
        metrics
            .store_bytes
            .inc_by(response.as_ref().map_or(0, |response| response.added_bytes));
        reply.send(response);
    }
    Ok(())
}
