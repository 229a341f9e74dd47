//! Each pupil's mark for homework, and its column of the markbook.

use super::{Homework, Pupil, Status};
use crate::school::Date;
use crate::school::markbook::{Cell, Column, State};

impl Homework {
    /// Its column at `date`, as the homework with this `number`. It needs every pupil.
    pub fn column(&self, number: u32, date: Date) -> Column {
        let assignment = &*self.assignment;
        let timing = &assignment.timing;
        let (end, is_over) = if assignment.is_test() {
            (timing.ended.unwrap_or(Date::LAST), timing.ended.is_some())
        } else {
            (timing.due, timing.due < date)
        };
        let cells = self.pupils.iter().filter_map(|(&number, pupil)| {
            let mut cell = self.cell(pupil);
            if cell.state == State::Waiting {
                let is_expected =
                    pupil.status == Status::OnRoster && cell.words > 0 && pupil.joined <= end;
                if !is_expected {
                    return None;
                } else if is_over && timing.opens.is_some() {
                    cell.state = State::Missed;
                }
            }
            Some((number, cell))
        });
        let is_single_test = assignment.is_test() && assignment.week.is_none();
        Column {
            kind: assignment.kind,
            number,
            week: assignment.week,
            title: assignment.settings.title.as_deref().map(String::from),
            date: timing
                .opens
                .filter(|_| is_single_test)
                .unwrap_or(timing.due),
            is_over,
            items: assignment.items.clone(),
            cells: cells.collect(),
        }
    }

    /// The mark of `pupil`.
    pub(super) fn cell(&self, pupil: &Pupil) -> Cell {
        let course = self.assignment.course(pupil);
        let drill = &pupil.drill;
        let mut cell = Cell::of_attempts(drill.attempts_in(&course));
        cell.list = course.list;
        cell.only = pupil
            .max_words
            .map(|_| course.items.iter().map(|item| item.id).collect());
        cell.has_studied = drill.has_studied;
        let finish = drill.finish(&course);
        let last_work = finish.or(drill.last_work);
        cell.is_late = !self.assignment.is_test()
            && last_work.is_some_and(|last| last > self.assignment.timing.due);
        if cell.tries.is_empty() || finish.is_none() {
            cell.state = if cell.tries.is_empty() {
                State::Waiting
            } else {
                State::Unfinished
            };
            cell.words = course.items.len();
        }
        cell
    }
}
