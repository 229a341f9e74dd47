//! The rows that lessons and homework have in common, both ways.

use std::hash::Hasher;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use siphasher::sip::SipHasher13;

use crate::school::{
    Aids, Attempt, Date, Item, NO_GROUP, Name, PupilNumber, Team, TeamRound, Totals, WordTotals,
    WorkKind,
};
use crate::store::sql::{Query, Row, Value, values};
use crate::store::{HolderId, HomeworkId};

/// The kinds of work.
pub const LESSON: &str = "lesson";
pub const HOMEWORK: &str = "homework";
pub const REVIEW: &str = "review";

/// Starts a statement whose rows [`read_attempt`] takes.
macro_rules! select_attempts {
    () => {
        "SELECT pupil, item, deal, date, typed, is_right, is_solved, misses, points, team, was_shown, is_on_paper FROM attempts "
    };
}
pub(super) use select_attempts;

/// The expression for the group of the pupil in a statement's table `pupils`, in the homework with the id
/// `$work`. One who has begun a list keeps it, there and in the rest of its week.
macro_rules! group_in {
    ($work:literal) => {
        concat!(
            "coalesce((SELECT list FROM drills AS own WHERE own.work = ", $work, " AND own.pupil = pupils.id),
                 (SELECT max(list) FROM assignments AS this JOIN assignments AS twin USING (class, week)
                      JOIN drills AS own ON own.work = twin.work AND own.pupil = pupils.id
                  WHERE this.work = ", $work, "),
                 pupils.group_number)"
        )
    };
}
pub(super) use group_in;

/// The id of the work of this `kind` and `number` in `class`.
pub fn work_id(class: HolderId, kind: &str, number: u32) -> u64 {
    id_of(class, kind, number.into())
}

impl HomeworkId {
    /// The kind of its row.
    pub(super) fn kind(self) -> &'static str {
        if self.is_review { REVIEW } else { HOMEWORK }
    }

    /// The id of its row.
    pub(super) fn row(self) -> u64 {
        work_id(self.class, self.kind(), self.number)
    }
}

/// The id of the pupil who joined `class` under this `number`.
pub fn pupil_id(class: HolderId, number: PupilNumber) -> u64 {
    id_of(class, "pupil", number)
}

/// An id that any node can work out. So a room never waits for one, and saving a round twice is harmless.
/// Stored rows rest on this hash, and it must never change.
fn id_of(class: HolderId, kind: &str, number: u64) -> u64 {
    let mut hasher = SipHasher13::new_with_keys(class, number);
    hasher.write(kind.as_bytes());
    hasher.finish() >> 1
}

/// The row of a guest.
pub fn guest_row(class: HolderId, number: PupilNumber, name: Option<&Name>) -> Vec<Value> {
    row_off_roster(class, number, false, None, name)
}

/// The row of a pupil who has been erased, and whose marks may have been `merged` into another's.
pub fn erased_row(class: HolderId, number: PupilNumber, merged: Option<PupilNumber>) -> Vec<Value> {
    row_off_roster(class, number, true, merged, None)
}

/// The row of a pupil who is no child of the roster.
fn row_off_roster(
    class: HolderId,
    number: PupilNumber,
    is_erased: bool,
    merged: Option<PupilNumber>,
    name: Option<&Name>,
) -> Vec<Value> {
    values![
        pupil_id(class, number),
        class,
        number,
        Value::Null,
        is_erased,
        merged,
        NO_GROUP,
        Date::default(),
        Value::Null,
        Value::Null,
        name.map(Name::as_str)
    ]
}

/// The row that has a `pupil` take part in `work`, with what they have `carried` in it.
pub fn participant_row(work: u64, pupil: u64, carried: Totals) -> Vec<Value> {
    values![
        work,
        pupil,
        carried.played,
        carried.solved,
        carried.misses,
        carried.score
    ]
}

