//! A class's pupils: its roster, their cards, their groups, and its guests.

use std::collections::BTreeMap;

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::access::OfClass;
use super::classes::whole;
use super::error::ApiError;
use crate::rules::RuleError;
use crate::school::roster::{self, Edit, Identity, MAX_CHILDREN};
use crate::school::{Aids, Group, Name, PupilNumber};

/// A child as the page has them. One who is new has no number.
#[derive(Deserialize)]
pub struct Child {
    number: Option<PupilNumber>,
    name: String,
    id: Option<String>,
}

/// An [`Edit`] as the page sends it.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    Update {
        revision: u64,
        pupils: Vec<Child>,
        leavers: Vec<PupilNumber>,
    },
    NewCard {
        pupil: PupilNumber,
    },
    NewCards,
    Guests {
        admitted: bool,
    },
    Group {
        names: Option<Vec<(Group, String)>>,
        #[serde(default)]
        members: Vec<(PupilNumber, Group)>,
    },
    Aid {
        aids: Vec<(PupilNumber, Aids)>,
    },
    Review {
        is_on: bool,
    },
    EndYear,
    Erase {
        pupil: PupilNumber,
    },
    Merge {
        guest: PupilNumber,
        into: PupilNumber,
    },
    Move {
        pupil: PupilNumber,
        to: String,
    },
}

/// The identities of `children`, if they are few enough and all fit to be kept.
fn identities(children: &[Child]) -> Result<Vec<Identity>, ApiError> {
    if children.len() > MAX_CHILDREN {
        return Err(RuleError::Roster(roster::Error::Full).into());
    }
    let identity =
        |child: &Child| Identity::new(&child.name, child.id.as_deref().unwrap_or_default());
    children
        .iter()
        .map(identity)
        .collect::<Option<_>>()
        .ok_or(ApiError::Invalid("bad_full_name"))
}

/// The `names` of groups, if all are fit to be kept.
fn group_names(names: Vec<(Group, String)>) -> Result<BTreeMap<Group, Name>, ApiError> {
    let names = names
        .into_iter()
        .map(|(group, name)| Some((group, Name::full(&name)?)));
    names
        .collect::<Option<_>>()
        .ok_or(ApiError::Invalid("bad_group_name"))
}

/// Answers a school's list with who in it is on the roster, and who on the roster is missing from it.
pub async fn compare(
    OfClass { from, class, .. }: OfClass,
    Json(listed): Json<Vec<Child>>,
) -> Result<Json<Value>, ApiError> {
    let listed = identities(&listed)?;
    let roster = from.caller().roster(class).await?;
    let (matches, missing) = roster::compare(&roster, &listed);
    let pupils = matches
        .iter()
        .map(|found| json!({ "number": found.number, "name": found.identity.name, "id": found.identity.school_id }));
    Ok(Json(
        json!({ "revision": roster.revision, "pupils": Vec::from_iter(pupils), "missing": missing }),
    ))
}

/// Carries out an action, and answers with the class as it then is.
pub async fn edit(
    OfClass { from, class, desk }: OfClass,
    Json(action): Json<Action>,
) -> Result<Json<Value>, ApiError> {
    let edit = match action {
        Action::Update {
            revision,
            pupils,
            leavers,
        } => Edit::Update {
            revision: Some(revision),
            children: pupils
                .iter()
                .map(|child| child.number)
                .zip(identities(&pupils)?)
                .collect(),
            leavers,
        },
        Action::NewCard { pupil } => Edit::NewCards(Some(pupil)),
        Action::NewCards => Edit::NewCards(None),
        Action::Guests { admitted } => Edit::AdmitGuests(admitted),
        Action::Group { names, members } => Edit::Group {
            names: names.map(group_names).transpose()?,
            members: members.into_iter().collect(),
        },
        Action::Aid { aids } => Edit::Aid(aids.into_iter().collect()),
        Action::Review { is_on } => Edit::Review(is_on),
        Action::EndYear => {
            from.caller().end_year(class).await?;
            return whole(&from, class).await;
        }
        Action::Erase { pupil } if from.caller().has_pupil(class, pupil).await? => {
            Edit::Erase(pupil)
        }
        Action::Erase { .. } => return Err(RuleError::UnknownPlayer.into()),
        Action::Merge { guest, into } => Edit::Merge { guest, into },
        Action::Move { pupil, to } => Edit::Move {
            pupil,
            // A class's link opens that class alone.
            to: desk.and(to.parse().ok()).ok_or(ApiError::NotYours)?,
        },
    };
    from.caller().edit_roster(class, edit).await?;
    whole(&from, class).await
}
