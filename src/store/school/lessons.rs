//! A class's lessons as rows.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use super::rows::{self, LESSON, pupil_id, select_attempts, work_id};
use crate::room::ClassMarks;
use crate::school::{Heading, Item, PupilNumber, Subject, TeamLine, TeamScore, Totals, Work};
use crate::store::sql::{Query, Row, Transaction, Value, values};
use crate::store::{HolderId, tables};

/// So many lessons are read in one round trip, which bounds the rows that wait to be taken.
const LESSONS_AT_ONCE: usize = 16;

/// The rows that a save adds, table by table, so that many classes take as few statements as one.
#[derive(Default)]
pub struct NewRows {
    classes: Vec<Vec<Value>>,
    /// The classes whose pupils are replaced, and the ids and rows of the pupils that they now have.
    renewed: Vec<HolderId>,
    pupil_ids: Vec<u64>,
    pupils: Vec<Vec<Value>>,
    work: Vec<Vec<Value>>,
    items: Vec<Vec<Value>>,
    team_scores: Vec<Vec<Value>>,
    participants: Vec<Vec<Value>>,
    attempts: Vec<Vec<Value>>,
}

impl NewRows {
    /// Adds the `marks` of `class`. If it `has_new_pupils`, they take the place of those that it had.
    pub fn add(&mut self, class: HolderId, marks: &ClassMarks, has_new_pupils: bool) {
        self.classes
            .push(values![class, marks.last_pupil, marks.bytes]);
        if has_new_pupils {
            self.renewed.push(class);
            for (&number, name) in &marks.pupils {
                self.pupil_ids.push(pupil_id(class, number));
                self.pupils
                    .push(rows::pupil_row(class, number, false, name.as_ref()));
            }
        }
        for lesson in marks.lessons.iter() {
            self.add_lesson(class, lesson, |pupil| marks.pupils.contains_key(&pupil));
        }
    }

    /// Adds the rounds of `lesson`, with the attempts of the pupils who are `known`.
    fn add_lesson(&mut self, class: HolderId, lesson: &Work, known: impl Fn(PupilNumber) -> bool) {
        let work = work_id(class, LESSON, lesson.number);
        self.work.push(values![
            work,
            class,
            LESSON,
            lesson.number,
            lesson.date,
            &*lesson.title
        ]);
        for item in &lesson.items {
            self.items.push(rows::item_row(work, item, item.id, false));
            self.team_scores.extend(team_rows(work, item));
        }
        let mut pupils =
            BTreeSet::from_iter(lesson.carried.keys().copied().filter(|&pupil| known(pupil)));
        for attempt in lesson.attempts.iter().filter(|own| known(own.pupil)) {
            pupils.insert(attempt.pupil);
            self.attempts.push(rows::attempt_row(
                work,
                pupil_id(class, attempt.pupil),
                attempt,
            ));
        }
        for pupil in pupils {
            let carried = lesson.carried.get(&pupil).copied().unwrap_or_default();
            self.participants
                .push(rows::participant_row(work, pupil_id(class, pupil), carried));
        }
    }

    /// Writes them.
    pub fn save(self, transaction: &mut dyn Transaction) -> Result<()> {
        transaction.put(&tables::CLASSES, self.classes)?;
        if !self.renewed.is_empty() {
            transaction.write(Query(
                "DELETE FROM pupils WHERE class = ANY ($1) AND NOT (id = ANY ($2))",
                values![Value::list(self.renewed), Value::list(self.pupil_ids)],
            ))?;
        }
        transaction.put(&tables::PUPILS, self.pupils)?;
        transaction.put(&tables::WORK, self.work)?;
        transaction.put(&tables::ITEMS, self.items)?;
        transaction.put(&tables::TEAM_SCORES, self.team_scores)?;
        transaction.put(&tables::PARTICIPANTS, self.participants)?;
        transaction.put(&tables::ATTEMPTS, self.attempts)
    }
}

/// The rows of the teams that played `item` of `work`.
fn team_rows(work: u64, item: &Item) -> impl Iterator<Item = Vec<Value>> {
    let lines = item
        .teams
        .iter()
        .flat_map(|teams| teams.in_match.iter().zip(&teams.in_deal));
    lines.map(move |(in_match, in_deal)| {
        values![
            work,
            item.id,
            in_match.team.number(),
            in_match.score.0,
            in_deal.score.0
        ]
    })
}

