//! What a line asks of homework, and what it is answered.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{EntryNumber, Homework, Pupil, Status};
use crate::code::RoomCode;
use crate::drill::{Activity, Learning, Progress};
use crate::game::{Caveat, Dictation, Game, Step, Verdict};
use crate::rules::{RuleError, Setting};
use crate::school::plan::Entry;
use crate::school::{Date, Group, Item, ItemId, Name, PupilNumber, Report, ReportForm, WorkKind};
use crate::token::Token;
use crate::words::WordList;

/// What a line asks.
#[derive(Clone)]
pub enum Request {
    /// To be a new pupil, with any name, whose steps go on from this one.
    Join {
        name: Option<Name>,
        step: Step,
    },
    Resume(Token),
    /// An action by the pupil or the teacher who last had this snapshot.
    Act(Arc<HomeworkSnapshot>, Action),
    /// An action by the teacher of its class, who needs no snapshot.
    Teach(TeacherAction),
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
    /// To be shown a word that nothing else can give.
    See,
    GiveUp,
    /// To look at the word with this position, or at the next to be learnt, and to cover the word on show.
    Learn(Option<usize>),
    Cover,
    Game(Game),
}

/// For each pupil, whether each word on their paper is right. One with no words has no paper.
pub type PaperMarks = BTreeMap<PupilNumber, BTreeMap<ItemId, bool>>;

/// What the teacher does. An entry is an answer and a clue.
#[derive(Clone)]
pub enum TeacherAction {
    Set(Setting, String),
    Add(Group, String, String),
    Replace(EntryNumber, String, String),
    Remove(EntryNumber),
    Restore(EntryNumber),
    /// To make a spelling right for a word, and to take that back.
    Accept(EntryNumber, String),
    Reject(EntryNumber, String),
    Clear,
    UseList(Arc<WordList>),
    Words,
    Report(ReportForm),
    Kick(String),
    Erase(String),
    /// To let back the kicked pupil with this name or, with none, all of them.
    Admit(String),
    /// To open a test now, with its words read out by the teacher or not, and to end it.
    OpenTest {
        is_read_out: bool,
    },
    EndTest,
    MarkPaper(PaperMarks),
    Close,
}

/// The effect of a request.
pub enum Done {
    /// There is nothing to tell but how things now stand.
    Nothing,
    NewToken(Token),
    Dealt,
    /// A word is on show, to be learnt.
    Uncovered,
    Guessed(Verdict),
    /// An attempt in a test, which has no verdict.
    Taken,
    Hinted(String),
    /// The word, unless it may not be shown.
    Seen(Option<String>),
    /// It has no words while they are a test's that has not ended.
    Finished(Vec<Learning>),
    Added {
        number: EntryNumber,
        is_repeat: bool,
        caveats: Vec<Caveat>,
    },
    /// Another word has the number now, and the old one's marks are not its own.
    Swapped,
    Words(Vec<Item>),
    Report(Box<Report>),
    /// A pupil with this name has been taken out.
    Removed(Name),
    Admitted(usize),
}

/// The answer to a request. It has no snapshot if the caller has no place in the homework, or no
/// longer.
pub struct Response {
    pub result: Result<Done, RuleError>,
    pub snapshot: Option<HomeworkSnapshot>,
    /// About how much it has added to the database.
    pub added_bytes: u64,
}

/// Who is asking.
#[derive(Clone)]
pub enum Role {
    Teacher,
    Pupil(Arc<Pupil>),
}

/// A copy of what a pupil or the teacher can see of homework, as it was after their last line.
#[derive(Clone)]
pub struct HomeworkSnapshot {
    pub token: Token,
    pub role: Role,
    pub code: RoomCode,
    pub title: Option<Arc<str>>,
    pub kind: WorkKind,
    pub due: Date,
    pub has_ended: bool,
    /// How many words there are. For a pupil, that is in their own list.
    pub words: usize,
    /// The position in that list, from 1, of the word that is being asked in a test, or is being
    /// learnt.
    pub position: Option<usize>,
    /// The word that is on show, to be learnt.
    pub word_to_learn: Option<String>,
    /// What their device is to say for the word in play, and its entry if there is a recording of that.
    pub dictation: Option<Dictation>,
    pub recorded: Option<Entry>,
    pub has_learning: bool,
    pub copies: bool,
    pub settings: Vec<(Setting, String)>,
    /// While a test `hides_marks`, it has only what is left.
    pub progress: Progress,
    pub is_in_class: bool,
    pub needs_cards: bool,
}

/// How much of a homework its requests need, beside its assignment.
#[derive(Default)]
pub struct Needs {
    /// These tokens, and the pupils that they lead to.
    pub tokens: Vec<Token>,
    /// Every guest's claim to their place.
    pub standing: bool,
    /// Every token, pupil and attempt.
    pub everyone: bool,
}

impl Needs {
    /// Adds what `request` needs.
    pub fn add(&mut self, request: &Request) {
        match request {
            Request::Resume(token) => self.tokens.push(*token),
            Request::Revoke { old, new } => self.tokens.extend([old, new]),
            Request::Join { .. } => self.standing = true,
            Request::Teach(_) => self.everyone |= request.needs_everyone(),
            Request::Act(snapshot, _) => {
                self.tokens.push(snapshot.token);
                self.standing |= snapshot.waiting_guest().is_some();
                self.everyone |= request.needs_everyone();
            }
        }
    }
}

