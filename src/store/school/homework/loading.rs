//! Reads homework from its rows.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::{ACTIVITIES, COLUMN_SETTINGS};
use crate::code::RoomCode;
use crate::drill::Drill;
use crate::game::{Board, Capitals};
use crate::homework::{Access, Assignment, Homework, Needs, Pupil, Standing, Status, Timing};
use crate::school::{Date, Name, PupilNumber, WorkKind};
use crate::store::school::rows::{self, group_in, select_attempts};
use crate::store::school::{LoadError, Loaded, recordings};
use crate::store::sql::{Query, Row, Value, values};
use crate::store::{HomeworkId, keys};
use crate::stored;
use crate::token::Token;

/// Starts a statement whose rows [`read_pupil`] takes, for the work `$1`. It has the boards if `$2` is true.
macro_rules! select_pupils {
    () => {
        concat!(
            "SELECT id, name, number, child IS NOT NULL,
                 child IS NOT NULL AND EXISTS (SELECT 1 FROM keys WHERE keys.pupil = id AND role = 'card'), ",
            group_in!("$1"),
            ", joined, aids, most_words, step, is_kicked, has_sat, started, last_work, finished, deals, is_overtaken, was_shown,
                 has_studied, activity, version, item, CASE WHEN $2 THEN board END
             FROM pupils LEFT JOIN drills ON pupil = id AND work = $1 WHERE "
        )
    };
}

/// Starts a statement whose rows [`read_token`] takes.
macro_rules! select_tokens {
    () => {
        "SELECT key, role, pupil, removal FROM keys WHERE is_token AND "
    };
}

/// The statements whose rows [`load`] takes, for what is needed of the homework `id`, perhaps `with_boards`.
pub fn queries(id: HomeworkId, needs: &Needs, with_boards: bool) -> Vec<Query> {
    let work = id.row();
    let tokens = || Value::list(needs.tokens.iter().map(Token::to_string));
    let mut queries = vec![
        Query(
            "SELECT used_at, last_pupil, classes.bytes, has_room, needs_cards, code,
                 date, opens, due, has_own_due, ended, is_test, kind = $2, week, is_read_out, has_learning, copies,
                 title, last_item, last_number, auto_capitals, spell, speech, accents, capitals, misses, lock
             FROM work JOIN assignments ON assignments.work = work.id
                 JOIN classes ON classes.id = work.class JOIN holders ON holders.id = work.class
             WHERE work.id = $1",
            values![work, rows::REVIEW],
        ),
        rows::items_of(work),
        recordings::items_of(id.class, work),
    ];
    queries.extend(if needs.everyone {
        [
            Query(
                concat!(
                    select_pupils!(),
                    "id IN (SELECT pupil FROM drills WHERE work = $1
                            UNION SELECT pupil FROM keys WHERE holder = $3 AND role = 'card')"
                ),
                values![work, with_boards, id.class],
            ),
            Query(
                concat!(select_attempts!(), "WHERE work = $1"),
                values![work],
            ),
            Query(
                concat!(
                    select_tokens!(),
                    "holder = $1 AND (work = $2 OR role = 'card')"
                ),
                values![id.class, id.number],
            ),
        ]
    } else {
        [
            Query(
                concat!(
                    select_pupils!(),
                    "id IN (SELECT pupil FROM keys WHERE key = ANY ($3))"
                ),
                values![work, with_boards, tokens()],
            ),
            Query(
                concat!(
                    select_attempts!(),
                    "WHERE work = $1 AND pupil IN (SELECT pupil FROM keys WHERE key = ANY ($2))"
                ),
                values![work, tokens()],
            ),
            // The sum keeps the planner from reading all the keys of the class.
            Query(
                concat!(
                    select_tokens!(),
                    "key = ANY ($3) AND holder + 0 = $1 AND (work = $2 OR role = 'card')"
                ),
                values![id.class, id.number, tokens()],
            ),
        ]
    });
    queries.extend(needs.standing.then(|| {
        Query(
            "SELECT number, name IS NOT NULL, last_work IS NOT NULL FROM drills JOIN pupils ON id = pupil
             WHERE work = $1 AND child IS NULL",
            values![work],
        )
    }));
    queries
}

/// The homework in the next `results`, which are those of [`queries`] for the same `needs`. It has expired
/// if its last use was at or before the `cutoff`.
pub fn load(
    results: &mut impl Iterator<Item = Vec<Row>>,
    needs: &Needs,
    cutoff: Date,
) -> Result<Loaded> {
    let [mut heading, items, recorded, pupils, attempts, tokens] =
        [(); 6].map(|()| results.next().unwrap_or_default());
    let standing = needs.standing.then(|| results.next()).flatten();
    let Some(mut heading) = heading.pop() else {
        return Ok(Err(LoadError::Gone));
    };
    if let Err(error) = LoadError::check(heading.take()?, cutoff) {
        return Ok(Err(error));
    }
    let mut homework = Homework {
        last_pupil: heading.take()?,
        bytes: heading.take()?,
        is_in_class: heading.take()?,
        needs_cards: heading.take()?,
        recorded: recorded
            .into_iter()
            .map(|mut row| row.take())
            .collect::<Result<_>>()?,
        ..Homework::new(read_assignment(heading, items)?)
    };

    let mut by_id = HashMap::new();
    for mut row in pupils {
        let id: u64 = row.take()?;
        let Some(pupil) = read_pupil(row)? else {
            return Ok(Err(LoadError::TooNew));
        };
        by_id.insert(id, pupil);
    }
    for row in attempts {
        let mut attempt = rows::read_attempt(row)?;
        if let Some(Pupil { drill, .. }) = by_id.get_mut(&attempt.pupil) {
            attempt.pupil = drill.pupil;
            drill.attempts.push(attempt);
        }
    }
    for row in tokens {
        homework
            .tokens
            .extend(read_token(row, |id| Some(by_id.get(&id)?.drill.pupil))?);
    }
    for mut pupil in by_id.into_values() {
        pupil
            .drill
            .attempts
            .sort_by_key(|attempt| (attempt.item, attempt.deal));
        homework.pupils.insert(pupil.drill.pupil, pupil.into());
    }
    for mut row in standing.unwrap_or_default() {
        homework
            .standing
            .insert(row.take()?, Standing::of(row.take()?, row.take()?));
    }
    Ok(Ok(homework))
}

