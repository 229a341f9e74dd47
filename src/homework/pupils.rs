//! What pupils do to homework: joining it, and working.

use std::sync::Arc;

use rand::Rng;

use super::{Access, Done, Homework, HomeworkSnapshot, Pupil, PupilAction, Standing, Status};
use crate::drill::{Activity, Drill};
use crate::game::{Outcome, Step, Verdict};
use crate::rules::{MARK_BYTES, MAX_MEMBERS, RuleError};
use crate::school::{Date, NO_GROUP, Name, PupilNumber};
use crate::token::Token;

/// Anyone with the code can join by the hundred. So guests who have not worked yet have a limit of
/// their own, and displace only each other.
const MAX_WAITING: usize = 300;
/// About what a pupil takes in the database before they have worked.
const PUPIL_BYTES: u64 = 3000;

impl Pupil {
    /// A guest with any `name`, and this `drill`.
    pub fn guest(name: Option<Name>, drill: Drill) -> Self {
        Self {
            name,
            status: Status::Guest,
            is_kicked: false,
            group: NO_GROUP,
            joined: Date::default(),
            max_words: None,
            has_sat: false,
            drill,
        }
    }

    /// Gives them a `name`, if they may still choose one.
    fn rename(&mut self, name: &Name) -> Result<Done, RuleError> {
        if self.status != Status::Guest {
            return Err(RuleError::NameOnRoster);
        } else if self.drill.has_worked() && self.name.as_ref().is_some_and(|old| old != name) {
            return Err(RuleError::NameFixed);
        }
        self.name = Some(name.clone());
        Ok(Done::Nothing)
    }

    /// How much claim they have to their place.
    fn standing(&self) -> Standing {
        Standing::of(self.name.is_some(), self.drill.has_worked())
    }

    /// About what they take in the database.
    pub fn bytes(&self) -> u64 {
        let attempts = self.drill.attempts.iter();
        PUPIL_BYTES
            + attempts
                .map(|attempt| (MARK_BYTES + attempt.typed.len()) as u64)
                .sum::<u64>()
    }
}

impl Homework {
    /// Gives `token` to a new pupil, with any `name` that they have. Their steps go on from `step`.
    pub(super) fn join(
        &mut self,
        token: Token,
        name: Option<Name>,
        step: Step,
        date: Date,
    ) -> Result<Done, RuleError> {
        if self.needs_cards {
            return Err(RuleError::NeedsCard);
        } else if self.assignment.settings.is_locked {
            return Err(RuleError::RoomLocked);
        }
        self.require_open(self.last_pupil.saturating_add(1), NO_GROUP, date)?;
        if self.assignment.timing.ended.is_some() {
            return Err(RuleError::TestEnded);
        }
        self.require_vacancy()?;
        self.add_pupil(token, name, step, date);
        Ok(Done::Nothing)
    }

    /// Like `join`, whether or not the homework is locked or full.
    pub(super) fn add_pupil(
        &mut self,
        token: Token,
        name: Option<Name>,
        mut step: Step,
        date: Date,
    ) {
        self.last_pupil = self.last_pupil.saturating_add(1);
        step.advance();
        let drill = Drill {
            pupil: self.last_pupil,
            step,
            started: date,
            ..Drill::default()
        };
        self.take_in(token, Pupil::guest(name, drill));
    }

    /// Readmits the guest of `snapshot`, if they had only joined and have since been displaced.
    pub(super) fn take_back(&mut self, snapshot: &HomeworkSnapshot) {
        if let Some(pupil) = snapshot.waiting_guest()
            && !self.tokens.contains_key(&snapshot.token)
            && !self.standing.contains_key(&pupil.drill.pupil)
        {
            let mut pupil = pupil.clone();
            self.assignment.update_word(&mut pupil.drill);
            self.take_in(snapshot.token, pupil);
        }
    }

    /// Adds a `pupil` who has not worked. If there are too many such, the newest is displaced, and
    /// the nameless first.
    fn take_in(&mut self, token: Token, pupil: Pupil) {
        let newest_first = self.standing.iter().rev();
        let waiting = newest_first.filter(|(_, line)| **line != Standing::HasWorked);
        if waiting.clone().count() >= MAX_WAITING
            && let Some((&least, _)) = waiting.min_by_key(|(_, standing)| **standing)
        {
            self.delete_pupil(least);
        }
        self.tokens.insert(token, Access::Pupil(pupil.drill.pupil));
        self.bytes = self.bytes.saturating_add(PUPIL_BYTES);
        self.put(pupil);
    }

