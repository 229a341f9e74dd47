//! The markbook: a column for each piece of work, with a cell for each pupil. It is made from attempts alone.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::{Attempt, Date, Group, Item, ItemId, PupilNumber, Work, WorkKind};

/// One piece of work.
#[derive(Serialize)]
pub struct Column {
    pub kind: WorkKind,
    pub number: u32,
    /// The id of its week, if it is in the plan.
    pub week: Option<u32>,
    pub title: Option<String>,
    /// The date that it is listed under.
    pub date: Date,
    /// Whether its pupils have had their time for it.
    pub is_over: bool,
    pub items: Vec<Item>,
    /// Only those for whom it was set have a cell.
    pub cells: BTreeMap<PupilNumber, Cell>,
}

/// How one pupil did it.
#[derive(Default, Serialize)]
pub struct Cell {
    pub state: State,
    /// The group whose list they had.
    pub list: Group,
    /// How many words were right at the first attempt. It is no mark until they have begun.
    pub right: usize,
    pub words: usize,
    pub is_late: bool,
    /// Whether they have used the learning step. Only the report says so.
    #[serde(skip)]
    pub has_studied: bool,
    /// The items that they are asked, if that is not all of the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<ItemId>>,
    /// Every attempt, in order.
    pub tries: Vec<Try>,
}

/// How far a pupil has got.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// They have tried nothing, and still can in time.
    #[default]
    Waiting,
    /// They tried nothing in time, or were absent from a test.
    Missed,
    Unfinished,
    Finished,
}

/// An attempt, as its item, what was typed, whether it was right, was shown and was on paper, and
/// its date. A year has tens of thousands, so they are sent as arrays.
#[derive(Serialize)]
pub struct Try(ItemId, String, bool, bool, bool, Date);

impl Cell {
    /// The cell of a pupil with these `attempts`, as if they had finished. Their mark is out of the words
    /// that they were asked.
    pub fn of_attempts(mut attempts: Vec<&Attempt>) -> Self {
        attempts.sort_by_key(|attempt| (attempt.deal, attempt.item));
        let mut first_marks = HashMap::new();
        for attempt in &attempts {
            first_marks.entry(attempt.item).or_insert(attempt.is_right);
        }
        let tries = attempts.iter().map(|attempt| {
            Try(
                attempt.item,
                attempt.typed.clone(),
                attempt.is_right,
                attempt.was_shown,
                attempt.is_on_paper,
                attempt.date,
            )
        });
        Self {
            state: State::Finished,
            right: first_marks.values().filter(|is_right| **is_right).count(),
            words: first_marks.len(),
            tries: tries.collect(),
            ..Self::default()
        }
    }
}

impl Column {
    /// The column of a `lesson`.
    pub fn of_lesson(lesson: Work) -> Self {
        let mut by_pupil = BTreeMap::<_, Vec<_>>::new();
        for attempt in &lesson.attempts {
            by_pupil.entry(attempt.pupil).or_default().push(attempt);
        }
        let cells = by_pupil
            .into_iter()
            .map(|(pupil, attempts)| (pupil, Cell::of_attempts(attempts)))
            .collect();
        Self {
            kind: WorkKind::Lesson,
            number: lesson.number,
            week: None,
            title: Some(lesson.title),
            date: lesson.date,
            is_over: true,
            items: lesson.items,
            cells,
        }
    }

    /// How many attempts and cells it has.
    pub fn size(&self) -> usize {
        self.cells.values().map(|cell| 1 + cell.tries.len()).sum()
    }
}
