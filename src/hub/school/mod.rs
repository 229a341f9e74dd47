//! A connection's calls on the school's rows. They have an `executor` of their own, so they never hold up
//! the saving of lessons. Those that read a whole class take `turns`.

mod executor;
mod turns;

use std::sync::Arc;
use std::time::Duration;

use super::{Caller, NoPlace, clock};
use crate::homework::{Done, Request, Response, TeacherAction};
use crate::room::ReportDraft;
use crate::school::Report;
use crate::store::HolderId;
use crate::store::school::{Dates, Missing, School};
use crate::token::Token;

pub use executor::Executor;
pub use turns::{Turn, Turns};

/// An old token that could not be revoked is tried again so often, and so many times.
const REVOKE_INTERVAL: Duration = Duration::from_secs(5);
const REVOKE_TRIES: usize = 720;

impl From<Missing> for NoPlace {
    fn from(missing: Missing) -> Self {
        match missing {
            Missing::Gone => Self::UnknownToken,
            Missing::Expired => Self::Expired,
            Missing::TooNew => Self::Unreadable,
        }
    }
}

impl Caller<'_> {
    /// Sets new homework, if the caller may and `key` is right. Returns its class too.
    pub async fn set_homework(self, key: &str) -> Result<(HolderId, Response), NoPlace> {
        self.keeping()?;
        self.hub.require_teacher_key(key)?;
        self.require_quota()?;
        let class = self.hub.directory.lock().new_id();
        let request = Request::Open(Token::random(&mut rand::rng()));
        let response = self.do_homework(class, request).await?;
        self.hub.spend_on_class(self.network, class);
        Ok((class, response))
    }

    /// Carries out `request` on the homework of `class`, within the quotas. What it changes is on the disk
    /// before this returns.
    pub async fn do_homework(self, class: HolderId, request: Request) -> Result<Response, NoPlace> {
        match request.teachers_action() {
            Some(TeacherAction::Add(..) | TeacherAction::UseList(_)) => self.require_quota()?,
            _ if matches!(request, Request::Join { .. }) => self.require_quota_to_begin()?,
            _ => {}
        }
        let is_closing = matches!(request.teachers_action(), Some(TeacherAction::Close));
        let executor = &self.keeping()?.school;
        let response = if let Some(TeacherAction::Report { .. }) = request.teachers_action() {
            let dates = self.dates()?;
            let reading =
                executor.read(move |school| {
                    let loaded = school.homework(class, dates)?;
                    Ok(loaded
                        .map(|mut homework| homework.apply(&request, dates.now, &mut rand::rng())))
                });
            reading.await
        } else {
            executor.change(class, request, self.dates()?).await
        };
        let response = response.ok_or(NoPlace::Unreachable)??;

        self.hub.spend(self.network, class, response.added_bytes);
        if is_closing && response.result.is_ok() {
            self.hub.refund(class);
        }
        let pupil = response.seat.as_ref().and_then(|seat| seat.pupil());
        if let Ok(Done::Guessed(_)) = response.result
            && let Some(outcome) = pupil.and_then(|own| own.drill.board()?.outcome())
        {
            self.hub.metrics.count_round(outcome);
        }
        Ok(response)
    }

    /// Ends an `old` token of the homework of `class`, whose holder is about to be told the `new`. If the
    /// database does not answer, both work until it does.
    pub async fn revoke(self, class: HolderId, old: Token, new: Token) {
        if self.try_revoke(class, old, new).await {
            return;
        }
        let (hub, network) = (Arc::clone(self.hub), self.network);
        tokio::spawn(async move {
            let caller = Caller { hub: &hub, network };
            for _ in 0..REVOKE_TRIES {
                tokio::time::sleep(REVOKE_INTERVAL).await;
                if caller.try_revoke(class, old, new).await {
                    return;
                }
            }
        });
    }

    /// Makes one try at `revoke`, and returns whether the database answered.
    async fn try_revoke(self, class: HolderId, old: Token, new: Token) -> bool {
        let result = self.do_homework(class, Request::Revoke { old, new }).await;
        !matches!(result, Err(NoPlace::Unreachable))
    }

    /// Finishes the `draft` of a report on the room `class`, with any rounds that the database has.
    pub async fn finish_report(
        self,
        class: HolderId,
        draft: ReportDraft,
    ) -> Result<Report, NoPlace> {
        if !draft.needs_database {
            return Ok(draft.finish(Vec::new(), Vec::new())?);
        }
        let reading = self.keeping()?.school.read(move |school| {
            let (headings, lessons) = school.lessons(class, draft.subject)?;
            Ok(draft.finish(headings, lessons))
        });
        Ok(reading.await.ok_or(NoPlace::Unreachable)??)
    }

    /// Waits for a turn at reading the whole of `class`.
    pub async fn take_turn(self, class: HolderId) -> Result<Turn, NoPlace> {
        self.hub.turns.take(class).await.ok_or(NoPlace::Unreachable)
    }

    /// The dates for a call that is made now.
    fn dates(self) -> Result<Dates, NoPlace> {
        let now = clock::date();
        let cutoff = self.keeping()?.terms.cutoffs(now).of_class;
        Ok(Dates { now, cutoff })
    }
}
