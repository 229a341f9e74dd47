//! What only a test has: one attempt with no verdict, an end, and marks from paper.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use rand::Rng;

use super::{Done, Homework, PaperMarks, Pupil, PupilAction};
use crate::drill::Course;
use crate::game;
use crate::rules::{RuleError, Setting};
use crate::school::{Attempt, Date, ItemId, PupilNumber};

/// A test that is open, as practice in its class must know it.
#[derive(Clone, Default)]
pub struct OpenTest {
    /// The words of all its lists, in lower case.
    pub words: HashSet<String>,
    /// Those who had finished it before it was opened again.
    pub excused: BTreeSet<PupilNumber>,
}

impl OpenTest {
    /// Whether it keeps `pupil` from practice with these `texts`, which would show them one of its words.
    pub fn closes<'a>(&self, mut texts: impl Iterator<Item = &'a str>, pupil: PupilNumber) -> bool {
        let shows_word = |text: &str| {
            let text = text.to_lowercase();
            let is_shown = |word: &String| {
                text == *word
                    || text.contains(word) && game::replace_word(&text, word, "").is_some()
            };
            self.words.iter().any(is_shown)
        };
        !self.excused.contains(&pupil) && texts.any(shows_word)
    }
}

impl Homework {
    /// Carries out `action` for `pupil`, by the rules of a test.
    pub(super) fn play_test(
        &self,
        pupil: &mut Pupil,
        action: &PupilAction,
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<Done, RuleError> {
        if pupil.has_sat || self.assignment.timing.ended.is_some() {
            let marks = pupil.drill.learning(&self.assignment.course(pupil));
            return match action {
                PupilAction::Start if !marks.is_empty() => Ok(Done::Finished(marks)),
                _ => Err(RuleError::TestEnded),
            };
        } else if !matches!(
            action,
            PupilAction::Start | PupilAction::Guess(_) | PupilAction::GiveUp
        ) {
            return Err(RuleError::NoHelp);
        }
        Ok(match self.play(pupil, action, date, rng)? {
            Done::Guessed(_) => {
                // The board is dropped, since it would show the verdict.
                pupil.drill.drop_word();
                Done::Taken
            }
            Done::Finished(_) => Done::Finished(Vec::new()),
            done => done,
        })
    }

    /// Opens the test at `date`, or opens it again. Its words may be `read_out` by the teacher.
    pub(super) fn open_test(&mut self, read_out: bool, date: Date) -> Result<(), RuleError> {
        self.require_test()?;
        self.set(Setting::Opens, "now", date)?;
        self.edit(|assignment| {
            assignment.is_read_out = read_out;
            Ok(())
        })
    }

    /// Ends the test at `date`, unless it has ended.
    pub(super) fn end_test(&mut self, date: Date) -> Result<(), RuleError> {
        self.require_test()?;
        if !self.assignment.timing.has_opened(date) {
            return Err(RuleError::NotOpen);
        }
        self.edit(|assignment| {
            assignment.timing.ended.get_or_insert(date);
            Ok(())
        })
    }

    /// Keeps a test that is opened again closed to those who have finished it.
    pub(super) fn excuse_finished(&mut self) {
        for pupil in self.pupils.values_mut() {
            Arc::make_mut(pupil).has_sat = pupil.drill.finished.is_some();
        }
    }

    /// Takes the `marks` of a test on paper at `date`, in place of any that those pupils had from paper. A
    /// test that had not been opened has then ended.
    pub(super) fn mark_paper(&mut self, marks: &PaperMarks, date: Date) -> Result<(), RuleError> {
        self.require_test()?;
        let mut marked = Vec::new();
        for (number, marks) in marks {
            let pupil = self.pupils.get(number).ok_or(RuleError::WordsChanged)?;
            marked.push(pupil.with_paper(marks, &self.assignment.course(pupil), date)?);
        }
        for pupil in marked {
            let added = pupil.bytes();
            let old = self.pupils.insert(pupil.drill.pupil, pupil.into());
            self.bytes = (self.bytes + added).saturating_sub(old.map_or(0, |pupil| pupil.bytes()));
        }
        if self.has_marks() && !self.assignment.timing.has_opened(date) {
            self.open_test(false, date)?;
            self.end_test(date)?;
        }
        Ok(())
    }

    /// Fails unless it is a test.
    fn require_test(&self) -> Result<(), RuleError> {
        self.assignment
            .is_test()
            .then_some(())
            .ok_or(RuleError::NotATest)
    }
}

impl Pupil {
    /// The pupil with these `marks` from paper for `course`, at `date`. What they typed themselves stands.
    fn with_paper(
        &self,
        marks: &BTreeMap<ItemId, bool>,
        course: &Course,
        date: Date,
    ) -> Result<Self, RuleError> {
        let mut pupil = self.clone();
        let drill = &mut pupil.drill;
        drill.attempts.retain(|attempt| !attempt.is_on_paper);
        let typed: BTreeSet<_> = drill.attempts.iter().map(|attempt| attempt.item).collect();
        if !marks.is_empty() {
            drill.drop_word();
            if drill.deals == 0 {
                drill.started = date;
            }
            for item in course.items.iter().filter(|item| !typed.contains(&item.id)) {
                let &is_right = marks.get(&item.id).ok_or(RuleError::WordsChanged)?;
                drill.deals = drill.deals.saturating_add(1);
                drill.attempts.push(Attempt {
                    pupil: drill.pupil,
                    item: item.id,
                    deal: drill.deals,
                    date,
                    is_right,
                    is_solved: is_right,
                    is_on_paper: true,
                    ..Attempt::default()
                });
            }
        }
        drill.last_work = drill.attempts.iter().map(|attempt| attempt.date).max();
        drill.finished = None;
        drill.note_finish(course);
        pupil.has_sat &= pupil.drill.finished.is_some();
        Ok(pupil)
    }
}
