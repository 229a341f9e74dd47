//! Who a request is from. A handler takes one of these types, and so cannot forget to check.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use tokio::time::sleep;

use super::failure::Failure;
use crate::client::WRONG_CODE_DELAY;
use crate::doors::web::requests::Peer;
use crate::doors::web::{Door, ticket};
use crate::hub::{Caller, Hub, Network, NoPlace, Teacher};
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
    /// What asks the hub for them.
    pub fn caller(&self) -> Caller<'_> {
        Caller {
            hub: &self.hub,
            network: self.network,
        }
    }
}

/// `result`, but late if it tells of a wrong secret or key, so that strangers cannot find one by trial.
pub async fn slowly<T>(result: Result<T, NoPlace>) -> Result<T, Failure> {
    if let Err(
        NoPlace::UnknownToken
        | NoPlace::Removed(_)
        | NoPlace::NoDatabase
        | NoPlace::NeedsKey { is_wrong: true },
    ) = result
    {
        sleep(WRONG_CODE_DELAY).await;
    }
    result.map_err(|reason| match reason {
        NoPlace::UnknownToken | NoPlace::Removed(_) => Failure::UnknownSecret,
        reason => reason.into(),
    })
}

impl FromRequestParts<Arc<Door>> for Anyone {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Failure> {
        let Peer(peer) = parts.extensions.get().ok_or(Failure::UnknownSecret)?;
        let secret = parts.headers.get(SECRET).and_then(|own| own.to_str().ok());
        Ok(Self {
            hub: Arc::clone(&door.node.service.hub),
            network: peer.ip().into(),
            secret: secret.unwrap_or_default().into(),
        })
    }
}

impl FromRequestParts<Arc<Door>> for AnyTeacher {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Failure> {
        let from = Anyone::from_request_parts(parts, door).await?;
        let teacher = slowly(from.caller().teacher(&from.secret).await).await?;
        Ok(Self(from, teacher))
    }
}

impl FromRequestParts<Arc<Door>> for OfDesk {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Failure> {
        let AnyTeacher(from, teacher) = AnyTeacher::from_request_parts(parts, door).await?;
        Ok(Self(from, teacher.desk().ok_or(Failure::NotYours)?))
    }
}

impl FromRequestParts<Arc<Door>> for OfClass {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Failure> {
        let AnyTeacher(from, teacher) = AnyTeacher::from_request_parts(parts, door).await?;
        let path = Path::<HashMap<String, String>>::from_request_parts(parts, door).await;
        let class = path.ok().and_then(|path| path.get("class")?.parse().ok());
        let class = class.ok_or(Failure::NotYours)?;
        if !from.caller().teaches(teacher, class).await? {
            return Err(Failure::NotYours);
        }
        Ok(Self {
            from,
            class,
            desk: teacher.desk(),
        })
    }
}

impl FromRequestParts<Arc<Door>> for Owner {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, door: &Arc<Door>) -> Result<Self, Failure> {
        let OfDesk(from, desk) = OfDesk::from_request_parts(parts, door).await?;
        let Peer(peer) = parts.extensions.get().ok_or(Failure::NotYours)?;
        let is_here =
            door.setup.is_personal && ticket::is_direct(&door.setup, peer.ip(), &parts.headers);
        match door.setup.state_file.clone() {
            Some(state_file) if is_here && from.caller().is_own_desk(desk).await? => {
                Ok(Self { from, state_file })
            }
            _ => Err(Failure::NotYours),
        }
    }
}
