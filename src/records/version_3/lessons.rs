//! A room's lessons as they were stored, frozen. Points were kept only as totals, and a lesson had marks for
//! only its last 100 rounds, so whatever its marks do not show is carried.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::game;
use crate::records::{MAIN, Main, OWN_LIST, ROUNDS};
use crate::school::{
    Attempt, Date, Item, PupilNumber, Team, TeamLine, TeamRound, Totals, WordTotals, Work,
};
use crate::store::Part;
use crate::store::upgrade::Converted;
use crate::stored::encode;
use crate::words::TypedList;

/// The rounds of one sitting.
#[derive(Deserialize)]
struct Lesson {
    number: u32,
    date: Date,
    title: String,
    rounds: Vec<PastRound>,
    totals: BTreeMap<PupilNumber, Totals>,
    /// The last teams to play in it, and the team of each who played.
    #[serde(default)]
    teams: Vec<TeamLine>,
    #[serde(default)]
    team_of: BTreeMap<PupilNumber, Team>,
}

/// A finished round.
#[derive(Deserialize)]
struct PastRound {
    puzzle: String,
    played: u32,
    solved: u32,
    misses: u64,
    marks: Vec<(PupilNumber, Mark)>,
    /// If it was spelt: how many were right at once, and its own clue.
    spelt: Option<u32>,
    clue: Option<String>,
}

/// How one player did in one round.
#[derive(Deserialize)]
struct Mark {
    is_solved: bool,
    misses: u32,
    attempt: Option<game::Attempt>,
}

/// What the holder with this `main` record and these `others` becomes. The parts that cannot be read are
/// added to `unread`.
pub fn convert(mut main: Main, others: &[(Part, Vec<u8>)], unread: &mut Vec<Part>) -> Converted {
    let mut records = Vec::new();
    let mut lessons = Vec::<Work>::new();
    for (part, record) in others {
        if *part == OWN_LIST
            && let Ok(list) = rmp_serde::from_slice::<Arc<TypedList>>(record)
        {
            records.push((OWN_LIST, encode(&list)));
        } else if let Ok(lesson) = rmp_serde::from_slice::<Lesson>(record)
            && lessons.last().map_or(0, |last| last.number) < lesson.number
        {
            lessons.push(lesson.converted());
        } else {
            unread.push(*part);
        }
    }
    let mut marks = None;
    if let Main::Room(stored) = &mut main {
        let room = &mut stored.room;
        room.store_marks_in_database();
        room.adopt_lessons(lessons);
        marks = room.marks();
        let rounds = room.large_parts().rounds;
        records.extend((!rounds.is_empty()).then(|| (ROUNDS, encode(&rounds))));
    }
    records.push((MAIN, encode(&main)));
    Converted::Live(records, marks)
}

impl Lesson {
    /// The lesson as items and attempts. All its rounds count as one match of its last teams.
    fn converted(self) -> Work {
        let mut work = Work {
            number: self.number,
            date: self.date,
            title: self.title,
            carried: self.totals,
            ..Work::default()
        };
        for (round, id) in self.rounds.into_iter().zip(1..) {
            let is_spelt = round.spelt.is_some();
            let first = work.attempts.len();
            for (pupil, mark) in BTreeMap::from_iter(round.marks) {
                let spelling = mark.attempt.unwrap_or_default();
                let attempt = Attempt {
                    pupil,
                    item: id,
                    date: self.date,
                    typed: spelling.text,
                    is_right: if is_spelt {
                        spelling.is_right
                    } else {
                        mark.is_solved
                    },
                    is_solved: mark.is_solved,
                    misses: mark.misses,
                    team: self.team_of.get(&pupil).copied(),
                    ..Attempt::default()
                };
                work.carried
                    .entry(pupil)
                    .or_default()
                    .subtract(attempt.totals());
                work.attempts.push(attempt);
            }
            let totals = WordTotals {
                played: round.played,
                solved: round.solved,
                misses: round.misses,
                missed: round
                    .played
                    .saturating_sub(round.spelt.unwrap_or(round.solved)),
            };
            work.items.push(Item {
                id,
                answer: round.puzzle,
                clue: round.clue.unwrap_or_default(),
                is_spelt,
                carried: totals.beyond(&work.attempts[first..]),
                teams: (!self.teams.is_empty()).then(Box::default),
                ..Item::default()
            });
        }
        if let Some(teams) = work
            .items
            .last_mut()
            .and_then(|last| last.teams.as_deref_mut())
        {
            *teams = TeamRound {
                in_match: self.teams.clone(),
                in_deal: self.teams,
                ..TeamRound::default()
            };
        }
        work.carried
            .retain(|_, totals| *totals != Totals::default());
        work
    }
}
