//! Classes: making one, showing it, and its report. None of it takes the teacher's place in its room.

use axum::Json;
use axum::extract::Query;
use serde::Deserialize;
use serde_json::{Value, json};

use super::BodyWithPermit;
use super::access::{Anyone, OfClass, OfDesk, delay_if_wrong};
use super::error::ApiError;
use crate::hub::ClassView;
use crate::render;
use crate::school::{ReportForm, Subject};
use crate::store::HolderId;
use crate::store::school::desks::Summary;
use crate::text;

const MAX_NAME_LEN: usize = 100;

/// A class's name, and the teacher's key if it is to be made.
#[derive(Deserialize)]
pub struct Naming {
    name: String,
    #[serde(default)]
    key: String,
}

/// The token of a class's link, and what the browser has called that class.
#[derive(Deserialize)]
pub struct Adoption {
    token: String,
    name: String,
}

/// Which report is wanted: on one lesson or all, and in which form.
#[derive(Deserialize)]
pub struct Wanted {
    lesson: Option<u32>,
    #[serde(default)]
    form: String,
}

/// Makes a class on the desk, and answers with it.
pub async fn make(
    OfDesk(from, desk): OfDesk,
    Json(Naming { name, key }): Json<Naming>,
) -> Result<Json<Value>, ApiError> {
    let class = delay_if_wrong(from.caller().make_class(desk, checked(&name)?, &key).await).await?;
    whole(&from, class).await
}

/// Puts a class on the desk by its link, and answers with its id.
pub async fn adopt(
    OfDesk(from, desk): OfDesk,
    Json(Adoption { token, name }): Json<Adoption>,
) -> Result<Json<Value>, ApiError> {
    let adopted =
        delay_if_wrong(from.caller().adopt(desk, &token, checked(&name).ok()).await).await;
    let class = adopted.map_err(|failure| match failure {
        // The desk's own secret is good.
        ApiError::UnknownSecret => ApiError::Invalid("unknown_token"),
        failure => failure,
    })?;
    Ok(Json(json!({ "id": class.to_string() })))
}

/// Answers with the class.
pub async fn show(OfClass { from, class, .. }: OfClass) -> Result<Json<Value>, ApiError> {
    whole(&from, class).await
}

/// Gives the class another name.
pub async fn rename(
    OfClass { from, class, .. }: OfClass,
    Json(Naming { name, .. }): Json<Naming>,
) -> Result<Json<()>, ApiError> {
    Ok(Json(
        from.caller().rename_class(class, checked(&name)?).await?,
    ))
}

/// Answers with the report on the class's lessons.
pub async fn report(
    OfClass { from, class, .. }: OfClass,
    Query(wanted): Query<Wanted>,
) -> Result<BodyWithPermit, ApiError> {
    let form = ReportForm::from_name(&wanted.form).ok_or(ApiError::Invalid("unknown_report"))?;
    let subject = wanted.lesson.map_or(Subject::AllLessons, Subject::Lesson);
    let permit = from.caller().read_permit(class).await?;
    let report = from.caller().report(class, subject).await?;
    Ok(BodyWithPermit(render::json_report(&report, form), permit))
}

/// A class in a list of them. Its id is text, since it is too large a number for JavaScript.
pub fn summary(class: &Summary) -> Value {
    json!({
        "id": class.id.to_string(),
        "code": class.code.map(|code| code.to_string()),
        "name": class.name,
        "due": class.due.map(|date| date.to_string()),
        "cards": class.cards,
        "has_weeks": class.has_weeks,
    })
}

/// All that a teacher is shown of `class`, marks aside.
pub async fn whole(from: &Anyone, class: HolderId) -> Result<Json<Value>, ApiError> {
    let ClassView {
        summary: heading,
        token,
        has_lessons,
        roster,
        guests,
        zone,
        homework,
    } = from.caller().class_view(class).await?;
    let pupils = roster.children.iter().map(|(number, child)| {
        let card = child.card.map(|card| card.to_string());
        json!({
            "number": number,
            "name": child.identity.name,
            "id": child.identity.school_id,
            "card": card,
            "group": child.group,
            "aids": child.aids,
        })
    });
    let guests = guests
        .iter()
        .map(|guest| json!({ "number": guest.number, "name": guest.name, "date": guest.date.to_string() }));
    let homework = homework.iter().map(|listing| {
        json!({
            "number": listing.number,
            "title": listing.title,
            "kind": listing.kind,
            "week": listing.week,
            "opens": listing.opens.map(|date| date.to_string()),
            "due": listing.due.map(|date| date.to_string()),
            "has_ended": listing.has_ended,
            "words": listing.words,
            "started": listing.started,
        })
    });
    let mut whole = summary(&heading);
    whole["token"] = json!(token.map(|token| token.to_string()));
    whole["has_lessons"] = json!(has_lessons);
    whole["revision"] = json!(roster.revision);
    whole["admits_guests"] = json!(roster.admits_guests);
    whole["has_review"] = json!(!roster.skips_review);
    whole["zone"] = json!(zone);
    whole["groups"] = json!(roster.groups);
    whole["pupils"] = pupils.collect();
    whole["guests"] = guests.collect();
    whole["homework"] = homework.collect();
    Ok(Json(whole))
}

/// `typed` as a class's name, if it is fit to be one.
fn checked(typed: &str) -> Result<String, ApiError> {
    text::short_line(typed, MAX_NAME_LEN).ok_or(ApiError::Invalid("bad_class_name"))
}
