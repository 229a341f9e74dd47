//! Gives a guest's rows to another pupil of their class.

use std::collections::BTreeMap;

use anyhow::Result;

use super::rows::{self, pupil_id, select_attempts};
use crate::school::roster::interleave;
use crate::school::{Attempt, PupilNumber};
use crate::store::sql::{Query, Row, Transaction, values};
use crate::store::{HolderId, tables};

/// Gives the marks of a `guest` of `class` to the pupil that they are merged `into`. Of two guests, the
/// later stays, since that is the place which a device still has. Returns the number that is now to be
/// erased and the one that stays, unless either is unknown.
pub fn merge(
    transaction: &mut dyn Transaction,
    class: HolderId,
    guest: PupilNumber,
    into: PupilNumber,
) -> Result<Option<(PupilNumber, PupilNumber)>> {
    let [of_guest, mut of_other] = transaction.read_each([guest, into].map(|number| {
        let select = "SELECT child IS NULL FROM pupils WHERE id = $1 AND NOT is_erased";
        Query(select, values![pupil_id(class, number)])
    }))?;
    let is_guest = |mut row: Row| row.take::<bool>();
    let first_is_guest = of_guest.into_iter().next().map(is_guest).transpose()?;
    let (gone, successor) = match (first_is_guest, of_other.pop().map(is_guest).transpose()?) {
        _ if guest == into => return Ok(None),
        (Some(true), Some(true)) => (guest.min(into), guest.max(into)),
        (Some(true), Some(false)) => (guest, into),
        _ => return Ok(None),
    };
    let ids = [gone, successor].map(|number| pupil_id(class, number));
    merge_parts(transaction, ids)?;
    merge_homework(transaction, ids)?;
    Ok(Some((gone, successor)))
}

/// Moves the participation of the pupil who is `gone` to their `successor`, with their attempts in
/// lessons. In a round that both played, the successor's stands.
fn merge_parts(transaction: &mut dyn Transaction, [gone, successor]: [u64; 2]) -> Result<()> {
    transaction.write(Query(
        "INSERT INTO participants
         SELECT work, CAST($2 AS bigint), carried_played, carried_solved, carried_misses, carried_score
         FROM participants WHERE pupil = $1
         ON CONFLICT (work, pupil) DO UPDATE SET
             carried_played = participants.carried_played + excluded.carried_played,
             carried_solved = participants.carried_solved + excluded.carried_solved,
             carried_misses = participants.carried_misses + excluded.carried_misses,
             carried_score = participants.carried_score + excluded.carried_score",
        values![gone, successor],
    ))?;
    transaction.write(Query(
        "INSERT INTO attempts
         SELECT work, CAST($2 AS bigint), item, deal, date, typed, is_right, is_solved, misses, points, team, was_shown, is_on_paper
         FROM participants JOIN attempts USING (work, pupil) WHERE pupil = $1 AND deal = 0
         ON CONFLICT DO NOTHING",
        values![gone, successor],
    ))
}

/// Makes one drill of the two in each homework that the one who is `gone` has worked on. Any word in play
/// is dealt again.
fn merge_homework(transaction: &mut dyn Transaction, [gone, successor]: [u64; 2]) -> Result<()> {
    let [drills] = transaction.read_each([Query(
        "SELECT work FROM participants JOIN drills USING (work, pupil) WHERE pupil = $1 AND last_work IS NOT NULL",
        values![gone],
    )])?;
    for mut row in drills {
        let work: u64 = row.take()?;
        let [rows] = transaction.read_each([Query(
            concat!(
                select_attempts!(),
                "WHERE work = $1 AND pupil IN ($2, $3) ORDER BY deal"
            ),
            values![work, gone, successor],
        )])?;
        let mut by_pupil = BTreeMap::<u64, Vec<Attempt>>::new();
        for row in rows {
            let attempt = rows::read_attempt(row)?;
            by_pupil.entry(attempt.pupil).or_default().push(attempt);
        }
        let [of_gone, of_successor] =
            [gone, successor].map(|id| by_pupil.remove(&id).unwrap_or_default());
        let merged = interleave(of_gone, of_successor);
        transaction.write(Query(
            "DELETE FROM attempts WHERE work = $1 AND pupil = $2",
            values![work, successor],
        ))?;
        let rows = merged
            .iter()
            .map(|attempt| rows::attempt_row(work, successor, attempt));
        transaction.put(&tables::ATTEMPTS, rows.collect())?;
        transaction.write(Query(
            "INSERT INTO drills
             SELECT work, CAST($3 AS bigint), max(step) + 1, min(started), max(last_work), CAST($4 AS bigint), false, false,
                 (SELECT list FROM drills WHERE work = $1 AND pupil IN ($2, $3) ORDER BY deals DESC LIMIT 1),
                 min(finished), false, count(*) FILTER (WHERE has_sat) > 0, count(*) FILTER (WHERE has_studied) > 0, 0, max(most_words),
                 CAST(NULL AS bigint), max(version), NULL
             FROM drills WHERE work = $1 AND pupil IN ($2, $3) GROUP BY work
             ON CONFLICT (work, pupil) DO UPDATE SET step = excluded.step, started = excluded.started,
                 last_work = excluded.last_work, deals = excluded.deals, list = excluded.list,
                 finished = excluded.finished, has_sat = excluded.has_sat, has_studied = excluded.has_studied,
                 item = NULL, board = NULL",
            values![work, gone, successor, merged.len() as u64],
        ))?;
    }
    Ok(())
}
