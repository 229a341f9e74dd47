//! A class's plan, the ready-made words for it, and its markbook.

use axum::Json;
use axum::extract::{Path, Query};
use serde::Deserialize;
use serde_json::{Value, json};

use super::BodyWithPermit;
use super::access::OfClass;
use super::error::ApiError;
use super::homework::list_named;
use crate::homework::MAX_WORDS;
use crate::rules::RuleError;
use crate::school::plan::Plan;
use crate::store::school::markbook::Selection;

/// A plan that is to take the place of the one with this version.
#[derive(Deserialize)]
pub struct Revision {
    version: u32,
    plan: Plan,
}

/// Answers with the plan, which has no weeks if there is none.
pub async fn show(OfClass { from, class, .. }: OfClass) -> Result<Json<Value>, ApiError> {
    let stored = from.caller().plan(class).await?;
    Ok(Json(
        json!({ "version": stored.version, "plan": stored.plan }),
    ))
}

/// Saves the plan, and sets the work of its weeks.
pub async fn save(
    OfClass { from, class, .. }: OfClass,
    Json(Revision { version, plan }): Json<Revision>,
) -> Result<Json<()>, ApiError> {
    Ok(Json(
        from.caller().save_plan(class, version.into(), plan).await?,
    ))
}

/// Answers with the entries of one of the server's lists, if it is no longer than homework may be.
pub async fn ready_list(
    OfClass { from, .. }: OfClass,
    Path((_, name)): Path<(String, String)>,
) -> Result<Json<Value>, ApiError> {
    let list = list_named(&from, &name)?;
    if list.len() > MAX_WORDS {
        return Err(RuleError::TooManyWords.into());
    }
    let entries = list
        .puzzles()
        .map(|puzzle| json!([puzzle.text(), puzzle.clue().unwrap_or_default()]));
    Ok(Json(entries.collect()))
}

/// Answers with a page of the markbook.
pub async fn markbook(
    OfClass { from, class, desk }: OfClass,
    Query(selection): Query<Selection>,
) -> Result<BodyWithPermit, ApiError> {
    let permit = from.caller().read_permit(class).await?;
    let page = from.caller().markbook(class, desk, selection).await?;
    Ok(BodyWithPermit(
        serde_json::to_vec(&page).unwrap_or_default(),
        permit,
    ))
}
