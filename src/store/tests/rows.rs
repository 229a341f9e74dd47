//! The school's rows.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::Step;
use crate::homework::{
    Action, Homework, HomeworkSnapshot, Needs, PupilAction, Request, TeacherAction,
};
use crate::room::{ClassMarks, StoredLessons};
use crate::rules::Setting;
use crate::school::roster::Edit;
use crate::school::{
    Attempt, Item, Name, Subject, Team, TeamLine, TeamRound, TeamScore, Totals, WordTotals, Work,
};
use crate::store::HomeworkId;
use crate::store::school::lists::{self, List};
use crate::store::school::{self, Dates, LoadError, desks};
use crate::token::{DeskSecret, Token};

const CLASS: HomeworkId = HomeworkId::new(7, 1);
const DATES: Dates = Dates {
    now: Date(1_800_000_000),
    cutoff: Date(1),
};

/// Carries out `requests` in one transaction, with chance that comes from `seed`.
fn apply(
    store: &mut dyn Store,
    requests: &[Request],
    seed: u64,
) -> Vec<Result<Option<HomeworkSnapshot>, LoadError>> {
    let mut needs = Needs::default();
    requests.iter().for_each(|request| needs.add(request));
    let mut snapshots = Vec::new();
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut change = |classes: &mut BTreeMap<_, Result<Homework, _>>| {
        let loaded = classes.get_mut(&CLASS).unwrap();
        for request in requests {
            let homework = loaded.as_mut().map_err(|error| *error);
            snapshots
                .push(homework.map(|homework| homework.apply(request, DATES.now, rng).snapshot));
        }
    };
    school::change_homework(
        store.engine(),
        &BTreeMap::from([(CLASS, needs)]),
        DATES,
        &mut change,
    )
    .unwrap();
    snapshots
}

/// Stores new homework, and returns it with its teacher's snapshot.
fn open(store: &mut dyn Store) -> (Homework, Arc<HomeworkSnapshot>) {
    let token = Token::from(1);
    let homework = Homework::open(token, &[], DATES.now, &mut rand::rng()).unwrap();
    let add = |transaction: &mut dyn Transaction| {
        school::add_homework(transaction, CLASS.class, &homework, DATES.now)
    };
    store.engine().in_transaction(add).unwrap();
    let snapshot = homework.snapshot(token).unwrap().into();
    (homework, snapshot)
}

/// The snapshot after one `request`.
fn snapshot_after(store: &mut dyn Store, request: Request) -> Arc<HomeworkSnapshot> {
    apply(store, &[request], rand::random())
        .remove(0)
        .unwrap()
        .unwrap()
        .into()
}

fn by_pupil(action: PupilAction) -> Action {
    Action::Pupil { step: None, action }
}

/// The snapshots of the teacher of homework with one word, and of this many pupils who have been dealt
/// it.
fn set(store: &mut dyn Store, pupils: usize) -> Vec<Arc<HomeworkSnapshot>> {
    let teacher = open(store).1;
    let add = Action::Teacher(TeacherAction::Add(0, "owl".into(), "A bird".into()));
    let mut snapshots = vec![snapshot_after(store, Request::Act(teacher, add))];
    for _ in 0..pupils {
        let joined = snapshot_after(
            store,
            Request::Join {
                name: None,
                step: Step::default(),
            },
        );
        snapshots.push(snapshot_after(
            store,
            Request::Act(joined, by_pupil(PupilAction::Start)),
        ));
    }
    snapshots
}

/// All of `homework` that is stored, in a form that can be compared.
fn contents(homework: &Homework) -> String {
    let assignment = &homework.assignment;
    let pupils = homework.pupils.values().map(|pupil| {
        let drill = &pupil.drill;
        let mut attempts = drill.attempts.clone();
        attempts.sort_by_key(|attempt| (attempt.item, attempt.deal));
        let place = (
            drill.step.number(),
            drill.started,
            drill.last_work,
            drill.deals,
            drill.is_overtaken,
        );
        (&pupil.name, pupil.is_kicked, place, attempts)
    });
    let words = (
        &assignment.items,
        &assignment.removed,
        assignment.last_item,
        assignment.last_number,
    );
    let counts = (homework.last_pupil, &homework.tokens);
    format!(
        "{:#?}",
        (assignment.values(), words, counts, Vec::from_iter(pupils))
    )
}