/// The assignment in the rest of `row`, with these `items`.
fn read_assignment(mut row: Row, items: Vec<Row>) -> Result<Assignment> {
    let code = RoomCode::parse(&row.take::<String>()?).context("homework has a bad code")?;
    let timing = Timing {
        set: row.take()?,
        opens: row.take()?,
        due: row.take()?,
        has_own_due: row.take()?,
        ended: row.take()?,
    };
    let mut assignment = Assignment::new(code, timing.set);
    assignment.timing = timing;
    assignment.kind = rows::kind_of_homework(row.take()?);
    if row.take()? {
        assignment.kind = WorkKind::Review;
    }
    assignment.week = row.take()?;
    assignment.is_read_out = row.take()?;
    assignment.has_learning = row.take()?;
    assignment.copies = row.take()?;
    assignment.settings.title = row.take::<Option<String>>()?.map(Into::into);
    assignment.last_item = row.take()?;
    assignment.last_number = row.take()?;
    assignment.auto_capitals = match row.take()? {
        None => Capitals::Auto,
        Some(true) => Capitals::On,
        Some(false) => Capitals::Off,
    };
    for setting in COLUMN_SETTINGS {
        let is_set = assignment.settings.set(setting, &row.take::<String>()?);
        is_set.context("homework has a bad setting")?;
    }
    for row in items {
        match rows::read_item(row)? {
            (true, item) => assignment.removed.push(item),
            (false, item) => assignment.items.push(item),
        }
    }
    Ok(assignment)
}

/// The pupil in the rest of `row`, with no attempts yet, unless their board is too new to be read.
fn read_pupil(mut row: Row) -> Result<Option<Pupil>> {
    let mut pupil = Pupil {
        name: row.take::<Option<String>>()?.map(Name::unchecked),
        drill: Drill {
            pupil: row.take()?,
            ..Drill::default()
        },
        status: match (row.take()?, row.take()?) {
            (_, true) => Status::OnRoster,
            (true, false) => Status::Left,
            (false, false) => Status::Guest,
        },
        group: row.take()?,
        joined: row.take()?,
        max_words: rows::take_max_words(&mut row)?,
        is_kicked: false,
        has_sat: false,
    };
    // A child on the roster has no drill until their first word.
    let Some(step) = row.take::<Option<u64>>()? else {
        pupil.drill.step.advance();
        return Ok(Some(pupil));
    };
    pupil.drill.step = step.into();
    pupil.is_kicked = row.take()?;
    pupil.has_sat = row.take()?;
    pupil.drill.started = row.take()?;
    pupil.drill.last_work = row.take()?;
    pupil.drill.finished = row.take()?;
    pupil.drill.deals = row.take()?;
    pupil.drill.is_overtaken = row.take()?;
    pupil.drill.was_shown = row.take()?;
    pupil.drill.has_studied = row.take()?;
    let activity = ACTIVITIES.get(row.take::<u32>()? as usize);
    let version: u32 = row.take()?;
    if let Some((item, board)) = Option::zip(row.take()?, row.take::<Option<Vec<u8>>>()?) {
        if version > stored::VERSION {
            return Ok(None);
        }
        // A board has no mark, so one that is damaged is only dealt again.
        pupil.drill.word = stored::decode::<Board>(&board)
            .ok()
            .map(|board| (item, board.into()));
    }
    if pupil.drill.word.is_some() {
        pupil.drill.activity = *activity.context("a drill has a bad activity")?;
    }
    Ok(Some(pupil))
}

/// The token in `row`, and what it gives, if anything. `number_of` gives the number for a pupil's id.
fn read_token(
    mut row: Row,
    number_of: impl Fn(u64) -> Option<PupilNumber>,
) -> Result<Option<(Token, Access)>> {
    let token = Token::parse(&row.take::<String>()?);
    let role = row.take::<Option<String>>()?;
    let number = row.take::<Option<u64>>()?.and_then(number_of);
    let access = match (role.as_deref(), row.take::<Option<String>>()?) {
        (_, Some(removal)) => Some(Access::Removed(keys::removal_named(&removal), number)),
        (Some(keys::TEACHER), None) => Some(Access::Teacher),
        (_, None) => number.map(Access::Pupil),
    };
    Ok(token.zip(access))
}