/// The row of `item`, which has this `position` in `work`.
pub fn item_row(work: u64, item: &Item, position: u32, is_removed: bool) -> Vec<Value> {
    let teams = item.teams.as_ref();
    values![
        work,
        item.id,
        position,
        is_removed,
        item.number,
        item.group,
        &*item.answer,
        &*item.clue,
        item.accepted.join("\n"),
        item.is_spelt,
        item.spelling
            .as_ref()
            .and_then(|spelling| serde_json::to_string(spelling).ok()),
        item.carried.played,
        item.carried.solved,
        item.carried.misses,
        item.carried.missed,
        teams.map(|round| round.deal),
        teams.map(|round| round.match_number),
    ]
}

/// The statement whose rows [`read_item`] takes: the items of `work`, in order.
pub fn items_of(work: u64) -> Query {
    Query(
        "SELECT is_removed, id, number, group_number, answer, clue, accepted, is_spelt, spelling,
             carried_played, carried_solved, carried_misses, carried_missed, team_deal, team_match
         FROM items WHERE work = $1 ORDER BY position",
        values![work],
    )
}

/// Whether the item in `row` has been removed, and the item, with no scores for its teams.
pub fn read_item(mut row: Row) -> Result<(bool, Item)> {
    let is_removed = row.take()?;
    let item = Item {
        id: row.take()?,
        number: row.take()?,
        group: row.take()?,
        answer: row.take()?,
        clue: row.take()?,
        accepted: row.take::<String>()?.lines().map(String::from).collect(),
        is_spelt: row.take()?,
        spelling: take_json(&mut row)?,
        carried: WordTotals {
            played: row.take()?,
            solved: row.take()?,
            misses: row.take()?,
            missed: row.take()?,
        },
        teams: Option::zip(row.take()?, row.take()?).map(|(deal, match_number)| {
            Box::new(TeamRound {
                deal,
                match_number,
                ..TeamRound::default()
            })
        }),
    };
    Ok((is_removed, item))
}

/// The row of an `attempt` at `work`, by the pupil with the id `pupil`.
pub fn attempt_row(work: u64, pupil: u64, attempt: &Attempt) -> Vec<Value> {
    values![
        work,
        pupil,
        attempt.item,
        attempt.deal,
        attempt.date,
        &*attempt.typed,
        attempt.is_right,
        attempt.is_solved,
        attempt.misses,
        attempt.points,
        attempt.team.map(Team::number),
        attempt.was_shown,
        attempt.is_on_paper,
    ]
}

/// The attempt in `row`. Its `pupil` is an id, for the caller to turn into a number.
pub fn read_attempt(mut row: Row) -> Result<Attempt> {
    Ok(Attempt {
        pupil: row.take()?,
        item: row.take()?,
        deal: row.take()?,
        date: row.take()?,
        typed: row.take()?,
        is_right: row.take()?,
        is_solved: row.take()?,
        misses: row.take()?,
        points: row.take()?,
        team: row.take::<Option<u32>>()?.map(team_numbered).transpose()?,
        was_shown: row.take()?,
        is_on_paper: row.take()?,
    })
}

/// The value whose JSON is next in `row`, unless that is null.
pub fn take_json<T: DeserializeOwned>(row: &mut Row) -> Result<Option<T>> {
    let json = row.take::<Option<String>>()?;
    Ok(json.map(|text| serde_json::from_str(&text)).transpose()?)
}

/// The most words for a pupil, from the two values that are next in `row`: their aids, and what their drill has. That
/// is 0 for no limit, and null if they have no drill.
pub fn take_max_words(row: &mut Row) -> Result<Option<u32>> {
    let aids: Aids = take_json(row)?.unwrap_or_default();
    Ok(row
        .take::<Option<u32>>()?
        .or(aids.max_words())
        .filter(|&max| max > 0))
}

/// The kind of homework that `is_test` or is not.
pub fn kind_of_homework(is_test: bool) -> WorkKind {
    if is_test {
        WorkKind::Test
    } else {
        WorkKind::Practice
    }
}

/// The team with this `number`.
pub fn team_numbered(number: u32) -> Result<Team> {
    Team::try_from(u8::try_from(number)?).map_err(|cause| anyhow!(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_stay_as_they_were_stored() {
        assert_eq!(
            [pupil_id(7, 2), work_id(7, LESSON, 2)],
            [8_492_549_081_302_208_654, 8_855_334_296_774_524_390]
        );
    }
}
