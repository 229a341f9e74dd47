//! Converts what state files of versions 2 and 3, and PostgreSQL's schema 1, have in records of version 1.
//! There `homework` and a room's `lessons` were records too. Every mark and score stays as it was.

mod homework;
mod lessons;

use anyhow::Result;
use tracing::{error, info};

use crate::school::Date;
use crate::store::upgrade::{self, Converted, Old};
use crate::store::{Engine, Part};

/// A lesson's part was this and its number.
pub const LESSONS: Part = 15;

/// Converts every holder that needs it. Returns how many records had to be set aside.
pub fn convert(engine: &mut dyn Engine, now: Date) -> Result<u64> {
    let mut set_aside = 0;
    let holders = upgrade::upgrade(engine, |old| {
        let Some((converted, unread)) = convert_holder(&old, now) else {
            error!(
                holder = old.id,
                "left alone a record that cannot be converted"
            );
            return None;
        };
        for part in &unread {
            error!(holder = old.id, part, "set a record aside: it is damaged");
            set_aside += 1;
        }
        Some((converted, unread))
    })?;
    if holders > 0 {
        info!(holders, "converted the state of an earlier release");
    }
    Ok(set_aside)
}

/// What `old` becomes, and its parts that cannot be read, unless the first is one of those.
pub fn convert_holder(old: &Old, now: Date) -> Option<(Converted, Vec<Part>)> {
    let ((0, first), rest) = old.loaded.records.split_first()? else {
        return None;
    };
    let mut unread = old.loaded.damaged.clone();
    let converted = if let Ok(assignment) = rmp_serde::from_slice(first) {
        let homework = homework::convert(assignment, rest, old.last_part, &mut unread)?;
        // Those records let a due date count however far ahead it was.
        let last_use = old.last_use.min(homework.last_use(now));
        Converted::Homework(homework.into(), last_use)
    } else {
        lessons::convert(rmp_serde::from_slice(first).ok()?, rest, &mut unread)
    };
    Some((converted, unread))
}