/// Anything that a teacher or a pupil could do, short of closing.
fn any_action(is_teacher: bool, rng: &mut StdRng) -> Action {
    let word = ["owl", "Owl", "oul", "café", "cafe", "necessary", "it's"]
        .choose(rng)
        .unwrap()
        .to_string();
    let number = rng.random_range(1..5);
    let pupil = format!("#{}", rng.random_range(2..12));
    if !is_teacher {
        return match rng.random_range(0..12) {
            0 => by_pupil(PupilAction::Name(Name::new(&word).unwrap())),
            1 => Action::NewToken,
            2..5 => by_pupil(PupilAction::GiveUp),
            5..9 => by_pupil(PupilAction::Start),
            _ => by_pupil(PupilAction::Guess(word)),
        };
    }
    Action::Teacher(match rng.random_range(0..16) {
        0..3 => TeacherAction::Add(0, word, String::new()),
        3..6 => TeacherAction::Replace(number, word, "A clue".into()),
        6 => TeacherAction::Remove(number),
        7 => TeacherAction::Accept(number, word),
        8 => TeacherAction::Reject(number, word),
        9 => TeacherAction::Set(
            Setting::Accents,
            ["loose", "strict"].choose(rng).unwrap().to_string(),
        ),
        10 => TeacherAction::Set(Setting::Title, word),
        11 => TeacherAction::Kick(pupil),
        12 => TeacherAction::Erase(pupil),
        13 => TeacherAction::Admit(String::new()),
        _ => TeacherAction::Set(Setting::Lock, "off".into()),
    })
}

/// The same requests go to the store, a few at a time, and to homework that never leaves memory.
pub fn homework_comes_back_as_it_was_left_whatever_is_done_to_it(store: &mut dyn Store) {
    let rng = &mut StdRng::seed_from_u64(1);
    let (mut model, teacher) = open(store);
    let mut snapshots = vec![teacher];
    let mut max_attempts = 0;
    for seed in 1..400 {
        let mut request = |_| match snapshots.choose(rng).unwrap() {
            _ if rng.random_bool(0.02) => Request::Join {
                name: None,
                step: Step::default(),
            },
            _ if rng.random_bool(0.15) => {
                Request::Act(Arc::clone(&snapshots[0]), any_action(true, rng))
            }
            snapshot => Request::Act(Arc::clone(snapshot), any_action(snapshot.is_teacher(), rng)),
        };
        let requests = Vec::from_iter((0..=seed % 4).map(&mut request));
        let chance = &mut StdRng::seed_from_u64(seed);
        for (request, snapshot) in requests.iter().zip(apply(store, &requests, seed)) {
            let expected = model.apply(request, DATES.now, chance).snapshot;
            let snapshot = snapshot.unwrap();
            let board = |snapshot: &Option<HomeworkSnapshot>| {
                Some(crate::stored::encode(
                    &snapshot.as_ref()?.pupil()?.drill.word,
                ))
            };
            assert_eq!(board(&snapshot), board(&expected));
            snapshots.extend(
                snapshot
                    .filter(|_| matches!(request, Request::Join { .. }))
                    .map(Arc::new),
            );
        }
        let stored = school::load_homework(&mut *store.pool().reader, CLASS, DATES)
            .unwrap()
            .unwrap();
        assert_eq!(contents(&stored), contents(&model), "{seed}");
        let attempts = stored
            .pupils
            .values()
            .map(|pupil| pupil.drill.attempts.len());
        max_attempts = max_attempts.max(attempts.sum());
    }
    assert!(max_attempts > 20, "{max_attempts}");
}

