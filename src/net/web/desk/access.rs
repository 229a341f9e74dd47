//! Who a request is from. A handler takes one of these types, and so cannot forget to check.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use tokio::time::sleep;

use super::error::ApiError;
use crate::client::WRONG_CODE_DELAY;
use crate::hub::{Caller, Hub, HubError, Network, Teacher};
use crate::net::web::requests::Peer;
use crate::net::web::{WebState, ticket};
use crate::store::HolderId;

/// The header that has the secret. No other site's page can send it, and no browser adds it unasked.
const SECRET: &str = "hangman-secret";

/// Anyone, with whatever they have sent as a secret.
pub struct Anyone {
    hub: Arc<Hub>,
    network: Network,
    pub secret: String,
}

/// A teacher who has shown the link of a desk or of a class.
pub struct AnyTeacher(pub Anyone, pub Teacher);

/// The teacher of this desk.
pub struct OfDesk(pub Anyone, pub HolderId);

/// The teacher of the class that the path names, and their desk if they have shown its link.
pub struct OfClass {
    pub from: Anyone,
    pub class: HolderId,
    pub desk: Option<HolderId>,
}

/// The teacher who runs the server on their own computer, and is at it. Only they may have its whole state file.
pub struct Owner {
    pub from: Anyone,
    pub state_file: PathBuf,
}

impl Anyone {
    /// The caller that asks the hub on their behalf.
    pub fn caller(&self) -> Caller<'_> {
        Caller {
            hub: &self.hub,
            network: self.network,
        }
    }
}

/// Returns `result`, but late if it tells of a wrong secret or key, so that strangers cannot find
/// one by trial.
pub async fn delay_if_wrong<T>(result: Result<T, HubError>) -> Result<T, ApiError> {
    if let Err(
        HubError::UnknownToken
        | HubError::Removed(_)
        | HubError::NoDatabase
        | HubError::NeedsKey { is_wrong: true },
    ) = result
    {
        sleep(WRONG_CODE_DELAY).await;
    }
    result.map_err(|reason| match reason {
        HubError::UnknownToken | HubError::Removed(_) => ApiError::UnknownSecret,
        reason => reason.into(),
    })
}

impl FromRequestParts<Arc<WebState>> for Anyone {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<WebState>,
    ) -> Result<Self, ApiError> {
        let Peer(peer) = parts.extensions.get().ok_or(ApiError::UnknownSecret)?;
        let secret = parts
            .headers
            .get(SECRET)
            .and_then(|value| value.to_str().ok());
        Ok(Self {
            hub: Arc::clone(&state.node.service.hub),
            network: peer.ip().into(),
            secret: secret.unwrap_or_default().into(),
        })
    }
}

impl FromRequestParts<Arc<WebState>> for AnyTeacher {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<WebState>,
    ) -> Result<Self, ApiError> {
        let from = Anyone::from_request_parts(parts, state).await?;
        let teacher = delay_if_wrong(from.caller().teacher(&from.secret).await).await?;
        Ok(Self(from, teacher))
    }
}

impl FromRequestParts<Arc<WebState>> for OfDesk {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<WebState>,
    ) -> Result<Self, ApiError> {
        let AnyTeacher(from, teacher) = AnyTeacher::from_request_parts(parts, state).await?;
        Ok(Self(from, teacher.desk().ok_or(ApiError::NotYours)?))
    }
}

impl FromRequestParts<Arc<WebState>> for OfClass {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<WebState>,
    ) -> Result<Self, ApiError> {
        let AnyTeacher(from, teacher) = AnyTeacher::from_request_parts(parts, state).await?;
        let path = Path::<HashMap<String, String>>::from_request_parts(parts, state).await;
        let class = path.ok().and_then(|path| path.get("class")?.parse().ok());
        let class = class.ok_or(ApiError::NotYours)?;
        if !from.caller().teaches(teacher, class).await? {
            return Err(ApiError::NotYours);
        }
        Ok(Self {
            from,
            class,
            desk: teacher.desk(),
        })
    }
}

impl FromRequestParts<Arc<WebState>> for Owner {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        state: &Arc<WebState>,
    ) -> Result<Self, ApiError> {
        let OfDesk(from, desk) = OfDesk::from_request_parts(parts, state).await?;
        let Peer(peer) = parts.extensions.get().ok_or(ApiError::NotYours)?;
        let is_here =
            state.setup.is_personal && ticket::is_direct(&state.setup, peer.ip(), &parts.headers);
        match state.setup.state_file.clone() {
            Some(state_file) if is_here && from.caller().is_own_desk(desk).await? => {
                Ok(Self { from, state_file })
            }
            _ => Err(ApiError::NotYours),
        }
    }
}
