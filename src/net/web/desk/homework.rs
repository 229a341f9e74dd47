//! Setting homework as one document, running a test, and the teacher's way into either. There they use the
//! protocol's lines.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::Path;
use serde::Deserialize;
use serde_json::{Value, json};

use super::access::{Anyone, OfClass, OfDesk, delay_if_wrong};
use super::error::ApiError;
use crate::homework::{MAX_WORDS, PaperMarks, SETTINGS, TeacherAction};
use crate::rules::{RuleError, Setting};
use crate::school::plan::Entry;
use crate::school::{Group, NO_GROUP};
use crate::store::HomeworkId;
use crate::words::WordList;

/// Homework that is to be set.
#[derive(Deserialize)]
pub struct NewHomework {
    /// Each as it would be typed.
    settings: BTreeMap<String, String>,
    /// The words for everyone, those for each group, and the name of one of the server's lists.
    #[serde(default)]
    words: Vec<Entry>,
    #[serde(default)]
    lists: BTreeMap<Group, Vec<Entry>>,
    list: Option<String>,
    #[serde(default)]
    key: String,
}

/// What a teacher does to homework without a place in it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Add { group: Group, entry: Entry },
    Open { is_read_out: bool },
    End {},
    Paper(PaperMarks),
}

impl NewHomework {
    /// The teacher's actions that give new homework its settings and words.
    fn actions(self, from: &Anyone) -> Result<Vec<TeacherAction>, ApiError> {
        if self.words.len() + self.lists.values().map(Vec::len).sum::<usize>() > MAX_WORDS {
            return Err(RuleError::TooManyWords.into());
        }
        let mut actions = Vec::new();
        for (name, value) in self.settings {
            let setting = Setting::from_name(&name).filter(|setting| SETTINGS.contains(setting));
            actions.push(TeacherAction::Set(
                setting.ok_or(ApiError::Invalid("unknown_setting"))?,
                value,
            ));
        }
        if let Some(name) = self.list {
            actions.push(TeacherAction::UseList(list_named(from, &name)?));
        }
        for (group, entries) in [(NO_GROUP, self.words)].into_iter().chain(self.lists) {
            actions.extend(
                entries
                    .into_iter()
                    .map(|(answer, clue)| TeacherAction::Add(group, answer, clue)),
            );
        }
        Ok(actions)
    }
}

/// The server's list with this `name`.
pub fn list_named(from: &Anyone, name: &str) -> Result<Arc<WordList>, ApiError> {
    let list = from.caller().hub.library().named(name).cloned();
    list.ok_or(ApiError::Invalid("unknown_list"))
}

/// Sets homework that is a class of its own, on the desk.
pub async fn set_alone(
    OfDesk(from, desk): OfDesk,
    Json(new): Json<NewHomework>,
) -> Result<Json<Value>, ApiError> {
    let key = new.key.clone();
    let actions = new.actions(&from)?;
    let (id, _) =
        delay_if_wrong(from.caller().set_homework(&key, Some(desk), &actions).await).await?;
    Ok(named(id))
}

/// Sets homework for the class.
pub async fn set_in_class(
    OfClass { from, class, .. }: OfClass,
    Json(new): Json<NewHomework>,
) -> Result<Json<Value>, ApiError> {
    let (id, _) = from
        .caller()
        .set_homework_in(class, &new.actions(&from)?)
        .await?;
    Ok(named(id))
}

/// Answers with the token that leads the teacher into some of the class's homework.
pub async fn token(
    OfClass { from, class, .. }: OfClass,
    Path((_, number)): Path<(String, u32)>,
) -> Result<Json<Value>, ApiError> {
    let token = from
        .caller()
        .homework_token(HomeworkId::new(class, number))
        .await?;
    Ok(Json(json!({ "token": token.to_string() })))
}

/// Carries out an action on some of the class's homework.
pub async fn act(
    OfClass { from, class, .. }: OfClass,
    Path((_, number)): Path<(String, u32)>,
    Json(action): Json<Action>,
) -> Result<Json<()>, ApiError> {
    let action = match action {
        Action::Add { group, entry } => TeacherAction::Add(group, entry.0, entry.1),
        Action::Open { is_read_out } => TeacherAction::OpenTest { is_read_out },
        Action::End {} => TeacherAction::EndTest,
        Action::Paper(marks) => TeacherAction::MarkPaper(marks),
    };
    Ok(Json(
        from.caller()
            .teach(HomeworkId::new(class, number), action)
            .await?,
    ))
}

/// The answer for homework that has been set as `id`.
fn named(id: HomeworkId) -> Json<Value> {
    Json(json!({ "id": id.class.to_string(), "number": id.number }))
}
