//! The lists that `admin` prints. Each line's fields are its columns, and its JSON. Names come last, so that one
//! which is written from right to left moves no other column.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::Admin;
use super::pupils::plain;
use crate::school::Date;
use crate::store::admin::{catalogue, log};

/// A line of `admin classes`.
#[derive(Serialize)]
pub struct ClassLine {
    code: String,
    /// Homework that was set outside any class has pupils of its own.
    kind: &'static str,
    desk: Option<String>,
    pupils: usize,
    last_use: String,
    erasure_due: String,
    name: Option<String>,
}

/// A line of `admin desks`.
#[derive(Serialize)]
pub struct DeskLine {
    desk: String,
    lists: u64,
    last_use: String,
    erasure_due: String,
    classes: Vec<String>,
}

/// A line of `admin find`: a pupil in one class.
#[derive(Serialize)]
pub struct PupilLine {
    id: String,
    kind: &'static str,
    class: String,
    school_id: Option<String>,
    name: Option<String>,
    class_name: Option<String>,
}

/// A line of `admin log`.
#[derive(Serialize)]
pub struct LogLine {
    time: String,
    action: String,
    subject: String,
    by: String,
}

impl Admin {
    /// Every class.
    pub fn classes(&mut self) -> Result<Vec<ClassLine>> {
        let mut lines = Vec::new();
        for class in self.classes.clone() {
            lines.push(ClassLine {
                kind: if class.has_room { "class" } else { "homework" },
                desk: class.desk.map(|id| id.to_string()),
                pupils: self.pupils_of(&class)?.len(),
                last_use: class.last_use.day(),
                erasure_due: self.expiry(class.last_use, true).day(),
                code: class.code,
                name: class.name,
            });
        }
        Ok(lines)
    }

    /// Every desk.
    pub fn desks(&mut self) -> Result<Vec<DeskLine>> {
        let mut lines = Vec::new();
        for desk in catalogue::desks(&mut *self.engine)? {
            let classes = self
                .classes
                .iter()
                .filter(|class| class.desk == Some(desk.id));
            lines.push(DeskLine {
                desk: desk.id.to_string(),
                lists: desk.lists,
                last_use: desk.last_use.day(),
                erasure_due: self.expiry(desk.last_use, desk.is_long_term).day(),
                classes: classes.map(|class| class.code.clone()).collect(),
            });
        }
        Ok(lines)
    }

    /// Every pupil whose name or school's ID has each word that is `typed`, or whose id that is.
    pub fn find(&mut self, typed: &str) -> Result<Vec<PupilLine>> {
        let words: Vec<_> = typed
            .split_whitespace()
            .map(plain)
            .filter(|word| !word.is_empty())
            .collect();
        ensure!(
            !words.is_empty(),
            "give a part of a name or of an ID, with a letter or a digit in it"
        );
        let mut lines = Vec::new();
        for class in self.classes.clone() {
            for pupil in self.pupils_of(&class)? {
                if pupil.matches(&words) || pupil.id().eq_ignore_ascii_case(typed.trim()) {
                    lines.push(PupilLine {
                        id: pupil.id(),
                        kind: pupil.kind(),
                        class: pupil.class.code,
                        school_id: pupil.school_id,
                        name: pupil.name,
                        class_name: pupil.class.name,
                    });
                }
            }
        }
        Ok(lines)
    }

    /// Every link, move, export and erasure, the oldest first.
    pub fn log(&mut self) -> Result<Vec<LogLine>> {
        let line = |entry: log::Entry| LogLine {
            time: Date(entry.time / 1_000_000).to_string(),
            action: entry.action,
            subject: entry.subject,
            by: entry.login,
        };
        Ok(log::all(&mut *self.engine)?.into_iter().map(line).collect())
    }
}
