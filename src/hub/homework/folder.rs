//! One homework's records, for the length of one request: the assignment, the register, and one for
//! each pupil. Only those that the request needs are read.

use std::ops::RangeInclusive;

use anyhow::Result;
use serde::de::DeserializeOwned;

use super::{Done, Seat};
use crate::homework::{Assignment, Pupil, Register};
use crate::hub::Caller;
use crate::hub::keeping::records::encode;
use crate::room::{MemberId, RoomCode};
use crate::school::Date;
use crate::store::{Batch, Change, Cutoffs, Key, Part, Store};
use crate::token::Token;

/// A pupil's part is their number, which is 2 or more.
const ASSIGNMENT: Part = 0;
const REGISTER: Part = 1;
/// About what a pupil takes in the database before they have worked.
const PUPIL_BYTES: usize = 2500;

/// Homework that is open for one pupil, or for its teacher.
pub struct Folder<'a> {
    pub caller: Caller<'a>,
    store: &'a mut dyn Store,
    pub date: Date,
    pub assignment: Assignment,
    /// The caller, unless they are the teacher.
    pub pupil: Option<Pupil>,
    change: Change,
    pub is_closed: bool,
}

impl<'a> Folder<'a> {
    /// New homework, set at `date` by the `caller`.
    pub fn new(caller: Caller<'a>, store: &'a mut dyn Store, date: Date) -> Self {
        let (code, token) = (RoomCode::random(&mut rand::rng()), new_token());
        let assignment = Assignment::new(code, token.clone(), date);
        let id = caller.hub.directory.lock().new_id();
        let mut folder = Self::of(id, assignment, caller, store, date);
        folder.change.is_new = true;
        folder.add_key(code.to_string(), false, ASSIGNMENT);
        folder.add_key(token, true, ASSIGNMENT);
        folder.write_assignment();
        folder
    }

    /// The homework that `key` leads to, with the pupil whose token that is.
    pub fn open(
        key: &str,
        caller: Caller<'a>,
        store: &'a mut dyn Store,
        cutoffs: Cutoffs,
        date: Date,
    ) -> Result<Option<Self>> {
        let Some((id, Some(part))) = store.find(key, cutoffs)? else {
            return Ok(None);
        };
        let Some(assignment) = read(caller, store, id, ASSIGNMENT..=ASSIGNMENT)?.pop() else {
            return Ok(None);
        };
        let mut folder = Self::of(id, assignment, caller, store, date);
        if part != ASSIGNMENT {
            folder.pupil = folder.read_pupils(part..=part)?.pop();
        }
        Ok((part == ASSIGNMENT || folder.pupil.is_some()).then_some(folder))
    }

    /// As `open`, for whoever was at `seat`. A pupil who had only joined, and has since had to make way
    /// for others, is taken in again.
    pub fn open_again(
        seat: &Seat,
        caller: Caller<'a>,
        store: &'a mut dyn Store,
        cutoffs: Cutoffs,
        date: Date,
    ) -> Result<Option<Self>> {
        let token = seat.token.to_string();
        let waiting = seat.pupil.as_ref().filter(|pupil| !pupil.has_worked());
        let (Some(pupil), None) = (
            waiting,
            waiting.map_or(Ok(None), |_| store.find(&token, cutoffs))?,
        ) else {
            return Self::open(&token, caller, store, cutoffs, date);
        };
        let Some(mut folder) = Self::open(&seat.code.to_string(), caller, store, cutoffs, date)?
        else {
            return Ok(None);
        };
        let (register, part) = (folder.read_register()?, part_of(pupil.number));
        if register.is_barred(pupil.number) || !folder.read_pupils(part..=part)?.is_empty() {
            return Ok(None);
        }
        folder.take_in(pupil.clone(), register)?;
        Ok(Some(folder))
    }

    /// The homework with this `id` and `assignment`, for its teacher.
    fn of(
        id: u64,
        assignment: Assignment,
        caller: Caller<'a>,
        store: &'a mut dyn Store,
        date: Date,
    ) -> Self {
        let change = Change {
            id,
            is_long_term: true,
            ..Change::default()
        };
        Self {
            caller,
            store,
            date,
            assignment,
            pupil: None,
            change,
            is_closed: false,
        }
    }

    /// The register.
    pub fn read_register(&mut self) -> Result<Register> {
        Ok(
            read(self.caller, self.store, self.change.id, REGISTER..=REGISTER)?
                .pop()
                .unwrap_or_default(),
        )
    }

    /// Every pupil, in order of arrival.
    pub fn read_everyone(&mut self) -> Result<Vec<Pupil>> {
        self.read_pupils(REGISTER + 1..=Part::MAX)
    }

    /// The pupils with these `parts`, caught up with the assignment.
    fn read_pupils(&mut self, parts: RangeInclusive<Part>) -> Result<Vec<Pupil>> {
        let mut pupils: Vec<Pupil> = read(self.caller, self.store, self.change.id, parts)?;
        pupils
            .iter_mut()
            .for_each(|pupil| pupil.catch_up(&self.assignment));
        Ok(pupils)
    }

