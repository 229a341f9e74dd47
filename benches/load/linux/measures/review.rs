//! What a year of missed words adds to the cost of a pupil's list of work.

use std::path::Path;

use anyhow::Result;

use super::folder_on_disk;
use crate::linux::clients::desk::Class;
use crate::linux::contender::{Contender, Kind, Setup, is_installed};
use crate::linux::{Plan, Row, interleaved, median};

const WEEKS: usize = 36;
/// A week, and an hour in which the last week's words have fallen due.
const HOURS_APART: usize = 7 * 24 + 1;
const REVIEW: usize = 9999;

/// A server and its class at the start of this `week`, on a `state` file that has the work of those before it.
fn class_in_week(state: &Path, week: usize, pupils: usize) -> Result<(Contender, Class)> {
    let serve = |past_weeks: usize| {
        Contender::start(Kind::Hangman(Setup {
            is_web: true,
            state: Some(state),
            hours_ahead: Some(past_weeks * HOURS_APART),
            ..Setup::default()
        }))
    };
    let mut server = serve(0)?;
    let mut class = Class::planned(&server, pupils, WEEKS, 7)?;
    class.misses = 3;
    for past_weeks in 1..week {
        if past_weeks > 1 {
            class.spell(REVIEW, 1)?;
        }
        class.work_a_week()?;
        drop(server);
        server = serve(past_weeks)?;
        class.arrive(&server)?;
    }
    Ok((server, class))
}

/// The time for `/work` in a pupil's 36th week against their second.
///
/// Each week, 30 pupils miss three words in ten and do their review, on a calendar that `faketime` moves.
/// Working a review out again reads all of the pupil's misses, so that grows with the year.
pub fn thirty_sixth_week(plan: &Plan) -> Result<Vec<Row>> {
    let what = "Time for /work in week 36 against week 2";
    if !is_installed("faketime") {
        return Ok(vec![(
            what.into(),
            "faketime is not installed".into(),
            "at most 1.5",
        )]);
    }
    let folder = folder_on_disk()?;
    let in_week = |name, week| {
        class_in_week(
            &folder.path().join(name),
            week,
            30_usize.div_ceil(plan.shrink),
        )
    };
    let mut rivals = [
        in_week("early", 2)?,
        in_week("late", WEEKS.div_ceil(plan.shrink).max(3))?,
    ];
    let rounds = interleaved(plan.rounds, 2, |rival| {
        let class = &mut rivals[rival].1;
        class.outdate_reviews()?;
        let first = class.time_work()?;
        Ok([class.time_work()?, first])
    })?;
    let result = |at: usize| {
        let ratio = median(rounds.iter().map(|round| round[1][at] / round[0][at]));
        format!(
            "{ratio:.2} times ({:.2} ms)",
            median(rounds.iter().map(|round| round[1][at]))
        )
    };
    Ok(vec![
        (what.into(), result(0), "at most 1.5"),
        (
            "The same, when the review must be worked out again".into(),
            result(1),
            "at most 1.5",
        ),
    ])
}
