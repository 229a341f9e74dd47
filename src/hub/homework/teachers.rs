//! What the teacher does to homework. The outer result is the database's, and the inner the teacher's.

use anyhow::Result;

use super::folder::Folder;
use super::{Done, TeacherAction};
use crate::homework::{self, Pupil};
use crate::hub::NoPlace;
use crate::room::Denial;
use crate::school::{Name, number_in};

impl Folder<'_> {
    /// Has the caller do `action`, if they are the teacher.
    pub fn act_as_teacher(&mut self, action: TeacherAction) -> Result<Result<Done, NoPlace>> {
        Ok(match action {
            _ if self.pupil.is_some() => Err(Denial::NotHost.into()),
            TeacherAction::Words => Ok(Done::Words(self.assignment.entries().to_vec())),
            TeacherAction::Report { .. } => {
                let pupils = self.read_everyone()?;
                Ok(Done::Report(
                    homework::report(&self.assignment, &pupils).into(),
                ))
            }
            TeacherAction::Kick(typed) => self.take_out(&typed, false)?,
            TeacherAction::Erase(typed) => self.take_out(&typed, true)?,
            TeacherAction::Close => {
                self.is_closed = true;
                Ok(Done::Nothing)
            }
            edit => self.edit(edit).inspect(|_| self.write_assignment()),
        })
    }

    /// Changes a setting or the words, within the quotas.
    fn edit(&mut self, action: TeacherAction) -> Result<Done, NoPlace> {
        let (assignment, mut done) = (&mut self.assignment, Done::Nothing);
        let size = |own: &homework::Assignment| {
            own.entries()
                .iter()
                .map(|own| own.answer.len() + own.clue.len())
                .sum::<usize>()
        };
        let (before, was_work) = (size(assignment), assignment.is_teachers_work());
        if let TeacherAction::Add(..) | TeacherAction::Replace(..) | TeacherAction::UseList(_) =
            action
        {
            self.caller.require_quota()?;
        }
        match action {
            TeacherAction::Set(setting, value) => assignment.set(setting, &value)?,
            TeacherAction::Add(answer, clue) => {
                let (number, is_repeat) = assignment.add(&answer, &clue)?;
                let doubts = assignment.doubts(&answer, &clue);
                done = Done::Added {
                    number,
                    is_repeat,
                    doubts,
                };
            }
            TeacherAction::Replace(number, answer, clue) => {
                assignment.replace(number, &answer, &clue)?
            }
            TeacherAction::Remove(number) => assignment.remove(number)?,
            TeacherAction::UseList(list) => assignment.use_list(&list)?,
            TeacherAction::Clear => assignment.clear(),
            _ => {}
        }
        self.caller.spend(
            size(assignment).saturating_sub(before),
            !was_work && assignment.is_teachers_work(),
        );
        Ok(done)
    }

    /// Takes out the pupil whose name or `#number` is `typed`. Unless they are to be `erased`, that
    /// locks the homework, and the report keeps any work of theirs.
    fn take_out(&mut self, typed: &str, is_erased: bool) -> Result<Result<Done, NoPlace>> {
        let (number, name) = (number_in(typed), Name::new(typed));
        let is_meant = |pupil: &Pupil| {
            Some(pupil.number) == number
                || name
                    .as_ref()
                    .zip(pupil.name.as_ref())
                    .is_some_and(|(a, b)| a.looks_like(b))
        };
        let mut meant = self.read_everyone()?.into_iter().filter(is_meant);
        let mut pupil = match (meant.next(), meant.next()) {
            (Some(only), None) => only,
            (Some(_), Some(_)) => return Ok(Err(Denial::SharedName.into())),
            (None, _) => return Ok(Err(Denial::UnknownPlayer.into())),
        };
        let mut register = self.read_register()?;
        register.take_out(pupil.number, pupil.has_worked() && is_erased);
        self.write_register(&register);
        if is_erased || !pupil.has_worked() {
            self.delete_pupil(&pupil);
        } else {
            self.revoke(std::mem::take(&mut pupil.token));
            self.write_pupil(&pupil);
        }
        self.assignment.settings.is_locked |= !is_erased;
        self.write_assignment();
        Ok(Ok(Done::TookOut(
            pupil.name.unwrap_or(Name::numbered(pupil.number)),
        )))
    }
}
