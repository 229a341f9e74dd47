//! A class's lessons as rows.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use super::review_listings;
use super::rows::{self, LESSON, pupil_id, select_attempts, work_id};
use crate::room::{ClassMarks, StoredLessons};
use crate::school::{
    Heading, Item, Name, PlayerLine, PupilNumber, Subject, TeamLine, TeamScore, Totals, Work,
};
use crate::store::sql::{Query, Row, Transaction, Value, values};
use crate::store::{HolderId, tables};

/// This many lessons are read in one round trip, which bounds the rows that wait to be taken.
const LESSON_BATCH_SIZE: usize = 16;
/// Of the guests whom a room has forgotten, a class keeps this many. Those who did least are
/// deleted first.
const MAX_FORGOTTEN_GUESTS: u64 = 2000;

/// The pupils who have been erased, by class and number, each with the number of any who has their marks.
type Erased = HashMap<(HolderId, PupilNumber), Option<PupilNumber>>;

/// What a save adds to the rows of some classes.
#[derive(Default)]
pub struct NewRows<'a>(Vec<(HolderId, &'a ClassMarks, bool)>);

/// Those rows, table by table, so that many classes take as few statements as one.
#[derive(Default)]
struct Tables {
    classes: Vec<Vec<Value>>,
    pupils: Vec<Vec<Value>>,
    work: Vec<Vec<Value>>,
    items: Vec<Vec<Value>>,
    team_scores: Vec<Vec<Value>>,
    participants: Vec<Vec<Value>>,
    attempts: Vec<Vec<Value>>,
}

impl<'a> NewRows<'a> {
    /// Adds the `marks` of `class`, and its guests if it `has_new_pupils`.
    pub fn add(&mut self, class: HolderId, marks: &'a ClassMarks, has_new_pupils: bool) {
        self.0.push((class, marks, has_new_pupils));
    }

    /// Writes them. A room may not know yet that a pupil has been erased or merged, so that is read here.
    pub fn save(self, transaction: &mut dyn Transaction) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let erased = self.read_erased(transaction)?;
        let mut tables = Tables::default();
        for &(class, marks, has_new_pupils) in &self.0 {
            tables.classes.push(values![class, true, marks.bytes]);
            for (&number, name) in marks.guests.iter().filter(|_| has_new_pupils) {
                if !erased.contains_key(&(class, number)) {
                    tables
                        .pupils
                        .push(rows::guest_row(class, number, name.as_ref()));
                }
            }
            for lesson in marks.lessons.iter() {
                tables.add_lesson(class, lesson, |pupil| {
                    successor(class, pupil, marks, &erased)
                });
            }
        }
        tables.save(transaction)?;
        let has_spelt = |marks: &ClassMarks| {
            marks
                .lessons
                .iter()
                .flat_map(|lesson| &lesson.items)
                .any(|item| item.is_spelt)
        };
        let spelt: Vec<_> = self
            .0
            .iter()
            .filter(|(_, marks, _)| has_spelt(marks))
            .map(|(class, ..)| *class)
            .collect();
        if !spelt.is_empty() {
            review_listings::outdate_classes(transaction, spelt)?;
        }
        for (class, marks, has_new_pupils) in self.0 {
            if has_new_pupils && marks.last_pupil > MAX_FORGOTTEN_GUESTS {
                delete_surplus_guests(transaction, class, marks)?;
            }
        }
        Ok(())
    }

    /// The pupils of its classes who have been erased.
    fn read_erased(&self, transaction: &mut dyn Transaction) -> Result<Erased> {
        let [rows] = transaction.read_each([Query(
            "SELECT class, number, merged_into FROM pupils WHERE is_erased AND class = ANY ($1)",
            values![Value::list(self.0.iter().map(|(class, ..)| *class))],
        )])?;
        let entry = |mut row: Row| Ok(((row.take()?, row.take()?), row.take()?));
        rows.into_iter().map(entry).collect()
    }
}

/// The number under which the attempts of a `pupil` of `class` are to be saved, if they are to be.
fn successor(
    class: HolderId,
    pupil: PupilNumber,
    marks: &ClassMarks,
    erased: &Erased,
) -> Option<PupilNumber> {
    match erased.get(&(class, pupil)) {
        Some(successor) => successor.filter(|&number| !erased.contains_key(&(class, number))),
        None => marks.has_row(pupil).then_some(pupil),
    }
}

/// Deletes the guests of a class's lessons who are beyond its limit, unless its room has them in `marks`.
fn delete_surplus_guests(
    transaction: &mut dyn Transaction,
    class: HolderId,
    marks: &ClassMarks,
) -> Result<()> {
    transaction.write(Query(
        "DELETE FROM pupils WHERE id IN (
             SELECT id FROM pupils WHERE class = $1 AND child IS NULL AND NOT is_erased AND NOT (number = ANY ($2))
                 AND NOT EXISTS (SELECT 1 FROM drills WHERE pupil = pupils.id
                     AND work IN (SELECT work FROM participants WHERE pupil = pupils.id))
             ORDER BY (SELECT count(*) FROM participants JOIN attempts USING (work, pupil) WHERE pupil = pupils.id) DESC, number
             LIMIT 1000 OFFSET $3)",
        values![class, Value::list(marks.guests.keys().copied()), MAX_FORGOTTEN_GUESTS],
    ))
}

