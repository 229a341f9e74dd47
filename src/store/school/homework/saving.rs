//! Writes the rows of homework that differ from those that were loaded.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::{ACTIVITIES, COLUMN_SETTINGS, loading, open_tests};
use crate::game::Capitals;
use crate::homework::{Access, Assignment, Homework, Needs, Pupil, Status};
use crate::school::{Item, NO_GROUP, PupilNumber, Totals};
use crate::store::school::rows::{self, pupil_id};
use crate::store::school::{Dates, Loaded, lock, note_use, review_listings};
use crate::store::sql::{Query, Transaction, Value, values};
use crate::store::{Engine, HomeworkId, keys, tables};
use crate::stored;
use crate::token::Token;

/// Loads what is `needed` of each homework, passes it to `change`, and commits what differs
/// afterwards. No two may be of one class. Nobody else changes those classes meanwhile.
pub fn change_homework(
    engine: &mut dyn Engine,
    needed: &BTreeMap<HomeworkId, Needs>,
    dates: Dates,
    change: impl FnOnce(&mut BTreeMap<HomeworkId, Loaded>),
) -> Result<()> {
    engine.in_transaction(|transaction| {
        lock(transaction, needed.keys().map(|id| id.class))?;
        let mut queries = Vec::new();
        for (&id, needs) in needed {
            queries.push(open_tests::query(id.class, dates.now));
            queries.extend(loading::queries(id, needs, true));
        }
        let mut results = transaction.read(queries)?.into_iter();
        let mut before = BTreeMap::new();
        for (&id, needs) in needed {
            let tests = open_tests::read(results.next().unwrap_or_default())?;
            let mut loaded = loading::load(&mut results, needs, dates.cutoff)?;
            if let Ok(homework) = &mut loaded
                && !homework.assignment.is_test()
            {
                homework.open_tests = tests;
            }
            before.insert(id, loaded);
        }
        let mut after = before.clone();
        change(&mut after);
        for (&id, after) in &after {
            if let (Some(Ok(before)), Ok(after)) = (before.get(&id), after) {
                note_use(transaction, id.class, after.last_use(dates.now))?;
                save(transaction, id, Some(before), after)?;
            }
        }
        Ok(())
    })
}

/// Saves the homework `id`, which is new or was as it is in `before`.
pub fn save(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    before: Option<&Homework>,
    after: &Homework,
) -> Result<()> {
    if after.is_closed && !after.is_in_class {
        return keys::end(transaction, id.class);
    }
    if before.is_none_or(|old| (old.last_pupil, old.bytes) != (after.last_pupil, after.bytes)) {
        transaction.write(Query(
            "UPDATE classes SET last_pupil = $2, bytes = $3 WHERE id = $1",
            values![id.class, after.last_pupil, after.bytes],
        ))?;
    }
    if !after.deleted.is_empty() {
        delete_pupils(transaction, id, after)?;
    }
    outdate_reviews(transaction, id, before, after)?;
    if after.is_closed {
        let keys = "DELETE FROM keys WHERE holder = $1 AND work = $2";
        transaction.write(Query(keys, values![id.class, id.number]))?;
        return transaction.write(Query("DELETE FROM work WHERE id = $1", values![id.row()]));
    }
    let old_assignment = before.map(|old| &*old.assignment);
    if old_assignment != Some(&after.assignment) {
        save_assignment(transaction, id, &after.assignment)?;
        save_items(transaction, id.row(), old_assignment, &after.assignment)?;
        if let Some(old) = old_assignment.filter(|old| old.week.is_some() && !old.is_test()) {
            pass_on_accepted(transaction, id, old, &after.assignment)?;
        }
    }
    save_pupils(transaction, id, before, after)?;
    save_tokens(transaction, id, before, after)
}

/// Deletes the listings of the reviews that may differ, now that the homework `id` is no longer as
/// it was `before`.
fn outdate_reviews(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    before: Option<&Homework>,
    after: &Homework,
) -> Result<()> {
    let Some(before) = before else {
        return Ok(());
    };
    let assignment = &after.assignment;
    if !id.is_review && (after.is_closed || before.assignment != *assignment) {
        return review_listings::outdate_classes(transaction, [id.class]);
    }
    let counts =
        |pupil: &Pupil| !assignment.is_test() || assignment.timing.ended.is_some() || pupil.has_sat;
    for (&number, pupil) in after
        .pupils
        .iter()
        .filter(|(_, pupil)| pupil.status != Status::Guest && counts(pupil))
    {
        let old = before
            .pupils
            .get(&number)
            .map_or(&[][..], |pupil| &pupil.drill.attempts);
        let pupil_id = pupil_id(id.class, number);
        match pupil.drill.attempts.strip_prefix(old) {
            Some([]) => {}
            Some([attempt]) if !id.is_review => {
                if let Some(item) = assignment.item(attempt.item).filter(|_| !attempt.is_right) {
                    review_listings::note_miss(transaction, pupil_id, &item.answer)?;
                }
            }
            _ => review_listings::outdate(transaction, pupil_id)?,
        }
    }
    Ok(())
}

