//! All that the school's rows say of a pupil or a class, as values with names, for an export. Cards and tokens are
//! left out, since they would let whoever reads it in.

use anyhow::Result;

use crate::school::PupilNumber;
use crate::store::HolderId;
use crate::store::sql::{Engine, Query, Value, values};

/// One row of an export.
pub struct Fact {
    /// What it is about.
    pub record: &'static str,
    pub fields: Vec<(&'static str, Value)>,
}

/// What one kind of fact is called, the names of its fields, and the statement that gives them.
type Kind = (&'static str, &'static str, &'static str);

/// The kinds of fact about the pupil whose class is `$1` and whose number is `$2`.
const OF_PUPIL: [Kind; 4] = [
    (
        "roster",
        "date group aids has_card",
        "SELECT joined, group_number, aids, EXISTS (SELECT 1 FROM keys WHERE pupil = pupils.id AND role = 'card')
         FROM pupils WHERE class = $1 AND number = $2 AND child IS NOT NULL",
    ),
    (
        "part",
        "kind work title date started last_work finished latest_word latest_guesses group most_words has_studied has_sat is_kicked \
         earlier_played earlier_solved earlier_misses earlier_points",
        "SELECT CASE WHEN is_test THEN 'test' ELSE kind END, work.number, title, date, started, last_work, finished,
             (SELECT answer FROM items WHERE items.work = work.id AND items.id = drills.item), board,
             list, most_words, has_studied, has_sat, is_kicked, carried_played, carried_solved, carried_misses, carried_score
         FROM participants LEFT JOIN drills USING (work, pupil) JOIN work ON work.id = participants.work
             LEFT JOIN assignments ON assignments.work = work.id
         WHERE participants.pupil = (SELECT id FROM pupils WHERE class = $1 AND number = $2) ORDER BY date, kind, work.number",
    ),
    (
        "attempt",
        "kind work title date word clue typed right solved misses points team was_shown is_on_paper is_removed",
        "SELECT CASE WHEN is_test THEN 'test' ELSE kind END, work.number, title, attempts.date, answer, clue, typed,
             is_right, is_solved, attempts.misses, points, team, was_shown, is_on_paper, is_removed
         FROM participants JOIN attempts USING (work, pupil) JOIN work ON work.id = attempts.work
             JOIN items ON items.work = attempts.work AND items.id = attempts.item
             LEFT JOIN assignments ON assignments.work = work.id
         WHERE participants.pupil = (SELECT id FROM pupils WHERE class = $1 AND number = $2)
         ORDER BY work.date, kind, work.number, deal, position",
    ),
    (
        "dropped from review",
        "date word",
        "SELECT date, word FROM review_drops WHERE pupil = (SELECT id FROM pupils WHERE class = $1 AND number = $2) ORDER BY date",
    ),
];

/// The kinds of fact about the class `$1` that are about no one pupil. A review is one pupil's.
const OF_CLASS: [Kind; 5] = [
    (
        "rules",
        "groups admits_guests skips_review",
        "SELECT group_names, admits_guests, skips_review FROM classes WHERE id = $1 AND has_room",
    ),
    ("plan", "zone plan", "SELECT zone, document FROM plans WHERE class = $1"),
    (
        "work",
        "kind work title date code week opens due ended spell speech accents capitals allowed_misses has_learning",
        "SELECT CASE WHEN is_test THEN 'test' ELSE kind END, number, title, date, code, week, opens, due, ended,
             spell, speech, accents, capitals, misses, has_learning
         FROM work LEFT JOIN assignments ON assignments.work = id WHERE work.class = $1 AND kind <> 'review'
         ORDER BY date, kind, number",
    ),
    (
        "word",
        "kind work title word clue accepted group is_removed earlier_played earlier_solved earlier_misses",
        "SELECT CASE WHEN is_test THEN 'test' ELSE kind END, work.number, title, answer, clue, accepted, group_number,
             is_removed, carried_played, carried_solved, carried_misses
         FROM work JOIN items ON items.work = work.id LEFT JOIN assignments ON assignments.work = work.id
         WHERE work.class = $1 AND kind <> 'review' ORDER BY date, kind, work.number, position",
    ),
    (
        "team score",
        "kind work title word team millionths_in_match",
        "SELECT kind, work.number, title, answer, team, in_match
         FROM work JOIN team_scores ON team_scores.work = work.id JOIN items ON items.work = work.id AND items.id = item
         WHERE class = $1 ORDER BY work.number, position, team",
    ),
];

/// The facts about the pupil with this `number` in `class`.
pub fn of_pupil(
    engine: &mut dyn Engine,
    class: HolderId,
    number: PupilNumber,
) -> Result<Vec<Fact>> {
    read(engine, &OF_PUPIL, || values![class, number])
}

/// The facts about `class` itself.
pub fn of_class(engine: &mut dyn Engine, class: HolderId) -> Result<Vec<Fact>> {
    read(engine, &OF_CLASS, || values![class])
}

/// The facts of these `kinds`, whose statements take these `values`.
fn read(
    engine: &mut dyn Engine,
    kinds: &[Kind],
    values: impl Fn() -> Vec<Value>,
) -> Result<Vec<Fact>> {
    let mut facts = Vec::new();
    for &(record, names, select) in kinds {
        for row in engine.query(Query(select, values()))? {
            let fields = names.split_whitespace().zip(row.0).collect();
            facts.push(Fact { record, fields });
        }
    }
    Ok(facts)
}
