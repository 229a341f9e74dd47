//! Homework lives only in the database. Each line is a [`Request`]: the keeper loads the pupil's
//! record, applies the line, and commits before the [`Response`] goes back.

mod folder;
mod pupils;
mod teachers;

use std::sync::Arc;

use anyhow::Result;

use self::folder::Folder;
use super::keeping::{Answer, Question};
use super::{Caller, NoPlace, clock};
use crate::game::{Doubt, Step, Verdict};
use crate::homework::{Entry, EntryNumber, Learning, Progress, Pupil};
use crate::room::{Report, RoomCode, Setting};
use crate::school::{Date, Name};
use crate::store::{Cutoffs, Store};
use crate::token::Token;
use crate::words::WordList;

/// What a line asks of homework.
pub enum Request {
    Open,
    Join {
        code: RoomCode,
        name: Option<Name>,
        step: Step,
    },
    Resume(Token),
    /// An action by whoever was last at this seat.
    Act(Arc<Seat>, Action),
}

/// What a pupil or the teacher does.
#[derive(Clone)]
pub enum Action {
    /// These only ask how things stand.
    Show,
    ShowName,
    ShowSettings,
    ShowToken,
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
    Clear,
    UseList(Arc<WordList>),
    Words,
    Report { as_csv: bool },
    Kick(String),
    Erase(String),
    Close,
}

/// What has come of a request.
pub enum Done {
    /// There is nothing to tell but how things now stand.
    Nothing,
    Dealt,
    Guessed(Verdict),
    Hinted(String),
    Finished(Vec<Learning>),
    Added {
        number: EntryNumber,
        is_repeat: bool,
        doubts: Vec<Doubt>,
    },
    Words(Vec<Entry>),
    Report(Box<Report>),
    /// A pupil with this name has been taken out.
    TookOut(Name),
}

/// Where a pupil or the teacher stands.
pub struct Seat {
    pub token: Token,
    pub code: RoomCode,
    pub title: Option<Arc<str>>,
    pub due: Date,
    pub words: usize,
    pub settings: Vec<(Setting, String)>,
    /// `None` for the teacher.
    pub pupil: Option<Pupil>,
    pub progress: Progress,
}

/// The answer to a request. It has no seat if the caller has no place in the homework, or no longer.
pub struct Response {
    pub result: Result<Done, NoPlace>,
    pub seat: Option<Seat>,
}

impl Request {
    /// Whether it reads every pupil or every word, which can take milliseconds.
    pub fn is_dear(&self) -> bool {
        use TeacherAction::{Erase, Kick, Report, UseList};
        matches!(
            self,
            Self::Act(
                _,
                Action::Teacher(Report { .. } | Kick(_) | Erase(_) | UseList(_))
            )
        )
    }

    /// The code or the token that leads to its homework, unless that is new.
    pub(super) fn key(&self) -> Option<String> {
        match self {
            Self::Open => None,
            Self::Join { code, .. } => Some(code.to_string()),
            Self::Resume(token) => Some(token.to_string()),
            Self::Act(seat, _) => Some(seat.code.to_string()),
        }
    }

    /// Carries it out for `caller` on `store`, in which what is past the `cutoffs` has expired. It
    /// fails only if the database does.
    pub(super) fn apply(
        self,
        caller: Caller,
        store: &mut dyn Store,
        cutoffs: Cutoffs,
    ) -> Result<Response> {
        let date = clock::date();
        let (opened, unknown) = match &self {
            Self::Open => (Some(Folder::new(caller, store, date)), NoPlace::NoSpace),
            Self::Join { code, .. } => (
                Folder::open(&code.to_string(), caller, store, cutoffs, date)?,
                NoPlace::UnknownRoom,
            ),
            Self::Resume(token) => (
                Folder::open(&token.to_string(), caller, store, cutoffs, date)?,
                NoPlace::UnknownToken,
            ),
            Self::Act(seat, _) => (
                Folder::open_again(seat, caller, store, cutoffs, date)?,
                NoPlace::UnknownToken,
            ),
        };
        let Some(mut folder) = opened else {
            return Ok(Response {
                result: Err(unknown),
                seat: None,
            });
        };
        let result = match self {
            Self::Open
            | Self::Resume(_)
            | Self::Act(
                _,
                Action::Show | Action::ShowName | Action::ShowSettings | Action::ShowToken,
            ) => Ok(Done::Nothing),
            Self::Join { name, step, .. } => match folder.join(name, step)? {
                Err(reason) => {
                    return Ok(Response {
                        result: Err(reason),
                        seat: None,
                    });
                }
                joined => joined,
            },
            Self::Act(_, Action::NewToken) => Ok(folder.replace_token()),
            Self::Act(_, Action::Pupil { step, action }) => folder.act_as_pupil(step, action)?,
            Self::Act(_, Action::Teacher(action)) => folder.act_as_teacher(action)?,
        };
        Ok(Response {
            result,
            seat: folder.save()?,
        })
    }
}

impl Caller<'_> {
    /// Has the database carry out `request`.
    pub async fn do_homework(self, request: Request) -> Result<Response, NoPlace> {
        match self.ask(Question::Homework(request.into())).await? {
            Answer::Homework(response) => Ok(*response),
            _ => Err(NoPlace::Unreachable),
        }
    }
}
