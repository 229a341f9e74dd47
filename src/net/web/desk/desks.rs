//! Making a desk, opening it, and replacing its link.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::access::{AnyTeacher, Anyone, OfDesk, Owner, delay_if_wrong};
use super::classes::summary;
use super::error::ApiError;
use crate::hub::HubError;
use crate::net::web::requests::Peer;
use crate::net::web::{WebState, ticket};
use crate::token::DeskSecret;

/// What makes a desk.
#[derive(Deserialize)]
pub struct NewDesk {
    #[serde(default)]
    key: String,
}

/// What `--open` has given the browser.
#[derive(Deserialize)]
pub struct Opening {
    ticket: String,
}

/// Makes a desk, and answers with its secret.
pub async fn make(
    from: Anyone,
    Json(NewDesk { key }): Json<NewDesk>,
) -> Result<Json<Value>, ApiError> {
    let secret = delay_if_wrong(from.caller().make_desk(&key).await).await?;
    Ok(Json(json!({ "secret": secret.to_string() })))
}

/// Answers a browser that `--open` has started with a secret for the server's own desk, or with null if it
/// has a desk already.
pub async fn open_own(
    State(state): State<Arc<WebState>>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
    from: Anyone,
    Json(Opening { ticket }): Json<Opening>,
) -> Result<Json<Value>, ApiError> {
    let is_good = ticket::redeem(&state.setup, peer.ip(), &headers, &ticket).await;
    delay_if_wrong(is_good.then_some(()).ok_or(HubError::UnknownToken)).await?;
    let known = match from.caller().teacher(&from.secret).await {
        Err(HubError::UnknownToken | HubError::Expired) => None,
        teacher => teacher?.desk(),
    };
    let secret = from.caller().open_own_desk(known).await?;
    Ok(Json(
        json!({ "secret": secret.map(|secret| secret.to_string()) }),
    ))
}

/// Answers with the teacher's classes. A class's link has only that one.
pub async fn show(
    AnyTeacher(from, teacher): AnyTeacher,
    owner: Result<Owner, ApiError>,
) -> Result<Json<Value>, ApiError> {
    let classes = from.caller().classes_of(teacher).await?;
    Ok(Json(json!({
        "id": teacher.desk().map(|id| id.to_string()),
        "classes": Vec::from_iter(classes.iter().map(summary)),
        "can_back_up": owner.is_ok(),
    })))
}

/// Answers with a new secret for the desk. The old ones work until it is used to end them.
pub async fn offer_link(OfDesk(from, desk): OfDesk) -> Result<Json<Value>, ApiError> {
    let secret = from.caller().offer_secret(desk).await?;
    Ok(Json(json!({ "secret": secret.to_string() })))
}

/// Ends every secret of the desk but the one that has been shown.
pub async fn keep_only_link(OfDesk(from, desk): OfDesk) -> Result<Json<()>, ApiError> {
    let secret = DeskSecret::parse(&from.secret).ok_or(ApiError::UnknownSecret)?;
    Ok(Json(from.caller().keep_only_secret(desk, secret).await?))
}