impl Tables {
    /// Adds the rounds of `lesson`. A pupil's attempts go to the number that `successor` gives, if any.
    fn add_lesson(
        &mut self,
        class: HolderId,
        lesson: &Work,
        successor: impl Fn(PupilNumber) -> Option<PupilNumber>,
    ) {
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
        let mut pupils: BTreeSet<_> = lesson
            .carried
            .keys()
            .filter_map(|&number| successor(number))
            .collect();
        for attempt in &lesson.attempts {
            if let Some(pupil) = successor(attempt.pupil) {
                pupils.insert(pupil);
                self.attempts
                    .push(rows::attempt_row(work, pupil_id(class, pupil), attempt));
            }
        }
        for pupil in pupils {
            let carried = lesson.carried.get(&pupil).copied().unwrap_or_default();
            self.participants
                .push(rows::participant_row(work, pupil_id(class, pupil), carried));
        }
    }

    /// Writes them.
    fn save(self, transaction: &mut dyn Transaction) -> Result<()> {
        transaction.put(&tables::CLASSES_OF_ROOMS, self.classes)?;
        transaction.put(&tables::PUPILS, self.pupils)?;
        transaction.put(&tables::WORK, self.work)?;
        transaction.put(&tables::ITEMS, self.items)?;
        transaction.put(&tables::TEAM_SCORES, self.team_scores)?;
        transaction.put(&tables::PARTICIPANTS, self.participants)?;
        transaction.put(&tables::LESSON_ATTEMPTS, self.attempts)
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

/// What a report on `subject` needs of the lessons of `class`.
pub fn load_lessons(
    transaction: &mut dyn Transaction,
    class: HolderId,
    subject: Subject,
) -> Result<StoredLessons> {
    let [headings, pupils, erased] = transaction.read_each([
        Query(
            "SELECT number, date, coalesce(title, ''), (SELECT coalesce(max(id), 0) FROM items WHERE items.work = work.id)
             FROM work WHERE class = $1 AND kind = $2 ORDER BY number",
            values![class, LESSON],
        ),
        players_of(class),
        Query("SELECT number FROM pupils WHERE class = $1 AND is_erased", values![class]),
    ])?;
    let headings = headings
        .into_iter()
        .map(read_heading)
        .collect::<Result<Vec<_>>>()?;
    let mut numbers = HashMap::new();
    let mut players = Vec::new();
    for mut row in pupils {
        let id = row.take()?;
        let player = read_player(row)?;
        numbers.insert(id, player.number);
        players.push(player);
    }

    let is_wanted = |heading: &&Heading| {
        [Subject::AllLessons, Subject::Lesson(heading.number)].contains(&subject)
    };
    let mut lessons = Vec::new();
    for some in headings
        .iter()
        .filter(is_wanted)
        .collect::<Vec<_>>()
        .chunks(LESSON_BATCH_SIZE)
    {
        let queries = some
            .iter()
            .flat_map(|heading| queries(work_id(class, LESSON, heading.number)));
        let mut results = transaction.read(queries.collect())?.into_iter();
        for heading in some {
            let results = [(); 4].map(|()| results.next().unwrap_or_default());
            lessons.push(read_lesson(heading, results, &numbers)?);
        }
    }
    let erased = erased.into_iter().map(|mut row| row.take());
    Ok(StoredLessons {
        headings,
        lessons,
        players,
        erased: erased.collect::<Result<_>>()?,
    })
}

/// The lesson of `class` with this `heading`. `numbers` has the number for each pupil's id.
pub fn load_one(
    transaction: &mut dyn Transaction,
    class: HolderId,
    heading: &Heading,
    numbers: &HashMap<u64, PupilNumber>,
) -> Result<Work> {
    let results = transaction.read_each(queries(work_id(class, LESSON, heading.number)))?;
    read_lesson(heading, results, numbers)
}

/// The statement for the children on the roster of `class`, and everyone else who has played in a lesson.
fn players_of(class: HolderId) -> Query {
    Query(
        "SELECT * FROM (
             SELECT id, number, name, NOT EXISTS (SELECT 1 FROM keys WHERE pupil = id AND role = 'card') AS has_left
             FROM pupils WHERE class = $1) AS known
         WHERE NOT has_left OR EXISTS (
             SELECT 1 FROM participants JOIN work ON work.id = participants.work WHERE pupil = known.id AND kind = $2)",
        values![class, LESSON],
    )
}

/// The line of the player in the rest of `row`, with only who they are.
fn read_player(mut row: Row) -> Result<PlayerLine> {
    Ok(PlayerLine {
        number: row.take()?,
        name: row.take::<Option<String>>()?.map(Name::unchecked),
        has_left: row.take()?,
        ..PlayerLine::default()
    })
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
        let index = lesson.items.binary_search_by_key(&item, |item| item.id);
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