/// The headings of all the lessons of `class`, and those lessons that are the `subject`.
pub fn load(
    transaction: &mut dyn Transaction,
    class: HolderId,
    subject: Subject,
) -> Result<(Vec<Heading>, Vec<Work>)> {
    let [headings, pupils] = transaction.read_each([
        Query(
            "SELECT number, date, coalesce(title, ''), (SELECT coalesce(max(id), 0) FROM items WHERE items.work = work.id)
             FROM work WHERE class = $1 AND kind = $2 ORDER BY number",
            values![class, LESSON],
        ),
        Query("SELECT id, number FROM pupils WHERE class = $1", values![class]),
    ])?;
    let headings = headings
        .into_iter()
        .map(read_heading)
        .collect::<Result<Vec<_>>>()?;
    let numbers = pupils
        .into_iter()
        .map(|mut row| Ok((row.take()?, row.take()?)));
    let numbers = numbers.collect::<Result<HashMap<u64, PupilNumber>>>()?;

    let is_wanted =
        |own: &&Heading| [Subject::AllLessons, Subject::Lesson(own.number)].contains(&subject);
    let mut lessons = Vec::new();
    for some in Vec::from_iter(headings.iter().filter(is_wanted)).chunks(LESSONS_AT_ONCE) {
        let queries = some
            .iter()
            .flat_map(|own| queries(work_id(class, LESSON, own.number)));
        let mut results = transaction.read(queries.collect())?.into_iter();
        for heading in some {
            let results = [(); 4].map(|()| results.next().unwrap_or_default());
            lessons.push(read_lesson(heading, results, &numbers)?);
        }
    }
    Ok((headings, lessons))
}

/// The heading in `row`.
fn read_heading(mut row: Row) -> Result<Heading> {
    Ok(Heading {
        number: row.take()?,
        date: row.take()?,
        title: row.take()?,
        rounds: row.take()?,
    })
}

/// The statements whose rows [`read_lesson`] takes, for the lesson with the id `work`.
fn queries(work: u64) -> [Query; 4] {
    [
        rows::items_of(work),
        Query(
            "SELECT item, team, in_match, in_deal FROM team_scores WHERE work = $1 ORDER BY item, team",
            values![work],
        ),
        Query(
            "SELECT pupil, carried_played, carried_solved, carried_misses, carried_score FROM participants
             WHERE work = $1 AND carried_played + carried_score > 0",
            values![work],
        ),
        Query(concat!(select_attempts!(), "WHERE work = $1 ORDER BY pupil, item"), values![work]),
    ]
}

/// The lesson with this `heading` and these rows. `numbers` has the number for each pupil's id.
fn read_lesson(
    heading: &Heading,
    [items, teams, carried, attempts]: [Vec<Row>; 4],
    numbers: &HashMap<u64, PupilNumber>,
) -> Result<Work> {
    let number_of = |id| numbers.get(&id).copied().unwrap_or_default();
    let mut lesson = Work {
        number: heading.number,
        date: heading.date,
        title: heading.title.clone(),
        ..Work::default()
    };
    for row in items {
        lesson.items.push(rows::read_item(row)?.1);
    }
    for mut row in teams {
        let item: u32 = row.take()?;
        let team = rows::team_numbered(row.take()?)?;
        let index = lesson.items.binary_search_by_key(&item, |own| own.id);
        if let Some(teams) = index
            .ok()
            .and_then(|index| lesson.items[index].teams.as_mut())
        {
            for lines in [&mut teams.in_match, &mut teams.in_deal] {
                let score = TeamScore(row.take()?);
                lines.push(TeamLine { team, score });
            }
        }
    }
    for mut row in carried {
        let pupil = number_of(row.take()?);
        let totals = Totals {
            played: row.take()?,
            solved: row.take()?,
            misses: row.take()?,
            score: row.take()?,
        };
        lesson.carried.insert(pupil, totals);
    }
    for row in attempts {
        let mut attempt = rows::read_attempt(row)?;
        attempt.pupil = number_of(attempt.pupil);
        lesson.attempts.push(attempt);
    }
    Ok(lesson)
}
