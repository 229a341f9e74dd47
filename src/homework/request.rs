//! What a line asks of homework, and what it is answered.

use std::sync::Arc;

use super::{Assignment, EntryNumber, Pupil};
use crate::drill::{Learning, Progress};
use crate::game::{Doubt, Step, Verdict};
use crate::room::{Denial, RoomCode, Setting};
use crate::school::{Date, Item, Name, Report};
use crate::token::Token;
use crate::words::WordList;

/// What a line asks.
#[derive(Clone)]
pub enum Request {
    /// To set new homework, whose teacher has this token.
    Open(Token),
    /// To be a new pupil, with any name, whose steps go on from this one.
    Join {
        name: Option<Name>,
        step: Step,
    },
    Resume(Token),
    /// An action by whoever was last at this seat.
    Act(Arc<Seat>, Action),
    /// To end an old token, now that its holder is sure to be told the new.
    Revoke {
        old: Token,
        new: Token,
    },
}

/// What a pupil or the teacher does.
#[derive(Clone)]
pub enum Action {
    /// These only ask how things stand.
    Show,
    ShowName,
    ShowSettings,
    ShowToken,
    /// It adds a token, and leaves the old one to be revoked.
    NewToken,
    Pupil {
        /// The step that `/at` has said it is meant for.
        step: Option<u64>,
        action: PupilAction,
    },
    Teacher(TeacherAction),
}

/// What a pupil does.
#[derive(Clone)]
pub enum PupilAction {
    Name(Name),
    Start,
    Guess(String),
    Hint,
    GiveUp,
}

/// What the teacher does. An entry is an answer and a clue.
#[derive(Clone)]
pub enum TeacherAction {
    Set(Setting, String),
    Add(String, String),
    Replace(EntryNumber, String, String),
    Remove(EntryNumber),
    /// To make a spelling right for a word, and to take that back.
    Accept(EntryNumber, String),
    Reject(EntryNumber, String),
    Clear,
    UseList(Arc<WordList>),
    Words,
    Report {
        as_csv: bool,
    },
    Kick(String),
    Erase(String),
    /// To let back the kicked pupil with this name or, with none, all of them.
    Admit(String),
    Close,
}

/// What has come of a request.
pub enum Done {
    /// There is nothing to tell but how things now stand.
    Nothing,
    NewToken(Token),
    Dealt,
    Guessed(Verdict),
    Hinted(String),
    Finished(Vec<Learning>),
    Added {
        number: EntryNumber,
        is_repeat: bool,
        doubts: Vec<Doubt>,
    },
    /// Another word has the number now, and the old one's marks are not its own.
    Swapped,
    Words(Vec<Item>),
    Report(Box<Report>),
    /// A pupil with this name has been taken out.
    TookOut(Name),
    Admitted(usize),
}

/// The answer to a request. It has no seat if the caller has no place in the homework, or no longer.
pub struct Response {
    pub result: Result<Done, Denial>,
    pub seat: Option<Seat>,
    /// About how much it has added to the database.
    pub added_bytes: u64,
}

/// Who is asking.
#[derive(Clone)]
pub enum Role {
    Teacher,
    Pupil(Arc<Pupil>),
}

/// Where a pupil or the teacher stands.
#[derive(Clone)]
pub struct Seat {
    pub token: Token,
    pub role: Role,
    pub code: RoomCode,
    pub title: Option<Arc<str>>,
    pub due: Date,
    pub words: usize,
    pub settings: Vec<(Setting, String)>,
    pub progress: Progress,
}

/// How much of a homework its requests need, beside its assignment.
#[derive(Default)]
pub struct Needs {
    /// These tokens, and the pupils that they lead to.
    pub tokens: Vec<Token>,
    /// How every pupil stands.
    pub standing: bool,
    /// Every token, pupil and attempt.
    pub everyone: bool,
}

impl Needs {
    /// Adds what `request` needs.
    pub fn add(&mut self, request: &Request) {
        match request {
            Request::Open(token) | Request::Resume(token) => self.tokens.push(*token),
            Request::Revoke { old, new } => self.tokens.extend([old, new]),
            Request::Join { .. } => self.standing = true,
            Request::Act(seat, _) => {
                self.tokens.push(seat.token);
                self.standing |= seat.pupil().is_some_and(|pupil| !pupil.drill.has_worked());
                self.everyone |= request.needs_everyone();
            }
        }
    }
}

impl Request {
    /// The teacher's action that it is, if it is one and comes from the teacher.
    pub fn teachers_action(&self) -> Option<&TeacherAction> {
        match self {
            Self::Act(seat, Action::Teacher(action)) if seat.is_teacher() => Some(action),
            _ => None,
        }
    }

    /// Whether it reads every pupil's attempts, which can take milliseconds.
    pub fn needs_everyone(&self) -> bool {
        self.teachers_action().is_some_and(|action| match action {
            TeacherAction::Set(setting, _) => {
                matches!(setting, Setting::Accents | Setting::Capitals)
            }
            TeacherAction::Add(..) | TeacherAction::Words | TeacherAction::Close => false,
            _ => true,
        })
    }
}

impl Seat {
    /// The seat of whoever has this `token` and `role` in `assignment`.
    pub(super) fn new(token: Token, role: Role, assignment: &Assignment) -> Self {
        Self {
            token,
            code: assignment.code,
            title: assignment.settings.title.clone(),
            due: assignment.due,
            words: assignment.items.len(),
            settings: assignment.values(),
            progress: match &role {
                Role::Teacher => Progress::default(),
                Role::Pupil(pupil) => pupil.drill.progress(&assignment.items),
            },
            role,
        }
    }

    /// Whether it is the teacher's.
    pub fn is_teacher(&self) -> bool {
        matches!(self.role, Role::Teacher)
    }

    /// The pupil whose it is, if it is a pupil's.
    pub fn pupil(&self) -> Option<&Pupil> {
        match &self.role {
            Role::Teacher => None,
            Role::Pupil(pupil) => Some(pupil),
        }
    }
}
