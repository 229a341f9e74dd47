//! Gathers what the teacher's report on homework is made from.

use super::teaching::tokens_with;
use super::{Access, Homework, Pupil, Status};
use crate::rules::Removal;
use crate::school::markbook::State;
use crate::school::{HomeworkLine, PlayerLine, Report, Subject, Work};

impl Homework {
    /// The report. It needs every pupil.
    pub fn report(&self) -> Report {
        let pupils = self.pupils.values();
        let attempts = pupils
            .clone()
            .flat_map(|pupil| pupil.drill.attempts_in(&self.assignment.course(pupil)));
        let work = Work {
            items: self.assignment.items.clone(),
            attempts: attempts.cloned().collect(),
            ..Work::default()
        };
        let without_work = tokens_with(&self.tokens, Access::Removed(Removal::Kicked, None));
        let players = pupils.clone().map(|pupil| self.player_line(pupil));
        Report {
            kicked: pupils.filter(|pupil| pupil.is_kicked).count() + without_work.count(),
            ..Report::new(Subject::Homework, players.collect(), &[work])
        }
    }

    /// The line of `pupil`, with who they are and when they worked.
    fn player_line(&self, pupil: &Pupil) -> PlayerLine {
        let Pupil {
            name,
            status,
            is_kicked,
            drill,
            ..
        } = pupil;
        let cell = self.cell(pupil);
        let has_started = if self.assignment.is_test() {
            // Whoever has tried no word by its end was absent.
            cell.state != State::Waiting
                || (drill.deals > 0 && self.assignment.timing.ended.is_none())
        } else {
            *status == Status::Guest || drill.deals > 0
        };
        let others = self
            .pupils
            .values()
            .filter(|other| other.drill.pupil != drill.pupil);
        let mut names = others.filter_map(|other| other.name.as_ref().zip(name.as_ref()));
        PlayerLine {
            number: drill.pupil,
            name: name.clone(),
            has_left: *is_kicked || *status == Status::Left,
            homework: Some(HomeworkLine {
                token: tokens_with(&self.tokens, Access::Pupil(drill.pupil))
                    .find(|token| !token.is_card()),
                started: has_started.then_some(drill.started),
                finished: drill
                    .finish(&self.assignment.course(pupil))
                    .filter(|_| cell.state == State::Finished),
                is_late: cell.is_late,
                has_studied: cell.has_studied,
                is_absent: self.assignment.is_test() && !has_started,
                list: cell.list,
                words: cell.words,
                shares_name: names.any(|(a, b)| a.looks_like(b)),
            }),
            ..PlayerLine::default()
        }
    }
}