    /// Stores `pupil` as they are now.
    fn put(&mut self, pupil: Pupil) {
        if pupil.status == Status::Guest {
            self.standing.insert(pupil.drill.pupil, pupil.standing());
        }
        self.pupils.insert(pupil.drill.pupil, pupil.into());
    }

    /// Marks the pupil with this `number` for deletion, with their work and any token that still
    /// leads to them.
    pub(super) fn delete_pupil(&mut self, number: PupilNumber) {
        let bytes = self
            .pupils
            .remove(&number)
            .map_or(PUPIL_BYTES, |pupil| pupil.bytes());
        self.bytes = self.bytes.saturating_sub(bytes);
        self.tokens
            .retain(|_, access| *access != Access::Pupil(number));
        self.standing.remove(&number);
        self.deleted.insert(number);
    }

    /// Checks that one more pupil may work.
    fn require_vacancy(&self) -> Result<(), RuleError> {
        let working = self
            .standing
            .values()
            .filter(|line| **line == Standing::HasWorked);
        (working.count() < MAX_MEMBERS)
            .then_some(())
            .ok_or(RuleError::RoomFull)
    }

    /// Carries out `action` for the pupil with this `number`, unless it was meant for another
    /// `step`.
    pub(super) fn work(
        &mut self,
        number: PupilNumber,
        step: Option<u64>,
        action: &PupilAction,
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<Done, RuleError> {
        let before = Arc::clone(self.pupils.get(&number).ok_or(RuleError::NotInRoom)?);
        if step.is_some_and(|step| step != before.drill.step.number()) {
            return Err(RuleError::TooLate);
        }
        let mut pupil = Pupil::clone(&before);
        let done = match action {
            PupilAction::Name(name) => pupil.rename(name)?,
            _ if self.assignment.is_test() => self.play_test(&mut pupil, action, date, rng)?,
            _ => self.play(&mut pupil, action, date, rng)?,
        };
        let course = self.assignment.course(&pupil);
        pupil.drill.note_finish(&course);
        if pupil.status == Status::Guest && pupil.drill.has_worked() && !before.drill.has_worked() {
            self.require_vacancy()?;
        }
        let attempt = pupil.drill.attempts.get(before.drill.attempts.len());
        if attempt.is_some_and(|attempt| !attempt.typed.is_empty())
            && !self.assignment.has_settled_capitals()
        {
            Arc::make_mut(&mut self.assignment).settle_capitals();
        }
        self.bytes = self.bytes.saturating_add(pupil.bytes() - before.bytes());
        self.put(pupil);
        Ok(done)
    }

    /// Carries out `action` on the words of `pupil`, by the rules of practice.
    pub(super) fn play(
        &self,
        pupil: &mut Pupil,
        action: &PupilAction,
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<Done, RuleError> {
        let assignment = &*self.assignment;
        let course = assignment.course(pupil);
        let drill = &mut pupil.drill;
        Ok(match action {
            PupilAction::Name(_) => Done::Nothing,
            PupilAction::Start if course.items.is_empty() => return Err(RuleError::NoWords),
            PupilAction::Start => {
                if drill.start(&course, date, |item| assignment.deal(item)) {
                    Done::Dealt
                } else {
                    Done::Finished(drill.learning(&course))
                }
            }
            &PupilAction::Learn(position) => {
                assignment.look(drill, &course, position)?;
                Done::Uncovered
            }
            PupilAction::Cover => {
                assignment.cover(drill)?;
                Done::Dealt
            }
            &PupilAction::Game(game) => {
                assignment.start_game(drill, &course, game, rng)?;
                Done::Dealt
            }
            PupilAction::See => {
                let word = drill.board().and_then(|board| board.word_to_show());
                drill.was_shown |= word.is_some();
                Done::Seen(word)
            }
            PupilAction::Guess(typed) => {
                let item = drill.item_in_play().and_then(|item| assignment.item(item));
                let has_rescue = drill.activity == Activity::Asked && !assignment.copies;
                Done::Guessed(drill.play(typed, date, |board| {
                    // The word may have been dealt days ago, and equal attempts must get equal marks.
                    if let Some(item) = item.filter(|_| board.is_covered()) {
                        board.set_spelling(Some(assignment.spelling(item)));
                    }
                    let verdict = board.guess(typed).map_err(RuleError::Guess)?;
                    if verdict == Verdict::WrongSpelling && !has_rescue {
                        board.forfeit(Outcome::Lost);
                    }
                    Ok(verdict)
                })?)
            }
            PupilAction::Hint => {
                Done::Hinted(drill.play("", date, |board| board.hint().map_err(RuleError::Hint))?)
            }
            PupilAction::GiveUp => {
                Done::Guessed(drill.play("", date, |board| Ok(board.give_up()))?)
            }
        })
    }
}
