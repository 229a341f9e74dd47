//! Homework as a plain value: the teacher's `assignment`, and a drill for each pupil. It is practice, which
//! may have `learning` before it, or else a test. It may be one of the `weeks` of a plan, or one pupil's `review`.
//!
//! It lives only in the database. A line is a `request`: the rows that it needs are loaded, it is applied,
//! and what has changed is committed. Nothing here locks, waits or reads a clock.

mod assignment;
mod dictation;
mod learning;
mod marking;
mod marks;
mod pupils;
mod report;
mod request;
mod review;
mod teaching;
mod testing;
mod weeks;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use rand::Rng;

use crate::code::RoomCode;
use crate::drill::Drill;
use crate::rules::{Removal, RuleError};
use crate::school::{Date, Group, ItemId, Name, PupilNumber, WorkKind};
use crate::token::Token;

pub use assignment::{Assignment, EntryNumber, MAX_ACCEPTED, MAX_WORDS, SETTINGS, Timing};
pub use request::{
    Action, Done, HomeworkSnapshot, Needs, PaperMarks, PupilAction, Request, Response, Role,
    TeacherAction,
};
pub use review::REVIEW_NUMBER;
pub use testing::OpenTest;

/// A due date puts off the homework's expiry, but by this much at most.
const FURTHEST_DUE: Duration = Duration::from_secs(365 * 86_400);

/// The most homework in one class.
pub const MAX_IN_CLASS: u64 = 1000;
/// Homework stays in a pupil's list for this long after it was set, or was due.
pub const LISTED_FOR: Duration = Duration::from_secs(28 * 86_400);
/// A plan brings more every week, so its work leaves the list sooner.
pub const WEEK_LISTED_FOR: Duration = Duration::from_secs(7 * 86_400);

/// Homework in a list of it.
pub struct Listing {
    pub number: u32,
    pub title: Option<String>,
    pub kind: WorkKind,
    pub week: Option<u32>,
    pub opens: Option<Date>,
    /// A review has none.
    pub due: Option<Date>,
    pub has_ended: bool,
    pub words: u64,
    /// For a pupil, how many words they will still be dealt.
    pub left: Option<usize>,
    /// For the teacher, how many pupils have begun.
    pub started: Option<u64>,
}

/// One homework, with as much of it as its requests need.
#[derive(Clone)]
pub struct Homework {
    pub assignment: Arc<Assignment>,
    /// The number of the latest pupil. None is ever given twice.
    pub last_pupil: PupilNumber,
    pub tokens: BTreeMap<Token, Access>,
    pub pupils: BTreeMap<PupilNumber, Arc<Pupil>>,
    /// Each guest's claim to their place, whether or not they are in `pupils`. It is loaded only
    /// when it is needed.
    pub standing: BTreeMap<PupilNumber, Standing>,
    /// The pupils who are to be deleted with their work.
    pub deleted: BTreeSet<PupilNumber>,
    /// About what all its class's homework takes in the database.
    pub bytes: u64,
    /// Whether it was set in a class, and is not a class of its own.
    pub is_in_class: bool,
    /// Whether that class keeps guests out.
    pub needs_cards: bool,
    /// If it is practice, the tests that are open in that class.
    pub open_tests: Vec<OpenTest>,
    /// The items that the teacher has recorded.
    pub recorded: BTreeSet<ItemId>,
    pub is_closed: bool,
}

/// Whose a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Teacher,
    Pupil(PupilNumber),
    /// Nobody's, since its pupil was removed. It has their number if their work is kept.
    Removed(Removal, Option<PupilNumber>),
}

/// One pupil in one homework.
#[derive(Clone)]
pub struct Pupil {
    pub name: Option<Name>,
    pub status: Status,
    /// Whether the teacher has put them out, and kept their work.
    pub is_kicked: bool,
    /// The group whose list they have begun, here or in the same week, or else the one that they are in.
    pub group: Group,
    /// When they came to the class, if they are on its roster.
    pub joined: Date,
    /// The most words that they are asked, if the teacher has given them fewer.
    pub max_words: Option<u32>,
    /// Whether they had finished a test before it was opened again.
    pub has_sat: bool,
    pub drill: Drill,
}

/// How a pupil belongs to the class.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// They have joined by the code.
    Guest,
    OnRoster,
    /// They were on the roster.
    Left,
}

/// How much claim a guest has to their place, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Nameless,
    Named,
    HasWorked,
}

impl Standing {
    /// The standing of a pupil who `has_name` or has none, and who `has_worked` or has not.
    pub fn of(has_name: bool, has_worked: bool) -> Self {
        match (has_name, has_worked) {
            (_, true) => Self::HasWorked,
            (true, false) => Self::Named,
            (false, false) => Self::Nameless,
        }
    }
}

impl Homework {
    /// Homework with this `assignment`, and nobody in it.
    pub fn new(assignment: Assignment) -> Self {
        Self {
            assignment: assignment.into(),
            // The teacher is the first, as in a class.
            last_pupil: 1,
            tokens: BTreeMap::new(),
            pupils: BTreeMap::new(),
            standing: BTreeMap::new(),
            deleted: BTreeSet::new(),
            bytes: 0,
            is_in_class: false,
            needs_cards: false,
            open_tests: Vec::new(),
            recorded: BTreeSet::new(),
            is_closed: false,
        }
    }

