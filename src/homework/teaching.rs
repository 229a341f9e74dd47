//! What the teacher does to homework.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::Rng;

use super::{Access, Assignment, Done, Homework, Pupil, Status, TeacherAction};
use crate::game::Step;
use crate::rules::{Removal, RuleError, Setting};
use crate::school::{Date, Name, PupilNumber, number_in};
use crate::token::Token;

impl Homework {
    /// Carries out the teacher's `action`.
    pub(super) fn teach(
        &mut self,
        action: &TeacherAction,
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<Done, RuleError> {
        let nothing = |()| Done::Nothing;
        if self.assignment.week.is_some() && is_for_plan(action) {
            return Err(RuleError::InPlan);
        }
        match action {
            TeacherAction::Set(setting, value) => self.set(*setting, value, date).map(nothing),
            TeacherAction::Add(group, answer, clue) => {
                let (number, is_repeat) =
                    self.edit(|assignment| assignment.add(*group, answer, clue))?;
                let caveats = self.assignment.caveats(answer, clue);
                Ok(Done::Added {
                    number,
                    is_repeat,
                    caveats,
                })
            }
            TeacherAction::Replace(number, answer, clue) => {
                let is_correction =
                    self.edit(|assignment| assignment.replace(*number, answer, clue))?;
                Ok(if is_correction {
                    Done::Nothing
                } else {
                    Done::Swapped
                })
            }
            TeacherAction::Remove(number) => self
                .edit(|assignment| assignment.remove(*number))
                .map(nothing),
            TeacherAction::Restore(number) => self
                .edit(|assignment| assignment.restore(*number))
                .map(nothing),
            TeacherAction::Accept(number, typed) => self
                .edit(|assignment| assignment.accept(*number, typed))
                .map(nothing),
            TeacherAction::Reject(number, typed) => self
                .edit(|assignment| assignment.reject(*number, typed))
                .map(nothing),
            TeacherAction::UseList(list) => self
                .edit(|assignment| assignment.use_list(list))
                .map(nothing),
            TeacherAction::Clear => self.edit(|assignment| {
                assignment.clear();
                Ok(Done::Nothing)
            }),
            TeacherAction::Words => Ok(Done::Words(self.assignment.items.clone())),
            TeacherAction::Report(_) => Ok(Done::Report(self.report().into())),
            TeacherAction::Kick(typed) => self.remove_pupil(typed, Removal::Kicked),
            TeacherAction::Erase(typed) => self.remove_pupil(typed, Removal::Erased),
            TeacherAction::Admit(typed) => self.admit(typed, date, rng),
            &TeacherAction::OpenTest { is_read_out } => {
                self.open_test(is_read_out, date).map(nothing)
            }
            TeacherAction::EndTest => self.end_test(date).map(nothing),
            TeacherAction::MarkPaper(marks) => self.mark_paper(marks, date).map(nothing),
            TeacherAction::Close => {
                self.close();
                Ok(Done::Nothing)
            }
        }
    }

    /// Marks it for deletion, with all its pupils' work.
    pub(super) fn close(&mut self) {
        self.is_closed = true;
        for number in self.pupils.keys().copied().collect::<Vec<_>>() {
            self.delete_pupil(number);
        }
        self.bytes = self.bytes.saturating_sub(self.assignment.bytes());
    }

    /// Gives `setting` the value that is `typed` at `date`.
    pub(super) fn set(
        &mut self,
        setting: Setting,
        typed: &str,
        date: Date,
    ) -> Result<(), RuleError> {
        let kind = self.has_marks().then_some(self.assignment.kind);
        let had_ended = self.assignment.timing.ended.is_some();
        self.edit(|assignment| {
            assignment.set(setting, typed, date)?;
            match kind {
                Some(kind) if kind != assignment.kind => Err(RuleError::KindFixed),
                _ => Ok(()),
            }
        })?;
        if had_ended && self.assignment.timing.ended.is_none() {
            self.excuse_finished();
        }
        Ok(())
    }

    /// Applies `change` to the assignment, whole or not at all, and brings every pupil's work up to
    /// date.
    pub(super) fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Assignment) -> Result<T, RuleError>,
    ) -> Result<T, RuleError> {
        let mut edited = Assignment::clone(&self.assignment);
        let result = change(&mut edited)?;
        let before = std::mem::replace(&mut self.assignment, edited.into());
        self.bytes = self
            .bytes
            .saturating_add(self.assignment.bytes())
            .saturating_sub(before.bytes());
        self.follow_edit(&before);
        Ok(result)
    }

    /// The one pupil whose name or `#number` is `typed`.
    fn pupil_called(&self, typed: &str) -> Result<(PupilNumber, Arc<Pupil>), RuleError> {
        let number = number_in(typed);
        let name = Name::full(typed);
        let mut meant = self.pupils.iter().filter(|(other, pupil)| {
            let names = name.as_ref().zip(pupil.name.as_ref());
            Some(**other) == number || names.is_some_and(|(a, b)| a.looks_like(b))
        });
        match (meant.next(), meant.next()) {
            (Some((&number, pupil)), None) => Ok((number, Arc::clone(pupil))),
            (Some(_), Some(_)) => Err(RuleError::SharedName),
            (None, _) => Err(RuleError::UnknownPlayer),
        }
    }

    /// Takes out the pupil who is `typed`. A kick locks the homework, and the report keeps any work of theirs.
    fn remove_pupil(&mut self, typed: &str, removal: Removal) -> Result<Done, RuleError> {
        let (number, mut pupil) = self.pupil_called(typed)?;
        if pupil.status != Status::Guest {
            return Err(RuleError::OnRoster);
        }
        let name = pupil.name.clone().unwrap_or(Name::numbered(number));
        let is_kept = removal == Removal::Kicked && pupil.drill.has_worked();
        let theirs = [
            Access::Pupil(number),
            Access::Removed(Removal::Kicked, Some(number)),
        ];
        for access in self
            .tokens
            .values_mut()
            .filter(|access| theirs.contains(access))
        {
            *access = Access::Removed(removal, is_kept.then_some(number));
        }
        if is_kept {
            Arc::make_mut(&mut pupil).is_kicked = true;
            self.pupils.insert(number, pupil);
        } else {
            self.delete_pupil(number);
        }
        if removal == Removal::Kicked {
            Arc::make_mut(&mut self.assignment).settings.is_locked = true;
        }
        Ok(Done::Removed(name))
    }

    /// Lets back the kicked pupil who is `typed` or, if nobody is, all of them. Their tokens work again.
    fn admit(&mut self, typed: &str, date: Date, rng: &mut dyn Rng) -> Result<Done, RuleError> {
        let only = (!typed.is_empty())
            .then(|| self.pupil_called(typed))
            .transpose()?;
        let only = only.map(|(number, _)| number);
        let mut admitted = 0;
        for (&number, pupil) in &mut self.pupils {
            if !pupil.is_kicked || only.is_some_and(|only| only != number) {
                continue;
            }
            Arc::make_mut(pupil).is_kicked = false;
            let removed = Access::Removed(Removal::Kicked, Some(number));
            let mut theirs = Vec::from_iter(tokens_with(&self.tokens, removed));
            if theirs.is_empty() {
                theirs.push(Token::random(rng));
            }
            self.tokens.extend(
                theirs
                    .into_iter()
                    .map(|token| (token, Access::Pupil(number))),
            );
            admitted += 1;
        }
        if only.is_none() {
            // Nothing else was kept of those who had not worked.
            for token in Vec::from_iter(tokens_with(
                &self.tokens,
                Access::Removed(Removal::Kicked, None),
            )) {
                self.add_pupil(token, None, Step::default(), date);
                admitted += 1;
            }
        }
        Ok(Done::Admitted(admitted))
    }
}

/// Whether `action` changes what a week's practice and its test must have alike.
fn is_for_plan(action: &TeacherAction) -> bool {
    use TeacherAction::{Add, Clear, Close, Remove, Replace, Restore, Set, UseList};
    matches!(
        action,
        Add(..)
            | Replace(..)
            | Remove(_)
            | Restore(_)
            | Clear
            | UseList(_)
            | Close
            | Set(Setting::Kind, _)
    )
}

/// Those of `tokens` that give this `access`.
pub(super) fn tokens_with(
    tokens: &BTreeMap<Token, Access>,
    access: Access,
) -> impl Iterator<Item = Token> {
    tokens
        .iter()
        .filter_map(move |(&token, &other)| (other == access).then_some(token))
}