/// Deletes the part that its deleted pupils had in `homework`, and the guests who had a part in nothing else.
fn delete_pupils(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    homework: &Homework,
) -> Result<()> {
    let ids = || {
        Value::list(
            homework
                .deleted
                .iter()
                .map(|&number| pupil_id(id.class, number)),
        )
    };
    transaction.write(Query(
        "DELETE FROM participants WHERE work = $1 AND pupil = ANY ($2)",
        values![id.row(), ids()],
    ))?;
    transaction.write(Query(
        "DELETE FROM keys WHERE work = $1 AND pupil = ANY ($2)",
        values![id.number, ids()],
    ))?;
    transaction.write(Query(
        "DELETE FROM pupils WHERE id = ANY ($1) AND child IS NULL
             AND NOT EXISTS (SELECT 1 FROM participants WHERE pupil = pupils.id)",
        values![ids()],
    ))
}

/// Saves the code, the dates and the settings of `assignment`.
pub fn save_assignment(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    assignment: &Assignment,
) -> Result<()> {
    let work = id.row();
    let class = id.class;
    let code = &*assignment.code.to_string();
    let title = assignment.settings.title.as_deref();
    transaction.put(
        &tables::WORK,
        vec![values![
            work,
            class,
            id.kind(),
            id.number,
            assignment.timing.set,
            title
        ]],
    )?;
    let settled = Some(assignment.auto_capitals).filter(|capitals| *capitals != Capitals::Auto);
    let mut row = values![
        work,
        class,
        code,
        assignment.is_test(),
        assignment.week,
        assignment.timing.opens,
        assignment.timing.due,
        assignment.timing.has_own_due,
        assignment.timing.ended,
        assignment.is_read_out,
        assignment.has_learning,
        assignment.copies,
        assignment.last_item,
        assignment.last_number,
        settled.map(|capitals| capitals == Capitals::On),
    ];
    row.extend(COLUMN_SETTINGS.map(|setting| assignment.settings.value(setting).into()));
    transaction.put(&tables::ASSIGNMENTS, vec![row])?;
    if id.is_review {
        // No code leads to it.
        return Ok(());
    }
    transaction.put(
        &tables::KEYS,
        vec![values![
            code,
            false,
            class,
            keys::CODE,
            Value::Null,
            id.number,
            Value::Null
        ]],
    )
}

/// Each item of `assignment`, with its position and whether it has been removed.
fn placed_items(assignment: &Assignment) -> impl Iterator<Item = (&Item, u32, bool)> {
    let lists = [(&assignment.items, false), (&assignment.removed, true)];
    lists.into_iter().flat_map(|(items, is_removed)| {
        items
            .iter()
            .zip(0..)
            .map(move |(item, position)| (item, position, is_removed))
    })
}

/// Saves the items of `work` that differ, and deletes those that have gone, with their attempts.
fn save_items(
    transaction: &mut dyn Transaction,
    work: u64,
    before: Option<&Assignment>,
    after: &Assignment,
) -> Result<()> {
    let old = before.into_iter().flat_map(placed_items);
    let mut old = HashMap::<_, _>::from_iter(old.map(|placed| (placed.0.id, placed)));
    let changed = placed_items(after).filter(|placed| old.remove(&placed.0.id) != Some(*placed));
    let changed = changed
        .map(|(item, position, is_removed)| rows::item_row(work, item, position, is_removed));
    transaction.put(&tables::ITEMS, changed.collect())?;
    if old.is_empty() {
        return Ok(());
    }
    let gone = Value::list(old.into_keys());
    transaction.write(Query(
        "DELETE FROM items WHERE work = $1 AND id = ANY ($2)",
        values![work, gone],
    ))
}

/// Copies the accepted spellings of a week's practice `id` to its test, unless anybody has begun
/// that test.
fn pass_on_accepted(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    before: &Assignment,
    after: &Assignment,
) -> Result<()> {
    let has_changed = |item: &&Item| {
        before
            .items
            .iter()
            .any(|old| old.id == item.id && old.accepted != item.accepted)
    };
    for item in after.items.iter().filter(has_changed) {
        transaction.write(Query(
            "UPDATE items SET accepted = $5 WHERE group_number = $3 AND answer = $4 AND work IN
                 (SELECT work FROM assignments WHERE class = $1 AND week = $2 AND is_test
                      AND NOT EXISTS (SELECT 1 FROM attempts WHERE attempts.work = assignments.work))",
            values![id.class, after.week, item.group, &*item.answer, item.accepted.join("\n")],
        ))?;
    }
    Ok(())
}

