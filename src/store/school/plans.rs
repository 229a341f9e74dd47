//! A class's plan as a row. Saving it brings the practice and the test of each week up to date, whole or not at all.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};

use super::rows::{HOMEWORK, kind_of_homework};
use super::{Dates, homework, note_use};
use crate::homework::{Homework, MAX_IN_CLASS};
use crate::rules::RuleError;
use crate::school::plan::Plan;
use crate::school::{WorkKind, roster};
use crate::store::sql::{Query, Transaction, values};
use crate::store::{HolderId, HomeworkId, tables};

/// About what the rows of homework with no words take.
const HOMEWORK_BYTES: u64 = 1000;

/// A plan as it is stored.
#[derive(Default)]
pub struct Stored {
    /// It is 0 for a class that has never had one.
    pub version: u64,
    pub plan: Plan,
}

/// What a new plan does to the work of a class.
#[derive(Default)]
struct Changes {
    new: Vec<Homework>,
    /// Each as it was, and as it is to be.
    edited: Vec<(HomeworkId, Homework, Homework)>,
}

/// The plan of `class`.
pub fn load(transaction: &mut dyn Transaction, class: HolderId) -> Result<Stored> {
    let [mut rows] = transaction.read_each([Query(
        "SELECT version, document FROM plans WHERE class = $1",
        values![class],
    )])?;
    let Some(mut row) = rows.pop() else {
        return Ok(Stored::default());
    };
    Ok(Stored {
        version: row.take()?,
        plan: serde_json::from_str(&row.take::<String>()?)?,
    })
}

/// The time zone of `class`, if it has a plan.
pub fn zone(transaction: &mut dyn Transaction, class: HolderId) -> Result<Option<String>> {
    let [mut rows] = transaction.read_each([Query(
        "SELECT zone FROM plans WHERE class = $1",
        values![class],
    )])?;
    rows.pop().map(|mut row| row.take()).transpose()
}

/// Gives an open `class` this `plan`, if the one that it has is of this `version`. Saving the same again does
/// no harm. Returns about how many bytes that has added.
pub fn save(
    transaction: &mut dyn Transaction,
    class: HolderId,
    version: u64,
    plan: &Plan,
    dates: Dates,
) -> Result<Result<u64, RuleError>> {
    let old = load(transaction, class)?;
    if old.version != version && old.plan != *plan {
        return Ok(Err(RuleError::Roster(roster::Error::Stale)));
    }
    let changes = match changes(transaction, class, &old.plan, plan, dates)? {
        Ok(changes) => changes,
        Err(error) => return Ok(Err(error)),
    };
    let [mut rows] = transaction.read_each([Query(
        "SELECT has_room, bytes, (SELECT count(*) FROM work WHERE class = $1 AND kind = $2) FROM classes WHERE id = $1",
        values![class, HOMEWORK],
    )])?;
    let mut row = rows.pop().ok_or(anyhow!("an open class has no row"))?;
    if !row.take::<bool>()? {
        return Ok(Err(RuleError::Roster(roster::Error::UnknownClass)));
    }
    let old_bytes: u64 = row.take()?;
    if row.take::<u64>()? + changes.new.len() as u64 > MAX_IN_CLASS {
        return Ok(Err(RuleError::TooMuchHomework));
    }

    let document = serde_json::to_string(plan)?;
    let mut bytes = (old_bytes + document.len() as u64)
        .saturating_sub(serde_json::to_vec(&old.plan)?.len() as u64);
    for (id, before, after) in &changes.edited {
        bytes = (bytes + after.bytes).saturating_sub(before.bytes);
        note_use(transaction, class, after.last_use(dates.now))?;
        homework::save(transaction, *id, Some(before), after)?;
    }
    for mut new in changes.new {
        bytes += new.bytes + HOMEWORK_BYTES;
        homework::add_to_class(transaction, class, &mut new, dates.now)?;
    }
    transaction.write(Query(
        "UPDATE classes SET bytes = $2 WHERE id = $1",
        values![class, bytes],
    ))?;
    transaction.put(
        &tables::PLANS,
        vec![values![class, old.version + 1, &*plan.zone, document]],
    )?;
    Ok(Ok(bytes.saturating_sub(old_bytes)))
}

/// What going from the `old` plan to the `new` does to the work of `class`. It writes nothing.
fn changes(
    transaction: &mut dyn Transaction,
    class: HolderId,
    old: &Plan,
    new: &Plan,
    dates: Dates,
) -> Result<Result<Changes, RuleError>> {
    let mut ids = work_of_weeks(transaction, class)?;
    let mut load = |id| {
        let loaded = homework::load_whole(transaction, id, true, dates.cutoff)?;
        loaded.map_err(|error| anyhow!("the work of a week is {error:?}"))
    };
    let mut changes = Changes::default();
    for week in &new.weeks {
        let is_same = old.settings == new.settings && old.weeks.contains(week);
        for kind in [WorkKind::Practice, WorkKind::Test] {
            let before = match ids.remove(&(week.id, kind)) {
                Some(_) if is_same => continue,
                Some(id) => Some((id, load(id)?)),
                None => None,
            };
            let mut after = before.as_ref().map_or_else(
                || Homework::for_week(week.id, kind, dates.now),
                |(_, homework)| homework.clone(),
            );
            if let Err(error) = after.follow_week(week, &new.settings, dates.now) {
                return Ok(Err(error));
            }
            match before {
                Some((id, before)) => changes.edited.push((id, before, after)),
                None => changes.new.push(after),
            }
        }
    }
    for id in ids.into_values() {
        let before = load(id)?;
        let mut after = before.clone();
        after.leave_plan();
        changes.edited.push((id, before, after));
    }
    Ok(Ok(changes))
}

/// The work of `class` that is in its plan, by its week and its kind.
fn work_of_weeks(
    transaction: &mut dyn Transaction,
    class: HolderId,
) -> Result<BTreeMap<(u32, WorkKind), HomeworkId>> {
    let [rows] = transaction.read_each([Query(
        "SELECT week, is_test, number FROM assignments JOIN work ON id = assignments.work
         WHERE assignments.class = $1 AND week IS NOT NULL",
        values![class],
    )])?;
    let mut ids = BTreeMap::new();
    for mut row in rows {
        let key = (row.take()?, kind_of_homework(row.take()?));
        ids.insert(key, HomeworkId::new(class, row.take()?));
    }
    Ok(ids)
}
