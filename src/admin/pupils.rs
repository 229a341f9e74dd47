//! Everyone of whom a class keeps anything: its children, those who have left it, and its guests.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use deunicode::deunicode;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Admin;
use crate::records::StoredRoom;
use crate::school::PupilNumber;
use crate::store;
use crate::store::admin::catalogue::{self, Class};
use crate::text::excerpt;

/// A pupil in one class.
pub struct Pupil {
    pub class: Class,
    pub number: PupilNumber,
    /// An id that stays the same in each class whose roster they have been on. A guest has none.
    pub child: Option<u64>,
    pub name: Option<String>,
    pub school_id: Option<String>,
    has_card: bool,
    /// What the class's room has of them beside their marks, each with its name.
    pub in_room: Vec<(&'static str, store::Value)>,
}

impl Pupil {
    /// What commands call them.
    pub fn id(&self) -> String {
        format!("{}-{}", self.class.code, self.number)
    }

    /// Whether they are on the roster, have left it, or are a guest.
    pub fn kind(&self) -> &'static str {
        match self.child {
            None => "guest",
            Some(_) if self.has_card => "pupil",
            Some(_) => "left",
        }
    }

    /// Whether each of these plain `words` is part of their name or of the school's ID for them.
    pub fn matches(&self, words: &[String]) -> bool {
        let texts =
            [&self.name, &self.school_id].map(|text| plain(text.as_deref().unwrap_or_default()));
        words
            .iter()
            .all(|word| texts.iter().any(|text| text.contains(word)))
    }
}

/// What the log calls the pupil who has these `parts` in classes.
pub fn subject(parts: &[Pupil]) -> String {
    let ids: Vec<_> = parts.iter().map(Pupil::id).collect();
    format!("pupil {}", ids.join(" "))
}

/// `text` without capitals, accents, spaces or punctuation, and in Latin letters.
pub fn plain(text: &str) -> String {
    let bare: String = text
        .to_lowercase()
        .nfkd()
        .filter(|&c| !is_combining_mark(c))
        .collect();
    deunicode(&bare)
        .to_ascii_lowercase()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

impl Admin {
    /// The pupils of `class`, in the order of their numbers.
    pub(super) fn pupils_of(&mut self, class: &Class) -> Result<Vec<Pupil>> {
        let guest = |number| Pupil {
            class: class.clone(),
            number,
            child: None,
            name: None,
            school_id: None,
            has_card: false,
            in_room: Vec::new(),
        };
        let mut pupils = BTreeMap::new();
        let loaded = store::load(&mut *self.engine, class.id)?;
        // A room that cannot be read hides no other class, and none of its own marks.
        let room = StoredRoom::decode(&loaded).unwrap_or_default();
        for member in room.iter().flat_map(|stored| stored.room.pupils()) {
            let pupil = pupils.entry(member.id).or_insert(guest(member.id));
            pupil.name = member.player.name.as_ref().map(ToString::to_string);
            pupil.in_room = vec![
                ("shown_as", member.shown.as_str().into()),
                ("team", member.team.map(|team| team.number()).into()),
                ("played_in_all", member.in_all.played.into()),
                ("solved_in_all", member.in_all.solved.into()),
                ("points_in_all", member.in_all.score.into()),
                (
                    "typed_in_this_round",
                    member.attempt.as_ref().map(|attempt| &*attempt.text).into(),
                ),
            ];
        }
        for row in catalogue::pupils(&mut *self.engine, class.id)? {
            if row.is_erased {
                pupils.remove(&row.number);
                continue;
            }
            let pupil = pupils.entry(row.number).or_insert(guest(row.number));
            pupil.name = row.name.or(pupil.name.take());
            pupil.child = row.child;
            pupil.school_id = row.school_id;
            pupil.has_card = row.has_card;
        }
        Ok(pupils.into_values().collect())
    }

    /// The pupil whose id is `typed`, in that class and then in each other that they have been in.
    pub(super) fn pupil(&mut self, typed: &str) -> Result<Vec<Pupil>> {
        let unknown = || {
            format!(
                "no pupil has the id {}. \"admin find NAME\" shows ids",
                excerpt(typed)
            )
        };
        let (code, number) = typed.trim().rsplit_once('-').with_context(unknown)?;
        let class = self.class(code).ok().with_context(unknown)?;
        let mut pupils = self.pupils_of(&class)?;
        pupils.retain(|pupil| number.parse() == Ok(pupil.number));
        if let Some(child) = pupils.first().with_context(unknown)?.child {
            let ids = catalogue::classes_of_child(&mut *self.engine, child)?;
            let others = self
                .classes
                .iter()
                .filter(|other| ids.contains(&other.id) && other.id != class.id);
            for other in others.cloned().collect::<Vec<_>>() {
                pupils.extend(
                    self.pupils_of(&other)?
                        .into_iter()
                        .filter(|pupil| pupil.child == Some(child)),
                );
            }
        }
        Ok(pupils)
    }
}
