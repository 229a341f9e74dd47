//! Homework as rows: adding it, `loading` what its requests need, and `saving` what they have changed.

mod loading;
pub mod open_tests;
mod saving;

use anyhow::{Context, Result};
use loading::{load, queries};

use super::rows::HOMEWORK;
use super::{Dates, Loaded, add_holder, note_use};
use crate::drill::Activity;
use crate::homework::{Access, Homework, MAX_IN_CLASS, Needs, REVIEW_NUMBER};
use crate::rules::Setting;
use crate::school::Date;
use crate::store::sql::{Query, Transaction, values};
use crate::store::{Engine, HolderId, HomeworkId, keys, tables};
use crate::token::Token;

pub use saving::{change_homework, save, save_assignment};

/// The settings that have a column each, in the order of those columns.
const COLUMN_SETTINGS: [Setting; 6] = [
    Setting::Spell,
    Setting::Speech,
    Setting::Accents,
    Setting::Capitals,
    Setting::Misses,
    Setting::Lock,
];

/// What a word can be for, in the order of their numbers in the database.
const ACTIVITIES: [Activity; 4] = [
    Activity::Asked,
    Activity::Look,
    Activity::Write,
    Activity::Game,
];

/// All of the homework `id` as it is at `dates`, without the boards in play.
pub fn load_homework(engine: &mut dyn Engine, id: HomeworkId, dates: Dates) -> Result<Loaded> {
    engine.in_transaction(|transaction| load_whole(transaction, id, false, dates.cutoff))
}

/// All of the homework `id`, perhaps `with_boards`. It has expired if its last use was at or before the `cutoff`.
pub fn load_whole(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    with_boards: bool,
    cutoff: Date,
) -> Result<Loaded> {
    let needs = Needs {
        everyone: true,
        ..Needs::default()
    };
    load_needed(transaction, id, &needs, with_boards, cutoff)
}

/// The homework `id` with only the pupil who has `token`.
pub fn load_for(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    token: Token,
    cutoff: Date,
) -> Result<Loaded> {
    let needs = Needs {
        tokens: vec![token],
        ..Needs::default()
    };
    load_needed(transaction, id, &needs, true, cutoff)
}

/// What is needed of the homework `id`, in one round trip of its own.
fn load_needed(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    needs: &Needs,
    with_boards: bool,
    cutoff: Date,
) -> Result<Loaded> {
    let results = transaction.read(queries(id, needs, with_boards))?;
    load(&mut results.into_iter(), needs, cutoff)
}

/// Adds `homework` as a `class` of its own, with this `last_use`.
pub fn add_homework(
    transaction: &mut dyn Transaction,
    class: HolderId,
    homework: &Homework,
    last_use: Date,
) -> Result<HomeworkId> {
    let id = HomeworkId::new(class, 1);
    add_holder(transaction, class, true, last_use)?;
    transaction.write(Query(
        "INSERT INTO classes (id, has_room, last_work) VALUES ($1, false, 1)",
        values![class],
    ))?;
    save(transaction, id, None, homework)?;
    Ok(id)
}

/// Adds new `homework` at `date` to an open `class` that has a room, and tells it of that class. Returns
/// `None` if the class has as much as it may.
pub fn add_to_class(
    transaction: &mut dyn Transaction,
    class: HolderId,
    homework: &mut Homework,
    date: Date,
) -> Result<Option<HomeworkId>> {
    // A first revision tells its room that it is a teacher's work.
    let [mut rows] = transaction.read_each([Query(
        "UPDATE classes SET last_work = last_work + CASE WHEN last_work + 1 = $4 THEN 2 ELSE 1 END,
             revision = CASE WHEN revision = 0 THEN 1 ELSE revision END
         WHERE id = $1 AND has_room AND (SELECT count(*) FROM work WHERE class = $1 AND kind = $2) < $3
         RETURNING last_work, last_pupil, bytes, needs_cards",
        values![class, HOMEWORK, MAX_IN_CLASS, REVIEW_NUMBER],
    )])?;
    let Some(mut row) = rows.pop() else {
        return Ok(None);
    };
    let id = HomeworkId::new(class, row.take()?);
    homework.last_pupil = row.take()?;
    homework.bytes += row.take::<u64>()?;
    homework.needs_cards = row.take()?;
    homework.is_in_class = true;
    note_use(transaction, class, homework.last_use(date))?;
    save(transaction, id, None, homework)?;
    Ok(Some(id))
}

/// The teacher's token for the homework with this `id`, if there is any such. If it has none, it gets the
/// `spare`.
pub fn teachers_token(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    spare: Token,
) -> Result<Option<Token>> {
    super::lock(transaction, [id.class])?;
    let [mut rows] = transaction.read_each([Query(
        "SELECT (SELECT min(key) FROM keys WHERE holder = class AND keys.work = number AND role = $2)
         FROM work WHERE id = $1",
        values![id.row(), keys::TEACHER],
    )])?;
    let Some(mut row) = rows.pop() else {
        return Ok(None);
    };
    if let Some(key) = row.take::<Option<String>>()? {
        return Ok(Some(
            Token::parse(&key).context("homework has a bad token")?,
        ));
    }
    transaction.put(
        &tables::KEYS,
        vec![saving::token_row(id, spare, Access::Teacher)],
    )?;
    Ok(Some(spare))
}
