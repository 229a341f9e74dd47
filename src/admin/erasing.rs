//! Erases a pupil, a class or a desk, or says what that would take with it.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;

use super::pupils::{self, Pupil};
use super::{Admin, Subject, rooms};
use crate::hub::clock;
use crate::store::admin::catalogue::{self, Class};
use crate::store::admin::changes;

/// Everything that one erasure removes.
#[derive(Default, Serialize)]
pub struct Erasure {
    /// Whether it has been carried out, and is not just a preview.
    pub erased: bool,
    pub pupils: Vec<ErasedPupil>,
    pub classes: Vec<ErasedClass>,
    pub desk: Option<ErasedDesk>,
}

/// What one class has of a pupil who is erased.
#[derive(Serialize)]
pub struct ErasedPupil {
    pub id: String,
    pub name: Option<String>,
    pub class_name: Option<String>,
    pub attempts: u64,
}

/// A class that is erased whole.
#[derive(Serialize)]
pub struct ErasedClass {
    pub code: String,
    pub name: Option<String>,
    pub pupils: usize,
    pub attempts: u64,
    /// How many of its children are in other classes too, which keep what they have of them.
    pub also_elsewhere: usize,
}

/// What is erased with a desk, beside its classes.
#[derive(Serialize)]
pub struct ErasedDesk {
    pub desk: String,
    pub lists: u64,
    pub recordings: u64,
}

impl Admin {
    /// Works out what erasing `subject` removes, and removes it if that `is_confirmed`.
    pub fn erase(&mut self, subject: &Subject, is_confirmed: bool) -> Result<Erasure> {
        let mut erasure = Erasure {
            erased: is_confirmed,
            ..Erasure::default()
        };
        let mut pupils = Vec::new();
        let mut classes = Vec::new();
        let mut desk = None;
        match subject {
            Subject::Pupil(id) => pupils = self.pupil(id)?,
            Subject::Class(code) => classes.push(self.class(code)?),
            Subject::Desk(typed) => {
                let found = self.desk(typed)?;
                classes.extend(
                    self.classes
                        .iter()
                        .filter(|class| class.desk == Some(found.id))
                        .cloned(),
                );
                erasure.desk = Some(ErasedDesk {
                    desk: found.id.to_string(),
                    lists: found.lists,
                    recordings: found.recordings,
                });
                desk = Some(found.id);
            }
        }
        for pupil in &pupils {
            erasure.pupils.push(ErasedPupil {
                id: pupil.id(),
                name: pupil.name.clone(),
                class_name: pupil.class.name.clone(),
                attempts: catalogue::attempt_count(
                    &mut *self.engine,
                    pupil.class.id,
                    pupil.number,
                )?,
            });
        }
        for class in &classes {
            erasure.classes.push(self.what_goes_with(class, &classes)?);
        }
        if is_confirmed {
            self.erase_pupil(&pupils)?;
            // One at a time, since a server's writes wait meanwhile.
            for class in classes {
                self.record("erase", format!("class {}", class.code), |transaction| {
                    changes::erase_holder(transaction, class.id)
                })?;
            }
            if let Some(desk) = desk {
                self.record("erase", format!("desk {desk}"), |transaction| {
                    changes::erase_holder(transaction, desk)
                })?;
            }
        }
        Ok(erasure)
    }

    /// What goes with `class`, when `all` these classes are erased.
    fn what_goes_with(&mut self, class: &Class, all: &[Class]) -> Result<ErasedClass> {
        let erased: BTreeSet<_> = all.iter().map(|class| class.id).collect();
        let pupils = self.pupils_of(class)?;
        let mut attempts = 0;
        let mut also_elsewhere = 0;
        for pupil in &pupils {
            attempts += catalogue::attempt_count(&mut *self.engine, class.id, pupil.number)?;
            if let Some(child) = pupil.child {
                let classes = catalogue::classes_of_child(&mut *self.engine, child)?;
                also_elsewhere += usize::from(classes.iter().any(|id| !erased.contains(id)));
            }
        }
        Ok(ErasedClass {
            code: class.code.clone(),
            name: class.name.clone(),
            pupils: pupils.len(),
            attempts,
            also_elsewhere,
        })
    }

    /// Erases one pupil from each class that they have a part in, as these `parts` say, all at once.
    fn erase_pupil(&mut self, parts: &[Pupil]) -> Result<()> {
        if parts.is_empty() {
            return Ok(());
        }
        self.record("erase", pupils::subject(parts), |transaction| {
            for part in parts {
                changes::erase_pupil(transaction, part.class.id, part.number, clock::date())?;
                rooms::follow_roster(transaction, part.class.id)?;
            }
            Ok(())
        })
    }
}