pub fn only_the_pupils_that_are_needed_are_loaded(store: &mut dyn Store) {
    let snapshots = set(store, 3);
    let needs = Needs {
        tokens: vec![snapshots[2].token],
        ..Needs::default()
    };
    let mut loaded = Vec::new();
    let mut look = |classes: &mut BTreeMap<_, Result<Homework, _>>| {
        loaded.extend(classes[&CLASS].as_ref().unwrap().pupils.keys().copied());
    };
    school::change_homework(
        store.engine(),
        &BTreeMap::from([(CLASS, needs)]),
        DATES,
        &mut look,
    )
    .unwrap();
    assert_eq!(loaded, [3]);
    let totals = store.totals().unwrap();
    assert_eq!((totals.codes, totals.tokens), (1, 4));
}

pub fn a_board_from_a_newer_release_is_refused_and_left_alone(store: &mut dyn Store) {
    let snapshots = set(store, 1);
    let guess = [Request::Act(
        Arc::clone(&snapshots[1]),
        by_pupil(PupilAction::Guess("owl".into())),
    )];
    let alter = |store: &mut dyn Store, sql| {
        store
            .engine()
            .in_transaction(|transaction| transaction.write(Query(sql, values![])))
            .unwrap()
    };
    alter(store, "UPDATE drills SET version = version + 1");
    assert!(matches!(apply(store, &guess, 0)[0], Err(LoadError::TooNew)));
    alter(store, "UPDATE drills SET version = version - 1");
    assert_eq!(
        apply(store, &guess, 0)
            .remove(0)
            .unwrap()
            .unwrap()
            .progress
            .first_try,
        1
    );
}

/// A lesson of two rounds, with every field filled in, and attempts by these `pupils`.
fn lesson(number: u32, pupils: &[u64]) -> Work {
    let team = Team::try_from(2).unwrap();
    let lines = |score| {
        vec![TeamLine {
            team,
            score: TeamScore(score),
        }]
    };
    let item = |id| Item {
        id,
        answer: "it's \"é\"".into(),
        clue: "$1 = ANY (?)".into(),
        is_spelt: true,
        carried: WordTotals {
            played: 1,
            solved: 2,
            misses: 3,
            missed: 4,
        },
        teams: Some(Box::new(TeamRound {
            deal: 5,
            match_number: 6,
            in_match: lines(7),
            in_deal: lines(8),
        })),
        ..Item::default()
    };
    let attempt = |pupil, item| Attempt {
        pupil,
        item,
        date: Date(9),
        typed: "its".into(),
        is_solved: true,
        misses: 10,
        points: 11,
        team: Some(team),
        ..Attempt::default()
    };
    let totals = Totals {
        played: 12,
        solved: 13,
        misses: 14,
        score: 15,
    };
    Work {
        number,
        date: Date(16),
        title: "Week 1".into(),
        items: vec![item(1), item(2)],
        attempts: pupils
            .iter()
            .flat_map(|&pupil| [attempt(pupil, 1), attempt(pupil, 2)])
            .collect(),
        carried: pupils.iter().map(|&pupil| (pupil, totals)).collect(),
    }
}

/// Saves a class with these `pupils`, which adds `lessons`.
fn save_lessons(store: &mut dyn Store, pupils: &[u64], lessons: Vec<Work>) {
    let marks = ClassMarks {
        children: Default::default(),
        guests: pupils
            .iter()
            .map(|&number| (number, Name::new("Kit")))
            .collect(),
        last_pupil: 9,
        lessons: lessons.into(),
        bytes: 1,
    };
    let change = Change {
        is_class: true,
        marks: Some(marks),
        has_new_pupils: true,
        ..holder(8, "C")
    };
    save(store, 1, [change]);
}