impl Request {
    /// The teacher's action that it is, if it is one and comes from the teacher.
    pub fn teachers_action(&self) -> Option<&TeacherAction> {
        match self {
            Self::Act(snapshot, Action::Teacher(action)) if snapshot.is_teacher() => Some(action),
            Self::Teach(action) => Some(action),
            _ => None,
        }
    }

    /// Whether it reads every pupil's attempts, which can take milliseconds.
    pub fn needs_everyone(&self) -> bool {
        self.teachers_action().is_some_and(|action| match action {
            TeacherAction::Set(setting, _) => {
                matches!(
                    setting,
                    Setting::Accents
                        | Setting::Capitals
                        | Setting::Kind
                        | Setting::Opens
                        | Setting::Learn
                )
            }
            TeacherAction::Add(..) | TeacherAction::Words => false,
            TeacherAction::Close => matches!(self, Self::Act(snapshot, _) if snapshot.is_in_class),
            _ => true,
        })
    }
}

impl HomeworkSnapshot {
    /// The snapshot of whoever has this `token` and `role` in `homework`.
    pub(super) fn new(token: Token, role: Role, homework: &Homework) -> Self {
        let assignment = &homework.assignment;
        let mut snapshot = Self {
            is_in_class: homework.is_in_class,
            needs_cards: homework.needs_cards,
            token,
            code: assignment.code,
            title: assignment.settings.title.clone(),
            kind: assignment.kind,
            due: assignment.timing.due,
            has_ended: assignment.timing.ended.is_some(),
            words: assignment.items.len(),
            position: None,
            word_to_learn: None,
            dictation: None,
            recorded: None,
            has_learning: assignment.has_learning && !assignment.is_test(),
            copies: assignment.copies && !assignment.is_test(),
            settings: assignment.values(),
            progress: Progress::default(),
            role,
        };
        if let Role::Pupil(pupil) = &snapshot.role {
            let course = assignment.course(pupil);
            snapshot.words = course.items.len();
            let item = pupil
                .drill
                .word
                .as_ref()
                .and_then(|(id, _)| assignment.item(*id));
            let activity = pupil.drill.activity;
            if assignment.is_test() || matches!(activity, Activity::Look | Activity::Write) {
                snapshot.position = item.and_then(|item| course.position(item.id));
            }
            snapshot.word_to_learn = item
                .filter(|_| activity == Activity::Look)
                .map(|item| item.answer.clone());
            snapshot.dictation = homework.dictation(&pupil.drill);
            snapshot.recorded = homework.recorded_entry(&pupil.drill);
            snapshot.progress = pupil.drill.progress(&course);
            snapshot.has_ended |= pupil.has_sat;
        }
        if snapshot.hides_marks() {
            snapshot.progress.first_try = 0;
            snapshot.progress.learned = 0;
        } else if snapshot.has_ended {
            // As in the markbook, a word that came after their finish does not count.
            if snapshot
                .pupil()
                .is_some_and(|pupil| pupil.drill.finished.is_some())
            {
                snapshot.words -= snapshot.progress.left;
            }
            snapshot.progress.left = 0;
        }
        snapshot
    }

    /// Removes any board from the snapshot, since its pupil is kept out.
    pub(super) fn hide_word(&mut self) {
        if let Role::Pupil(pupil) = &mut self.role {
            let drill = &mut Arc::make_mut(pupil).drill;
            drill.word = None;
            drill.activity = Activity::Asked;
            self.position = None;
            self.word_to_learn = None;
            self.dictation = None;
            self.recorded = None;
        }
    }

    /// What the word in front of its pupil is for.
    pub fn activity(&self) -> Activity {
        self.pupil()
            .map(|pupil| pupil.drill.activity)
            .unwrap_or_default()
    }

    /// Whether it is in a test.
    pub fn is_in_test(&self) -> bool {
        self.kind == WorkKind::Test
    }

    /// Whether it is a pupil's, in a test that has not ended for them.
    pub fn hides_marks(&self) -> bool {
        self.is_in_test() && !self.has_ended && !self.is_teacher()
    }

    /// Its token, unless that is a card, which its holder is never shown.
    pub fn token_to_show(&self) -> Option<Token> {
        Some(self.token).filter(|token| !token.is_card())
    }

    /// Its pupil, if that is a guest who has not worked yet.
    pub(super) fn waiting_guest(&self) -> Option<&Pupil> {
        self.pupil()
            .filter(|pupil| pupil.status == Status::Guest && !pupil.drill.has_worked())
    }

    /// Whether it is the teacher's.
    pub fn is_teacher(&self) -> bool {
        matches!(self.role, Role::Teacher)
    }

    /// Its pupil, unless it is the teacher's.
    pub fn pupil(&self) -> Option<&Pupil> {
        match &self.role {
            Role::Teacher => None,
            Role::Pupil(pupil) => Some(pupil),
        }
    }
}