    /// Has the assignment saved.
    pub fn write_assignment(&mut self) {
        self.change
            .written
            .push((ASSIGNMENT, encode(&self.assignment)));
    }

    /// Has `register` saved.
    pub fn write_register(&mut self, register: &Register) {
        self.change.written.push((REGISTER, encode(register)));
    }

    /// Has `pupil` saved.
    pub fn write_pupil(&mut self, pupil: &Pupil) {
        self.change
            .written
            .push((part_of(pupil.number), encode(pupil)));
    }

    /// Makes `pupil`, who has not worked, the caller, and adds them to `register`.
    pub fn take_in(&mut self, mut pupil: Pupil, mut register: Register) -> Result<()> {
        match register.add_waiting(pupil.number).map(part_of) {
            Some(oldest) => self
                .read_pupils(oldest..=oldest)?
                .iter()
                .for_each(|oldest| self.delete_pupil(oldest)),
            None => self.caller.spend(PUPIL_BYTES, false),
        }
        pupil.catch_up(&self.assignment);
        self.add_key(pupil.token.clone(), true, part_of(pupil.number));
        self.write_pupil(&pupil);
        self.write_register(&register);
        self.pupil = Some(pupil);
        // What follows reads the register again.
        self.flush()
    }

    /// Has a pupil's `token` lead nowhere.
    pub fn revoke(&mut self, token: String) {
        self.change.removed_keys.push(token);
    }

    /// Has `pupil` deleted, with their token.
    pub fn delete_pupil(&mut self, pupil: &Pupil) {
        self.revoke(pupil.token.clone());
        self.change.removed.push(part_of(pupil.number));
    }

    /// Gives the caller a new token.
    pub fn replace_token(&mut self) -> Done {
        let (token, mut pupil) = (new_token(), self.pupil.take());
        let old = pupil
            .as_mut()
            .map_or(&mut self.assignment.token, |pupil| &mut pupil.token);
        let old = std::mem::replace(old, token.clone());
        self.revoke(old);
        self.add_key(
            token,
            true,
            pupil
                .as_ref()
                .map_or(ASSIGNMENT, |pupil| part_of(pupil.number)),
        );
        match &pupil {
            Some(pupil) => self.write_pupil(pupil),
            None => self.write_assignment(),
        }
        self.pupil = pupil;
        Done::Nothing
    }

    /// Has the key `text`, which may be a token, lead to `part`.
    fn add_key(&mut self, text: String, is_token: bool, part: Part) {
        self.change.added_keys.push(Key {
            text,
            is_token,
            part: Some(part),
        });
    }

    /// Saves what has changed, and returns the caller's seat unless the homework is closed.
    pub fn save(mut self) -> Result<Option<Seat>> {
        self.flush()?;
        let Self {
            assignment, pupil, ..
        } = self;
        let token = Token::read(
            pupil
                .as_ref()
                .map_or(&assignment.token, |pupil| &pupil.token),
        );
        Ok(token.filter(|_| !self.is_closed).map(|token| Seat {
            token,
            code: assignment.code,
            title: assignment.settings.title.clone(),
            due: assignment.due,
            words: assignment.entries().len(),
            settings: assignment.values(),
            progress: pupil
                .as_ref()
                .map(|own| own.progress(&assignment))
                .unwrap_or_default(),
            pupil,
        }))
    }

    /// Gives the database what has changed. Any request is a use of the homework.
    fn flush(&mut self) -> Result<()> {
        let (id, is_work) = (self.change.id, self.assignment.is_teachers_work());
        let mut change = std::mem::replace(
            &mut self.change,
            Change {
                id,
                is_long_term: true,
                ..Change::default()
            },
        );
        (change.is_casual, change.used_until) =
            (!is_work, if is_work { self.assignment.due.0 } else { 0 });
        let bytes = change
            .written
            .iter()
            .map(|(_, record)| record.len() as u64)
            .sum();
        self.caller.hub.metrics.store_bytes.inc_by(bytes);
        let batch = Batch {
            // To the hour, so that most lines which only look write nothing.
            date: self.date.0.next_multiple_of(3600),
            changes: vec![change],
            ended: Vec::from_iter(self.is_closed.then_some(id)),
            ..Batch::default()
        };
        self.store.save(&batch).map(drop)
    }
}

/// A new token, as it is spelled.
pub fn new_token() -> String {
    Token::random(&mut rand::rng()).to_string()
}

/// The part of the pupil with this `number`.
fn part_of(number: MemberId) -> Part {
    number.try_into().unwrap_or(Part::MAX)
}

/// The records of these `parts` of the holder `id`. Any that is bad is set aside.
fn read<T: DeserializeOwned>(
    caller: Caller,
    store: &mut dyn Store,
    id: u64,
    parts: RangeInclusive<Part>,
) -> Result<Vec<T>> {
    let mut values = Vec::new();
    caller.hub.read_records(store, id, parts, |_, record| {
        values.push(rmp_serde::from_slice(record)?);
        Ok(())
    })?;
    Ok(values)
}
