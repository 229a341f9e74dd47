//! Setting homework, and what its class's teacher does to it.

use std::sync::Arc;
use std::time::Duration;

use crate::homework::{Homework, HomeworkSnapshot, Request, TeacherAction};
use crate::hub::{Caller, HubError};
use crate::rules::RuleError;
use crate::store::school::{self, desks};
use crate::store::{HolderId, HomeworkId};
use crate::token::Token;

/// Revoking an old token is tried again at this interval, this many times.
const REVOKE_INTERVAL: Duration = Duration::from_secs(5);
const REVOKE_TRIES: usize = 720;

impl Caller<'_> {
    /// Sets homework that is a class of its own, and puts it on any `desk`, if `key` is right.
    /// Nothing is made unless all the teacher's first `actions` can be done. Returns their
    /// snapshot.
    pub async fn set_homework(
        self,
        key: &str,
        desk: Option<HolderId>,
        actions: &[TeacherAction],
    ) -> Result<(HomeworkId, HomeworkSnapshot), HubError> {
        let now = self.dates()?.now;
        self.hub.require_teacher_key(key)?;
        let (homework, token) = self.draft_homework(actions)?;
        let snapshot = homework.snapshot(token).ok_or(HubError::UnknownToken)?;
        let bytes = homework.bytes;
        let class = self.hub.directory.lock().new_id();
        let added = self.write(class, move |transaction| {
            if let Some(desk) = desk
                && !desks::has_space(transaction, desk, false)?
            {
                return Ok(None);
            }
            let id = school::add_homework(transaction, class, &homework, homework.last_use(now))?;
            if let Some(desk) = desk {
                desks::put_on(transaction, desk, class, None, false)?;
            }
            Ok(Some(id))
        });
        let id = added.await?.ok_or(HubError::DeskFull)?;
        self.hub.spend_on_class(self.network, class);
        self.hub.spend(self.network, class, bytes);
        Ok((id, snapshot))
    }

    /// Like `set_homework`, for the pupils of a `class` whose teacher the caller is.
    pub async fn set_homework_in(
        self,
        class: HolderId,
        actions: &[TeacherAction],
    ) -> Result<(HomeworkId, HomeworkSnapshot), HubError> {
        let (mut homework, token) = self.draft_homework(actions)?;
        let bytes = homework.bytes;
        let added = self.change_class(class, move |transaction, dates| {
            let id = school::add_to_class(transaction, class, &mut homework, dates.now)?;
            Ok(id.zip(homework.snapshot(token)))
        });
        let added = added.await?.ok_or(RuleError::TooMuchHomework)?;
        self.hub.spend_on_class(self.network, class);
        self.hub.spend(self.network, class, bytes);
        self.follow_roster(class).await;
        Ok(added)
    }

    /// New homework after its teacher's first `actions`, and their token, if the quotas allow it.
    fn draft_homework(self, actions: &[TeacherAction]) -> Result<(Homework, Token), HubError> {
        self.require_quota()?;
        let rng = &mut rand::rng();
        let token = Token::random(rng);
        Ok((
            Homework::open(token, actions, self.dates()?.now, rng)?,
            token,
        ))
    }

    /// The token of the homework `id`, for the teacher of its class.
    pub async fn homework_token(self, id: HomeworkId) -> Result<Token, HubError> {
        let spare = Token::random(&mut rand::rng());
        let token = self.write(id.class, move |transaction| {
            school::teachers_token(transaction, id, spare)
        });
        Ok(token.await?.ok_or(RuleError::UnknownWork)?)
    }

    /// Carries out `action` on the homework `id`, for the teacher of its class.
    pub async fn teach(self, id: HomeworkId, action: TeacherAction) -> Result<(), HubError> {
        let _permit = self.read_permit(id.class).await?;
        match self.request_homework(id, Request::Teach(action)).await {
            Err(HubError::UnknownToken) => Err(RuleError::UnknownWork.into()),
            response => Ok(response?.result.map(drop)?),
        }
    }

    /// Ends an `old` token of the homework `id`, whose holder is about to be told the `new`. If the
    /// database does not answer, both work until it does.
    pub async fn revoke(self, id: HomeworkId, old: Token, new: Token) {
        if self.try_revoke(id, old, new).await {
            return;
        }
        let hub = Arc::clone(self.hub);
        let network = self.network;
        tokio::spawn(async move {
            let caller = Caller { hub: &hub, network };
            for _ in 0..REVOKE_TRIES {
                tokio::time::sleep(REVOKE_INTERVAL).await;
                if caller.try_revoke(id, old, new).await {
                    return;
                }
            }
        });
    }

    /// Makes one try at `revoke`, and returns whether the database answered.
    async fn try_revoke(self, id: HomeworkId, old: Token, new: Token) -> bool {
        let result = self
            .request_homework(id, Request::Revoke { old, new })
            .await;
        !matches!(result, Err(HubError::Unreachable))
    }
}
