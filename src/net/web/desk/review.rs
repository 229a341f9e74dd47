//! One child's review, as their teacher sees it.

use axum::Json;
use axum::extract::Path;
use serde::Deserialize;
use serde_json::{Value, json};

use super::access::OfClass;
use super::error::ApiError;
use crate::school::PupilNumber;

/// A word that is to be taken out of a review.
#[derive(Deserialize)]
pub struct Dropping {
    word: String,
}

/// Answers with the words that are in the review, and those that have been learned, which are not due.
pub async fn show(
    OfClass { from, class, .. }: OfClass,
    Path((_, pupil)): Path<(String, PupilNumber)>,
) -> Result<Json<Value>, ApiError> {
    let review = from.caller().review(class, pupil).await?;
    let words = review.words().into_iter();
    Ok(Json(
        words
            .map(|word| json!({ "word": word.item.answer, "rights": word.rights, "due": word.due }))
            .collect(),
    ))
}

/// Takes a word out, and answers as `show` does.
pub async fn drop_word(
    teacher: OfClass,
    Path(path): Path<(String, PupilNumber)>,
    Json(Dropping { word }): Json<Dropping>,
) -> Result<Json<Value>, ApiError> {
    teacher
        .from
        .caller()
        .drop_word(teacher.class, path.1, word)
        .await?;
    show(teacher, Path(path)).await
}
