//! A desk's lists. What is in one is the page's affair.

use axum::Json;
use axum::extract::{Path, Query};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::BodyWithPermit;
use super::access::OfDesk;
use super::error::ApiError;
use crate::store::school::lists::List;

const MAX_ID_LEN: usize = 40;

/// The version that the page has seen, which is 0 for a new list.
#[derive(Deserialize)]
pub struct Seen {
    version: u32,
}

/// A list as the page is sent it.
#[derive(Serialize)]
struct Stored<'a> {
    id: &'a str,
    version: u64,
    list: &'a RawValue,
}

/// Answers with every list.
pub async fn all(OfDesk(from, desk): OfDesk) -> Result<BodyWithPermit, ApiError> {
    let permit = from.caller().read_permit(desk).await?;
    let lists = from.caller().lists(desk).await?;
    let stored = lists.iter().filter_map(
        |List {
             id,
             version,
             document,
         }| {
            Some(Stored {
                id,
                version: *version,
                list: serde_json::from_str(document).ok()?,
            })
        },
    );
    Ok(BodyWithPermit(
        serde_json::to_vec(&Vec::from_iter(stored)).unwrap_or_default(),
        permit,
    ))
}

/// Saves a list, and answers with its version.
pub async fn save(
    OfDesk(from, desk): OfDesk,
    Path(id): Path<String>,
    Query(Seen { version }): Query<Seen>,
    Json(document): Json<Box<RawValue>>,
) -> Result<Json<Value>, ApiError> {
    if !document.get().starts_with('{') {
        return Err(ApiError::Invalid("bad_list"));
    }
    let list = List {
        id: checked(id)?,
        version: version.into(),
        document: document.get().into(),
    };
    Ok(Json(
        json!({ "version": from.caller().save_list(desk, list).await? }),
    ))
}

/// Deletes a list.
pub async fn delete(
    OfDesk(from, desk): OfDesk,
    Path(id): Path<String>,
    Query(Seen { version }): Query<Seen>,
) -> Result<Json<()>, ApiError> {
    Ok(Json(
        from.caller()
            .delete_list(desk, checked(id)?, version.into())
            .await?,
    ))
}

/// `id`, if a list can have it.
fn checked(id: String) -> Result<String, ApiError> {
    let is_fit = id.len() <= MAX_ID_LEN && id.chars().all(|c| c.is_ascii_graphic());
    is_fit.then_some(id).ok_or(ApiError::Invalid("bad_list"))
}