/// Saves the pupils, their drills and their attempts, where those differ.
fn save_pupils(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    before: Option<&Homework>,
    after: &Homework,
) -> Result<()> {
    let work = id.row();
    let class = id.class;
    let [mut pupils, mut participants, mut drills, mut attempts] = [(); 4].map(|()| Vec::new());
    for (&number, pupil) in &after.pupils {
        let old = before.and_then(|old| old.pupils.get(&number));
        let old = old.filter(|_| !after.deleted.contains(&number));
        let id = pupil_id(class, number);
        if old.is_none_or(|old| old.name != pupil.name) {
            pupils.push(rows::guest_row(class, number, pupil.name.as_ref()));
        }
        if old.is_none_or(|old| !is_same_place(old, pupil)) {
            if old.is_none_or(|old| !old.drill.has_begun()) {
                participants.push(rows::participant_row(work, id, Totals::default()));
            }
            drills.push(drill_row(work, id, pupil, &after.assignment));
        }
        let mut saved = old.map_or(&[][..], |old| &old.drill.attempts);
        // Only marks from paper are ever taken back.
        if saved.iter().any(|attempt| attempt.is_on_paper) && saved != pupil.drill.attempts {
            transaction.write(Query(
                "DELETE FROM attempts WHERE work = $1 AND pupil = $2",
                values![work, id],
            ))?;
            saved = &[];
        }
        for (index, attempt) in pupil.drill.attempts.iter().enumerate() {
            if saved.get(index) != Some(attempt) {
                attempts.push(rows::attempt_row(work, id, attempt));
            }
        }
    }
    transaction.put(&tables::PUPILS, pupils)?;
    transaction.put(&tables::PARTICIPANTS, participants)?;
    transaction.put(&tables::DRILLS, drills)?;
    transaction.put(&tables::ATTEMPTS, attempts)
}

/// Whether a pupil's drill has the same row as it had. A board that has changed is in a new allocation.
fn is_same_place(old: &Pupil, new: &Pupil) -> bool {
    let place = |pupil: &Pupil| {
        let drill = &pupil.drill;
        let flags = [
            drill.is_overtaken,
            drill.was_shown,
            pupil.is_kicked,
            pupil.has_sat,
        ];
        let board = drill.board().map(Arc::as_ptr);
        (
            drill.step.number(),
            drill.last_work,
            drill.finished,
            drill.deals,
            flags,
            board,
        )
    };
    place(old) == place(new)
}

/// The row of the drill in `work` of a `pupil` who has this `id`, and this `assignment`.
fn drill_row(work: u64, id: u64, pupil: &Pupil, assignment: &Assignment) -> Vec<Value> {
    let drill = &pupil.drill;
    let list = assignment.list(pupil.group).list;
    let word = drill.word.as_ref();
    values![
        work,
        id,
        drill.step.number(),
        drill.started,
        drill.last_work,
        drill.deals,
        drill.is_overtaken,
        pupil.is_kicked,
        (drill.has_begun() && list != NO_GROUP).then_some(list),
        drill.finished,
        drill.was_shown,
        pupil.has_sat,
        drill.has_studied,
        ACTIVITIES
            .iter()
            .position(|&activity| activity == drill.activity)
            .map(|index| index as u64),
        pupil.max_words.unwrap_or(0),
        word.map(|(item, _)| *item),
        stored::VERSION,
        word.map(|(_, board)| stored::encode(board)),
    ]
}

/// Saves the tokens that differ, and deletes those that have gone.
fn save_tokens(
    transaction: &mut dyn Transaction,
    id: HomeworkId,
    before: Option<&Homework>,
    after: &Homework,
) -> Result<()> {
    let is_unchanged = |token: &Token| {
        let access = after.tokens.get(token);
        // A pupil's tokens have gone with their row, even if they have been taken in again.
        let has_gone =
            matches!(access, Some(Access::Pupil(number)) if after.deleted.contains(number));
        !has_gone && before.and_then(|old| old.tokens.get(token)) == access
    };
    let old = before.iter().flat_map(|old| old.tokens.keys());
    let stale: Vec<_> = old
        .filter(|token| !is_unchanged(token))
        .map(Token::to_string)
        .collect();
    if !stale.is_empty() {
        transaction.write(Query(
            "DELETE FROM keys WHERE key = ANY ($1)",
            values![Value::list(stale)],
        ))?;
    }
    let fresh = after
        .tokens
        .iter()
        .filter(|(token, _)| !is_unchanged(token));
    transaction.put(
        &tables::KEYS,
        fresh
            .map(|(token, access)| token_row(id, *token, *access))
            .collect(),
    )
}

/// The row of a `token` that gives this `access` to the homework `id`.
pub fn token_row(id: HomeworkId, token: Token, access: Access) -> Vec<Value> {
    let (role, number, removal): (_, Option<PupilNumber>, _) = match access {
        Access::Teacher => (keys::TEACHER, None, None),
        Access::Pupil(number) => (keys::PUPIL, Some(number), None),
        Access::Removed(why, number) => (keys::PUPIL, number, Some(keys::name_of(why))),
    };
    values![
        token.to_string(),
        true,
        id.class,
        role,
        number.map(|number| pupil_id(id.class, number)),
        id.number,
        removal
    ]
}
