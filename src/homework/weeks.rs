//! Keeps the practice and the test of a week in step with the class's plan.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Assignment, Homework};
use crate::code::RoomCode;
use crate::rules::{RuleError, Setting};
use crate::school::plan::Week;
use crate::school::{Date, WorkKind};

/// The settings that a plan has for all its weeks: those that bear on marks, and the others.
const RULES: [Setting; 3] = [Setting::Accents, Setting::Capitals, Setting::Misses];
const OTHER_SETTINGS: [Setting; 3] = [Setting::Speech, Setting::Learn, Setting::Rescue];

impl Homework {
    /// The work of this `kind` for the week with the id `week`, with nothing in it yet, at `date`.
    pub fn for_week(week: u32, kind: WorkKind, date: Date) -> Self {
        let mut assignment = Assignment::new(RoomCode::random(&mut rand::rng()), date);
        assignment.kind = kind;
        assignment.week = Some(week);
        assignment.timing.opens = None;
        Self::new(assignment)
    }

    /// Brings it up to date at `date` with its `week`, and with the plan's `settings`. It needs every pupil.
    pub fn follow_week(
        &mut self,
        week: &Week,
        settings: &BTreeMap<String, String>,
        date: Date,
    ) -> Result<(), RuleError> {
        let has_marks = self.has_marks();
        self.edit(|assignment| {
            assignment.set(Setting::Title, &week.title, date)?;
            for (name, value) in settings {
                let setting = Setting::from_name(name)
                    .filter(|setting| RULES.contains(setting) || OTHER_SETTINGS.contains(setting));
                let setting = setting.ok_or(RuleError::BadPlan)?;
                // New rules for the weeks to come must not change the marks of those that are past.
                if !has_marks || !RULES.contains(&setting) {
                    assignment.set(setting, value, date)?;
                }
            }
            assignment.timing.set_due(week.due);
            if !assignment.is_test() {
                let begun = assignment.timing.opens.filter(|_| has_marks);
                let opens = begun.map_or(week.opens, |begun| begun.min(week.opens));
                assignment.timing.opens = (!week.is_skipped).then_some(opens);
            }
            assignment.use_lists(&week.lists, &week.corrections)
        })
    }

    /// Takes it out of the plan, which no longer has its week. It is deleted unless it has marks.
    pub fn leave_plan(&mut self) {
        if self.has_marks() {
            Arc::make_mut(&mut self.assignment).week = None;
        } else {
            self.close();
        }
    }
}
