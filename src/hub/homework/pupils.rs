//! What pupils do to homework. The outer result is the database's, and the inner the pupil's.

use anyhow::Result;

use super::folder::{Folder, new_token};
use super::{Done, PupilAction};
use crate::game::{Step, Verdict};
use crate::homework::Pupil;
use crate::hub::NoPlace;
use crate::room::Denial;
use crate::school::Name;

/// About what an attempt takes in the database, beyond its text.
const ATTEMPT_BYTES: usize = 50;

impl Folder<'_> {
    /// Makes the caller a new pupil, with any `name` that they have. Their steps go on from `step`.
    pub fn join(&mut self, name: Option<Name>, mut step: Step) -> Result<Result<Done, NoPlace>> {
        let mut register = self.read_register()?;
        let admitted = match self.assignment.settings.is_locked {
            true => Err(Denial::RoomLocked.into()),
            false => self
                .caller
                .require_quota_to_begin()
                .and_then(|()| Ok(register.new_number()?)),
        };
        if let Ok(number) = admitted {
            step.advance();
            self.take_in(
                Pupil::new(number, new_token(), name, step, self.date),
                register,
            )?;
        }
        Ok(admitted.map(|_| Done::Nothing))
    }

    /// Has the caller do `action`, unless it was meant for another `step`. If it is refused, nothing changes.
    pub fn act_as_pupil(
        &mut self,
        step: Option<u64>,
        action: PupilAction,
    ) -> Result<Result<Done, NoPlace>> {
        let Some(mut pupil) = self.pupil.clone() else {
            return Ok(Err(Denial::NotPupil.into()));
        };
        let (had_worked, last_step) = (pupil.has_worked(), pupil.step.number());
        let mut result = match step.is_some_and(|step| step != last_step) {
            true => Err(Denial::TooLate),
            false => self.apply(&mut pupil, action),
        };
        if result.is_ok() && !had_worked && pupil.has_worked() {
            let mut register = self.read_register()?;
            result = register.begin_work(pupil.number).and(result);
            self.write_register(&register);
        }
        let is_attempt = matches!(
            result,
            Ok(Done::Guessed(
                Verdict::RightSpelling | Verdict::WrongSpelling
            ))
        );
        if is_attempt && self.assignment.settle_capitals() {
            self.write_assignment();
        }
        if result.is_ok() {
            let ended = pupil
                .board()
                .filter(|_| pupil.step.number() != last_step)
                .and_then(|own| own.outcome());
            ended
                .into_iter()
                .for_each(|outcome| self.caller.hub.metrics.count_round(outcome));
            self.write_pupil(&pupil);
            self.pupil = Some(pupil);
        }
        Ok(result.map_err(NoPlace::Denied))
    }

    /// Has `pupil` do `action`.
    fn apply(&self, pupil: &mut Pupil, action: PupilAction) -> Result<Done, Denial> {
        let (assignment, date) = (&self.assignment, self.date);
        Ok(match action {
            PupilAction::Name(name) => pupil.rename(name).map(|()| Done::Nothing)?,
            PupilAction::Start if pupil.start(assignment, date)? => Done::Dealt,
            PupilAction::Start => Done::Finished(pupil.learning(assignment)),
            PupilAction::Guess(typed) => {
                let verdict = pupil.guess(&typed, assignment, date)?;
                if let Verdict::RightSpelling | Verdict::WrongSpelling = verdict {
                    self.caller.spend(ATTEMPT_BYTES + typed.len(), false);
                }
                Done::Guessed(verdict)
            }
            PupilAction::Hint => {
                Done::Hinted(pupil.play(date, |board| board.hint().map_err(Denial::NoHint))?)
            }
            PupilAction::GiveUp => Done::Guessed(pupil.play(date, |board| Ok(board.give_up()))?),
        })
    }
}