pub fn lessons_come_back_whole_and_saving_a_round_twice_is_harmless(store: &mut dyn Store) {
    save_lessons(store, &[2, 3], vec![lesson(1, &[2, 3])]);
    save_lessons(
        store,
        &[2, 3],
        (1..=20).map(|number| lesson(number, &[2, 3, 4])).collect(),
    );
    let read = |store: &mut dyn Store, subject| {
        let StoredLessons {
            headings,
            mut lessons,
            ..
        } = store
            .pool()
            .reader
            .in_transaction(|transaction| school::load_lessons(transaction, 8, subject))
            .unwrap();
        for lesson in &mut lessons {
            lesson
                .attempts
                .sort_by_key(|attempt| (attempt.pupil, attempt.item));
        }
        (
            Vec::from_iter(headings.iter().map(|heading| heading.rounds)),
            lessons,
        )
    };
    let all = Vec::from_iter((1..=20).map(|number| lesson(number, &[2, 3])));
    assert_eq!(read(store, Subject::AllLessons), (vec![2; 20], all));

    // The room has forgotten both, and has yet to hear that one has been erased.
    save_lessons(store, &[], Vec::new());
    let erase = |transaction: &mut dyn Transaction| {
        school::rosters::edit(transaction, 8, &Edit::Erase(2), Date(0))
    };
    assert!(store.engine().in_transaction(erase).unwrap().is_ok());
    save_lessons(store, &[2], vec![lesson(2, &[2])]);
    assert_eq!(
        read(store, Subject::Lesson(2)),
        (vec![2; 20], vec![lesson(2, &[3])])
    );
}

pub fn erasing_a_class_leaves_no_row(store: &mut dyn Store) {
    let count_rows = |store: &mut dyn Store| {
        let sql = "SELECT (SELECT count(*) FROM classes), (SELECT count(*) FROM pupils), (SELECT count(*) FROM work),
            (SELECT count(*) FROM assignments), (SELECT count(*) FROM items), (SELECT count(*) FROM team_scores),
            (SELECT count(*) FROM participants), (SELECT count(*) FROM drills), (SELECT count(*) FROM attempts),
            (SELECT count(*) FROM keys)";
        let mut row = store
            .engine()
            .query(Query(sql, values![]))
            .unwrap()
            .remove(0);
        [(); 10].map(|()| row.take::<u32>().unwrap())
    };
    let snapshots = set(store, 1);
    save_lessons(store, &[2], vec![lesson(1, &[2])]);
    assert_eq!(count_rows(store), [2, 2, 2, 1, 3, 2, 2, 1, 2, 4]);
    let close = Request::Act(
        Arc::clone(&snapshots[0]),
        Action::Teacher(TeacherAction::Close),
    );
    apply(store, &[close], 0);
    assert!(matches!(
        apply(store, &[Request::Resume(snapshots[1].token)], 0)[0],
        Err(LoadError::Gone)
    ));
    store
        .save(&Batch {
            ended: vec![8],
            ..Batch::default()
        })
        .unwrap();
    while expiry::erase_ended(store.engine()).unwrap() {}
    assert_eq!(count_rows(store), [0; 10]);
    assert_eq!(store.totals().unwrap().tokens, 0);
}

pub fn a_desk_is_kept_while_any_of_its_classes_is_in_use(store: &mut dyn Store) {
    let secrets = [20, 21].map(|desk| {
        let secret = DeskSecret::random(&mut rand::rng());
        let add =
            |transaction: &mut dyn Transaction| desks::add(transaction, desk, secret, Date(5));
        store.engine().in_transaction(add).unwrap();
        secret
    });
    open(store);
    let fill = |transaction: &mut dyn Transaction| {
        desks::put_on(transaction, 20, CLASS.class, None, false)?;
        let document = "{}".into();
        lists::save(
            transaction,
            21,
            List {
                id: "a".into(),
                version: 0,
                document,
            },
        )
    };
    store.engine().in_transaction(fill).unwrap();
    let cutoffs = Cutoffs {
        of_class: Date(10),
        of_others: Date(1),
    };
    let found = secrets.map(|secret| desks::find(store.engine(), secret, cutoffs).unwrap());
    assert_eq!(found, [Some((20, false)), Some((21, true))]);
    let review = expiry::review(store.engine(), cutoffs, 0, false).unwrap();
    assert_eq!(review.expired.classes, [21]);
}
