//! Setting homework as one document, and the teacher's way into it. There they use the protocol's lines.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::Path;
use serde::Deserialize;
use serde_json::{Value, json};

use super::access::{Anyone, OfClass, OfDesk, slowly};
use super::failure::Failure;
use crate::homework::{MOST_WORDS, SETTINGS, TeacherAction};
use crate::room::{Denial, Setting};
use crate::store::school::HomeworkId;

/// Homework that is to be set.
#[derive(Deserialize)]
pub struct Plan {
    /// Each as it would be typed.
    settings: BTreeMap<String, String>,
    /// Each answer with its clue, or else the name of one of the server's lists.
    #[serde(default)]
    words: Vec<(String, String)>,
    list: Option<String>,
    #[serde(default)]
    key: String,
}

impl Plan {
    /// What its teacher would do to new homework.
    fn actions(self, from: &Anyone) -> Result<Vec<TeacherAction>, Failure> {
        if self.words.len() > MOST_WORDS {
            return Err(Denial::TooManyWords.into());
        }
        let mut actions = Vec::new();
        for (name, value) in self.settings {
            let setting = Setting::named(&name).filter(|own| SETTINGS.contains(own));
            actions.push(TeacherAction::Set(
                setting.ok_or(Failure::Unfit("unknown_setting"))?,
                value,
            ));
        }
        if let Some(name) = self.list {
            let list = from.caller().hub.library().named(&name).cloned();
            actions.push(TeacherAction::UseList(
                list.ok_or(Failure::Unfit("unknown_list"))?,
            ));
        }
        actions.extend(
            self.words
                .into_iter()
                .map(|(answer, clue)| TeacherAction::Add(answer, clue)),
        );
        Ok(actions)
    }
}

/// Sets homework that is a class of its own, on the desk.
pub async fn set_alone(
    OfDesk(from, desk): OfDesk,
    Json(plan): Json<Plan>,
) -> Result<Json<Value>, Failure> {
    let key = plan.key.clone();
    let actions = plan.actions(&from)?;
    let (id, _) = slowly(from.caller().set_homework(&key, Some(desk), &actions).await).await?;
    Ok(named(id))
}

/// Sets homework for the class.
pub async fn set_in_class(
    OfClass { from, class, .. }: OfClass,
    Json(plan): Json<Plan>,
) -> Result<Json<Value>, Failure> {
    let (id, _) = from
        .caller()
        .set_homework_in(class, &plan.actions(&from)?)
        .await?;
    Ok(named(id))
}

/// Answers with the token that leads the teacher into some of the class's homework.
pub async fn token(
    OfClass { from, class, .. }: OfClass,
    Path((_, number)): Path<(String, u32)>,
) -> Result<Json<Value>, Failure> {
    let token = from
        .caller()
        .homework_token(HomeworkId { class, number })
        .await?;
    Ok(Json(json!({ "token": token.to_string() })))
}

/// The answer for homework that has been set as `id`.
fn named(id: HomeworkId) -> Json<Value> {
    Json(json!({ "id": id.class.to_string(), "number": id.number }))
}
