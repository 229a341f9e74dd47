//! Reads homework from its rows.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::{SETTINGS, work_id};
use crate::drill::Drill;
use crate::game::{Board, Capitals};
use crate::homework::{Access, Assignment, Homework, Needs, Pupil, Standing};
use crate::room::RoomCode;
use crate::school::{Date, Name, PupilNumber};
use crate::store::school::rows::{self, select_attempts};
use crate::store::school::{Loaded, Missing};
use crate::store::sql::{Query, Row, Value, values};
use crate::store::{HolderId, keys};
use crate::stored;
use crate::token::Token;

/// Starts a statement whose rows [`read_pupil`] takes. It has the boards if `$2` is true.
macro_rules! select_pupils {
    () => {
        "SELECT id, name, is_kicked, number, step, started, last_work, deals, is_overtaken, version, item,
             CASE WHEN $2 THEN board END
         FROM drills JOIN pupils ON id = pupil WHERE work = $1"
    };
}

/// Starts a statement whose rows [`read_token`] takes.
macro_rules! select_tokens {
    () => {
        "SELECT key, role, pupil, removal FROM keys WHERE is_token AND "
    };
}

/// The statements whose rows [`load`] takes, for what is needed of `class`, perhaps `with_boards`.
pub fn queries(class: HolderId, needs: &Needs, with_boards: bool) -> Vec<Query> {
    let work = work_id(class);
    let tokens = || Value::list(needs.tokens.iter().map(Token::to_string));
    let mut queries = vec![
        Query(
            "SELECT used_at, last_pupil, classes.bytes, code, date, title, due, last_item, last_number,
                 auto_capitals, spell, speech, accents, capitals, misses, lock
             FROM work JOIN assignments ON assignments.work = work.id
                 JOIN classes ON classes.id = class JOIN holders ON holders.id = class
             WHERE work.id = $1",
            values![work],
        ),
        rows::items_of(work),
    ];
    queries.extend(if needs.everyone {
        [
            Query(select_pupils!(), values![work, with_boards]),
            Query(
                concat!(select_attempts!(), "WHERE work = $1"),
                values![work],
            ),
            Query(concat!(select_tokens!(), "holder = $1"), values![class]),
        ]
    } else {
        [
            Query(
                concat!(
                    select_pupils!(),
                    " AND pupil IN (SELECT pupil FROM keys WHERE key = ANY ($3))"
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
                concat!(select_tokens!(), "key = ANY ($2) AND holder + 0 = $1"),
                values![class, tokens()],
            ),
        ]
    });
    queries.extend(needs.standing.then(|| {
        Query(
            "SELECT number, name IS NOT NULL, last_work IS NOT NULL FROM drills JOIN pupils ON id = pupil
             WHERE work = $1",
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
    let [mut heading, items, pupils, attempts, tokens] =
        [(); 5].map(|()| results.next().unwrap_or_default());
    let standing = needs.standing.then(|| results.next()).flatten();
    let Some(mut heading) = heading.pop() else {
        return Ok(Err(Missing::Gone));
    };
    match heading.take()? {
        Date(keys::ENDED) => return Ok(Err(Missing::Gone)),
        used_at if used_at <= cutoff => return Ok(Err(Missing::Expired)),
        _ => {}
    }
    let mut homework = Homework {
        last_pupil: heading.take()?,
        bytes: heading.take()?,
        ..Homework::new(read_assignment(heading, items)?)
    };

    let mut by_id = HashMap::new();
    for mut row in pupils {
        let id: u64 = row.take()?;
        let Some(pupil) = read_pupil(row)? else {
            return Ok(Err(Missing::TooNew));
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
    let code = RoomCode::read(&row.take::<String>()?).context("homework has a bad code")?;
    let mut assignment = Assignment::new(code, row.take()?);
    assignment.settings.title = row.take::<Option<String>>()?.map(Into::into);
    assignment.due = row.take()?;
    assignment.last_item = row.take()?;
    assignment.last_number = row.take()?;
    assignment.auto_capitals = match row.take()? {
        None => Capitals::Auto,
        Some(true) => Capitals::On,
        Some(false) => Capitals::Off,
    };
    for setting in SETTINGS {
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
        name: row.take::<Option<String>>()?.map(Name::spelled),
        is_kicked: row.take()?,
        drill: Drill {
            pupil: row.take()?,
            step: row.take::<u64>()?.into(),
            started: row.take()?,
            last_work: row.take()?,
            deals: row.take()?,
            is_overtaken: row.take()?,
            ..Drill::default()
        },
    };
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
    Ok(Some(pupil))
}

/// The token in `row`, and what it gives, if anything. `number_of` gives the number for a pupil's id.
fn read_token(
    mut row: Row,
    number_of: impl Fn(u64) -> Option<PupilNumber>,
) -> Result<Option<(Token, Access)>> {
    let token = Token::read(&row.take::<String>()?);
    let role = row.take::<Option<String>>()?;
    let number = row.take::<Option<u64>>()?.and_then(number_of);
    let access = match (role.as_deref(), row.take::<Option<String>>()?) {
        (_, Some(removal)) => Some(Access::Removed(keys::removal_named(&removal), number)),
        (Some(keys::TEACHER), None) => Some(Access::Teacher),
        (_, None) => number.map(Access::Pupil),
    };
    Ok(token.zip(access))
}
