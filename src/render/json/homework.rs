//! Homework, as JSON has it.

use serde::Serialize;

use crate::drill::Activity;
use crate::homework::HomeworkSnapshot;
use crate::hub::WorkList;
use crate::school::{Group, WorkKind};
use crate::session::LESSON_NUMBER;
use crate::stored::is_default;

/// What every reply in homework has.
#[derive(Serialize)]
pub struct Field<'a> {
    homework: Homework<'a>,
}

/// The homework, and how far a pupil has got with it.
#[derive(Serialize)]
struct Homework<'a> {
    title: Option<&'a str>,
    due: String,
    words: usize,
    learned: Option<usize>,
    first_try: Option<usize>,
    left: usize,
    kind: WorkKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ended: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    learn: bool,
    #[serde(skip_serializing_if = "is_default")]
    copy: bool,
    #[serde(skip_serializing_if = "is_default")]
    studied: bool,
    #[serde(skip_serializing_if = "is_default")]
    activity: Activity,
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_ends: Option<[usize; 2]>,
    /// Only the teacher is told.
    code: Option<String>,
}

impl<'a> From<&'a HomeworkSnapshot> for Field<'a> {
    fn from(snapshot: &'a HomeworkSnapshot) -> Self {
        let homework = Homework {
            title: snapshot.title.as_deref(),
            due: snapshot.due.to_string(),
            words: snapshot.words,
            learned: Some(snapshot.progress.learned).filter(|_| !snapshot.hides_marks()),
            first_try: Some(snapshot.progress.first_try).filter(|_| !snapshot.hides_marks()),
            left: snapshot.progress.left,
            kind: snapshot.kind,
            position: snapshot.position,
            learn: snapshot.has_learning,
            copy: snapshot.copies,
            studied: snapshot
                .pupil()
                .is_some_and(|pupil| pupil.drill.has_studied),
            activity: snapshot.activity(),
            word: snapshot.word_to_learn.as_deref(),
            right_ends: snapshot
                .pupil()
                .and_then(|pupil| pupil.drill.board()?.right_ends()),
            ended: snapshot.is_in_test().then_some(snapshot.has_ended),
            code: snapshot.is_teacher().then(|| snapshot.code.to_string()),
        };
        Self { homework }
    }
}

/// One thing that is set.
#[derive(Serialize)]
pub struct Work<'a> {
    number: u32,
    title: Option<&'a str>,
    kind: WorkKind,
    due: Option<String>,
    words: Option<u64>,
    left: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ended: Option<bool>,
}

/// All that is set, the lesson first.
pub fn work(
    WorkList {
        lesson, homework, ..
    }: &WorkList,
) -> Vec<Work<'_>> {
    let lesson = lesson.iter().map(|class_name| Work {
        number: LESSON_NUMBER,
        title: Some(&**class_name).filter(|name| !name.is_empty()),
        kind: WorkKind::Lesson,
        due: None,
        words: None,
        left: None,
        ended: None,
    });
    let homework = homework.iter().map(|listing| Work {
        number: listing.number,
        title: listing.title.as_deref(),
        kind: listing.kind,
        due: listing.due.map(|date| date.to_string()),
        words: Some(listing.words),
        left: listing.left,
        ended: (listing.kind == WorkKind::Test).then_some(listing.has_ended),
    });
    lesson.chain(homework).collect()
}

/// One of the teacher's words.
#[derive(Serialize)]
pub struct Entry<'a> {
    pub number: u32,
    pub puzzle: &'a str,
    pub clue: Option<&'a str>,
    pub accepted: &'a [String],
    #[serde(skip_serializing_if = "is_default")]
    pub group: Group,
}

/// How a pupil did with one word.
#[derive(Serialize)]
pub struct Learning<'a> {
    pub puzzle: &'a str,
    pub attempt: Option<&'a str>,
    pub first_try: bool,
    pub learned: bool,
}