    /// Spelling homework that is set at `date` by the teacher who has `token`, with their first `actions`.
    pub fn open(
        token: Token,
        actions: &[TeacherAction],
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<Self, RuleError> {
        let mut homework = Self::new(Assignment::new(RoomCode::random(rng), date));
        homework.tokens.insert(token, Access::Teacher);
        for action in actions {
            homework.teach(action, date, rng)?;
        }
        Ok(homework)
    }

    /// The date from which its expiry is counted, if it is used at `date`.
    pub fn last_use(&self, date: Date) -> Date {
        self.assignment.timing.due.clamp(date, date + FURTHEST_DUE)
    }

    /// Carries out `request` at `date`. If that is refused, nothing changes.
    pub fn apply(&mut self, request: &Request, date: Date, rng: &mut dyn Rng) -> Response {
        let bytes = self.bytes;
        let (token, result) = match request {
            Request::Resume(token) => (
                *token,
                self.require_welcome(*token, date).map(|()| Done::Nothing),
            ),
            Request::Join { name, step } => {
                let token = Token::random(rng);
                (token, self.join(token, name.clone(), *step, date))
            }
            Request::Act(snapshot, action) => {
                self.take_back(snapshot);
                (snapshot.token, self.act(snapshot.token, action, date, rng))
            }
            Request::Teach(action) => {
                return Response {
                    result: self.teach(action, date, rng),
                    snapshot: None,
                    added_bytes: self.bytes.saturating_sub(bytes),
                };
            }
            Request::Revoke { old, new } => {
                let access = self.tokens.get(old).copied();
                if let Some(Access::Teacher | Access::Pupil(_)) = access {
                    self.tokens.remove(old);
                }
                (*new, Ok(Done::Nothing))
            }
        };
        let mut snapshot = self.snapshot(token);
        if let Err(RuleError::NotOpen | RuleError::TestIsOpen) = result {
            snapshot.iter_mut().for_each(HomeworkSnapshot::hide_word);
        }
        Response {
            result,
            snapshot,
            added_bytes: self.bytes.saturating_sub(bytes),
        }
    }

    /// Carries out `action` for whoever has `token`.
    fn act(
        &mut self,
        token: Token,
        action: &Action,
        date: Date,
        rng: &mut dyn Rng,
    ) -> Result<Done, RuleError> {
        self.require_welcome(token, date)?;
        let access = self.tokens.get(&token).filter(|_| !self.is_closed);
        match (access.copied(), action) {
            (None | Some(Access::Removed(..)), _) => Err(RuleError::NotInRoom),
            (_, Action::NewToken | Action::ShowToken) if token.is_card() => Err(RuleError::HasCard),
            (Some(access), Action::NewToken) => {
                let token = Token::random(rng);
                self.tokens.insert(token, access);
                Ok(Done::NewToken(token))
            }
            (Some(Access::Teacher), Action::Teacher(action)) => self.teach(action, date, rng),
            (Some(Access::Pupil(_)), Action::Teacher(_)) => Err(RuleError::NotHost),
            (Some(Access::Pupil(number)), Action::Pupil { step, action }) => {
                self.work(number, *step, action, date, rng)
            }
            (Some(Access::Teacher), Action::Pupil { .. }) => Err(RuleError::NotPupil),
            (_, Action::Show | Action::ShowName | Action::ShowSettings | Action::ShowToken) => {
                Ok(Done::Nothing)
            }
        }
    }

    /// Fails if `token` is a pupil's, and they are kept out at `date`.
    fn require_welcome(&self, token: Token, date: Date) -> Result<(), RuleError> {
        let Some(Access::Pupil(number)) = self.tokens.get(&token) else {
            return Ok(());
        };
        if !token.is_card() && self.needs_cards {
            return Err(RuleError::NeedsCard);
        }
        let group = self.pupils.get(number).map(|pupil| pupil.group);
        self.require_open(*number, group.unwrap_or_default(), date)
    }

    /// Fails if it is not open at `date` to the pupil with this `number`, who is in `group`.
    fn require_open(&self, number: PupilNumber, group: Group, date: Date) -> Result<(), RuleError> {
        let closes = |test: &OpenTest| test.closes(self.assignment.list(group).texts(), number);
        if !self.assignment.timing.has_opened(date) {
            Err(RuleError::NotOpen)
        } else if self.open_tests.iter().any(closes) {
            Err(RuleError::TestIsOpen)
        } else {
            Ok(())
        }
    }

    /// Whether anybody has tried anything. It needs every pupil.
    pub fn has_marks(&self) -> bool {
        self.pupils.values().any(|pupil| pupil.drill.has_worked())
    }

    /// Where whoever has `token` stands, if they have a place.
    pub fn snapshot(&self, token: Token) -> Option<HomeworkSnapshot> {
        let role = match self.tokens.get(&token).filter(|_| !self.is_closed)? {
            Access::Teacher => Role::Teacher,
            Access::Pupil(number) => Role::Pupil(Arc::clone(self.pupils.get(number)?)),
            Access::Removed(..) => return None,
        };
        Some(HomeworkSnapshot::new(token, role, self))
    }
}
